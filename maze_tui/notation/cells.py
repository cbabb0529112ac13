"""From symbols, however they were laid out, to a puzzle."""

from collections.abc import Sequence
from typing import NamedTuple

from maze_tui.errors import InputError
from maze_tui.rules.grid import Square
from maze_tui.rules.puzzle import MAX_SIDE, Mode, Puzzle

FREE = "_"
BARRIER = "X"
START = "*"
EXIT = "E"
GEM = "$"
SYMBOLS = frozenset(FREE + BARRIER + START + EXIT + GEM)


class Cell(NamedTuple):
    """One square as it was written, and where."""

    symbol: str
    line: int
    column: int

    def error(self, cause: str) -> InputError:
        return InputError(f"line {self.line}, column {self.column}: {cause}")


Rows = Sequence[Sequence[Cell]]


def parse_mode(word: str, place: str) -> Mode:
    try:
        return Mode(word.strip().lower())
    except ValueError:
        raise InputError(f"{place}: unknown mode {word[:20]!r}; the modes are {', '.join(Mode)}") from None


def build_puzzle(rows: Rows, mode: Mode | None) -> Puzzle:
    """Give the cells their meaning, or refuse them. With no mode, gems decide it."""
    _check_shape(rows)
    cells = {Square(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row)}

    def showing(symbols: str) -> list[Square]:
        return [square for square, cell in cells.items() if cell.symbol in symbols]

    def only(name: str, symbols: str, implied: Square) -> Square:
        marked = showing(symbols)
        if len(marked) > 1:
            raise cells[marked[1]].error(f"a second {name}; the first is on line {cells[marked[0]].line}")
        if not marked and cells[implied].symbol not in FREE:
            raise cells[implied].error(f"no {name} is marked, and its usual corner is not free")
        return marked[0] if marked else implied

    start = only("start", START, Square(0, 0))
    exit = only("exit", EXIT, max(cells))
    if start == exit:
        raise cells[start].error("the start and the exit are the same square")
    gems = showing(GEM)
    mode = mode or (Mode.GEMS if gems else Mode.CLASSIC)
    if gems and mode != Mode.GEMS:
        raise cells[gems[0]].error(f"a gem, but the mode is {mode}")
    return Puzzle(len(rows), len(rows[0]), start, exit, frozenset(showing(BARRIER)), frozenset(gems), mode)


def _check_shape(rows: Rows) -> None:
    if len(rows) > MAX_SIDE:
        raise rows[MAX_SIDE][0].error(f"too many rows: the limit is {MAX_SIDE}x{MAX_SIDE}")
    width = len(rows[0])
    for row in rows:
        for cell in row:
            if cell.symbol not in SYMBOLS:
                raise cell.error(f"unknown symbol {cell.symbol!r}")
        if len(row) > MAX_SIDE:
            raise row[MAX_SIDE].error(f"too many columns: the limit is {MAX_SIDE}x{MAX_SIDE}")
        if len(row) != width:
            raise row[min(width, len(row) - 1)].error(
                f"rows of unequal length: this one has {len(row)} squares, the first has {width}"
            )
