"""Numbers boards: plant a route, add walls, number squares until it is easy, and take numbers away again.

A square's *twin* is where a half turn of the board takes it. Numbers and walls come and go with their twins.
Squares are bit numbers here, as in a `Path`.
"""

from itertools import pairwise
from typing import NamedTuple

from maze_tui.engine.bitboard import Grid, Path, Position
from maze_tui.engine.budget import Budget
from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.engine.edges import Edges
from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.engine.reasoning.ladder import grade, sticking_points
from maze_tui.rules.modes import Level
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.state import GameState


class Promise(NamedTuple):
    """What makes a board of one level. At other than the level's own size, only `top_rule` is promised."""

    top_rule: Rule
    depths: range
    most_numbers: int
    least_walls: int


PROMISES = {
    Level.EASY: Promise(Rule.IN_ORDER, range(1), 10, 8),
    Level.MEDIUM: Promise(Rule.GLANCE, range(1, 3), 12, 6),
    Level.HARD: Promise(Rule.ROOM, range(2, 5), 12, 4),
    Level.EXPERT: Promise(Rule.LOOK_AHEAD, range(3, 8), 16, 4),
}
SQUARES_PER_WALL = {Level.EASY: 3, Level.MEDIUM: 4, Level.HARD: 6, Level.EXPERT: 7}
LONGEST_STROKE = 4
STIRS_PER_SQUARE = 15

Wall = tuple[int, int]
"""The two squares that a wall stands between, the lower number first."""


class Draft(NamedTuple):
    """A board in the making: its route, its walls, and the squares that have a number."""

    grid: Grid
    path: Path
    walls: int
    numbered: frozenset[int]

    def edges(self, budget: Budget) -> Edges:
        numbers = tuple(1 << square for square in self.path if square in self.numbered)
        head, exit = numbers[0], numbers[-1]
        free = self.grid.everywhere ^ head ^ exit
        return Edges(Position(self.grid, head, exit, free, free, self.walls, numbers), budget)


def draw(spec: BoardSpec, dice: Dice, budget: Budget) -> Puzzle | None:
    grid = Grid(spec.height, spec.width)
    path = _random_route(grid, dice)
    draft = Draft(grid, path, 0, _with_twins(grid, path[0], path[-1]))
    edges = draft.edges(budget)
    walls = _random_walls(grid, path, len(path) // SQUARES_PER_WALL[spec.level], dice)
    draft = draft._replace(walls=sum(edges.between(*wall) for wall in walls))
    easy = _with_enough_numbers(draft, dice, budget)
    if not easy:
        return None
    position = _with_fewest_numbers(spec, easy, dice, budget).edges(budget).position
    numbers = tuple(map(grid.square, position.numbers))
    return Puzzle(
        spec.height,
        spec.width,
        start=numbers[0],
        exit=numbers[-1],
        mode=spec.mode,
        numbers=numbers,
        walls=frozenset(edges.listed(position.walls)),
    )


def keeps_promise(spec: BoardSpec, puzzle: Puzzle, par: int) -> bool:
    promise = PROMISES[spec.level]
    own_size = spec == BoardSpec.preset(spec.mode, spec.level)
    if own_size and (len(puzzle.numbers) > promise.most_numbers or len(puzzle.walls) < promise.least_walls):
        return False
    edges = Edges(Position.of(GameState.begin(puzzle)), Budget())
    graded = grade(edges, promise.top_rule)
    if not graded or graded.tier != promise.top_rule.tier:
        return False
    needed = sticking_points(edges, promise.top_rule, graded.known.forced)
    return not own_size or len(needed or ()) in promise.depths


def _twin(grid: Grid, square: int) -> int:
    return grid.everywhere.bit_length() - 1 - square


def _with_twins(grid: Grid, *squares: int) -> frozenset[int]:
    return frozenset(squares) | {_twin(grid, square) for square in squares}


def _random_route(grid: Grid, dice: Dice) -> Path:
    """A route through every square, with long straights: a zigzag, stirred by *backbite* moves.

    Such a move joins an end to a square beside it, and cuts the route there to make a new end.
    """
    rows = [list(range(first, first + grid.stride - 1)) for first in range(0, grid.size, grid.stride)]
    path = [square for number, row in enumerate(rows) for square in (row[::-1] if number % 2 else row)]
    steps = (1, -1, grid.stride, -grid.stride)
    for _ in range(STIRS_PER_SQUARE * len(path)):
        path.reverse()
        beside = path[-1] + dice.choice(steps)
        if beside not in path[:-2]:
            continue
        at = path.index(beside)
        added = _turns([path[-2], path[-1], beside]) - _turns(path[at : at + 3])
        if at:
            added += _turns([path[at - 1], beside, path[-1]]) - _turns(path[at - 1 : at + 2])
        if added <= 0 or dice.below(2**added) == 0:
            path[at + 1 :] = path[:at:-1]
    return path


def _turns(three: Path) -> bool:
    """Whether a route through three squares turns at the middle one."""
    before, square, after = three
    return square - before != after - square


def _random_walls(grid: Grid, path: Path, wanted: int, dice: Dice) -> set[Wall]:
    """About so many walls that the route does not cross, in *strokes*: lines of walls, end to end."""

    def twin(wall: Wall) -> Wall:
        return _twin(grid, wall[1]), _twin(grid, wall[0])

    def corners(wall: Wall) -> set[int]:
        """Its two ends. A corner has the number of the square whose upper left it is."""
        first, second = wall
        return {second, second + (grid.stride if second - first == 1 else 1)}

    crossed = {(min(step), max(step)) for step in pairwise(path)}
    places = [
        (square, square + step) for square in path for step in (1, grid.stride) if square + step in path
    ]
    places = dice.shuffled(wall for wall in places if wall not in crossed and twin(wall) not in crossed)
    walls: set[Wall] = set()
    while places and len(walls) < wanted:
        stroke = [places[0]]
        tips = corners(places[0])
        for _ in range(1 + dice.below(LONGEST_STROKE - 1)):
            joining = [wall for wall in places if wall not in stroke and corners(wall) & tips]
            if joining:
                stroke.append(joining[0])
                tips ^= corners(joining[0])
        stroke += [twin(wall) for wall in stroke]
        walls.update(stroke)
        # Strokes that touched would run together into a maze.
        taken = {corner for wall in stroke for corner in corners(wall)}
        places = [wall for wall in places if not corners(wall) & taken]
    return walls


def _crowding(draft: Draft, square: int) -> int:
    """How many numbers are beside a square."""
    stride = draft.grid.stride
    return len(draft.numbered & {square - 1, square + 1, square - stride, square + stride})


def _with_enough_numbers(draft: Draft, dice: Dice, budget: Budget) -> Draft | None:
    """Number squares beside the edges that the basic rules leave undecided, until there are none."""
    while True:
        edges = draft.edges(budget)
        graded = grade(edges, Rule.IN_ORDER)
        assert graded, "the planted route wins, so the board cannot break"
        if graded.tier:
            return draft
        unsure = edges.degrees(graded.known.undecided)[0] & ~edges.numbered
        squares = dice.shuffled(square for square in draft.path if unsure >> square & 1)
        if not squares:
            return None
        loneliest = min(squares, key=lambda square: _crowding(draft, square))
        draft = draft._replace(numbered=draft.numbered | _with_twins(draft.grid, loneliest))


def _with_fewest_numbers(spec: BoardSpec, draft: Draft, dice: Dice, budget: Budget) -> Draft:
    """Take away each pair of numbers that the level can do without, the most crowded first."""
    grid, path, promise = draft.grid, draft.path, PROMISES[spec.level]
    route = draft.edges(budget).along(path)
    spare = draft.numbered - _with_twins(grid, path[0], path[-1])
    squares = dice.shuffled(square for square in sorted(spare) if square <= _twin(grid, square))
    for square in sorted(squares, key=lambda square: -_crowding(draft, square)):
        fewer = draft._replace(numbered=draft.numbered - _with_twins(grid, square))
        graded = grade(fewer.edges(budget), promise.top_rule, route)
        if graded and graded.tier:
            draft = fewer
    return draft
