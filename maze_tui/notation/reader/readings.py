"""Steps 3 and 4: list the readings that fit the cells, then choose one or refuse.

A reading gives every symbol a meaning, and finds one start and one exit.
"""

from collections.abc import Mapping
from typing import NamedTuple

from maze_tui.errors import InputError
from maze_tui.notation.reader.cells import Assumption, Cell, Grid, Rows
from maze_tui.notation.reader.conventions import CONVENTIONS, count_symbols, outer_wall
from maze_tui.notation.reader.ends import find_ends
from maze_tui.notation.reader.symbols import OWN, Meaning, Meanings, ReadOptions, meaning, name_of, overridden
from maze_tui.rules.grid import Direction, Square
from maze_tui.rules.modes import MODES, Mode
from maze_tui.rules.puzzle import Puzzle

FirstCells = Mapping[str, Cell]
"""Each symbol with the cell where it first stands, in reading order."""

_NAMES = dict(zip(Meaning, ("a barrier", "free", "the start", "the exit", "a gem"), strict=True))


class Reading(NamedTuple):
    puzzle: Puzzle
    meanings: Meanings
    assumptions: tuple[Assumption, ...]

    @property
    def note(self) -> str:
        """All that was inferred and must be said, in one line."""
        own = OWN.issuperset(self.meanings)
        said = [assumption.text for assumption in self.assumptions if assumption.always_said or not own]
        return f"Assumed: {'; '.join(said)}." if said else ""


def choose_reading(grid: Grid, options: ReadOptions) -> Reading:
    """Raises `InputError` if none fits, or two do."""
    firsts: dict[str, Cell] = {}
    for row in grid.rows:
        for cell in row:
            firsts.setdefault(cell.symbol, cell)
    fitting: dict[Puzzle, Reading] = {}
    refusals: list[tuple[int, InputError]] = []
    counts = count_symbols(grid.rows)
    for convention in CONVENTIONS:
        if (offered := convention.meanings(grid.rows, options.symbols)) is None:
            continue
        meanings = overridden(offered, options.symbols)
        if unknown := [symbol for symbol in firsts if symbol not in meanings]:
            refusals.append((sum(counts[symbol] for symbol in unknown), firsts[unknown[0]].unknown()))
            continue
        try:
            reading = _read(grid, {symbol: meanings[symbol] for symbol in firsts}, firsts, options)
            _check_way_through(
                reading, grid, convention.either_way and not options.symbols.keys() & set("01")
            )
        except InputError as refusal:
            refusals.append((0, refusal))
        else:
            fitting.setdefault(reading.puzzle, reading)
    if not fitting:
        # The convention that explains the most has the true cause.
        raise min(refusals, key=lambda refusal: refusal[0])[1]
    return _the_one(list(fitting.values()), grid.rows)


def _the_one(readings: list[Reading], rows: Rows) -> Reading:
    walled = [
        one for one in readings if one.meanings.get(outer_wall(rows, one.meanings) or "") is Meaning.BARRIER
    ]
    for candidates in (readings, walled):
        if len(candidates) == 1:
            return candidates[0]
    barriers = (next(iter(meaning(one.meanings, Meaning.BARRIER)), "X") for one in readings[:2])
    choices = " or ".join(f"--symbols barrier={symbol}" for symbol in barriers)
    raise rows[0][0].error(f"the symbols can be read in two ways; choose with {choices}")


def _read(grid: Grid, meanings: Meanings, firsts: FirstCells, options: ReadOptions) -> Reading:
    rows = grid.rows
    inferred = {symbol: means for symbol, means in meanings.items() if symbol not in options.symbols}
    _check_kinds(inferred, firsts)
    squares: dict[Meaning, list[Square]] = {means: [] for means in Meaning}
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            squares[meanings[cell.symbol]].append(Square(number, column))
    start, exit, about_ends = find_ends(rows, squares, options)
    gems = [gem for gem in squares[Meaning.GEM] if gem not in (start, exit)]
    mode = options.mode or (Mode.GEMS if gems else Mode.CLASSIC)
    if gems and not MODES[mode].has_marked_squares:
        raise rows[gems[0].row][gems[0].column].error(f"a gem, but the mode is {mode}")
    puzzle = Puzzle(
        len(rows), len(rows[0]), start, exit, frozenset(squares[Meaning.BARRIER]), frozenset(gems), mode
    )
    ordered = sorted(inferred, key=lambda symbol: list(Meaning).index(inferred[symbol]))
    key = ", ".join(f"{name_of(symbol)} is {_NAMES[inferred[symbol]]}" for symbol in ordered)
    about_symbols = [Assumption(key)] if key else []
    return Reading(puzzle, meanings, (*about_symbols, *about_ends, *grid.assumptions, *_doubling(puzzle)))


def _check_kinds(inferred: Meanings, firsts: FirstCells) -> None:
    """Two symbols for one thing suggest that one of them means something else."""
    for kind in (Meaning.BARRIER, Meaning.FREE):
        symbols = [symbol for symbol in inferred if inferred[symbol] is kind]
        others = [symbol for symbol in symbols if symbol.upper() != symbols[0].upper()]
        # These three cannot be taken for anything but floor.
        if others and not set(symbols) <= {"_", ".", ""}:
            names = f"{name_of(symbols[0])} and {name_of(others[0])}"
            raise firsts[others[0]].error(
                f"two kinds of {kind} symbol, {names}; --symbols can say what each means"
            )
    for symbol in "Bb":
        if inferred.get(symbol) is Meaning.EXIT and firsts.keys().isdisjoint("Aa"):
            cause = "B is the exit only beside a start called A"
            raise firsts[symbol].error(f"{cause}; --symbols can name it as start, exit or barrier")


def _check_way_through(reading: Reading, grid: Grid, either_way: bool) -> None:
    doubts = [assumption.doubt for assumption in grid.assumptions if assumption.doubt]
    if (either_way or doubts) and not _joins_the_ends(reading.puzzle):
        cause = "neither 0 nor 1 as the barrier leaves a way from the start to the exit"
        raise doubts[0] if doubts else grid.rows[0][0].error(f"{cause}; choose with --symbols barrier=1 or 0")


def _joins_the_ends(puzzle: Puzzle) -> bool:
    reached, waiting = {puzzle.start, *puzzle.barriers}, [puzzle.start]
    while waiting and puzzle.exit not in reached:
        square = waiting.pop()
        for neighbour in map(square.step, Direction):
            if neighbour not in reached and puzzle.contains(neighbour):
                reached.add(neighbour)
                waiting.append(neighbour)
    return puzzle.exit in reached


def _doubling(puzzle: Puzzle) -> list[Assumption]:
    in_pairs = all(Square(row, column ^ 1) in puzzle.barriers for row, column in puzzle.barriers)
    if in_pairs and puzzle.width % 2 == 0 and len(puzzle.barriers) >= max(4, puzzle.width):
        return [Assumption("every symbol is doubled, and each half is a square of its own", always_said=True)]
    return []
