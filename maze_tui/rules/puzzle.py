"""A board before anyone has moved on it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from maze_tui.rules.grid import Direction, Edge, Square
from maze_tui.rules.modes import Mode

__all__ = ["MAX_SIDE", "MOST_NUMBERS", "Mode", "Puzzle"]

MAX_SIDE = 200
MOST_NUMBERS = 99


@dataclass(frozen=True)
class Puzzle:
    """A board and its mode. A malformed one raises `ValueError`; one that cannot be won is allowed."""

    height: int
    width: int
    start: Square
    exit: Square
    barriers: frozenset[Square] = frozenset()
    gems: frozenset[Square] = frozenset()
    """The squares to collect before the exit opens."""
    mode: Mode = Mode.CLASSIC
    numbers: tuple[Square, ...] = ()
    """The numbered squares in order. The first is the start, and the last is the exit."""
    walls: frozenset[Edge] = frozenset()
    """The edges that no move may cross."""

    def __post_init__(self) -> None:
        if not (0 < self.height <= MAX_SIDE and 0 < self.width <= MAX_SIDE):
            raise ValueError(f"the board is {self.height}x{self.width}; each side must be 1 to {MAX_SIDE}")
        marked = [self.start, self.exit, *self.barriers, *self.gems]
        if not all(map(self.contains, marked)):
            raise ValueError("the start, the exit, a barrier or a gem is off the board")
        if len(set(marked)) < len(marked):
            raise ValueError("the start, the exit, the barriers and the gems each need a square of their own")
        if self.gems and not self.mode.info.has_gems:
            raise ValueError(f"a {self.mode} board cannot have gems")
        if self.mode.info.has_numbers:
            self._check_numbers_and_walls()
        elif self.numbers or self.walls:
            raise ValueError(f"a {self.mode} board cannot have numbers or walls")

    def _check_numbers_and_walls(self) -> None:
        numbers = self.numbers
        if not 2 <= len(numbers) <= MOST_NUMBERS:
            raise ValueError(f"a {self.mode} board has 2 to {MOST_NUMBERS} numbers, not {len(numbers)}")
        if (numbers[0], numbers[-1]) != (self.start, self.exit):
            raise ValueError("the first number must be the start, and the last the exit")
        if not all(map(self.contains, numbers)):
            raise ValueError("a number is off the board")
        if len(set(numbers) - self.barriers) < len(numbers):
            raise ValueError("each number needs a free square of its own")
        for wall in self.walls:
            if wall.way not in (Direction.RIGHT, Direction.DOWN) or not all(map(self.contains, wall.squares)):
                raise ValueError("a wall must be to the right of a square or below, between two squares")

    def contains(self, square: Square) -> bool:
        return 0 <= square.row < self.height and 0 <= square.column < self.width

    def has_edge(self, edge: Edge) -> bool:
        """Whether a route could use this edge: it joins two free squares, with no wall between."""
        is_free = (self.contains(square) and square not in self.barriers for square in edge.squares)
        return all(is_free) and edge not in self.walls

    def is_named(self, square: Square) -> bool:
        """Whether a message can name the square by what it shows: it is the exit, or has a number."""
        return square == self.exit or square in self.number_at

    @cached_property
    def number_at(self) -> Mapping[Square, int]:
        """The number on each numbered square, from 1."""
        return {square: number for number, square in enumerate(self.numbers, 1)}

    def squares(self) -> Iterator[Square]:
        """Every square, in reading order."""
        return (Square(row, column) for row in range(self.height) for column in range(self.width))

    @cached_property
    def required(self) -> frozenset[Square]:
        """The squares to visit before the exit opens."""
        if self.mode.info.visits_every_square:
            return frozenset(self.squares()) - self.barriers - {self.start, self.exit}
        return self.gems
