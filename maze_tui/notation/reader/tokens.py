"""The pieces that the reader works on. Each remembers its place in the file, for an error to name."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from maze_tui.errors import InputError
from maze_tui.notation.reader.symbols import EMPTY, SPACE, name_of
from maze_tui.rules.puzzle import MAX_SIDE

DELIMITERS = ",;\t"
QUOTES = "\"'"
PUNCTUATION = " " + DELIMITERS + QUOTES
TOO_MANY = MAX_SIDE + 1  # The reader stops at this many rows or columns, which is enough to refuse a board.


def error_at(line: int, column: int, cause: str) -> InputError:
    return InputError(f"line {line}, column {column}: {cause}")


class FileLine(NamedTuple):
    """A line of the file, or one row cut out of a list."""

    number: int
    text: str
    indent: int = 0  # How many columns come before `text`, if it was cut out of a longer line.

    def token(self, symbol: str, at: int) -> "Token":
        return Token(symbol, self.number, self.indent + at + 1)

    def error(self, cause: str) -> InputError:
        margin = len(self.text) - len(self.text.lstrip(PUNCTUATION))
        return self.token("", margin).error(cause)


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
        return UnknownSymbol(self)


class UnknownSymbol(InputError):
    def __init__(self, token: Token) -> None:
        super().__init__(str(token.error(f"unknown symbol {name_of(token.symbol)}")))
        self.symbol, self.line = token.symbol, token.line


class TooLarge(InputError):
    """A board has too many rows or columns."""


class TwoWays(InputError):
    """Every symbol is known, but it is not clear which is the barrier and which the floor."""


TokenRows = Sequence[Sequence[Token]]


class Assumption(NamedTuple):
    """Something that the reader inferred. The user is told all of them in one line, called the note."""

    text: str
    always_said: bool = False
    """If false, it is left out of the note when the file uses only Maze's own symbols."""
    doubt: InputError | None = None
    """The error to raise if the board turns out to have no route, since this assumption may be why."""


class Table(NamedTuple):
    """One board's tokens, row by row, with what was assumed in order to split them."""

    rows: TokenRows
    assumptions: tuple[Assumption, ...] = ()

    def assuming(self, text: str, always_said: bool = False, doubt: InputError | None = None) -> "Table":
        new = Assumption(text, always_said, doubt)
        return self if new in self.assumptions else Table(self.rows, (*self.assumptions, new))


def check_shape(rows: TokenRows) -> None:
    """Raise `InputError` unless the rows make a rectangle within the size limit."""
    if len(rows) > MAX_SIDE:
        raise TooLarge(rows[MAX_SIDE][0].error(f"too many rows: the limit is {MAX_SIDE}x{MAX_SIDE}"))
    # The usual width is the standard, so that a first row that is too long is the one blamed.
    width = Counter(map(len, rows)).most_common(1)[0][0]
    for row in rows:
        if len(row) > MAX_SIDE:
            raise TooLarge(row[MAX_SIDE].error(f"too many columns: the limit is {MAX_SIDE}x{MAX_SIDE}"))
        if len(row) != width:
            cause = f"rows of unequal length: this one has {len(row)} squares, and another {width}"
            if len(row) < width and any(token.symbol == EMPTY for other in rows for token in other):
                cause += "; if a spreadsheet dropped its last empty cells, put _ in the last one"
            raise row[min(width, len(row) - 1)].error(cause)
