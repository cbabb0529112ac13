"""Bitboards: sets of squares held as integers, so that one operation handles a whole board.

Square (row, column) is bit `row * stride + column`. The stride is one more than the width: the spare
column is never free, so a shift cannot wrap from one row into the next.
"""

from collections.abc import Generator, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import pairwise

from maze_tui.frozen import Frozen
from maze_tui.rules.grid import Direction, Route, Square
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.state import GameState

Path = list[int]
"""The bit numbers of the squares along a route, in order."""
Search = Generator[int, None, Path | None]
"""A search that can be paused. It yields node counts as it works, and returns a shortest route or `None`."""


def each_bit(bits: int) -> Iterator[int]:
    """Each set bit of an integer, as an integer with only that bit set, lowest first."""
    while bits:
        lowest = bits & -bits
        yield lowest
        bits ^= lowest


class BitGrid:
    """The geometry of the bitboards of one board size."""

    def __init__(self, height: int, width: int) -> None:
        self.stride = width + 1
        self.size = height * self.stride
        self.everywhere = sum(((1 << width) - 1) << row * self.stride for row in range(height))
        even_columns = sum(1 << column for column in range(0, width, 2))
        chequerboard = sum(even_columns << row * self.stride + row % 2 for row in range(height))
        self.dark = self.everywhere & chequerboard

    def bit(self, square: Square) -> int:
        return 1 << square.row * self.stride + square.column

    def bits(self, squares: Iterable[Square]) -> int:
        # Setting bytes takes linear time; or-ing integers would take quadratic time on a large board.
        packed = bytearray(self.size // 8 + 1)
        for row, column in squares:
            index = row * self.stride + column
            packed[index >> 3] |= 1 << (index & 7)
        return int.from_bytes(packed, "little")

    def square(self, bits: int) -> Square:
        """The first member of a set, in reading order."""
        return Square(*divmod((bits & -bits).bit_length() - 1, self.stride))

    def squares(self, bits: int) -> tuple[Square, ...]:
        return tuple(map(self.square, each_bit(bits)))

    @cached_property
    def rim(self) -> list[Square]:
        """The outermost squares, clockwise."""
        rows, columns = range(self.size // self.stride), range(self.stride - 1)
        top_and_right = [(0, column) for column in columns] + [(row, columns[-1]) for row in rows]
        bottom_and_left = [(rows[-1] - row, columns[-1] - column) for row, column in top_and_right]
        return [Square(*place) for place in dict.fromkeys(top_and_right + bottom_and_left)]

    def route(self, path: Path) -> Route:
        stride = self.stride
        moves = {-1: Direction.LEFT, 1: Direction.RIGHT, -stride: Direction.UP, stride: Direction.DOWN}
        return tuple(moves[after - before] for before, after in pairwise(path))

    def around(self, bits: int) -> int:
        """The neighbours of a set. Mask the result: it may spill over the edges."""
        return bits << 1 | bits >> 1 | bits << self.stride | bits >> self.stride

    def rings(self, centre: int, free: int) -> Iterator[int]:
        """The free squares at distance 1, 2, 3... from the centre."""
        free &= ~centre
        while centre := self.around(centre) & free:
            free ^= centre
            yield centre

    def shortest_path(self, start: int, goal: int, free: int) -> Path | None:
        """Breadth-first search, from start to goal inclusive."""
        # Distance modulo 3 is enough to find the way back, and costs three boards however long the path is.
        by_distance = [goal, 0, 0]
        for distance, ring in enumerate(self.rings(goal, free | start), 1):
            if ring & start:
                path = [start.bit_length() - 1]
                for nearer in reversed(range(distance)):
                    start = next(each_bit(self.around(start) & by_distance[nearer % 3]))
                    path.append(start.bit_length() - 1)
                return path
            by_distance[distance % 3] |= ring
        return None


class Position(Frozen):
    """What is left of a game, as bitboards.

    `head` is the player's square. `free` is the unvisited squares, without the barriers and the exit, and
    `required` is those of them that must be visited.
    """

    grid: BitGrid
    head: int
    exit: int
    free: int
    required: int
    walls: int = 0
    """The edges that a wall blocks, packed as `engine.edges` describes."""
    numbers: tuple[int, ...] = ()
    """On a board with numbers: the head, standing in for the last number passed, then those still ahead."""

    @classmethod
    def of(cls, state: GameState) -> "Position":
        grid, free, required, walls = _untouched(state.puzzle)
        unvisited = ~grid.bits(state.path)
        head, exit = grid.bit(state.position), grid.bit(state.puzzle.exit)
        to_come = state.puzzle.numbers[state.last_number :]
        numbers = (head, *map(grid.bit, to_come)) if to_come else ()
        return cls(grid, head, exit, free & unvisited, required & unvisited, walls, numbers)


@lru_cache(maxsize=4)
def _untouched(puzzle: Puzzle) -> tuple[BitGrid, int, int, int]:
    grid = BitGrid(puzzle.height, puzzle.width)
    free = grid.everywhere & ~grid.bits([puzzle.exit, *puzzle.barriers])
    right = grid.bits(Square(row, column) for row, column, way in puzzle.walls if way == Direction.RIGHT)
    below = grid.bits(Square(row, column) for row, column, way in puzzle.walls if way == Direction.DOWN)
    every_square = puzzle.mode.info.visits_every_square
    required = free ^ grid.bit(puzzle.start) if every_square else grid.bits(puzzle.required)
    return grid, free, required, right | below << grid.size
