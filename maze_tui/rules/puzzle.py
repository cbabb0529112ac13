"""A board before anyone has moved on it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from maze_tui.rules.grid import Edge, Square
from maze_tui.rules.modes import MODES, Mode, Required

__all__ = ["MAX_SIDE", "Mode", "Puzzle"]

MAX_SIDE = 200


@dataclass(frozen=True)
class Puzzle:
    """A board and its mode. A malformed one raises `ValueError`; one that cannot be won is allowed."""

    height: int
    width: int
    start: Square
    exit: Square
    barriers: frozenset[Square] = frozenset()
    gems: frozenset[Square] = frozenset()
    """The marked squares, in any mode that has them."""
    mode: Mode = Mode.CLASSIC

    def __post_init__(self) -> None:
        if not (0 < self.height <= MAX_SIDE and 0 < self.width <= MAX_SIDE):
            raise ValueError(f"the board is {self.height}x{self.width}; each side must be 1 to {MAX_SIDE}")
        marked = [self.start, self.exit, *self.barriers, *self.gems]
        if not all(map(self.contains, marked)):
            raise ValueError("the start, the exit, a barrier or a gem is off the board")
        if len(set(marked)) < len(marked):
            raise ValueError("the start, the exit, the barriers and the gems each need a square of their own")
        if self.gems and not MODES[self.mode].has_marked_squares:
            raise ValueError(f"a {self.mode} board cannot have gems")

    def contains(self, square: Square) -> bool:
        return 0 <= square.row < self.height and 0 <= square.column < self.width

    def has_edge(self, edge: Edge) -> bool:
        return all(self.contains(square) and square not in self.barriers for square in edge.squares)

    def squares(self) -> Iterator[Square]:
        """Every square, in reading order."""
        return (Square(row, column) for row in range(self.height) for column in range(self.width))

    @cached_property
    def required(self) -> frozenset[Square]:
        """The squares to visit before the exit opens."""
        if MODES[self.mode].required is Required.EVERY_SQUARE:
            return frozenset(self.squares()) - self.barriers - {self.start, self.exit}
        return self.gems
