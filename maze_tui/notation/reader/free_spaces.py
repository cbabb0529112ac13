"""Rows in which spaces are the free squares. Editors trim them, and an indent looks like them."""

from collections.abc import Sequence

from maze_tui.errors import InputError
from maze_tui.notation.reader.cells import TOO_MANY, Cell, Grid, Line
from maze_tui.notation.reader.conventions import border
from maze_tui.notation.reader.symbols import SPACE, Meaning, Meanings, meaning

ADVICE = "write the free squares as _"


def split_free_spaces(lines: Sequence[Line], meanings: Meanings) -> Grid:
    marked = [line for line in lines if line.text.strip()]
    left = min(len(line.text) - len(line.text.lstrip()) for line in marked)
    right = max(len(line.text.rstrip()) for line in marked)
    # If every second column is blank, those only separate squares.
    step = 1 if any(line.text[left + 1 :: 2].strip() for line in marked) else 2
    full = [
        line for line in lines if line.text.strip() or (len(line.text) >= right and "\t" not in line.text)
    ]
    inside = full[full.index(marked[0]) : full.index(marked[-1]) + 1][:TOO_MANY]
    columns = range(left, right, step)[:TOO_MANY]
    grid = Grid([[line.cell(line.text[at : at + 1] or SPACE, at) for at in columns] for line in inside])
    if any(len(line.text) <= columns[-1] for line in inside):
        grid = grid.assuming("short lines end in free squares")
    if [cell.symbol for _, _, cell in border(grid.rows)].count(SPACE) == 2 and len(grid.rows[0]) > 3:
        return grid  # A wall with two gaps leaves no doubt where the board ends.
    _check_empty_lines(lines, inside, grid)

    rows, first, last = grid.rows, grid.rows[0][0], grid.rows[-1][-1]
    symbols = {cell.symbol for row in rows for cell in row}
    starts, exits = meaning(meanings, Meaning.START) | {"P"}, meaning(meanings, Meaning.EXIT)
    lefts, rights = [row[0] for row in rows], [row[-1] for row in rows]
    all_trail = all(len(line.text) >= right + step for line in inside)
    sides = [
        ("the indent", left >= step, lefts, first, starts),
        ("the trailing spaces", all_trail, rights, last, exits),
    ]
    for name, is_there, edge, cell, end in sides:
        if is_there and not _is_wall(edge) and end.isdisjoint(square.symbol for square in edge):
            raise _in_doubt(cell, name)
    for name, is_there, row, cell, end in (
        ("the line of spaces above", full[0] != inside[0], rows[0], first, starts),
        ("the line of spaces below", full[-1] != inside[-1], rows[-1], last, exits),
    ):
        if is_there and not _is_wall(row):
            if end.isdisjoint(symbols):
                raise _in_doubt(cell, name)
            grid = grid.assuming(f"{name} is no row", True, _in_doubt(cell, name))
    return grid


def _in_doubt(cell: Cell, spaces: str) -> InputError:
    return cell.error(f"{spaces} could be free squares or a margin; {ADVICE}")


def _is_wall(edge: Sequence[Cell]) -> bool:
    """Whether the board plainly stops here. A wall may have a gap, or two in a long one."""
    gaps = sum(cell.symbol == SPACE for cell in edge)
    return gaps <= (2 if len(edge) > 8 else 1 if len(edge) > 4 else 0)


def _check_empty_lines(lines: Sequence[Line], inside: Sequence[Line], grid: Grid) -> None:
    """An empty line among rows may be a row of spaces that an editor has trimmed."""
    numbers = {line.number for line in inside}
    empty = [
        line
        for line in lines
        if inside[0].number < line.number < inside[-1].number and line.number not in numbers
    ]
    double_spaced = len(inside) > 2 and not any(number + 1 in numbers for number in numbers)
    untrimmed = any(line.text.endswith(SPACE) for line in inside)
    walled = (
        _is_wall([row[0] for row in grid.rows])
        and _is_wall([row[-1] for row in grid.rows])
        and len(inside) > 2
    )
    if empty and not (double_spaced or untrimmed or walled):
        raise empty[0].error(f"this empty line could be a row of free squares or a gap; {ADVICE}")
