"""`maze generate`: print new boards."""

import sys
from contextlib import nullcontext
from time import monotonic

from maze_tui.cli.progress import ProgressLine, saying_so_if_slow
from maze_tui.engine.dealing.dealer import deal
from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.notation.json_lines import to_json
from maze_tui.notation.writing import board_text

SECONDS_BETWEEN_UPDATES = 0.1


def generate(spec: BoardSpec, count: int, seed: str | None, as_json: bool) -> int:
    dice, progress, next_update = Dice(seed), ProgressLine(), 0.0
    try:
        for number in range(count):
            if count > 1 and monotonic() >= next_update:
                progress.show(f"Dealing board {number + 1} of {count}")
                next_update = monotonic() + SECONDS_BETWEEN_UPDATES
            with saying_so_if_slow() if count == 1 else nullcontext():
                puzzle, solution = deal(spec, dice)
            if sys.stdout.isatty():
                progress.erase()
                next_update = 0.0
            gap = "\n" if number else ""
            print(to_json(puzzle, solution) if as_json else gap + board_text(puzzle), flush=True)
    finally:
        progress.erase()
    return 0
