"""Where the start and the exit are: given, marked, at gaps in the outer wall, or in the corners."""

from collections.abc import Mapping
from typing import NamedTuple

from maze_tui.errors import InputError
from maze_tui.notation.reader.cells import Assumption, Rows
from maze_tui.notation.reader.conventions import border
from maze_tui.notation.reader.symbols import Meaning, ReadOptions, name_of
from maze_tui.rules.grid import Square

Squares = Mapping[Meaning, list[Square]]


class Ends(NamedTuple):
    start: Square
    exit: Square
    assumptions: list[Assumption]


def find_ends(rows: Rows, squares: Squares, options: ReadOptions) -> Ends:
    given = {Meaning.START: options.start, Meaning.EXIT: options.exit}
    found = {
        end: square
        for end, at in given.items()
        if (square := _given(rows, squares, end, at) if at else _marked(rows, squares, end))
    }
    missing, free = [end for end in given if end not in found], set(squares[Meaning.FREE])
    closed = {*squares[Meaning.BARRIER], *found.values()}
    gaps = [Square(row, column) for row, column, _ in border(rows) if (row, column) not in closed]
    by_gaps = len(gaps) == len(missing) and free.issuperset(gaps)
    corners = {
        Meaning.START: (Square(0, 0), "upper left"),
        Meaning.EXIT: (Square(len(rows) - 1, len(rows[0]) - 1), "lower right"),
    }
    assumptions = []
    for number, end in enumerate(missing):
        if by_gaps:
            found[end] = gap = gaps[number]
            assumptions.append(
                Assumption(f"the {end} is the gap at row {gap.row + 1}, column {gap.column + 1}")
            )
            continue
        corner, name = corners[end]
        if corner not in free:
            cell = rows[corner.row][corner.column]
            taken_by = "a barrier" if corner in squares[Meaning.BARRIER] else name_of(cell.symbol)
            raise cell.error(f"no {end} is marked, and its usual corner holds {taken_by}; {_advice(end)}")
        found[end] = corner
        assumptions.append(Assumption(f"the {end} is the {name} corner"))
    start, exit = found[Meaning.START], found[Meaning.EXIT]
    if start == exit:
        raise rows[start.row][start.column].error("the start and the exit are the same square")
    return Ends(start, exit, assumptions)


def _marked(rows: Rows, squares: Squares, end: Meaning) -> Square | None:
    if len(squares[end]) > 1:
        first, second = (rows[row][column] for row, column in squares[end][:2])
        raise second.error(f"a second {end}; the first is on line {first.line}; {_advice(end)}")
    return squares[end][0] if squares[end] else None


def _given(rows: Rows, squares: Squares, end: Meaning, square: Square) -> Square:
    option = f"--{end} {square.row + 1},{square.column + 1}"
    if square.row >= len(rows) or square.column >= len(rows[0]):
        raise InputError(
            f"line {rows[0][0].line}: {option} is off the board, which is {len(rows)}x{len(rows[0])}"
        )
    if square in squares[Meaning.BARRIER]:
        raise rows[square.row][square.column].error(f"{option} is a barrier")
    return square


def _advice(end: Meaning) -> str:
    return f"--{end} ROW,COLUMN or --symbols {end}=SYMBOL would settle it"
