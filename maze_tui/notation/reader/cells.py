"""Lines of a file, and the cells that rows are split into, each with its place for an error to name."""

from collections.abc import Sequence
from typing import NamedTuple

from maze_tui.errors import InputError
from maze_tui.notation.reader.symbols import name_of
from maze_tui.rules.puzzle import MAX_SIDE

DELIMITERS = ",;\t"
QUOTES = "\"'"
PUNCTUATION = " " + DELIMITERS + QUOTES
TOO_MANY = MAX_SIDE + 1
"""No more rows or columns than this are looked at: it is enough to refuse the board."""


def error_at(line: int, column: int, cause: str) -> InputError:
    return InputError(f"line {line}, column {column}: {cause}")


class Line(NamedTuple):
    number: int
    text: str
    indent: int = 0
    """The columns before `text`, where it was cut out of a longer line."""

    def cell(self, symbol: str, at: int) -> "Cell":
        return Cell(symbol, self.number, self.indent + at + 1)

    def error(self, cause: str) -> InputError:
        return self.cell("", len(self.text) - len(self.text.lstrip(PUNCTUATION))).error(cause)


class Cell(NamedTuple):
    symbol: str
    line: int
    column: int

    def error(self, cause: str) -> InputError:
        return error_at(self.line, self.column, cause)

    def unknown(self) -> InputError:
        if self.symbol == "\N{REPLACEMENT CHARACTER}":
            return self.error("unknown symbol: the file is binary, or is not UTF-8 or UTF-16")
        advice = "--symbols can name it as barrier, free, start, exit or gem"
        return self.error(f"unknown symbol {name_of(self.symbol)}; {advice}")


Rows = Sequence[Sequence[Cell]]


class Assumption(NamedTuple):
    """Something that was inferred. Together they make the note."""

    text: str
    always_said: bool = False
    """Otherwise it goes without saying in a file of Maze's own symbols."""
    doubt: InputError | None = None
    """The refusal to give if the board then has no way through, since this may be why."""


class Grid(NamedTuple):
    rows: Rows
    assumptions: tuple[Assumption, ...] = ()

    def assuming(self, text: str, always_said: bool = False, doubt: InputError | None = None) -> "Grid":
        return Grid(self.rows, (*self.assumptions, Assumption(text, always_said, doubt)))


def check_shape(rows: Rows) -> None:
    if len(rows) > MAX_SIDE:
        raise rows[MAX_SIDE][0].error(f"too many rows: the limit is {MAX_SIDE}x{MAX_SIDE}")
    width = len(rows[0])
    for row in rows:
        if len(row) > MAX_SIDE:
            raise row[MAX_SIDE].error(f"too many columns: the limit is {MAX_SIDE}x{MAX_SIDE}")
        if len(row) != width:
            raise row[min(width, len(row) - 1)].error(
                f"rows of unequal length: this one has {len(row)} squares, the first has {width}"
            )
