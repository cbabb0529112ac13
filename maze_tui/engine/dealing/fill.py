"""Fill boards: grow a random route, and make the rest barriers."""

from collections.abc import Iterable
from itertools import accumulate, islice, pairwise, permutations

from maze_tui.engine.bitboard import Grid, Position
from maze_tui.engine.budget import Budget
from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.engine.search.fill import count_fills, fill_paths
from maze_tui.rules.modes import Level
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.state import GameState

USUAL_BARRIERS = 0.14
MOST_BARRIERS = 0.25
STIRS_PER_SQUARE = 6
REPAIRS = 50


def draw(spec: BoardSpec, dice: Dice) -> Puzzle | None:
    route, area, hard = _Route(spec, dice), spec.height * spec.width, spec.level == Level.HARD
    # One solution takes nearly all the barriers allowed.
    route.wander(MOST_BARRIERS * area - 3 if hard else USUAL_BARRIERS * area)
    if hard and not route.make_unique(MOST_BARRIERS * area):
        return None
    return spec.puzzle(square for square in spec.squares() if route.grid.bit(square) & route.barriers)


def keeps_promise(level: Level, puzzle: Puzzle, par: int) -> bool:
    position = Position.of(GameState.begin(puzzle))
    return (
        len(puzzle.barriers) <= MOST_BARRIERS * puzzle.height * puzzle.width
        and (level == Level.EASY or not _tightest_first_wins(position))
        and (level != Level.HARD or count_fills(position, 2) == 1)
    )


def _tightest_first_wins(position: Position) -> bool:
    grid = position.grid
    for order in permutations((-1, 1, -grid.stride, grid.stride)):
        head, free = position.head, position.free
        while grid.around(head) & free:
            steps = (head << shift if shift > 0 else head >> -shift for shift in order)
            head = min(filter(free.__and__, steps), key=lambda step: (grid.around(step) & free).bit_count())
            free ^= head
        if not free and grid.around(head) & position.exit:
            return True
    return False


class _Route:
    """A route from corner to corner, as bit numbers, that can be reshaped a little at a time."""

    def __init__(self, spec: BoardSpec, dice: Dice) -> None:
        self.grid, self._dice = Grid(spec.height, spec.width), dice
        staircase = dice.shuffled([1] * (spec.width - 1) + [self.grid.stride] * (spec.height - 1))
        self._path = list(accumulate(staircase, initial=0))
        self.barriers = self.grid.everywhere ^ _bits(self._path)

    def wander(self, barriers: float) -> None:
        """Reshape the route at random, towards so many barriers, until no trace of the staircase is left."""
        for _ in range(STIRS_PER_SQUARE * self.grid.size):
            index = 1 + self._dice.below(len(self._path) - 1)
            resize = self._add_u_turn if self.barriers.bit_count() > barriers else self._remove_u_turn
            if not resize(index):
                self._flip_corner(index)

    def make_unique(self, most_barriers: float) -> bool:
        """Disturb the route where another one parts from it, until there is no other."""
        head, exit = 1 << self._path[0], 1 << self._path[-1]
        for _ in range(REPAIRS):
            if self.barriers.bit_count() > most_barriers:
                for index in self._dice.shuffled(range(1, len(self._path))):
                    if self._add_u_turn(index):
                        break
            free = self.grid.everywhere ^ self.barriers ^ head ^ exit
            self._path, *others = islice(fill_paths(Position(self.grid, head, exit, free, free), Budget()), 2)
            if not others:
                return True
            shared = {*pairwise(others[0]), *pairwise(reversed(others[0]))}
            parting = (at for at, edge in enumerate(pairwise(self._path)) if edge not in shared)
            places = self._dice.shuffled(at + end for at in parting for end in (0, 1))
            if not any(self._flip_corner(at) or self._remove_u_turn(at) for at in places):
                break
        return False

    def _add_u_turn(self, index: int) -> bool:
        before, after = self._path[index - 1 : index + 1]
        aside = 1 if abs(after - before) > 1 else self.grid.stride
        sides = self._dice.choice([(aside, -aside), (-aside, aside)])
        return any(self._replace(index, 0, [before + side, after + side]) for side in sides)

    def _flip_corner(self, index: int) -> bool:
        path = self._path
        return 0 < index < len(path) - 1 and self._replace(
            index, 1, [path[index - 1] + path[index + 1] - path[index]]
        )

    def _remove_u_turn(self, index: int) -> bool:
        path = self._path
        is_u_turn = 0 < index < len(path) - 2 and abs(path[index + 2] - path[index - 1]) in (
            1,
            self.grid.stride,
        )
        return is_u_turn and self._replace(index, 2, [])

    def _replace(self, index: int, length: int, squares: list[int]) -> bool:
        """Swap a stretch of the route for these squares, if they are all off it."""
        if not all(square >= 0 and self.barriers >> square & 1 for square in squares):
            return False
        self.barriers ^= _bits(squares + self._path[index : index + length])
        self._path[index : index + length] = squares
        return True


def _bits(squares: Iterable[int]) -> int:
    return sum(1 << square for square in squares)
