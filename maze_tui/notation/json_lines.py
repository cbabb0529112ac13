"""Boards as JSON: written as JSON Lines, and read as those or as one document."""

import json
import re
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress

from maze_tui.errors import BoardRefused, InputError
from maze_tui.notation.codes import to_code
from maze_tui.notation.reader.numbers import SYMBOLS, check_options
from maze_tui.notation.reader.readings import Reading, choose_reading
from maze_tui.notation.reader.refusals import refusal_of_maze
from maze_tui.notation.reader.symbols import LONGEST_TITLE, LoadedBoard, Meaning, ReadOptions, parse_mode
from maze_tui.notation.reader.tokens import TOO_MANY, Table, Token, error_at
from maze_tui.notation.writing import symbol_rows
from maze_tui.rules.grid import Direction, Edge, Square
from maze_tui.rules.puzzle import MOST_NUMBERS, Mode, Puzzle
from maze_tui.rules.solution import Solution
from maze_tui.rules.state import GameState

_BETWEEN_ITEMS = re.compile(r"[\s,]*")


def board_record(puzzle: Puzzle) -> dict[str, object]:
    """The keys that say what the board is."""
    record: dict[str, object] = {"rows": symbol_rows(GameState.begin(puzzle)), "mode": puzzle.mode}
    if puzzle.numbers:
        record |= {"numbers": puzzle.numbers, "walls": sorted(puzzle.walls)}
    return record


def to_json(puzzle: Puzzle, solution: Solution, **extra: object) -> str:
    route = None if solution.route is None else "".join(solution.route)
    answer = {"code": to_code(puzzle), "status": solution.status, "par": solution.par, "route": route}
    return json.dumps(board_record(puzzle) | answer | extra)


def from_json(line: str, number: int = 1, options: ReadOptions | None = None) -> LoadedBoard:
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
        options = options.replace(mode=parse_mode(str(record["mode"]), f"line {number}"))
    title = record.get("title")
    title = title[:LONGEST_TITLE] if isinstance(title, str) else ""
    if Mode.NUMBERS in (options.mode, str(record.get("mode")).strip().lower()):
        try:
            puzzle = _numbers_board(rows, record.get("numbers"), record.get("walls"), options)
        except InputError as error:
            place, cause = f"line {number}", str(error)
            row = cause.removeprefix("line ")
            raise InputError(f"{place}: {cause}" if row == cause else f"{place}, row {row}") from None
        return LoadedBoard(puzzle, title, "", number)
    try:
        reading = read_rows(rows, options)
    except InputError as error:
        refusal = BoardRefused(str(error))
        with suppress(InputError):  # No option can help rows that make no rectangle.
            refusal = refusal_of_maze(error, _table(rows, options), options)
        cause = f"line {number}, row {str(refusal).removeprefix('line ')}"
        raise BoardRefused(cause, refusal.unknown, refusal.advice) from None
    note = reading.note
    if options.mode is None and isinstance(record.get("numbers"), list):
        note = f'{note} "numbers" is ignored, since "mode" does not say numbers.'.strip()
    return LoadedBoard(reading.puzzle, title, note, number)


def read_rows(rows: Sequence[str], options: ReadOptions) -> Reading:
    """Read strings that are known to be the rows of a board without numbers."""
    return choose_reading(_table(rows, options), options)


def _table(rows: Sequence[str], options: ReadOptions) -> Table:
    """A character is a square, with or without a space between."""
    step = 1 if any(row[1::2].strip(" ") for row in rows) else 2
    tokens = []
    for number, row in enumerate(rows[:TOO_MANY], 1):
        tokens.append([Token(row[at], number, at + 1) for at in range(0, len(row), step)[:TOO_MANY]])
    table = Table(tokens)
    table.check_shape(options.symbols)
    return table


def _numbers_board(rows: Sequence[str], places: object, edges: object, options: ReadOptions) -> Puzzle:
    """The board of these rows, with the values of the keys `numbers` and `walls`. Raises `InputError`."""
    table, numbers = _table(rows, options), _numbers(places)
    meanings = {**SYMBOLS, "E": Meaning.EXIT, **options.symbols}
    squares = table.tokens
    ends = {Meaning.START: numbers[0], Meaning.EXIT: numbers[-1]}
    for square, token in squares.items():
        if token.symbol not in meanings:
            raise token.unknown()
        means = meanings[token.symbol]
        if ends.get(means, square) != square:
            raise token.error(f'the {means} is marked here, but "numbers" puts it at {list(ends[means])}')
    barriers = frozenset(at for at, token in squares.items() if meanings[token.symbol] is Meaning.BARRIER)
    for number, square in enumerate(numbers, 1):
        if square not in squares or square in barriers:
            where = "on a barrier" if square in barriers else "off the board"
            raise InputError(f'"numbers" puts the number {number} {where}, at {list(square)}')
        earlier = numbers.index(square) + 1
        if earlier < number:
            raise InputError(f'"numbers" puts both {earlier} and {number} at {list(square)}')
    walls = frozenset(_walls(edges, squares))
    size = len(table.rows), len(table.rows[0])
    puzzle = Puzzle(*size, numbers[0], numbers[-1], barriers, frozenset(), Mode.NUMBERS, numbers, walls)
    check_options(puzzle, options)
    return puzzle


def _numbers(places: object) -> tuple[Square, ...]:
    if not isinstance(places, list) or not 2 <= len(places) <= MOST_NUMBERS:
        raise InputError(f'a numbers board needs "numbers", a list of 2 to {MOST_NUMBERS} [row, column]')
    for number, place in enumerate(places, 1):
        if not isinstance(place, list) or list(map(type, place)) != [int, int]:
            raise InputError(f'in "numbers", the number {number} is not a [row, column] such as [0, 2]')
    return tuple(Square(*place) for place in places)


def _walls(edges: object, board: Container[Square]) -> Iterator[Edge]:
    if not isinstance(edges, list | None):
        raise InputError('"walls" must be a list, such as [[0, 1, "d"]]')
    for number, edge in enumerate(edges or [], 1):
        is_a_triple = isinstance(edge, list) and list(map(type, edge)) == [int, int, str]
        if not is_a_triple or edge[2] not in ("r", "d"):
            raise InputError(f'in "walls", item {number} is not [row, column, "r"] or [row, column, "d"]')
        wall = Edge(edge[0], edge[1], Direction(edge[2]))
        if not all(square in board for square in wall.squares):
            raise InputError(f'in "walls", {json.dumps(edge)} is not between two squares of the board')
        yield wall
