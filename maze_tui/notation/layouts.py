"""Three ways to lay squares out: between delimiters, as symbols, or with spaces as free squares."""

import re
from collections.abc import Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from maze_tui.notation.cells import BARRIER, EXIT, FREE, START, Cell, Rows, gaps_in_wall
from maze_tui.rules.puzzle import MAX_SIDE

DELIMITERS = ",;\t"
QUOTES = "\"'"
TOO_MANY = MAX_SIDE + 1
"""No more rows or columns than this are looked at: it is enough to refuse the board."""


class Line(NamedTuple):
    number: int
    text: str


def delimiter_of(lines: Sequence[Line]) -> str | None:
    texts = [line.text for line in lines if line.text.strip()]
    for delimiter in ",;":
        if any(delimiter in text for text in texts):
            return delimiter
    # Tabs that only ever stand before or after several squares are margins.
    between_squares = any("\t" in text.strip() for text in texts)
    lone_squares = all("\t" in text and len(text.strip().strip(QUOTES)) == 1 for text in texts)
    return "\t" if between_squares or lone_squares else None


def split_rows(lines: Sequence[Line], delimiter: str | None) -> Rows:
    """The cells on these lines, which may begin and end with blank ones."""
    free_is_written = any(not FREE.isdisjoint(line.text) for line in lines)
    if delimiter:
        return _delimited(lines, delimiter, free_is_written)
    return _symbols(lines) if free_is_written else _free_spaces(lines)


def split_at(line: Line, delimiter: str) -> list[Cell]:
    cells, column = [], 1
    for field in line.text.split(delimiter, TOO_MANY)[:TOO_MANY]:
        symbol = field.strip()
        if len(symbol) > 1 and symbol[0] == symbol[-1] in QUOTES:
            symbol = symbol[1:-1].strip()
        cells.append(Cell(symbol, line.number, column + field.find(symbol)))
        column += len(field) + 1
    return cells


def _delimited(lines: Sequence[Line], delimiter: str, free_is_written: bool) -> Rows:
    if delimiter == "\t" and free_is_written and not any("\t\t" in line.text.strip() for line in lines):
        lines = _without_margins(lines)
    kept = (line for line in lines if line.text.strip() or delimiter in line.text)
    rows = [split_at(line, delimiter) for line in islice(kept, TOO_MANY)]
    if free_is_written:
        for cells in (*rows, [row[0] for row in rows], [row[-1] for row in rows]):
            if not any(cell.symbol for cell in cells):
                raise cells[0].error("this empty row or column could be free squares or a margin")
    return [[cell._replace(symbol=cell.symbol or "_") for cell in row] for row in rows]


def _without_margins(lines: Sequence[Line]) -> list[Line]:
    """Blank out the tabs that every row begins or ends with."""
    rows = [line for line in lines if line.text.strip()]
    left = min(len(text) - len(text.lstrip()) for _, text in rows)
    right = min(len(text) - len(text.rstrip()) for _, text in rows)
    return [Line(number, " " * left + text[left : len(text) - right]) for number, text in rows]


def _symbols(lines: Sequence[Line]) -> Rows:
    rows, spaced = [], None
    for number, text in islice((line for line in lines if line.text.strip()), TOO_MANY):
        row = [Cell(found[0], number, found.end()) for found in islice(re.finditer(r"\S", text), TOO_MANY)]
        for before, cell in pairwise(row):
            apart = cell.column > before.column + 1
            if spaced is not None and apart != spaced:
                raise cell.error("spaced and unspaced squares are mixed")
            spaced = apart
        rows.append(row)
    return rows


def _free_spaces(lines: Sequence[Line]) -> Rows:
    marked = [line for line in lines if line.text.strip()]
    left = min(len(text) - len(text.lstrip()) for _, text in marked)
    right = max(len(text.rstrip()) for _, text in marked)
    step = 1 if any(text[left + 1 :: 2].strip() for _, text in marked) else 2
    full = [line for line in lines if line.text.strip() or line.text[left:right] == " " * (right - left)]
    inside = [line for line in full if marked[0].number <= line.number <= marked[-1].number][:TOO_MANY]
    columns = range(left, right, step)[:TOO_MANY]
    padded = [
        [Cell(text[at : at + 1].strip(" ") or "_", number, at + 1) for at in columns]
        for number, text in inside
    ]
    # An editor trims a gap in the right-hand wall along with the other trailing spaces.
    if gaps_in_wall(padded):
        return padded
    rows = [
        [cell for cell in row if cell.column <= len(line.text)]
        for row, line in zip(padded, inside, strict=True)
    ]

    symbols = {cell.symbol for row in rows for cell in row}
    first, last = rows[0][0], rows[-1][-1]
    all_trail = all(len(line.text) >= right + step for line in inside)
    doubts = [
        (first, left >= step and not _is_edge([row[0] for row in rows], START), "indent"),
        (last, all_trail and not _is_edge([row[-1] for row in rows], EXIT), "trailing spaces"),
        (first, full[0] != inside[0] and START.isdisjoint(symbols), "line of spaces above"),
        (last, full[-1] != inside[-1] and EXIT.isdisjoint(symbols), "line of spaces below"),
    ]
    for cell, in_doubt, spaces in doubts:
        if in_doubt:
            raise cell.error(f"the {spaces} could be free squares or a margin; write free squares as _")
    return rows


def _is_edge(column: Sequence[Cell], end: frozenset[str]) -> bool:
    """Whether the board plainly stops at this column: it is a wall, or holds the start or the exit."""
    symbols = {cell.symbol for cell in column}
    return not end.isdisjoint(symbols) or symbols <= BARRIER | START | EXIT
