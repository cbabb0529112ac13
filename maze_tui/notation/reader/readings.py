"""Lists the readings that fit a table of tokens, then chooses one or refuses.

A reading gives every symbol a meaning, and finds the two ends: one start and one exit.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from maze_tui.engine.solver import solve
from maze_tui.errors import InputError
from maze_tui.frozen import Frozen
from maze_tui.notation.reader.conventions import border, fitted, outer_wall
from maze_tui.notation.reader.symbols import OWN, USUAL, Meaning, Meanings, ReadOptions, name_of, symbols_for
from maze_tui.notation.reader.tokens import NO_NUMBERS, PlaceNeeded, Rows, Table, Token, counts_of, note_of
from maze_tui.rules.grid import Square
from maze_tui.rules.modes import Mode
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.state import GameState

BARRIER, FREE, START, EXIT, GEM = Meaning
_CORNERS = {START: "upper left", EXIT: "lower right"}
_NAMES = dict(zip(Meaning, ("a barrier", "free", "the start", "the exit", "a gem"), strict=True))
Squares = Mapping[Meaning, list[Square]]  # The squares that have each meaning, in reading order.


class TwoWays(InputError):
    """Every symbol is known, but it is not clear which is the barrier and which the floor."""


class Reading(Frozen):
    puzzle: Puzzle
    meanings: Meanings
    note: str


def choose_reading(table: Table, options: ReadOptions) -> Reading:
    """Try every convention. Raises `InputError` if none fits, or if two give different boards."""
    fitting: dict[Puzzle, Reading] = {}
    refusals: list[tuple[int, InputError]] = []
    counts = counts_of(table.rows)
    for meanings, either_way in fitted(table.rows, options.symbols):
        options.checkpoint()
        if unknown := [symbol for symbol in counts if symbol not in meanings]:
            refusals.append((sum(counts[symbol] for symbol in unknown), _unknown(_first(table, unknown[0]))))
            continue
        try:
            reading = _read(table, meanings, options)
            if (either_way or table.doubt) and not _joins_the_ends(reading.puzzle):
                cause = "neither 0 nor 1 as the barrier leaves a way from the start to the exit"
                raise table.doubt or TwoWays(table.rows[0][0].error(cause))
        except InputError as refusal:
            refusals.append((0, refusal))
        else:
            fitting.setdefault(reading.puzzle, reading)
    if not fitting:
        # Report the error of the convention that left the fewest squares unexplained.
        raise min(refusals, key=lambda refusal: refusal[0])[1]
    return _break_tie(list(fitting.values()), table.rows, options.symbols)


def _first(table: Table, symbol: str) -> Token:
    return next(token for row in table.rows for token in row if token.symbol == symbol)


def _unknown(token: Token) -> InputError:
    if token.symbol == "*":
        return token.error("'*' stands too often to be the start, and could be barrier or floor")
    return token.unknown()


def _break_tie(readings: list[Reading], rows: Rows, given: Meanings) -> Reading:
    """Choose between readings that give different boards, or raise `TwoWays`.

    Given `barrier=1`, a reading with no other barrier wins. After that, one with an outer wall does.
    """
    readings = [
        one for one in readings if symbols_for(one.meanings, *given.values()) <= {*given, ""}
    ] or readings
    walled = [one for one in readings if outer_wall(rows, one.meanings) in symbols_for(one.meanings, BARRIER)]
    for candidates in (readings, walled):
        if len(candidates) == 1:
            return candidates[0]
    first, second = (one.meanings for one in readings[:2])
    symbol = next(symbol for symbol in first if first[symbol] is not second[symbol])
    either = f"{name_of(symbol)} is {_NAMES[first[symbol]]} or {_NAMES[second[symbol]]}"
    raise TwoWays(rows[0][0].error(f"the symbols can be read in two ways: {either}"))


def _read(table: Table, meanings: Meanings, options: ReadOptions) -> Reading:
    rows, tokens = table.rows, table.tokens
    inferred = {symbol: means for symbol, means in meanings.items() if symbol not in options.symbols}
    for symbol, cause in conflicts(inferred, meanings):
        raise _first(table, symbol).error(cause)
    squares: dict[Meaning, list[Square]] = {means: [] for means in Meaning}
    for square, token in tokens.items():
        squares[meanings[token.symbol]].append(square)
    start, exit, about_ends = _find_ends(rows, squares, options)
    gems = [gem for gem in squares[GEM] if gem not in (start, exit)]
    mode = options.mode or (Mode.GEMS if gems else Mode.CLASSIC)
    if gems and not mode.info.has_gems:
        raise rows[gems[0].row][gems[0].column].error(f"a gem, but the mode is {mode}")
    if mode.info.has_numbers:
        raise rows[0][0].error(NO_NUMBERS)
    barriers = frozenset(squares[BARRIER])
    puzzle = Puzzle(len(rows), len(rows[0]), start, exit, barriers, frozenset(gems), mode)
    # An option may have moved an end off its mark, which is then a free square.
    at_ends = {tokens[start].symbol: START, tokens[exit].symbol: EXIT}
    final = {
        symbol: FREE if means in (START, EXIT) and at_ends.get(symbol) is not means else means
        for symbol, means in inferred.items()
        if at_ends.get(symbol, means) is means or means not in (START, EXIT)
    }
    in_order = (symbol for means in Meaning for symbol in final if final[symbol] is means)
    key = ", ".join(f"{name_of(symbol)} is {_NAMES[final[symbol]]}" for symbol in in_order)
    is_own = all(symbol in OWN and means is USUAL[symbol] for symbol, means in meanings.items())
    assumed = [] if is_own else list(filter(None, [key, *about_ends]))
    return Reading(puzzle, meanings, note_of([*assumed, *table.assumed, *_doubling(puzzle)]))


def conflicts(inferred: Meanings, meanings: Meanings) -> Iterator[tuple[str, str]]:
    """The symbols that probably mean something else, such as a second kind of barrier, each with why."""
    for kind in (BARRIER, FREE):
        first, *others = [symbol for symbol in inferred if inferred[symbol] is kind] or [""]
        # _, . and an empty cell may be mixed, since they can only be floor.
        for symbol in [] if {first, *others} <= {"_", ".", ""} else others:
            if symbol.upper() != first.upper():
                yield symbol, f"two kinds of {kind} symbol, {name_of(first)} and {name_of(symbol)}"
    for symbol in "Bb":
        if inferred.get(symbol) is EXIT and meanings.keys().isdisjoint("Aa"):
            yield symbol, "B is the exit only beside a start called A"


def unmarked_ends(meanings: Meanings, options: ReadOptions) -> list[Meaning]:
    """The ends that neither a symbol nor an option places."""
    places = {START: options.start, EXIT: options.exit}
    return [end for end, place in places.items() if not place and end not in meanings.values()]


def _joins_the_ends(puzzle: Puzzle) -> bool:
    """Whether the barriers leave any way from the start to the exit, whatever the mode asks besides."""
    classic = replace(puzzle, mode=Mode.CLASSIC, gems=frozenset())
    return solve(GameState.begin(classic)).route is not None


def _doubling(puzzle: Puzzle) -> list[str]:
    """A remark if each barrier is drawn two characters wide. Each half is still read as a square."""
    in_pairs = all(Square(row, column ^ 1) in puzzle.barriers for row, column in puzzle.barriers)
    inner = [square for square in puzzle.barriers if 0 < square.row < puzzle.height - 1]
    if in_pairs and inner and puzzle.width % 2 == 0 and len(puzzle.barriers) >= max(4, puzzle.width):
        return ["every barrier is doubled, and each half is a square of its own"]
    return []


def _find_ends(rows: Rows, squares: Squares, options: ReadOptions) -> tuple[Square, Square, list[str]]:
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
            assumptions.append(f"the {end} is the gap at {place}")
    else:
        for end in missing:
            found[end] = corner = Square(0, 0) if end is START else Square(len(rows) - 1, len(rows[0]) - 1)
            if corner not in free:
                token = rows[corner.row][corner.column]
                taken_by = "a barrier" if corner in squares[BARRIER] else name_of(token.symbol)
                raise PlaceNeeded(token.error(f"no {end} is marked, and its usual corner holds {taken_by}"))
            assumptions.append(f"the {end} is the {_CORNERS[end]} corner")
    start, exit = found[START], found[EXIT]
    if start == exit:
        raise rows[start.row][start.column].error("the start and the exit are the same square")
    return start, exit, assumptions


def _marked(rows: Rows, squares: Squares, end: Meaning) -> Square | None:
    if len(squares[end]) > 1:
        first, second = (rows[row][column] for row, column in squares[end][:2])
        raise second.error(f"a second {end}; the first is on line {first.line}")
    return squares[end][0] if squares[end] else None


def _given(rows: Rows, squares: Squares, end: Meaning, square: Square) -> Square:
    option = f"--{end} {square.row + 1},{square.column + 1}"
    if square.row >= len(rows) or square.column >= len(rows[0]):
        size = f"{len(rows)}x{len(rows[0])}"
        raise InputError(f"line {rows[0][0].line}: {option} is off the board, which is {size}")
    if square in squares[BARRIER]:
        raise rows[square.row][square.column].error(f"{option} is a barrier")
    return square
