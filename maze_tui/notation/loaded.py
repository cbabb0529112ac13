"""A board as it came out of a file."""

from typing import NamedTuple

from maze_tui.rules.puzzle import Puzzle

LONGEST_TITLE = 80


class LoadedBoard(NamedTuple):
    puzzle: Puzzle
    title: str = ""
    """As it was written. Make it `printable` before it is shown."""
    note: str = ""
    """What was inferred, in one line."""
    line: int = 1
