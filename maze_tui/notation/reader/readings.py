"""The reader's last step: list the readings that fit a table of tokens, then choose one or refuse.

A reading gives every symbol a meaning, and finds the two ends: one start and one exit.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from maze_tui.engine.solver import solve
from maze_tui.errors import InputError
from maze_tui.notation.reader.conventions import CONVENTIONS, border, outer_wall
from maze_tui.notation.reader.symbols import (
    FEWEST_FOR_TERRAIN,
    OWN,
    USUAL,
    Meaning,
    Meanings,
    ReadOptions,
    meaning,
    name_of,
)
from maze_tui.notation.reader.tokens import Assumption, Table, Token, TokenRows, TwoWays
from maze_tui.rules.grid import Square
from maze_tui.rules.modes import MODES, Mode
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.state import GameState

FirstTokens = Mapping[str, Token]  # Where each symbol first stands, in reading order.
BARRIER, FREE, START, EXIT, GEM = Meaning
_CORNERS = {START: "upper left", EXIT: "lower right"}
_NAMES = dict(zip(Meaning, ("a barrier", "free", "the start", "the exit", "a gem"), strict=True))
NO_NUMBERS = "the mode is numbers, but the board has none: the number 2 is missing"
Squares = Mapping[Meaning, list[Square]]


class Reading(NamedTuple):
    puzzle: Puzzle
    meanings: Meanings
    assumptions: tuple[Assumption, ...]

    @property
    def note(self) -> str:
        """All that was inferred and must be said, in one line."""
        own = all(symbol in OWN and means is USUAL[symbol] for symbol, means in self.meanings.items())
        said = [assumption.text for assumption in self.assumptions if assumption.always_said or not own]
        return f"Assumed: {'; '.join(said)}." if said else ""


def choose_reading(table: Table, options: ReadOptions) -> Reading:
    """Try every convention. Raises `InputError` if none fits, or if two give different boards."""
    firsts: dict[str, Token] = {}
    for row in table.rows:
        for token in row:
            firsts.setdefault(token.symbol, token)
    fitting: dict[Puzzle, Reading] = {}
    refusals: list[tuple[int, InputError]] = []
    counts = Counter(token.symbol for row in table.rows for token in row)
    for convention in CONVENTIONS:
        offered = convention.meanings(table.rows, counts, options.symbols)
        if offered is None:
            continue
        meanings = {**offered, **options.symbols}
        if counts["*"] >= FEWEST_FOR_TERRAIN and meanings.get("*") is START and "*" not in options.symbols:
            del meanings["*"]
        if convention.either_way and {meanings["0"], meanings["1"]} in ({BARRIER}, {FREE}):
            continue  # The user has chosen the other way.
        if unknown := [symbol for symbol in firsts if symbol not in meanings]:
            refusals.append((sum(counts[symbol] for symbol in unknown), _unknown(firsts[unknown[0]])))
            continue
        try:
            reading = _read(table, {symbol: meanings[symbol] for symbol in firsts}, firsts, options)
            either_way = convention.either_way and options.symbols.keys().isdisjoint("01")
            _check_way_through(reading, table, either_way)
        except InputError as refusal:
            refusals.append((0, refusal))
        else:
            fitting.setdefault(reading.puzzle, reading)
    if not fitting:
        # Report the error of the convention that left the fewest squares unexplained.
        raise min(refusals, key=lambda refusal: refusal[0])[1]
    return _the_one(list(fitting.values()), table.rows, options.symbols)


def _unknown(token: Token) -> InputError:
    if token.symbol == "*":
        return token.error("'*' stands too often to be the start, and could be barrier or floor")
    return token.unknown()


def _the_one(readings: list[Reading], rows: TokenRows, given: Meanings) -> Reading:
    """Of several readings, the only one whose barriers form an outer wall.

    Those come first in which a meaning that the user gave belongs to the user's symbols alone.
    """
    readings = [one for one in readings if meaning(one.meanings, *given.values()) <= {*given, ""}] or readings
    walled = [one for one in readings if outer_wall(rows, one.meanings) in meaning(one.meanings, BARRIER)]
    for candidates in (readings, walled):
        if len(candidates) == 1:
            return candidates[0]
    first, second = (one.meanings for one in readings[:2])
    symbol = next(symbol for symbol in first if first[symbol] is not second[symbol])
    either = f"{name_of(symbol)} is {_NAMES[first[symbol]]} or {_NAMES[second[symbol]]}"
    raise TwoWays(rows[0][0].error(f"the symbols can be read in two ways: {either}"))


def squares_by_meaning(rows: TokenRows, meanings: Meanings) -> Squares:
    """The squares that have each meaning, in reading order."""
    squares: dict[Meaning, list[Square]] = {means: [] for means in Meaning}
    for number, row in enumerate(rows):
        for column, token in enumerate(row):
            squares[meanings[token.symbol]].append(Square(number, column))
    return squares


def _read(table: Table, meanings: Meanings, firsts: FirstTokens, options: ReadOptions) -> Reading:
    rows = table.rows
    inferred = {symbol: means for symbol, means in meanings.items() if symbol not in options.symbols}
    _check_kinds(inferred, firsts)
    squares = squares_by_meaning(rows, meanings)
    start, exit, about_ends = _find_ends(rows, squares, options)
    gems = [gem for gem in squares[GEM] if gem not in (start, exit)]
    mode = options.mode or (Mode.GEMS if gems else Mode.CLASSIC)
    if gems and not MODES[mode].has_marked_squares:
        raise rows[gems[0].row][gems[0].column].error(f"a gem, but the mode is {mode}")
    if MODES[mode].has_numbers:
        raise rows[0][0].error(NO_NUMBERS)
    barriers = frozenset(squares[BARRIER])
    puzzle = Puzzle(len(rows), len(rows[0]), start, exit, barriers, frozenset(gems), mode)
    key = _key(rows, inferred, puzzle)
    about_symbols = [Assumption(key)] if key else []
    return Reading(puzzle, meanings, (*about_symbols, *about_ends, *table.assumptions, *_doubling(puzzle)))


def _key(rows: TokenRows, inferred: Meanings, puzzle: Puzzle) -> str:
    """What each inferred symbol is on the finished board. An option may have moved an end off its mark."""
    ends = {puzzle.start: START, puzzle.exit: EXIT}
    became: dict[str, Meaning] = {}
    for number, row in enumerate(rows):
        for column, token in enumerate(row):
            means, end = inferred.get(token.symbol), ends.get(Square(number, column))
            if means and end is None:
                became[token.symbol] = FREE if means in (START, EXIT) else means
            elif means and end is means:
                became.setdefault(token.symbol, means)
    ordered = sorted(became, key=lambda symbol: list(Meaning).index(became[symbol]))
    return ", ".join(f"{name_of(symbol)} is {_NAMES[became[symbol]]}" for symbol in ordered)


def _check_kinds(inferred: Meanings, firsts: FirstTokens) -> None:
    """Refuse two symbols for barrier or for floor, since one of them probably means something else."""
    for kind in (BARRIER, FREE):
        symbols = [symbol for symbol in inferred if inferred[symbol] is kind]
        others = [symbol for symbol in symbols if symbol.upper() != symbols[0].upper()]
        # _, . and an empty cell may be mixed, since they can only be floor.
        if others and not set(symbols) <= {"_", ".", ""}:
            names = f"{name_of(symbols[0])} and {name_of(others[0])}"
            raise firsts[others[0]].error(f"two kinds of {kind} symbol, {names}")
    for symbol in "Bb":
        if inferred.get(symbol) is EXIT and firsts.keys().isdisjoint("Aa"):
            raise firsts[symbol].error("B is the exit only beside a start called A")


def _check_way_through(reading: Reading, table: Table, either_way: bool) -> None:
    """Refuse a doubtful reading if it leaves no way from the start to the exit."""
    doubts = [assumption.doubt for assumption in table.assumptions if assumption.doubt]
    if (either_way or doubts) and not joins_the_ends(reading.puzzle):
        if doubts:
            raise doubts[0]
        cause = "neither 0 nor 1 as the barrier leaves a way from the start to the exit"
        raise TwoWays(table.rows[0][0].error(cause))


def joins_the_ends(puzzle: Puzzle) -> bool:
    """Whether the barriers leave any way from the start to the exit, whatever the mode asks besides."""
    classic = replace(puzzle, mode=Mode.CLASSIC, gems=frozenset())
    return solve(GameState.begin(classic)).route is not None


def _doubling(puzzle: Puzzle) -> list[Assumption]:
    """Some files draw each square two characters wide. They are read as they stand, with a remark."""
    in_pairs = all(Square(row, column ^ 1) in puzzle.barriers for row, column in puzzle.barriers)
    inner = [square for square in puzzle.barriers if 0 < square.row < puzzle.height - 1]
    if in_pairs and inner and puzzle.width % 2 == 0 and len(puzzle.barriers) >= max(4, puzzle.width):
        return [
            Assumption("every barrier is doubled, and each half is a square of its own", always_said=True)
        ]
    return []


def _find_ends(
    rows: TokenRows, squares: Squares, options: ReadOptions
) -> tuple[Square, Square, list[Assumption]]:
    """An end is where an option or a symbol puts it, else at a gap in the outer wall, else in its corner."""
    found, missing, assumptions = {}, [], []
    for end, option in ((START, options.start), (EXIT, options.exit)):
        square = _given(rows, squares, end, option) if option else _marked(rows, squares, end)
        if square:
            found[end] = square
        else:
            missing.append(end)
    free, closed = set(squares[FREE]), {*squares[BARRIER], *found.values()}
    gaps = [square for square in border(rows) if square not in closed]
    if len(gaps) == len(missing) and free.issuperset(gaps):
        for end, gap in zip(missing, gaps, strict=True):
            found[end] = gap
            place = f"row {gap.row + 1}, column {gap.column + 1}"
            assumptions.append(Assumption(f"the {end} is the gap at {place}"))
    else:
        for end in missing:
            found[end] = corner = Square(0, 0) if end is START else Square(len(rows) - 1, len(rows[0]) - 1)
            if corner not in free:
                token = rows[corner.row][corner.column]
                taken_by = "a barrier" if corner in squares[BARRIER] else name_of(token.symbol)
                raise token.error(f"no {end} is marked, and its usual corner holds {taken_by}")
            assumptions.append(Assumption(f"the {end} is the {_CORNERS[end]} corner"))
    start, exit = found[START], found[EXIT]
    if start == exit:
        raise rows[start.row][start.column].error("the start and the exit are the same square")
    return start, exit, assumptions


def _marked(rows: TokenRows, squares: Squares, end: Meaning) -> Square | None:
    if len(squares[end]) > 1:
        first, second = (rows[row][column] for row, column in squares[end][:2])
        raise second.error(f"a second {end}; the first is on line {first.line}")
    return squares[end][0] if squares[end] else None


def _given(rows: TokenRows, squares: Squares, end: Meaning, square: Square) -> Square:
    option = f"--{end} {square.row + 1},{square.column + 1}"
    if square.row >= len(rows) or square.column >= len(rows[0]):
        size = f"{len(rows)}x{len(rows[0])}"
        raise InputError(f"line {rows[0][0].line}: {option} is off the board, which is {size}")
    if square in squares[BARRIER]:
        raise rows[square.row][square.column].error(f"{option} is a barrier")
    return square
