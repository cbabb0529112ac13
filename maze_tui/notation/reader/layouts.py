"""The reader's second step: split a board's rows into tokens, one for each square.

There are four layouts: between delimiters, as in a spreadsheet; side by side, with or without spaces
between; with spaces as the free squares; and with thin walls, drawn with `+--+` and `|`.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice, pairwise

from maze_tui.errors import InputError
from maze_tui.notation.reader.blocks import first_unknown
from maze_tui.notation.reader.conventions import border
from maze_tui.notation.reader.symbols import EMPTY, SPACE, USUAL, Meaning, Meanings, meaning
from maze_tui.notation.reader.tokens import QUOTES, TOO_MANY, FileLine, Table, Token, TokenRows, check_shape

_WRITE_THE_FLOOR = "write the free squares as _"
THIN_WALLS = "each cell, wall and corner is a square, so a step between cells is two moves"


def split_tokens(lines: Sequence[FileLine], given: Meanings) -> Table:
    """Find the layout and split the lines by it. Raises `InputError` unless they make a rectangle."""
    written = [line for line in lines if line.text.strip()]
    if delimiter := delimiter_of(lines):
        table = _delimited(lines, delimiter, _floor_is_written(written, given))
    elif not given.keys() & set("+-|") and _has_thin_walls(written):
        table = _thin_walls(written[:TOO_MANY])
    elif SPACE in given or not _floor_is_written(written, given):
        table = _free_spaces(lines, {**USUAL, **given})
    else:
        table = Table(_side_by_side(written, given))
    check_shape(table.rows)
    numbers = {row[0].line for row in table.rows}
    first, last = min(numbers), max(numbers)
    if any(first < line.number < last for line in lines if line.number not in numbers):
        # With no * to mark a start, the blank lines may have separated two boards, so the user is told.
        unmarked = not any(token.symbol == "*" for row in table.rows for token in row)
        table = table.assuming("blank lines between rows are ignored", always_said=unmarked)
    return table


def delimiter_of(lines: Sequence[FileLine]) -> str | None:
    """The comma, semicolon or tab that separates the squares, if there is one."""
    texts = [line.text for line in lines if line.text.strip()]
    for delimiter in ",;":
        if any(delimiter in text for text in texts):
            return delimiter
    # Tabs that only ever stand before or after several squares are margins.
    between_squares = any("\t" in text.strip() for text in texts)
    lone_squares = all("\t" in text and len(text.strip().strip(QUOTES)) == 1 for text in texts)
    return "\t" if between_squares or lone_squares else None


def split_at(line: FileLine, delimiter: str) -> list[Token]:
    tokens, at = [], 0
    for field in line.text.split(delimiter, TOO_MANY)[:TOO_MANY]:
        symbol = field.strip()
        if len(symbol) > 1 and symbol[0] == symbol[-1] in QUOTES:
            symbol = symbol[1:-1].strip()
        tokens.append(line.token(symbol, at + field.find(symbol)))
        at += len(field) + 1
    return tokens


def _floor_is_written(lines: Sequence[FileLine], given: Meanings) -> bool:
    """Whether some symbol is there for the free squares, so that spaces and empty cells are not."""
    counts = Counter(char for line in lines for char in line.text if char not in " \t,;" + QUOTES)
    others = Meaning.BARRIER, Meaning.START, Meaning.EXIT, Meaning.GEM
    floors = counts.keys() - meaning({**USUAL, **given}, *others) - (set("PC") - given.keys())
    if counts["P"] and counts["."] == 1:
        floors -= {"."}  # Pacman's one dot.
    text = "\n".join(line.text.strip() for line in lines)
    touching, gaps = len(re.findall(r"\S(?=\S)", text)), len(re.findall(" +", text))
    if touching and gaps and not delimiter_of(lines) and all(len(symbol) == 1 for symbol in given):
        # Spaces stand between only some symbols. The commonest symbol is then the wall,
        floors -= {counts.most_common(1)[0][0]} - set("_.")
        # and a few others, such as a strange start, do not make the spaces any less the floor.
        if 2 * touching >= gaps and text.count(SPACE) > sum(counts[symbol] for symbol in floors):
            return False
    return bool(floors)


def _delimited(lines: Sequence[FileLine], delimiter: str, floor_is_written: bool) -> Table:
    kept = (line for line in lines if line.text.strip() or delimiter in line.text)
    rows: TokenRows = [split_at(line, delimiter) for line in islice(kept, TOO_MANY)]
    if floor_is_written:
        return _without_margins(rows)
    check_shape(rows)
    table = Table(rows)
    for name, tokens in (("row", rows[-1]), ("column", [row[-1] for row in rows])):
        if not any(token.symbol for token in tokens):
            table = table.assuming(f"the empty last {name} is free squares", always_said=True)
    return table


def _without_margins(rows: TokenRows) -> Table:
    """Where free squares have a symbol, empty cells all along an edge are a margin."""
    filled = [number for number, row in enumerate(rows) if any(token.symbol for token in row)]
    columns = [number for row in rows for number, token in enumerate(row) if token.symbol]
    left, right = min(columns), max(columns) + 1
    inner = [rows[number][left:right] or rows[number] for number in filled]
    if len(filled) == len(rows) and all(len(row) <= right - left for row in rows):
        return Table(rows)
    symbols = {token.symbol for row in inner for token in row}
    if EMPTY in symbols:
        if not symbols <= {*USUAL, *"01"}:
            return Table(rows)  # An unknown symbol is the likelier fault, and is reported later.
        kept = {token for row in inner for token in row}
        margin = next(token for row in rows for token in row if token not in kept)
        cause = "this empty row or column could be free squares or a margin"
        raise margin.error(f"{cause}; fill in the empty cells")
    return Table(inner).assuming("empty rows and columns at the edges are margins")


def _side_by_side(lines: Sequence[FileLine], given: Meanings) -> TokenRows:
    words = sorted((symbol for symbol in given if len(symbol) > 1), key=len, reverse=True)
    symbol = re.compile("|".join([*map(re.escape, words), r"\S"]))
    rows, spaced = [], None
    for line in lines[:TOO_MANY]:
        row = [line.token(found[0], found.start()) for found in islice(symbol.finditer(line.text), TOO_MANY)]
        for before, token in pairwise(row):
            apart = token.column > before.column + len(before.symbol)
            if spaced is not None and apart != spaced:
                raise _mixed(lines, token, given)
            spaced = apart
        rows.append(row)
    return rows


def _mixed(lines: Sequence[FileLine], token: Token, given: Meanings) -> InputError:
    """The error for uneven spacing. An unknown symbol is named first, since it may be the real cause."""
    known = frozenset([*USUAL, *"01", *"".join(given), "\t"])
    for line in lines:
        if not known.issuperset(line.text):
            return first_unknown(line, known)
    return token.error("spaced and unspaced squares are mixed")


def _free_spaces(lines: Sequence[FileLine], meanings: Meanings) -> Table:
    """Split rows whose spaces are free squares. Editors trim such spaces, and an indent looks like them."""
    marked = [line for line in lines if line.text.strip()]
    left = min(len(line.text) - len(line.text.lstrip()) for line in marked)
    right = max(len(line.text.rstrip()) for line in marked)
    # If every second column is blank, those only separate squares.
    step = 1 if any(line.text[left + 1 :: 2].strip() for line in marked) else 2
    # A line of spaces counts as a row if it is as wide as the board.
    full = [
        line for line in lines if line.text.strip() or (len(line.text) >= right and "\t" not in line.text)
    ]
    inside = full[full.index(marked[0]) : full.index(marked[-1]) + 1][:TOO_MANY]
    columns = range(left, right, step)[:TOO_MANY]
    table = Table([[line.token(line.text[at : at + 1] or SPACE, at) for at in columns] for line in inside])
    if any(len(line.text) <= columns[-1] for line in inside):
        table = table.assuming("short lines end in free squares")
    gaps = sum(token.symbol == SPACE for token in border(table.rows).values())
    if gaps == 2 and len(columns) > 3:
        return table  # A wall with two gaps leaves no doubt where the board ends.
    _check_empty_lines(lines, inside, table)

    # Spaces around the board might be squares, unless a wall or an end shows where the board stops.
    rows, first, last = table.rows, table.rows[0][0], table.rows[-1][-1]
    symbols = {token.symbol for row in rows for token in row}
    starts, exits = meaning(meanings, Meaning.START) | {"P"}, meaning(meanings, Meaning.EXIT)
    lefts, rights = [row[0] for row in rows], [row[-1] for row in rows]
    all_trail = all(len(line.text) >= right + step for line in inside)
    sides = [
        ("the indent", left >= step, lefts, first, starts),
        ("the trailing spaces", all_trail, rights, last, exits),
    ]
    for name, is_there, edge, token, end in sides:
        if is_there and not _is_wall(edge) and end.isdisjoint(square.symbol for square in edge):
            raise _in_doubt(token, name)
    for name, is_there, row, token, end in (
        ("the line of spaces above", full[0] != inside[0], rows[0], first, starts),
        ("the line of spaces below", full[-1] != inside[-1], rows[-1], last, exits),
    ):
        if is_there and not _is_wall(row):
            if end.isdisjoint(symbols):
                raise _in_doubt(token, name)
            table = table.assuming(f"{name} is no row", always_said=True, doubt=_in_doubt(token, name))
    return table


def _in_doubt(token: Token, spaces: str) -> InputError:
    return token.error(f"{spaces} could be free squares or a margin; {_WRITE_THE_FLOOR}")


def _is_wall(edge: Sequence[Token]) -> bool:
    """Whether the board plainly stops here. A wall may have a gap, or two in a long one."""
    gaps = sum(token.symbol == SPACE for token in edge)
    return gaps <= (2 if len(edge) > 8 else 1 if len(edge) > 4 else 0)


def _check_empty_lines(lines: Sequence[FileLine], inside: Sequence[FileLine], table: Table) -> None:
    """An empty line among rows may be a row of spaces that an editor has trimmed."""
    numbers = {line.number for line in inside}
    span = range(inside[0].number, inside[-1].number)
    empty = [line for line in lines if line.number in span and line.number not in numbers]
    double_spaced = len(inside) > 2 and not any(number + 1 in numbers for number in numbers)
    untrimmed = any(line.text.endswith(SPACE) for line in inside)
    walled = len(inside) > 2 and all(_is_wall([row[side] for row in table.rows]) for side in (0, -1))
    if empty and not (double_spaced or untrimmed or walled):
        raise empty[0].error(f"this empty line could be a row of free squares or a gap; {_WRITE_THE_FLOOR}")


def _has_thin_walls(lines: Sequence[FileLine]) -> bool:
    wall = re.compile(r"\+-+\+|\+ +\+-|-\+ +\+")
    return len(lines) > 2 and all(wall.search(line.text) for line in (lines[0], lines[-1]))


def _thin_walls(lines: Sequence[FileLine]) -> Table:
    """Split a maze drawn with `+--+` and `|`. Each cell, each wall and each corner becomes a square."""
    corners = sorted({at for line in lines[::2] for at, char in enumerate(line.text) if char == "+"})[
        :TOO_MANY
    ]
    # Some drawings leave out the + along a straight wall, so the corners are laid out at even steps.
    spacing = min((after - before for before, after in pairwise(corners)), default=2)
    corners = list(range(corners[0], corners[-1] + 1, spacing)[:TOO_MANY])
    spans = []  # The columns of text that each square covers.
    for before, after in pairwise(corners):
        spans += [(before, before + 1), (before + 1, after)]
    spans.append((corners[-1], corners[-1] + 1))
    if spacing == 1 or len(lines) % 2 == 0:
        raise lines[-1].error("walls drawn with + must alternate with cells, both across and down")
    rows = []
    for number, line in enumerate(lines):
        if line.text[: corners[0]].strip() or line.text[corners[-1] + 1 :].strip():
            raise line.error("this line reaches outside the walls")
        has_cells = number % 2 == 1
        rows.append([_square(line, *span, has_cells and at % 2 == 1) for at, span in enumerate(spans)])
    return Table(rows).assuming(THIN_WALLS, always_said=True)


def _square(line: FileLine, start: int, end: int, is_cell: bool) -> Token:
    text = line.text[start:end]
    if not is_cell and (text in ("+", "|") or text == "-" * (end - start)):
        return line.token("X", start)
    symbol = text.strip()
    if not set(symbol).isdisjoint("+-|"):
        raise line.token(symbol, start).error("this wall is broken, or out of line with the corners")
    return line.token(symbol or "_", start + text.find(symbol))
