"""Boards read from text."""

import re

from maze_tui.errors import InputError
from maze_tui.notation.cells import Cell, build_puzzle, parse_mode
from maze_tui.rules.puzzle import Mode, Puzzle


def parse_board(text: str, mode: Mode | None = None) -> Puzzle:
    """Read one board. Raises `InputError` with the line, column and cause."""
    if heading := re.match(r"mode: (\w+).*", text):
        mode, text = mode or parse_mode(heading[1], "line 1"), text[heading.end() :]
    rows = [
        [Cell(symbol, number, column) for column, symbol in enumerate(line, 1) if symbol != " "]
        for number, line in enumerate(text.splitlines(), 1)
        if line.strip()
    ]
    if not rows:
        raise InputError("the file is empty")
    return build_puzzle(rows, mode)
