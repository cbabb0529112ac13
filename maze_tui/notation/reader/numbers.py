"""Reads one grid that `grids` has found: its numbers, its barriers and the walls between its squares."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import filterfalse, islice, pairwise

from maze_tui.errors import InputError
from maze_tui.notation.reader.blocks import Block
from maze_tui.notation.reader.grids import (
    CELL,
    DASHES,
    NUMBER,
    SIDE_BY_SIDE,
    SYMBOLS,
    fields,
    is_dashes,
    number_of,
)
from maze_tui.notation.reader.layouts import delimiter_of, split_at
from maze_tui.notation.reader.surroundings import read_surroundings
from maze_tui.notation.reader.symbols import (
    EMPTY,
    END_WORDS,
    LoadedBoard,
    Meaning,
    Meanings,
    ReadOptions,
    name_of,
)
from maze_tui.notation.reader.tokens import (
    PUNCTUATION,
    TOO_MANY,
    FileLine,
    Table,
    Token,
    TokenRows,
    check_shape,
)
from maze_tui.rules.grid import Direction, Edge, Square
from maze_tui.rules.puzzle import MOST_NUMBERS, Mode, Puzzle

_KNOWN = "a square here is a number, _ or X, with spaces, tabs or commas between; walls are | and lines of -"
# What may part two squares, where {0} is the delimiter. The first that makes a rectangle is taken.
_SEPARATORS = (
    r"[{0}|]",  # A wall stands in the delimiter's place,
    r'\|[" ]*{0}|[{0}|]',  # or ends the cell on its left,
    r'{0}[" ]*\||[{0}|]',  # or begins the cell on its right,
    r'(?:{0}[" ]*)?\|(?:[" ]*{0})?|{0}',  # or has a cell of its own.
)


def read_grid(block: Block, is_stated: bool, options: ReadOptions) -> LoadedBoard:
    """Raises `InputError` with the line, column and cause."""
    meanings = {**SYMBOLS, **options.symbols}
    block = block._replace(body=_spaced_out(block.body))
    _check_symbols(block.body, meanings)
    table, walls = _split(block.body)
    table, walls = _without_margins(table, walls, meanings)
    squares = {Square(r, c): token for r, row in enumerate(table.rows) for c, token in enumerate(row)}
    # To judge the lines around it, the board is shown without its numbers, since titles have digits too.
    blank = Table(
        [[token._replace(symbol="_") for token in row] for row in table.rows],
        table.assumptions,
    )
    blank, mode, title = read_surroundings(block, blank, frozenset("_.X*|" + PUNCTUATION), options)
    numbers, first = _numbers_in_order(squares, meanings), table.rows[0][0]
    _check_no_row_is_left_out(block, len(numbers) + 1)
    barriers = frozenset(at for at, token in squares.items() if meanings.get(token.symbol) is Meaning.BARRIER)
    size = len(table.rows), len(table.rows[0])
    puzzle = Puzzle(*size, numbers[0], numbers[-1], barriers, frozenset(), Mode.NUMBERS, numbers, walls)
    try:
        check_options(puzzle, replace(options, mode=mode))
    except InputError as refusal:
        raise first.error(str(refusal)) from None
    said = [] if is_stated else [f"the mode is numbers, since each of 1 to {len(numbers)} stands once"]
    said += [assumption.text for assumption in blank.assumptions]
    return LoadedBoard(puzzle, title, f"Assumed: {'; '.join(said)}." if said else "", first.line, is_stated)


def _spaced_out(lines: Sequence[FileLine]) -> Sequence[FileLine]:
    """Numbers up to 9 may stand side by side, as in `1..2`. Each character is then a square."""
    written = [line.text.strip() for line in lines if line.text.strip()]
    if len(set(map(len, written))) == 1 and all(map(SIDE_BY_SIDE.fullmatch, written)):
        return [line._replace(text=" ".join(line.text.strip())) for line in lines]
    return lines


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


def _check_no_row_is_left_out(block: Block, next_number: int) -> None:
    """A spreadsheet's row with a word in it looks like a title. A cell that marks an end gives it away."""
    for line in (*block.above[-1:], *block.below[:1]):
        cells = fields(line)
        ends = [cell for cell in cells if cell.lower() in END_WORDS or cell.split()[:1] == [str(next_number)]]
        if ends and len(cells) > 1:
            raise line.error(f"this line may be a row, since it has {name_of(ends[0])}; {_KNOWN}")


def _check_symbols(lines: Sequence[FileLine], meanings: Meanings) -> None:
    for line in filterfalse(is_dashes, lines):
        for cell in islice(CELL.finditer(line.text), TOO_MANY):
            if cell[0] not in meanings and not NUMBER.fullmatch(cell[0]):
                raise line.token(cell[0], cell.start()).error(f"unknown symbol {name_of(cell[0])}; {_KNOWN}")


def _split(lines: Sequence[FileLine]) -> tuple[Table, frozenset[Edge]]:
    """The squares and the walls of a grid."""
    delimiter = _delimiter(list(filterfalse(is_dashes, lines)))
    lines = [line for line in lines if line.text.strip() or (delimiter and delimiter in line.text)]
    written = [line for line in lines if not is_dashes(line)][:TOO_MANY]
    separators = [pattern.format(delimiter) for pattern in _SEPARATORS] if delimiter else [r"\|"]
    tables = [[_squares_in(line, separator) for line in written] for separator in separators]
    rectangles = [rows for rows in tables if len(set(map(len, rows))) == 1]
    filled = [rows for rows in rectangles if all(token.symbol for row in rows for token in row)]
    rows = (filled or rectangles or tables)[0]
    stray = [token for row in rows for token in row if not token.symbol and not delimiter]
    if stray:
        raise stray[0].error("a | must stand between two squares")
    check_shape(rows)
    table = Table(rows)
    has_lone_wall = delimiter and any(f"{delimiter}|{delimiter}" in line.text for line in written)
    if has_lone_wall and rows is tables[1]:
        table = table.assuming("a cell with only a | is a free square with a wall on its right")
    return table, _walls(lines, rows, delimiter)


def _walls(lines: Sequence[FileLine], rows: TokenRows, delimiter: str | None) -> frozenset[Edge]:
    walls, number, row_tabs = set(), -1, 0
    for line in lines:
        if not is_dashes(line):
            number, row_tabs = number + 1, line.text.rstrip().count("\t")
            for column, (left, right) in enumerate(pairwise(rows[number])):
                if "|" in line.text[left.column - line.indent - 1 : right.column - line.indent - 1]:
                    walls.add(Edge(number, column, Direction.RIGHT))
        elif number == len(rows) - 1:
            raise line.error("dashes must stand between two rows")
        elif not delimiter and line.text.rstrip().count("\t") != row_tabs:
            raise line.error("a tab has no fixed width, so line these dashes up with spaces")
        elif delimiter == "\t" and "\t" not in line.text and " " in line.text.rstrip():
            raise line.error("a tab has no fixed width, so line these dashes up with tabs, as the rows are")
        else:
            columns = _columns_above(line, rows[number], delimiter)
            walls.update(Edge(number, column, Direction.DOWN) for column in columns)
    return frozenset(walls)


def _delimiter(lines: Sequence[FileLine]) -> str | None:
    """Tabs with only empty cells between them count too, unless spaces part the squares."""
    spaced = any(re.search(r"[^\s-] +\S", line.text) for line in lines)
    tabbed = any("\t" in line.text and line.text.strip() for line in lines)
    return delimiter_of(lines) or ("\t" if tabbed and not spaced else None)


def _squares_in(line: FileLine, separator: str) -> list[Token]:
    marks = islice(re.finditer(separator, line.text), TOO_MANY)
    bounds = [0, *(at for mark in marks for at in mark.span()), len(line.text)]
    tokens = []
    for start, end in zip(bounds[::2], bounds[1::2], strict=True):
        cells = islice(CELL.finditer(line.text, start, end), TOO_MANY)
        tokens += [line.token(cell[0], cell.start()) for cell in cells] or [line.token(EMPTY, start)]
    return tokens


def _columns_above(line: FileLine, row: Sequence[Token], delimiter: str | None) -> Iterator[int]:
    """The columns of the squares that have this line's dashes below them."""
    cause = "these dashes are below no square"
    if delimiter and (delimiter in line.text or DASHES.fullmatch(line.text.rstrip())):
        for column, token in enumerate(split_at(line, delimiter)):
            if token.symbol and (column >= len(row) or not DASHES.fullmatch(token.symbol)):
                raise token.error(cause)
            if token.symbol:
                yield column
        return
    for dashes in DASHES.finditer(line.text):
        run = line.token(dashes[0], dashes.start())
        columns = [column for column, token in enumerate(row) if _overlap(token, run)]
        if not columns:
            raise run.error(cause)
        yield from columns


def _overlap(one: Token, other: Token) -> bool:
    return one.column < other.column + len(other.symbol) and other.column < one.column + len(one.symbol)


def _without_margins(
    table: Table, walls: frozenset[Edge], meanings: Meanings
) -> tuple[Table, frozenset[Edge]]:
    """Empty cells along an edge are a margin if every other free square has a symbol. The user is told."""
    rows = table.rows
    written = [Square(r, c) for r, row in enumerate(rows) for c, token in enumerate(row) if token.symbol]
    (top, bottom), (left, right) = ((min(places), max(places) + 1) for places in zip(*written, strict=True))
    if (bottom - top, right - left) == (len(rows), len(rows[0])):
        return table, walls
    inner = [row[left:right] for row in rows[top:bottom]]
    floors = {token.symbol for row in inner for token in row if meanings.get(token.symbol) is Meaning.FREE}
    if not floors or EMPTY in floors or not all(set(wall.squares) <= set(written) for wall in walls):
        return table.assuming("empty rows and columns at the edges are free squares"), walls
    moved = frozenset(Edge(row - top, column - left, way) for row, column, way in walls)
    return table._replace(rows=inner).assuming("empty rows and columns at the edges are margins"), moved


def _numbers_in_order(squares: dict[Square, Token], meanings: Meanings) -> tuple[Square, ...]:
    """Raises `InputError`, naming every number that is repeated or missing."""
    places: dict[int, list[Square]] = {}
    for square, token in squares.items():
        number = number_of(token.symbol, meanings)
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
        causes = [
            f"{_the_numbers_are(repeated)} repeated",
            f"the first is on line {first.line}",
            about_missing,
        ]
        if len(repeated) == highest:
            causes.append("to part two boards, put a title between them")
        raise second.error("; ".join(filter(None, causes)))
    if missing:
        raise squares[places.get(highest, [Square(0, 0)])[0]].error(about_missing)
    return tuple(places[number][0] for number in sorted(places))


def _the_numbers_are(numbers: list[int]) -> str:
    listed = ", ".join(map(str, numbers))
    return f"the number {listed} is" if len(numbers) == 1 else f"the numbers {listed} are"
