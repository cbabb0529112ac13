"""Routes and pencil marks as text."""

import re
from functools import lru_cache

from maze_tui.errors import InputError
from maze_tui.rules.grid import Direction, Edge, Route, Square
from maze_tui.rules.pencil import Mark, Pencil
from maze_tui.rules.puzzle import Puzzle

_MOVE = re.compile(r"(left|right|up|down|[lrud])|[\s,]+|(.)", re.IGNORECASE | re.ASCII)
_MARK = r"(link|cross)\s+([0-9]{1,9})[\s,]+([0-9]{1,9})[\s,]+(l|r|u|d|left|right|up|down)"


def parse_route(text: str) -> Route:
    """Read moves as letters or words, such as `ddr` or `down, right`. Raises `InputError`."""
    route = []
    for token in _MOVE.finditer(text):
        if token[2]:
            cause = "moves are l, r, u and d, or left, right, up and down"
            raise InputError(f"the route has {token[2]!r} at character {token.end()}; {cause}")
        if token[1]:
            route.append(Direction(token[1][0].lower()))
    return tuple(route)


def mark_text(mark: Mark, edge: Edge) -> str:
    return f"{mark} {edge.row + 1} {edge.column + 1} {edge.way}"


@lru_cache(maxsize=4)
def pencil_text(pencil: Pencil) -> str:
    """The marks, one to a line. It is cached, since each move saves them again."""
    return "\n".join(mark_text(mark, edge) for mark, edge in pencil.marks())


def read_mark(line: str) -> tuple[Mark, Edge] | None:
    """Read a pencil mark such as `link 2 3 r`; `None` if the line is not one."""
    parts = re.fullmatch(_MARK, line)
    if not parts:
        return None
    square = Square(int(parts[2]) - 1, int(parts[3]) - 1)
    return Mark(parts[1]), Edge.leaving(square, Direction(parts[4][0]))


def read_pencil(text: str, puzzle: Puzzle) -> Pencil:
    """Read what `pencil_text` wrote, skipping any line that is not a mark on this board."""
    marks = [read for read in map(read_mark, text.splitlines()) if read and puzzle.has_edge(read[1])]
    links = frozenset(edge for mark, edge in marks if mark is Mark.LINK)
    return Pencil(links, frozenset(edge for _, edge in marks) - links)
