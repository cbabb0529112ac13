"""A route that can be reshaped a little at a time. The squares off it are the barriers of a fill board."""

from itertools import accumulate, pairwise
from operator import xor

from maze_tui.engine.bitboard import BitGrid, Path, Position
from maze_tui.engine.dealing.dice import Dice
from maze_tui.frozen import Frozen

STIRS_PER_SQUARE = 4
TRIES = 100


class PlantedRoute(Frozen):
    grid: BitGrid
    path: Path
    barriers: int

    @classmethod
    def random(cls, height: int, width: int, barriers: int, end_stirs: int, dice: Dice) -> "PlantedRoute":
        """A random route that leaves about `barriers` squares unvisited.

        It begins as a staircase between opposite corners, and is reshaped many times. The start or the
        exit moves at one in `end_stirs` of those, or with 0 never.
        """
        grid = BitGrid(height, width)
        path = list(accumulate(dice.shuffled([1] * (width - 1) + [grid.stride] * (height - 1)), initial=0))
        route = cls(grid, path, grid.everywhere ^ _bits(path))
        for stirs_left in reversed(range(STIRS_PER_SQUARE * grid.size)):
            index = dice.below(len(route.path))
            if route.barriers.bit_count() > barriers:
                resized = route._with_u_turn(index, dice)
            else:
                resized = route._without_u_turn(index) if stirs_left > grid.size else None
            route = resized or route._with_corner_flipped(index) or route
            if end_stirs and stirs_left % end_stirs == 0:
                route = route._with_end_moved(dice)
        return route

    @property
    def position(self) -> Position:
        head, exit = 1 << self.path[0], 1 << self.path[-1]
        free = self.grid.everywhere ^ self.barriers ^ head ^ exit
        return Position(self.grid, head, exit, free, free)

    def loose_places(self) -> list[int]:
        """The indexes of the steps at which the route could go another way. Far cheaper than a search.

        Where two steps lie side by side, a *swap* turns their = into ||. If they run the same way, that gives
        another route. If not, it splits off a loop. A second swap, with just one of its steps on the loop,
        joins the loop on again, and that gives another route too.
        """
        step_numbers: dict[tuple[int, int], int] = {}
        swaps: list[tuple[int, int]] = []
        swaps_at = [0] * len(self.path)
        loose: list[int] = []
        for later, (square, following) in enumerate(pairwise(self.path)):
            aside = self.grid.stride if abs(following - square) == 1 else 1
            for side in (aside, -aside):
                opposite, parallel = (following + side, square + side), (square + side, following + side)
                if opposite in step_numbers:
                    earlier = step_numbers[opposite]
                    swaps_at[earlier] |= 1 << len(swaps)
                    swaps_at[later] |= 1 << len(swaps)
                    swaps.append((earlier, later))
                elif parallel in step_numbers:
                    loose += step_numbers[parallel], later
            step_numbers[square, following] = later
        half_passed = list(accumulate(swaps_at, xor))
        for earlier, later in swaps:
            one_step_on_the_loop = half_passed[later - 1] ^ half_passed[earlier]
            if one_step_on_the_loop & ~(swaps_at[earlier] | swaps_at[later]):
                loose += earlier, later
        return loose

    def changed_near(self, places: list[int], dice: Dice) -> "PlantedRoute":
        """The route after one small change, usually near one of `places`. The number of barriers is kept."""
        for _ in range(TRIES):
            if places and dice.below(4):
                index = max(dice.choice(places) + dice.below(4) - 1, 0)
            else:
                index = dice.below(len(self.path))
            if changed := self._with_corner_flipped(index) or self._with_u_turn_moved(index, dice):
                return changed
        return self

    def _with_u_turn_moved(self, index: int, dice: Dice) -> "PlantedRoute | None":
        shorter = self._without_u_turn(index)
        if not shorter:
            return None
        beside_a_pair = self.grid.around(self.barriers & self.grid.around(shorter.barriers))
        places = [at for at, square in enumerate(shorter.path) if beside_a_pair >> square & 1]
        for _ in places[:6]:
            longer = shorter._with_u_turn(dice.choice(places), dice)
            if longer and longer.barriers != self.barriers:
                return longer
        return None

    def _with_u_turn(self, index: int, dice: Dice) -> "PlantedRoute | None":
        if index == 0:
            return None
        before, after = self.path[index - 1 : index + 1]
        aside = 1 if abs(after - before) > 1 else self.grid.stride
        side = dice.choice([aside, -aside])
        longer = self._replacing(index, 0, [before + side, after + side])
        return longer or self._replacing(index, 0, [before - side, after - side])

    def _without_u_turn(self, index: int) -> "PlantedRoute | None":
        path = self.path
        if 0 < index < len(path) - 2 and abs(path[index + 2] - path[index - 1]) in (1, self.grid.stride):
            return self._replacing(index, 2, [])
        return None

    def _with_corner_flipped(self, index: int) -> "PlantedRoute | None":
        path = self.path
        if 0 < index < len(path) - 1:
            return self._replacing(index, 1, [path[index - 1] + path[index + 1] - path[index]])
        return None

    def _with_end_moved(self, dice: Dice) -> "PlantedRoute":
        """Join an end to a square of the route beside it, and cut the route there to make a new end."""
        path = self.path[::-1]
        beside = path[-1] + dice.choice([1, -1, self.grid.stride, -self.grid.stride])
        if beside in path:
            kept = path.index(beside) + 1
            path = path[:kept] + path[kept:][::-1]
        return self.replace(path=path)

    def _replacing(self, index: int, length: int, squares: Path) -> "PlantedRoute | None":
        """Put `squares` in place of `length` squares at `index`. `None` if one of them is not a barrier."""
        for square in squares:
            if square < 0 or not self.barriers >> square & 1:
                return None
        path = self.path
        barriers = self.barriers ^ _bits(squares + path[index : index + length])
        return PlantedRoute(self.grid, path[:index] + squares + path[index + length :], barriers)


def _bits(squares: Path) -> int:
    return sum(1 << square for square in squares)
