"""Splits a board's rows into tokens, one for each square.

There are four layouts: between delimiters, as in a spreadsheet; side by side, with or without spaces
between; with spaces as the free squares; and with thin walls, drawn with `+--+` and `|`.
"""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice, pairwise

from maze_tui.errors import InputError
from maze_tui.notation.reader.conventions import border
from maze_tui.notation.reader.symbols import EMPTY, MARKS, SPACE, USUAL, Meaning, Meanings, symbols_for
from maze_tui.notation.reader.tokens import PUNCTUATION, TOO_MANY, Line, Rows, Table, Token, counts_of

_WRITE_THE_FLOOR = "write the free squares as _"
THIN_WALLS = "each cell, wall and corner is a square, so a step between cells is two moves"


def split_tokens(lines: Sequence[Line], given: Meanings) -> Table:
    """Find the layout and split the lines by it. Raises `InputError` unless they make a rectangle."""
    written = [line for line in lines if line.text.strip()][:TOO_MANY]
    if delimiter := delimiter_of(lines):
        table = _delimited(lines, delimiter, _floor_is_written(written, given))
    elif not given.keys() & set("+-|") and _has_thin_walls(written):
        table = _thin_walls(written)
    elif SPACE in given or not _floor_is_written(written, given):
        table = _free_spaces(lines, {**USUAL, **given})
    else:
        table = Table(side_by_side(written, given))
    table.check_shape(given)
    numbers = {row[0].line for row in table.rows}
    first, last = min(numbers), max(numbers)
    has_gaps = any(first < line.number < last for line in lines if line.number not in numbers)
    if has_gaps and "*" not in counts_of(table.rows):  # With no start, they may have parted two boards.
        table.assumed.append("blank lines between rows are ignored")
    return table


def delimiter_of(lines: Sequence[Line]) -> str | None:
    """The comma, semicolon or tab that separates the squares, if there is one."""
    texts = [line.text for line in lines if line.text.strip()]
    for delimiter in ",;":
        if any(delimiter in text for text in texts):
            return delimiter
    # Tabs that only ever stand before or after several squares are margins.
    between_squares = any("\t" in text.strip() for text in texts)
    are_lone = all(re.fullmatch(r'"?(.|[0-9]{2})"?', text.strip()) for text in texts)
    lone_squares = are_lone and any("\t" in text for text in texts)
    return "\t" if between_squares or lone_squares else None


def split_at(line: Line, delimiter: str) -> list[Token]:
    """The line's cells, as a spreadsheet has them."""
    text, tokens, at = line.text[: csv.field_size_limit()], [], 0
    for cell in next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))[:TOO_MANY]:
        symbol = cell.strip()
        if len(symbol) > 1 and symbol[0] == symbol[-1] == "'":
            symbol = symbol[1:-1].strip()
        at = max(text.find(symbol, at), at)
        tokens.append(line.token(symbol, at))
        at = text.find(delimiter, at + len(symbol)) + 1
    return tokens


def _floor_is_written(lines: Sequence[Line], given: Meanings) -> bool:
    """Whether some symbol is there for the free squares, so that spaces and empty cells are not."""
    text = "\n".join(line.text.strip() for line in lines)
    counts = Counter(re.sub(f"[{PUNCTUATION}\n]", "", text))
    others = symbols_for({**MARKS, **given}, Meaning.BARRIER, Meaning.START, Meaning.EXIT, Meaning.GEM)
    # A symbol that stands once is likelier an end, as Pacman's one dot is.
    sure = {"_", *"".join(given), *("" if counts["P"] else ".Oo")}
    floors = {symbol for symbol in counts.keys() - others if counts[symbol] > 1 or symbol in sure}
    touching, gaps = len(re.findall(r"\S(?=\S)", text)), len(re.findall(" +", text))
    if touching and gaps and not delimiter_of(lines) and all(len(symbol) == 1 for symbol in given):
        # Spaces stand between only some symbols. The commonest symbol is then the wall,
        floors -= {counts.most_common(1)[0][0]} - set("_.")
        # and a few others, such as a strange start, do not make the spaces any less the floor.
        are_few = 2 * touching >= gaps and text.count(SPACE) > sum(counts[symbol] for symbol in floors)
        is_aligned = len({len(line.text) for line in lines}) == 1 and touching > gaps and "_" not in floors
        if are_few or is_aligned:
            return False
    return bool(floors)


def _delimited(lines: Sequence[Line], delimiter: str, floor_is_written: bool) -> Table:
    kept = (line for line in lines if line.text.strip() or delimiter in line.text)
    rows = [split_at(line, delimiter) for line in islice(kept, TOO_MANY)]
    if not floor_is_written:
        edges = {"row": rows[-1], "column": [row[-1] for row in rows]}
        empty = [name for name, edge in edges.items() if not any(token.symbol for token in edge)]
        return Table(rows, [f"the empty last {name} is free squares" for name in empty])
    # Where free squares have a symbol, empty cells all along an edge are a margin.
    inner = without_margins(rows)
    symbols = counts_of(inner)
    if inner == rows or (EMPTY in symbols and not symbols.keys() <= {*USUAL, *"01"}):
        return Table(rows)  # An unknown symbol is the likelier fault, and is reported later.
    if EMPTY in symbols:
        margin = min({token for row in rows for token in row}.difference(*inner), key=lambda at: at[1:])
        raise margin.error("these empty cells could be free squares or a margin; fill in the empty cells")
    return Table(inner, ["empty rows and columns at the edges are margins"])


def without_margins(rows: Rows) -> Rows:
    """The rows, less the empty rows and columns at their edges."""
    filled = [(r, c) for r, row in enumerate(rows) for c, token in enumerate(row) if token.symbol]
    if not filled:
        return rows
    (top, bottom), (left, right) = ((min(places), max(places) + 1) for places in zip(*filled, strict=True))
    return [row[left:right] or row for row in rows[top:bottom]]


def side_by_side(lines: Sequence[Line], given: Meanings) -> Rows:
    """A square is a character, or a whole word if spaces part most squares."""
    words = [word for line in lines for word in line.text.split(maxsplit=TOO_MANY)]
    squares = [word for word in words if len(word) == 1 or word in given]
    is_spaced = len(words) > len(lines) and 2 * len(squares) > len(words)
    named = "".join(f"{re.escape(word)}|" for word in sorted(given, key=len, reverse=True) if len(word) > 1)
    symbol = re.compile(r"\S+" if is_spaced else named + r"\S")
    rows = []
    for line in lines:
        row = [line.token(found[0], found.start()) for found in islice(symbol.finditer(line.text), TOO_MANY)]
        runs = {token.symbol for token in row if token.symbol[1:] and set(token.symbol) <= USUAL.keys()}
        is_mixed = bool(runs - given.keys()) if is_spaced else " " in line.text.strip()
        if is_mixed:
            raise line.error("spaced and unspaced squares are mixed, or this row has a remark in it")
        rows.append(row)
    return rows


def _free_spaces(lines: Sequence[Line], meanings: Meanings) -> Table:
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
        table.assumed.append("short lines end in free squares")
    gaps = sum(token.symbol == SPACE for token in border(table.rows).values())
    if gaps == 2 and len(columns) > 3:
        return table  # A wall with two gaps leaves no doubt where the board ends.
    _check_empty_lines(lines, inside, table)

    # Spaces around the board might be squares, unless a wall or an end shows where the board stops.
    rows, first, last = table.rows, table.rows[0][0], table.rows[-1][-1]
    symbols = {token.symbol for row in rows for token in row}
    starts, exits = symbols_for(meanings, Meaning.START) | {"P"}, symbols_for(meanings, Meaning.EXIT)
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
            table.assumed.append(f"{name} is no row")
            table.doubt = _in_doubt(token, name)
    return table


def _in_doubt(token: Token, spaces: str) -> InputError:
    return token.error(f"{spaces} could be free squares or a margin; {_WRITE_THE_FLOOR}")


def _is_wall(edge: Sequence[Token]) -> bool:
    """Whether the board plainly stops here. A wall may have a gap, or two in a long one."""
    gaps = sum(token.symbol == SPACE for token in edge)
    return gaps <= (2 if len(edge) > 8 else 1 if len(edge) > 4 else 0)


def _check_empty_lines(lines: Sequence[Line], inside: Sequence[Line], table: Table) -> None:
    """An empty line among rows may be a row of spaces that an editor has trimmed."""
    numbers = {line.number for line in inside}
    span = range(inside[0].number, inside[-1].number)
    empty = [line for line in lines if line.number in span and line.number not in numbers]
    double_spaced = len(inside) > 2 and not any(number + 1 in numbers for number in numbers)
    untrimmed = any(line.text.endswith(SPACE) for line in inside)
    walled = len(inside) > 2 and all(_is_wall([row[side] for row in table.rows]) for side in (0, -1))
    if empty and not (double_spaced or untrimmed or walled):
        raise empty[0].error(f"this empty line could be a row of free squares or a gap; {_WRITE_THE_FLOOR}")


def _has_thin_walls(lines: Sequence[Line]) -> bool:
    wall = re.compile(r"\+-+\+|\+ +\+-|-\+ +\+")
    return len(lines) > 2 and all(wall.search(line.text) for line in (lines[0], lines[-1]))


def _thin_walls(lines: Sequence[Line]) -> Table:
    """Split a maze drawn with `+--+` and `|`. Each cell, each wall and each corner becomes a square."""
    corners = sorted({at for line in lines[::2] for at, char in enumerate(line.text) if char == "+"})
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
    return Table(rows, [THIN_WALLS])


def _square(line: Line, start: int, end: int, is_cell: bool) -> Token:
    text = line.text[start:end]
    if not is_cell and (text in ("+", "|") or text == "-" * (end - start)):
        return line.token("X", start)
    symbol = text.strip()
    if not set(symbol).isdisjoint("+-|"):
        raise line.token(symbol, start).error("this wall is broken, or out of line with the corners")
    return line.token(symbol or "_", start + text.find(symbol))
