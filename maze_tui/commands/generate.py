"""`maze generate`: print new boards."""

from maze_tui.engine.dealer import deal
from maze_tui.engine.dice import Dice
from maze_tui.notation.json_lines import to_json
from maze_tui.notation.writing import board_text


def generate(count: int, seed: str | None, as_json: bool) -> int:
    dice = Dice(seed)
    for number in range(count):
        puzzle, solution = deal(dice)
        gap = "\n" if number else ""
        print(to_json(puzzle, solution) if as_json else gap + board_text(puzzle), flush=True)
    return 0
