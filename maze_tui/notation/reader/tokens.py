"""The pieces that the reader works on. Each remembers its place in the file, for an error to name."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from maze_tui.errors import InputError
from maze_tui.notation.reader.symbols import EMPTY, MARKS, SPACE, Meanings, name_of
from maze_tui.rules.grid import Square
from maze_tui.rules.puzzle import MAX_SIDE

DELIMITERS = ",;\t"
QUOTES = "\"'"
PUNCTUATION = " " + DELIMITERS + QUOTES
TOO_MANY = MAX_SIDE + 1  # The reader stops at this many rows or columns, which is enough to refuse a board.
NO_NUMBERS = "the mode is numbers, but the board has none: the number 2 is missing"


class PlaceNeeded(InputError):
    """It is not clear where the start or the exit is."""


def error_at(line: int, column: int, cause: str) -> InputError:
    return InputError(f"line {line}, column {column}: {cause}")


class Token(NamedTuple):
    """The symbol that is written for one square, and where it stands in the file."""

    symbol: str
    line: int
    column: int

    def error(self, cause: str) -> InputError:
        return error_at(self.line, self.column, cause)

    def unknown(self) -> InputError:
        if self.symbol in (EMPTY, SPACE):
            return self.error(f"{name_of(self.symbol)} stands where a symbol is expected")
        return self.error(f"unknown symbol {name_of(self.symbol)}")


class Line(NamedTuple):
    """A line of the file, or one row cut out of a list."""

    number: int
    text: str
    indent: int = 0  # How many columns come before `text`, if it was cut out of a longer line.

    def token(self, symbol: str, at: int) -> Token:
        return Token(symbol, self.number, self.indent + at + 1)

    def error(self, cause: str) -> InputError:
        margin = len(self.text) - len(self.text.lstrip(PUNCTUATION))
        return self.token("", margin).error(cause)


Rows = Sequence[Sequence[Token]]


class Table(Struct):
    """One board's tokens, row by row."""

    rows: Rows
    assumed: list[str] = []
    """What was inferred on the way here. The user is told all of it in one line, called the note."""
    doubt: InputError | None = None
    """The error to raise if the board turns out to have no route, since an assumption may be why."""

    @property
    def tokens(self) -> dict[Square, Token]:
        return {Square(r, c): token for r, row in enumerate(self.rows) for c, token in enumerate(row)}

    def check_shape(self, given: Meanings) -> None:
        """Raise `InputError` unless the rows make a rectangle within the size limit."""
        rows = self.rows
        if len(rows) > MAX_SIDE:
            raise rows[MAX_SIDE][0].error(f"too many rows: the limit is {MAX_SIDE}x{MAX_SIDE}")
        # The usual width is the standard, so that a first row that is too long is the one blamed.
        width = Counter(map(len, rows)).most_common(1)[0][0]
        for row in rows:
            if len(row) > MAX_SIDE:
                raise row[MAX_SIDE].error(f"too many columns: the limit is {MAX_SIDE}x{MAX_SIDE}")
            if len(row) != width:
                counts = counts_of(rows)
                for token in row:  # A stray symbol, as in a remark, is the likelier cause.
                    is_only_here = counts[token.symbol] == counts_of([row])[token.symbol]
                    if is_only_here and not token.symbol.isdecimal() and token.symbol not in {*MARKS, *given}:
                        raise token.unknown()
                cause = f"rows of unequal length: this one has a width of {len(row)}, and another of {width}"
                if EMPTY in counts:
                    cause += "; if a spreadsheet dropped its last empty cells, put _ in the last one"
                raise row[min(width, len(row) - 1)].error(cause)


def note_of(assumed: Sequence[str]) -> str:
    return f"Assumed: {'; '.join(dict.fromkeys(assumed))}." if assumed else ""


def counts_of(rows: Rows) -> Counter[str]:
    """How often each symbol stands, in reading order."""
    return Counter(token.symbol for row in rows for token in row)
