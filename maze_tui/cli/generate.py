"""`maze generate`: print new boards."""

import math
import sys
from time import monotonic

from maze_tui.cli.streams import is_terminal
from maze_tui.engine.dealing.dealer import deal
from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.notation.json_lines import to_json
from maze_tui.notation.writing import board_text

SECONDS_BETWEEN_UPDATES = 0.1


def generate(spec: BoardSpec, count: int, seed: str | None, as_json: bool) -> int:
    dice, progress = Dice(seed), _Progress(count)
    try:
        for number in range(count):
            progress.show(number)
            puzzle, solution = deal(spec, dice)
            if sys.stdout.isatty():
                progress.erase()
            gap = "\n" if number else ""
            print(to_json(puzzle, solution) if as_json else gap + board_text(puzzle), flush=True)
    finally:
        progress.erase()
    return 0


class _Progress:
    """Shows "Dealing board 3 of 10" on standard error, if that is a terminal. It uses no escape codes."""

    def __init__(self, total: int) -> None:
        self._total = total
        self._shown = ""
        self._due = 0.0 if total > 1 and is_terminal(sys.stderr) else math.inf

    def show(self, done: int) -> None:
        if monotonic() >= self._due:
            self._shown = f"Dealing board {done + 1} of {self._total}"
            self._due = monotonic() + SECONDS_BETWEEN_UPDATES
            print(self._shown, end="\r", file=sys.stderr, flush=True)

    def erase(self) -> None:
        if self._shown:
            print(" " * len(self._shown), end="\r", file=sys.stderr, flush=True)
            self._shown, self._due = "", 0.0
