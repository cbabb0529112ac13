"""Reads a board of the `numbers` mode: its walls are lifted out, and the rest is split like any rows."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import dropwhile, islice

from maze_tui.errors import InputError
from maze_tui.notation.reader.layouts import delimiter_of, split_at, without_margins
from maze_tui.notation.reader.rows import CELL, DASHES, cells_in, is_dashes
from maze_tui.notation.reader.symbols import EMPTY, Meaning, Meanings, ReadOptions, name_of
from maze_tui.notation.reader.tokens import NO_NUMBERS, TOO_MANY, Line, Rows, Table, Token, counts_of
from maze_tui.rules.grid import Direction, Edge, Square
from maze_tui.rules.puzzle import MOST_NUMBERS, Mode, Puzzle

SYMBOLS: Meanings = {
    **dict.fromkeys([*"_.0", EMPTY], Meaning.FREE),
    **dict.fromkeys("Xx", Meaning.BARRIER),
    "*": Meaning.START,
}
NUMBER = re.compile("[0-9]{1,3}")
_KNOWN = "a square here is a number, _ or X, with spaces, tabs or commas between; walls are | and lines of -"
# What to blank out of a row, with {0} as the delimiter. A | that is left parts two squares.
_SPARE = (
    r"$^",  # Nothing, if a | takes the place of the delimiter.
    r"\|(?= *{0})",  # A | that ends the cell on its left.
    r"(?<={0}) *\|",  # One that begins the cell on its right.
    r"{0}(?= *\|)|(?<=\|) *{0}",  # The delimiters beside one that has a cell of its own.
)
Wall = tuple[Token, Direction]  # A wall to the right of a square, or below it.


class NumbersMissing(InputError):
    """The board would load, but that its numbers have a gap."""


def is_numbered(lines: Sequence[Line], options: ReadOptions) -> bool:
    """Whether the rows hold 1 to N, for N of 3 or more, or so nearly that a gap or a repeat is the fault."""
    meanings = {**SYMBOLS, **options.symbols}
    cells = (cell for line in lines[: 2 * TOO_MANY] for cell in cells_in(line.text)[:TOO_MANY])
    counts = Counter(_number(cell, meanings) for cell in cells)
    del counts[0]
    if max(counts, default=0) < 3 or (len(counts) < 3 and not counts[1]):
        return False
    if len(counts) == max(counts) and len(set(counts.values())) == 1:
        return True  # Perhaps several boards, with nothing to part them.
    is_walled_with_ones = counts[1] > 1 and len(counts) <= 4
    return not is_walled_with_ones and 3 * len(counts) >= 2 * max(counts.total(), max(counts) - 2)


def _number(symbol: str, meanings: Meanings) -> int:
    """The number that a symbol stands for, or 0."""
    if symbol in meanings:
        return 1 if meanings[symbol] is Meaning.START else 0
    return int(symbol) if NUMBER.fullmatch(symbol) else 0


def split_numbers(body: Sequence[Line], given: Meanings) -> tuple[Table, list[Wall]]:
    """The squares and the walls. Dashes above the first row only underline a title."""
    lines = [line._replace(text=re.sub("[\"']", " ", line.text)) for line in body]
    lines = list(dropwhile(lambda line: is_dashes(line.text) or not line.text.strip(" "), lines))
    unwalled = [Line(0, line.text.replace("|", "")) for line in lines if not is_dashes(line.text)]
    delimiter = delimiter_of(unwalled)
    lines = [line for line in lines if line.text.strip() or (delimiter and delimiter in line.text)]
    written = [line for line in lines if not is_dashes(line.text)][:TOO_MANY]
    if not written:
        raise body[0].error(NO_NUMBERS)
    table = _delimited(written, delimiter) if delimiter else Table(_undelimited(written, written != lines))
    table.check_shape(given)
    walls, meanings = list(_walls(lines, table.rows, delimiter)), {**SYMBOLS, **given}
    inner = without_margins(table.rows)
    floors = {symbol for symbol in counts_of(inner) if meanings.get(symbol) is Meaning.FREE}
    if inner != table.rows:
        are_margins = bool(floors) and EMPTY not in floors
        table.rows = inner if are_margins else table.rows
        taken_for = "margins" if are_margins else "free squares"
        table.assumed.append(f"empty rows and columns at the edges are {taken_for}")
    return table, walls


def _undelimited(lines: Sequence[Line], has_dashes: bool) -> Rows:
    """Numbers up to 9 may stand side by side, as in `1..2`, if there are no walls."""
    texts = [line.text.strip() for line in lines]
    is_unspaced = all(map(CELL.fullmatch, texts)) and len(set(map(len, texts))) == 1 and not has_dashes
    rows = []
    for line in lines:
        cells = islice(re.finditer(r"\S" if is_unspaced else CELL, line.text), TOO_MANY)
        rows.append([line.token(cell[0], cell.start()) for cell in cells] or [line.token("|", 0)])
    return rows


def _delimited(lines: Sequence[Line], delimiter: str) -> Table:
    """Take the first place for the | that makes a rectangle, and if possible one with no empty cell."""
    tables = []
    for spare in _SPARE:
        rows = []
        for line in lines:
            text = re.sub(spare.format(delimiter), lambda found: " " * len(found[0]), line.text)
            rows.append(split_at(line._replace(text=text.replace("|", delimiter)), delimiter))
        tables.append(rows)
    rectangles = [rows for rows in tables if len(set(map(len, rows))) == 1]
    filled = [rows for rows in rectangles if EMPTY not in counts_of(rows)]
    table = Table((filled or rectangles or tables)[0])
    if table.rows is tables[1] and any(f"{delimiter}|{delimiter}" in line.text for line in lines):
        table.assumed.append("a cell with only a | is a free square with a wall on its right")
    return table


def _walls(lines: Sequence[Line], rows: Rows, delimiter: str | None) -> Iterator[Wall]:
    number, tabs = -1, 0
    for line in lines:
        if not is_dashes(line.text):
            number, tabs = number + 1, line.text.rstrip().count("\t")
            for bar in re.finditer(r"\|", line.text):
                wall = line.token("|", bar.start())
                after = bisect_right(rows[number], wall.column, key=lambda token: token.column)
                if not 0 < after < len(rows[number]):
                    raise wall.error("a | must stand between two squares")
                yield rows[number][after - 1], Direction.RIGHT
        elif number == len(rows) - 1:
            raise line.error("dashes must stand between two rows")
        elif not delimiter and line.text.rstrip().count("\t") != tabs:
            raise line.error("a tab has no fixed width, so line these dashes up with spaces")
        elif delimiter == "\t" and "\t" not in line.text and " " in line.text.rstrip():
            raise line.error("a tab has no fixed width, so line these dashes up with tabs, as the rows are")
        else:
            yield from ((token, Direction.DOWN) for token in _squares_above(line, rows[number], delimiter))


def _squares_above(line: Line, row: Sequence[Token], delimiter: str | None) -> Iterator[Token]:
    """The squares that have this line's dashes below them: in their column, or under their characters."""
    in_columns = delimiter and (delimiter in line.text or DASHES.fullmatch(line.text.rstrip()))
    for dashes in DASHES.finditer(line.text):
        run = line.token(dashes[0], dashes.start())
        if delimiter and in_columns:
            above = row[line.text.count(delimiter, 0, dashes.start()) :][:1]
        else:
            above = [at for at in row if -len(at.symbol) < at.column - run.column < len(run.symbol)]
        if not above:
            raise run.error("these dashes are below no square")
        yield from above


def numbers_puzzle(table: Table, walls: Sequence[Wall], options: ReadOptions) -> Puzzle:
    """Raises `InputError` with the line, column and cause."""
    meanings, tokens = {**SYMBOLS, **options.symbols}, table.tokens
    if not any(NUMBER.match(token.symbol) for token in tokens.values()):
        raise table.rows[0][0].error(NO_NUMBERS)
    for token in tokens.values():
        if token.symbol not in meanings and not NUMBER.fullmatch(token.symbol):
            raise token.error(f"unknown symbol {name_of(token.symbol)}; {_KNOWN}")
    numbers = _numbers_in_order(tokens, meanings)
    barriers = frozenset(at for at, token in tokens.items() if meanings.get(token.symbol) is Meaning.BARRIER)
    squares, edges = {token: square for square, token in tokens.items()}, set()
    for token, way in walls:
        if token not in squares or squares[token].step(way) not in tokens:
            raise token.error("a wall must stand between two squares")
        edges.add(Edge(*squares[token], way))
    size, ends = (len(table.rows), len(table.rows[0])), (numbers[0], numbers[-1])
    puzzle = Puzzle(*size, *ends, barriers, mode=Mode.NUMBERS, numbers=numbers, walls=frozenset(edges))
    try:
        check_options(puzzle, options)
    except InputError as refusal:
        raise table.rows[0][0].error(str(refusal)) from None
    return puzzle


def check_options(puzzle: Puzzle, options: ReadOptions) -> None:
    """Raise `InputError` if the options disagree with a `numbers` board, whose numbers fix its ends."""
    if options.mode not in (None, puzzle.mode):
        raise InputError(f"this board has numbers, so its mode cannot be {options.mode}")
    for end, given, number in (("start", options.start, 1), ("exit", options.exit, len(puzzle.numbers))):
        if given not in (None, puzzle.numbers[number - 1]):
            raise InputError(f"--{end} cannot move the {end} of a numbers board, which is its {number}")
    if not {Meaning.EXIT, Meaning.GEM}.isdisjoint(options.symbols.values()):
        raise InputError("--symbols cannot name an exit or a gem on a numbers board")
    if "-" in options.symbols:
        raise InputError("--symbols cannot name - on a numbers board, where a dash is a wall")


def _numbers_in_order(squares: dict[Square, Token], meanings: Meanings) -> tuple[Square, ...]:
    """Raises `InputError`, naming every number that is repeated or missing."""
    places: dict[int, list[Square]] = {}
    for square, token in squares.items():
        number = _number(token.symbol, meanings)
        if number > MOST_NUMBERS:
            raise token.error(f"the number {number} is too high: the limit is {MOST_NUMBERS}")
        if number:
            places.setdefault(number, []).append(square)
    highest = max([2, *places])
    repeated = [number for number in sorted(places) if len(places[number]) > 1]
    missing = [number for number in range(1, highest + 1) if number not in places]
    about_missing = f"{_the_numbers_are(missing)} missing, of 1 to {highest}" if missing else ""
    if repeated:
        first, second = (squares[square] for square in places[repeated[0]][:2])
        about_repeated = f"{_the_numbers_are(repeated)} repeated; the first is on line {first.line}"
        causes = [about_repeated, about_missing]
        if len(repeated) == highest:
            causes.append("to part two boards, put a title between them")
        raise second.error("; ".join(filter(None, causes)))
    if missing:
        raise NumbersMissing(squares[places.get(highest, [Square(0, 0)])[0]].error(about_missing))
    return tuple(places[number][0] for number in sorted(places))


def _the_numbers_are(numbers: list[int]) -> str:
    listed = ", ".join(map(str, numbers))
    return f"the number {listed} is" if len(numbers) == 1 else f"the numbers {listed} are"
