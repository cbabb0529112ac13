"""Pencil marks as text, one to a line: `link 2 3 r`, with rows and columns counted from 1."""

import re

from maze_tui.rules.grid import Direction, Edge, Square
from maze_tui.rules.pencil import Mark, Pencil
from maze_tui.rules.puzzle import Puzzle

_MARK = r"(link|cross)\s+([0-9]{1,9})[\s,]+([0-9]{1,9})[\s,]+(l|r|u|d|left|right|up|down)"


def pencil_text(pencil: Pencil) -> str:
    return "\n".join(f"{mark} {edge.row + 1} {edge.column + 1} {edge.way}" for mark, edge in pencil.marks())


def read_mark(line: str) -> tuple[Mark, Edge] | None:
    if not (parts := re.fullmatch(_MARK, line)):
        return None
    square = Square(int(parts[2]) - 1, int(parts[3]) - 1)
    return Mark(parts[1]), Edge.leaving(square, Direction(parts[4][0]))


def read_pencil(text: str, puzzle: Puzzle) -> Pencil:
    """Whatever is no mark on this board is passed over."""
    marks = [read for line in text.splitlines() if (read := read_mark(line)) and puzzle.has_edge(read[1])]
    links = frozenset(edge for mark, edge in marks if mark is Mark.LINK)
    return Pencil(links, frozenset(edge for _, edge in marks) - links)
