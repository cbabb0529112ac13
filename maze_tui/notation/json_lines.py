"""Boards as JSON Lines."""

import json

from maze_tui.errors import InputError
from maze_tui.notation.cells import Cell, build_puzzle, parse_mode
from maze_tui.notation.codes import to_code
from maze_tui.notation.writing import symbol_rows
from maze_tui.rules.puzzle import Mode, Puzzle
from maze_tui.rules.solution import Solution
from maze_tui.rules.state import GameState


def to_json(puzzle: Puzzle, solution: Solution, **extra: object) -> str:
    return json.dumps(
        {
            "rows": symbol_rows(GameState.begin(puzzle)),
            "mode": puzzle.mode,
            "code": to_code(puzzle),
            "status": solution.status,
            "par": solution.par,
            "route": None if solution.route is None else "".join(solution.route),
            **extra,
        }
    )


def from_json(line: str, number: int = 1, mode: Mode | None = None) -> Puzzle:
    """Read the board on one line. `mode` overrides the line's own."""
    try:
        record = json.loads(line)
    except json.JSONDecodeError as error:
        raise InputError(f"line {number}, column {error.pos + 1}: not JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise InputError(f"line {number}: the JSON is nested too deeply, or has too long a number") from None
    rows = record.get("rows") if isinstance(record, dict) else None
    if not (isinstance(rows, list) and rows and all(isinstance(row, str) and row.strip() for row in rows)):
        raise InputError(f'line {number}: expected an object whose "rows" is a list of strings, one a row')
    if mode is None and record.get("mode") is not None:
        mode = parse_mode(str(record["mode"]), f"line {number}")
    step = 1 if any(row[1::2].strip(" ") for row in rows) else 2
    cells = [[Cell(row[at], r, at + 1) for at in range(0, len(row), step)] for r, row in enumerate(rows, 1)]
    try:
        return build_puzzle(cells, mode)
    except InputError as error:
        raise InputError(f"line {number}, row {str(error).removeprefix('line ')}") from None
