"""Step 2: split rows into cells. They may stand between delimiters, side by side, or among free spaces."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice, pairwise

from maze_tui.errors import InputError
from maze_tui.notation.reader.blocks import first_unknown
from maze_tui.notation.reader.cells import QUOTES, TOO_MANY, Cell, Grid, Line, Rows, check_shape
from maze_tui.notation.reader.free_spaces import split_free_spaces
from maze_tui.notation.reader.symbols import EMPTY, SPACE, USUAL, Meaning, Meanings, meaning, overridden
from maze_tui.notation.reader.thin_walls import has_thin_walls, split_thin_walls

BLANK_LINES = "blank lines between rows are ignored"


def split_cells(lines: Sequence[Line], given: Meanings) -> Grid:
    """The lines may begin and end with blank ones. Raises `InputError` unless the rows make a rectangle."""
    written = [line for line in lines if line.text.strip()]
    if delimiter := delimiter_of(lines):
        grid = _delimited(lines, delimiter, _floor_is_written(written, given))
    elif not given.keys() & set("+-|") and has_thin_walls(written):
        grid = split_thin_walls(written[:TOO_MANY])
    elif SPACE in given or not _floor_is_written(written, given):
        grid = split_free_spaces(lines, overridden(USUAL, given))
    else:
        grid = Grid(_side_by_side(written, given))
    check_shape(grid.rows)
    numbers = {row[0].line for row in grid.rows}
    first, last = min(numbers), max(numbers)
    if any(first < line.number < last for line in lines if line.number not in numbers):
        # With no start, they may have parted two boards.
        unmarked = not any(cell.symbol == "*" for row in grid.rows for cell in row)
        grid = grid.assuming(BLANK_LINES, always_said=unmarked)
    return grid


def delimiter_of(lines: Sequence[Line]) -> str | None:
    texts = [line.text for line in lines if line.text.strip()]
    for delimiter in ",;":
        if any(delimiter in text for text in texts):
            return delimiter
    # Tabs that only ever stand before or after several squares are margins.
    between_squares = any("\t" in text.strip() for text in texts)
    lone_squares = all("\t" in text and len(text.strip().strip(QUOTES)) == 1 for text in texts)
    return "\t" if between_squares or lone_squares else None


def split_at(line: Line, delimiter: str) -> list[Cell]:
    cells, at = [], 0
    for field in line.text.split(delimiter, TOO_MANY)[:TOO_MANY]:
        symbol = field.strip()
        if len(symbol) > 1 and symbol[0] == symbol[-1] in QUOTES:
            symbol = symbol[1:-1].strip()
        cells.append(line.cell(symbol, at + field.find(symbol)))
        at += len(field) + 1
    return cells


def _floor_is_written(lines: Sequence[Line], given: Meanings) -> bool:
    """Whether some symbol is there for the free squares, so that spaces and empty cells are not."""
    counts = Counter(char for line in lines for char in line.text if char not in " \t,;" + QUOTES)
    others = Meaning.BARRIER, Meaning.START, Meaning.EXIT, Meaning.GEM
    floors = counts.keys() - meaning(overridden(USUAL, given), *others) - (set("PC") - given.keys())
    if counts["P"] and counts["."] == 1:
        floors -= {"."}  # Pacman's one dot.
    text = "\n".join(line.text for line in lines)
    among_spaces = re.search(r"\S\S", text) and re.search(r"\S +\S", text) and not delimiter_of(lines)
    if among_spaces and not given:
        floors -= {counts.most_common(1)[0][0]} - set("_.")  # The commonest symbol is then the wall.
    return bool(floors)


def _delimited(lines: Sequence[Line], delimiter: str, floor_is_written: bool) -> Grid:
    kept = (line for line in lines if line.text.strip() or delimiter in line.text)
    rows: Rows = [split_at(line, delimiter) for line in islice(kept, TOO_MANY)]
    if floor_is_written:
        return _without_margins(rows)
    check_shape(rows)
    grid = Grid(rows)
    for name, cells in (("row", rows[-1]), ("column", [row[-1] for row in rows])):
        if not any(cell.symbol for cell in cells):
            grid = grid.assuming(f"the empty last {name} is free squares", always_said=True)
    return grid


def _without_margins(rows: Rows) -> Grid:
    """Where free squares have a symbol, empty cells all along an edge are a margin."""
    filled = [number for number, row in enumerate(rows) if any(cell.symbol for cell in row)]
    columns = [number for row in rows for number, cell in enumerate(row) if cell.symbol]
    left, right = min(columns), max(columns) + 1
    inner = [rows[number][left:right] or rows[number] for number in filled]
    if len(filled) == len(rows) and all(len(row) <= right - left for row in rows):
        return Grid(rows)
    symbols = {cell.symbol for row in inner for cell in row}
    if EMPTY in symbols:
        if not symbols <= {*USUAL, *"01"}:
            return Grid(rows)  # The strange symbol is then the likelier fault.
        kept = {cell for row in inner for cell in row}
        margin = next(cell for row in rows for cell in row if cell not in kept)
        raise margin.error(
            "this empty row or column could be free squares or a margin; fill in the empty cells"
        )
    return Grid(inner).assuming("empty rows and columns at the edges are margins")


def _side_by_side(lines: Sequence[Line], given: Meanings) -> Rows:
    words = sorted((symbol for symbol in given if len(symbol) > 1), key=len, reverse=True)
    symbol = re.compile("|".join([*map(re.escape, words), r"\S"]))
    rows, spaced = [], None
    for line in lines[:TOO_MANY]:
        row = [line.cell(found[0], found.start()) for found in islice(symbol.finditer(line.text), TOO_MANY)]
        for before, cell in pairwise(row):
            apart = cell.column > before.column + len(before.symbol)
            if spaced is not None and apart != spaced:
                raise _mixed(lines, cell, given)
            spaced = apart
        rows.append(row)
    return rows


def _mixed(lines: Sequence[Line], cell: Cell, given: Meanings) -> InputError:
    """A symbol that is not understood may be why spaces were not taken for squares."""
    known = frozenset([*USUAL, *"01", *"".join(given), "\t"])
    if stranger := next((line for line in lines if not known.issuperset(line.text)), None):
        return first_unknown(stranger, known)
    return cell.error("spaced and unspaced squares are mixed; for free spaces, use --symbols free=space")
