"""From symbols, however they were laid out, to a puzzle."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from maze_tui.errors import InputError
from maze_tui.rules.grid import Square
from maze_tui.rules.modes import MODES
from maze_tui.rules.puzzle import MAX_SIDE, Mode, Puzzle

FREE = frozenset("_.Oo")
BARRIER = frozenset("Xx#Ww%█")
START = frozenset("*SsAa")
EXIT = frozenset("EeGgFfBb")
GEM = frozenset("$")
SYMBOLS = FREE | BARRIER | START | EXIT | GEM


def error_at(line: int, column: int, cause: str) -> InputError:
    return InputError(f"line {line}, column {column}: {cause}")


class Cell(NamedTuple):
    """One square as it was written, and where."""

    symbol: str
    line: int
    column: int

    def error(self, cause: str) -> InputError:
        return error_at(self.line, self.column, cause)

    def unknown(self) -> InputError:
        if self.symbol.isdigit():
            return self.error(f"unknown symbol {self.symbol!r}: digits do not say which squares are barriers")
        if self.symbol == "\N{REPLACEMENT CHARACTER}":
            return self.error("unknown symbol: the file is binary, or is not UTF-8 or UTF-16")
        return self.error(f"unknown symbol {self.symbol[:20]!r}")


Rows = Sequence[Sequence[Cell]]


def parse_mode(word: str, place: str) -> Mode:
    try:
        return Mode(word.strip().lower())
    except ValueError:
        raise InputError(f"{place}: unknown mode {word[:20]!r}; the modes are {', '.join(Mode)}") from None


def build_puzzle(rows: Rows, mode: Mode | None) -> Puzzle:
    """Give the cells their meaning, or refuse them. With no mode, gems decide it."""
    check_shape(rows)
    cells = {Square(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row)}
    barriers, gems = _showing(cells, BARRIER), _showing(cells, GEM)
    for square in barriers:
        if (other := cells[square]).symbol.upper() != (first := cells[barriers[0]].symbol).upper():
            raise other.error(f"two kinds of barrier symbol, {first!r} and {other.symbol!r}")
    start, exit = gaps_in_wall(rows) or _ends(cells)
    mode = mode or (Mode.GEMS if gems else Mode.CLASSIC)
    if gems and not MODES[mode].has_marked_squares:
        raise cells[gems[0]].error(f"a gem, but the mode is {mode}")
    return Puzzle(len(rows), len(rows[0]), start, exit, frozenset(barriers), frozenset(gems), mode)


def check_shape(rows: Rows) -> None:
    if len(rows) > MAX_SIDE:
        raise rows[MAX_SIDE][0].error(f"too many rows: the limit is {MAX_SIDE}x{MAX_SIDE}")
    width = len(rows[0])
    for row in rows:
        for cell in row:
            if cell.symbol not in SYMBOLS:
                raise cell.unknown()
        if len(row) > MAX_SIDE:
            raise row[MAX_SIDE].error(f"too many columns: the limit is {MAX_SIDE}x{MAX_SIDE}")
        if len(row) != width:
            raise row[min(width, len(row) - 1)].error(
                f"rows of unequal length: this one has {len(row)} squares, the first has {width}"
            )


def gaps_in_wall(rows: Rows) -> tuple[Square, Square] | None:
    """Start and exit, if neither is marked and a wall runs all round but for two gaps."""
    height, width = len(rows), len(rows[0])
    if min(height, width) < 3 or any(
        cell.symbol in START or cell.symbol in EXIT for row in rows for cell in row
    ):
        return None
    gaps = [
        Square(r, c)
        for r, row in enumerate(rows)
        for c, cell in enumerate(row)
        if (r in (0, height - 1) or c in (0, width - 1)) and cell.symbol not in BARRIER
    ]
    if len(gaps) == 2 and all(rows[r][c].symbol in FREE for r, c in gaps):
        return gaps[0], gaps[1]
    return None


def _showing(cells: Mapping[Square, Cell], symbols: frozenset[str]) -> list[Square]:
    return [square for square, cell in cells.items() if cell.symbol in symbols]


def _ends(cells: Mapping[Square, Cell]) -> tuple[Square, Square]:
    def only(name: str, symbols: frozenset[str], implied: Square) -> Square:
        marked = _showing(cells, symbols)
        if len(marked) > 1:
            raise cells[marked[1]].error(f"a second {name}; the first is on line {cells[marked[0]].line}")
        if not marked and cells[implied].symbol not in FREE:
            taken_by = "a barrier" if cells[implied].symbol in BARRIER else repr(cells[implied].symbol)
            raise cells[implied].error(f"no {name} is marked, and its usual corner holds {taken_by}")
        return marked[0] if marked else implied

    start, exit = only("start", START, Square(0, 0)), only("exit", EXIT, max(cells))
    if start == exit:
        raise cells[start].error("the start and the exit are the same square")
    if cells[exit].symbol in "Bb" and cells[start].symbol not in "Aa":
        raise cells[exit].error("B is the exit only beside a start called A; it might mean begin, or barrier")
    return start, exit
