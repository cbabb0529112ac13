"""Boards as JSON: written as JSON Lines, and read as those or as one document."""

import json
import re
from collections.abc import Iterator, Sequence

from maze_tui.errors import InputError
from maze_tui.notation.codes import to_code
from maze_tui.notation.reader.readings import Reading, choose_reading
from maze_tui.notation.reader.symbols import LONGEST_TITLE, LoadedBoard, ReadOptions, parse_mode
from maze_tui.notation.reader.tokens import TOO_MANY, Table, Token, check_shape, error_at
from maze_tui.notation.writing import symbol_rows
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.solution import Solution
from maze_tui.rules.state import GameState

_BETWEEN_ITEMS = re.compile(r"[\s,]*")


def to_json(puzzle: Puzzle, solution: Solution, **extra: object) -> str:
    record = {
        "rows": symbol_rows(GameState.begin(puzzle)),
        "mode": puzzle.mode,
        "code": to_code(puzzle),
        "status": solution.status,
        "par": solution.par,
        "route": None if solution.route is None else "".join(solution.route),
    }
    return json.dumps(record | extra)


def from_json(line: str, number: int = 1, options: ReadOptions | None = None) -> LoadedBoard:
    """Read the board on one line."""
    return _board(_decoded(line, number), number, options or ReadOptions())


def from_json_document(text: str, options: ReadOptions) -> Iterator[LoadedBoard]:
    """Read one board object or an array of them, however it is spread over lines."""
    document = _decoded(text, 1)
    if not isinstance(document, list):
        yield _board(document, 1, options)
        return
    # json.loads gives no positions, so the text is walked again to find the line of each object.
    at, decoder = text.index("[") + 1, json.JSONDecoder()
    number = 1 + text.count("\n", 0, at)
    for record in document:
        gap = _BETWEEN_ITEMS.match(text, at)
        start = gap.end() if gap else at
        number += text.count("\n", at, start)
        yield _board(record, number, options)
        at = decoder.raw_decode(text, start)[1]
        number += text.count("\n", start, at)


def _decoded(text: str, number: int) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise error_at(number + error.lineno - 1, error.colno, f"not JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise InputError(f"line {number}: the JSON is nested too deeply, or has too long a number") from None


def _board(record: object, number: int, options: ReadOptions) -> LoadedBoard:
    options.checkpoint()
    record = record if isinstance(record, dict) else {}
    rows = record.get("rows")
    if not (isinstance(rows, list) and rows and all(isinstance(row, str) and row.strip() for row in rows)):
        raise InputError(f'line {number}: expected an object whose "rows" is a list of strings, one a row')
    if options.mode is None and record.get("mode") is not None:
        options = options._replace(mode=parse_mode(str(record["mode"]), f"line {number}"))
    try:
        reading = read_rows(rows, options)
    except InputError as error:
        raise InputError(f"line {number}, row {str(error).removeprefix('line ')}") from None
    title = record.get("title")
    title = title[:LONGEST_TITLE] if isinstance(title, str) else ""
    return LoadedBoard(reading.puzzle, title, reading.note, number)


def read_rows(rows: Sequence[str], options: ReadOptions) -> Reading:
    """Read strings that are known to be rows: a character is a square, with or without a space between."""
    step = 1 if any(row[1::2].strip(" ") for row in rows) else 2
    tokens = [
        [Token(row[at], number, at + 1) for at in range(0, len(row), step)[:TOO_MANY]]
        for number, row in enumerate(rows[:TOO_MANY], 1)
    ]
    check_shape(tokens)
    return choose_reading(Table(tokens), options)
