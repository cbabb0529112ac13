"""Numbers boards: plant a route, add walls and numbers until it is easy to find, and take some away again.

A *clue* is a number or a wall, and a *stroke* is a line of walls that join end to end. The *twin* of a square
or a wall is its image under a half turn of the board. Clues are added and removed with their twins.
Squares are bit numbers here, as in a `Path`.
"""

from collections.abc import Iterator
from itertools import chain, combinations, pairwise

from maze_tui.engine.bitboard import BitGrid, Path, Position
from maze_tui.engine.budget import Budget
from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.engine.edges import Choices, Edges
from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.engine.reasoning.ladder import grade, sticking_points
from maze_tui.frozen import Frozen
from maze_tui.rules.modes import Level
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.state import GameState


class Promise(Frozen):
    """What a board of one level needs: its hardest rule, the allowed depths, and limits on its clues."""

    top_rule: Rule
    depths: range
    most_numbers: int
    least_walls: int

    def is_kept(self, position: Position, needed: list[Rule]) -> bool:
        """`needed` is the board's `sticking_points`."""
        return (
            max(needed, default=Rule.IN_ORDER) is self.top_rule
            and len(needed) in self.depths
            and len(position.numbers) <= self.most_numbers
            and position.walls.bit_count() >= self.least_walls
        )


PROMISES = {
    Level.EASY: Promise(Rule.IN_ORDER, range(1), 10, 8),
    Level.MEDIUM: Promise(Rule.GLANCE, range(1, 3), 12, 6),
    Level.HARD: Promise(Rule.ROOM, range(2, 5), 12, 4),
    Level.EXPERT: Promise(Rule.LOOK_AHEAD, range(3, 8), 16, 4),
}
WALLS_PER_SQUARE = {Level.EASY: 0.33, Level.MEDIUM: 0.25, Level.HARD: 0.35, Level.EXPERT: 0.3}
"""How many walls to begin with, if they fit. Above easy, a board gets harder by losing some."""
LONGEST_STROKE = 4
FEWEST_NUMBERS = 6
"""With fewer numbers the order hardly matters, and the board plays like a `fill` board."""
FIRST_STIRS_PER_SQUARE = 40
STIRS_PER_SQUARE = 10

Wall = tuple[int, int]
"""The two squares that a wall stands between, the lower bit number first."""


class Sketch(Frozen):
    """A board in the making: its route, its walls, and the squares that have a number."""

    grid: BitGrid
    path: Path
    walls: frozenset[Wall]
    numbered: frozenset[int]

    def edges(self, budget: Budget) -> Edges:
        numbers = tuple(1 << square for square in self.path if square in self.numbered)
        head, exit = numbers[0], numbers[-1]
        free = self.grid.everywhere ^ head ^ exit
        high = self.grid.size
        walls = sum(1 << first << (0 if second == first + 1 else high) for first, second in self.walls)
        return Edges(Position(self.grid, head, exit, free, free, walls, numbers), budget)

    def crowding(self, square: int) -> int:
        """How many numbers are beside a square."""
        stride = self.grid.stride
        return len(self.numbered & {square - 1, square + 1, square - stride, square + stride})

    def spare_numbers(self, dice: Dice) -> list[int]:
        """The numbers that may go, the most crowded first: one of each pair of twins, and not the ends."""
        spare = self.numbered - _with_twins(self.grid, self.path[0], self.path[-1])
        squares = dice.shuffled(square for square in sorted(spare) if square <= _twin(self.grid, square))
        return sorted(squares, key=self.crowding, reverse=True)

    def without(self, clue: int | Wall) -> "Sketch":
        """The sketch with a clue and its twin removed."""
        if isinstance(clue, int):
            return self.replace(numbered=self.numbered - _with_twins(self.grid, clue))
        return self.replace(walls=self.walls - {clue, _twin_wall(self.grid, clue)})

    def is_mid_stroke(self, clue: int | Wall) -> bool:
        """Whether a clue is a wall with another at each of its ends."""
        if isinstance(clue, int):
            return False
        others = {corner for other in self.walls - {clue} for corner in _corners(self.grid, other)}
        return _corners(self.grid, clue) <= others


def draw(spec: BoardSpec, dice: Dice, budget: Budget) -> Puzzle:
    grid = BitGrid(spec.height, spec.width)
    routes, sketch = _random_routes(grid, dice), None
    while not sketch:
        path = next(routes)
        walls = _random_walls(grid, path, round(WALLS_PER_SQUARE[spec.level] * len(path)), dice)
        bare = Sketch(grid, path, frozenset(walls), _with_twins(grid, path[0], path[-1]))
        sketch = _made_easy(bare, dice, budget)
        if sketch and spec.level != Level.EASY:
            sketch = _made_harder(sketch, walls, _promise(spec), dice, budget)
    edges = sketch.edges(budget)
    numbers = tuple(map(grid.square, edges.position.numbers))
    start, exit, walled = numbers[0], numbers[-1], frozenset(edges.listed(edges.position.walls))
    return Puzzle(spec.height, spec.width, start, exit, mode=spec.mode, numbers=numbers, walls=walled)


def keeps_promise(spec: BoardSpec, puzzle: Puzzle, par: int) -> bool:
    promise, edges = _promise(spec), Edges.of(GameState.begin(puzzle))
    counted = edges.deduce(0, edges.every_edge)
    if not counted or not counted.undecided:
        return False  # Counting alone is too little even for easy.
    needed = sticking_points(edges, promise.top_rule)
    return needed is not None and promise.is_kept(edges.position, needed)


def _promise(spec: BoardSpec) -> Promise:
    """The level's promise. At another size, any depth will do, and a third of the squares may be numbered."""
    promise, area = PROMISES[spec.level], spec.height * spec.width
    return promise if spec.is_preset else promise.replace(depths=range(area), most_numbers=area // 3)


def _twin(grid: BitGrid, square: int) -> int:
    return grid.everywhere.bit_length() - 1 - square


def _with_twins(grid: BitGrid, *squares: int) -> frozenset[int]:
    return frozenset(squares) | {_twin(grid, square) for square in squares}


def _twin_wall(grid: BitGrid, wall: Wall) -> Wall:
    return _twin(grid, wall[1]), _twin(grid, wall[0])


def _corners(grid: BitGrid, wall: Wall) -> set[int]:
    """The grid corners at a wall's two ends. A corner has the bit number of the square to its lower right."""
    first, second = wall
    return {second, second + (grid.stride if second == first + 1 else 1)}


def _random_routes(grid: BitGrid, dice: Dice) -> Iterator[Path]:
    """An endless series of random routes through every square, made by repeatedly stirring a zigzag."""
    rows = [list(range(first, first + grid.stride - 1)) for first in range(0, grid.size, grid.stride)]
    zigzag = [square for number, row in enumerate(rows) for square in (row[::-1] if number % 2 else row)]
    path = _stirred(grid, zigzag, FIRST_STIRS_PER_SQUARE, dice)
    while True:
        yield path
        path = _stirred(grid, path, STIRS_PER_SQUARE, dice)


def _stirred(grid: BitGrid, path: Path, stirs_per_square: int, dice: Dice) -> Path:
    """The path after many random *backbite* moves.

    A backbite joins an end to a square beside it, and cuts the route there to make a new end. Each turn that
    it would add halves its chance, since long straights look and play better.
    """
    path = path.copy()
    steps = (1, -1, grid.stride, -grid.stride)
    for _ in range(stirs_per_square * len(path)):
        path.reverse()
        end = path[-1]
        beside = end + dice.choice(steps)
        if beside not in path[:-2]:
            continue
        at = path.index(beside)
        more_turns = _turns(path[-2], end, beside) - _turns(*path[at : at + 3])
        if at:
            more_turns += _turns(path[at - 1], beside, end) - _turns(*path[at - 1 : at + 2])
        if more_turns <= 0 or dice.below(2**more_turns) == 0:
            path[at + 1 :] = path[:at:-1]
    return path


def _turns(before: int, square: int, after: int) -> bool:
    return square - before != after - square


def _random_walls(grid: BitGrid, path: Path, wanted: int, dice: Dice) -> list[Wall]:
    """About `wanted` walls that the route does not cross, listed stroke by stroke as they were drawn."""
    crossed = {(min(step), max(step)) for step in pairwise(path)}
    crossed |= {_twin_wall(grid, wall) for wall in crossed}
    pairs = ((square, square + step) for square in path for step in (1, grid.stride) if square + step in path)
    places = dice.shuffled(wall for wall in pairs if wall not in crossed)
    walls: list[Wall] = []
    while places and len(walls) < wanted:
        stroke, tips = [places[0]], _corners(grid, places[0])
        for _ in range(1 + dice.below(LONGEST_STROKE - 1)):
            joining = (wall for wall in places if wall not in stroke and _corners(grid, wall) & tips)
            if following := next(joining, None):
                stroke.append(following)
                tips ^= _corners(grid, following)
        stroke += [_twin_wall(grid, wall) for wall in stroke]
        walls += dict.fromkeys(stroke)  # A stroke at the centre may overlap its twin.
        # Strokes that touched would run together into a maze.
        taken = {corner for wall in stroke for corner in _corners(grid, wall)}
        places = [wall for wall in places if not _corners(grid, wall) & taken]
    return walls


def _by_basic_rules(edges: Edges) -> Choices:
    graded = grade(edges, Rule.IN_ORDER)
    assert graded, "the planted route wins, so the board cannot break"
    return graded.known


def _made_easy(sketch: Sketch, dice: Dice, budget: Budget) -> Sketch | None:
    """Add numbers beside undecided edges until the basic rules solve the board, then drop the unneeded ones.

    Returns `None` if no square is left to number, or the board has fewer than `FEWEST_NUMBERS`.
    """
    edges = sketch.edges(budget)
    while undecided := _by_basic_rules(edges).undecided:
        unsure = edges.degrees(undecided)[0] & ~edges.numbered
        squares = dice.shuffled(square for square in sketch.path if unsure >> square & 1)
        if not squares:
            return None
        loneliest = min(squares, key=sketch.crowding)
        sketch = sketch.replace(numbered=sketch.numbered | _with_twins(sketch.grid, loneliest))
        edges = sketch.edges(budget)
    for square in sketch.spare_numbers(dice):
        fewer = sketch.without(square)
        if len(fewer.numbered) >= FEWEST_NUMBERS and not _by_basic_rules(fewer.edges(budget)).undecided:
            sketch = fewer
    return sketch if len(sketch.numbered) >= FEWEST_NUMBERS else None


def _made_harder(
    sketch: Sketch, walls: list[Wall], promise: Promise, dice: Dice, budget: Budget
) -> Sketch | None:
    """Remove numbers, and then walls, until the promise is kept. Returns `None` if it never is.

    A clue whose removal makes the board too hard is put back.
    """
    route = sketch.edges(budget).along(sketch.path)
    spare_walls = [wall for wall in reversed(walls) if wall <= _twin_wall(sketch.grid, wall)]
    clues: list[int | Wall] = [*sketch.spare_numbers(dice), *spare_walls]
    known_before, hardest = Choices(route, route), None
    for clue in clues:
        harder, is_wall = sketch.without(clue), isinstance(clue, tuple)
        if len(harder.numbered) < FEWEST_NUMBERS or sketch.is_mid_stroke(clue):
            continue
        edges = harder.edges(budget)
        known = _by_basic_rules(edges)
        # If the basic rules rule out a wall's edge anyway, the board is just as hard without it.
        if not (is_wall and known == known_before):
            needed = _needed(edges, known, route, promise)
            if needed is None:
                continue
            if promise.is_kept(edges.position, needed):
                hardest = harder
                # The first board to need the room rule is often easy to guess, so keep removing clues.
                if promise.top_rule is not Rule.ROOM:
                    break
        sketch, known_before = harder, known
    return hardest


def _needed(edges: Edges, known: Choices, route: int, promise: Promise) -> list[Rule] | None:
    """A board's `sticking_points`, or `None` if it is too hard for the promise."""
    if _has_near_rival(edges, known, route):
        return None
    return sticking_points(edges, promise.top_rule, route, deepest=promise.depths[-1])


def _has_near_rival(edges: Edges, known: Choices, route: int) -> bool:
    """Whether one or two `Edges.swaps` give a second route. They often do, and grading costs far more."""

    def wins(rival: int) -> bool:
        has_no_loop = edges.component(edges.position.head, rival) == edges.squares
        return has_no_loop and not edges.clashes(rival) & rival

    swaps = list(edges.swaps(known.undecided & route, known.undecided & ~route))
    double_swaps = (swap ^ other for swap, other in combinations(swaps, 2) if not swap & other)
    return any(wins(route ^ change) for change in chain(swaps, double_swaps))
