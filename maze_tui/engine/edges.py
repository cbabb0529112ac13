"""A route seen as a set of edges between squares, and what follows from every square needing two.

An edge set is two bitboards in one integer: the low one has the edge to the right of each square, and the
high one the edge below it.
"""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from maze_tui.engine.bitboard import Path, Position
from maze_tui.engine.budget import Budget
from maze_tui.rules.grid import Direction, Edge


class Choices(NamedTuple):
    """The edges that the route must use, and those that it may. The second set includes the first."""

    forced: int
    possible: int


class Edges:
    """The edges of one position."""

    def __init__(self, position: Position, budget: Budget) -> None:
        self.position = position
        self.budget = budget
        self.stride = position.grid.stride
        self.high = position.grid.size
        self.low = (1 << self.high) - 1
        self.ends = position.head | position.exit
        self.squares = position.free | self.ends
        self.every_edge = self.within(self.squares)

    def within(self, squares: int) -> int:
        """The edges that have both ends in the set."""
        return squares & squares >> 1 | (squares & squares >> self.stride) << self.high

    def touching(self, squares: int) -> int:
        """The edges that have an end in the set. Mask the result: some of them do not exist."""
        return squares | squares >> 1 | (squares | squares >> self.stride) << self.high

    def border(self, squares: int) -> int:
        """The edges that have just one end in the set."""
        return self.touching(squares) & self.every_edge & ~self.within(squares)

    def between(self, square: int, neighbour: int) -> int:
        """The edge that joins two bit numbers."""
        first, gap = min(square, neighbour), abs(square - neighbour)
        return 1 << (first if gap == 1 else first + self.high)

    def along(self, path: Path) -> int:
        return sum(self.between(*pair) for pair in pairwise(path))

    def bits(self, edges: Iterable[Edge]) -> int:
        """Those of these edges that the position has."""
        grid, bits = self.position.grid, 0
        for edge in edges:
            first = grid.bit(edge.squares[0])
            bits |= first if edge.way is Direction.RIGHT else first << self.high
        return bits & self.every_edge

    def listed(self, edges: int) -> tuple[Edge, ...]:
        squares = self.position.grid.squares
        rights = (Edge(*square, Direction.RIGHT) for square in squares(edges & self.low))
        downs = (Edge(*square, Direction.DOWN) for square in squares(edges >> self.high))
        return (*rights, *downs)

    def across(self, squares: int, edges: int) -> int:
        """The squares one edge away."""
        down, stride = edges >> self.high, self.stride
        return (
            (squares & edges) << 1
            | squares >> 1 & edges
            | (squares & down) << stride
            | squares >> stride & down
        )

    def component(self, squares: int, edges: int) -> int:
        """The squares any number of edges away."""
        right, down, stride = edges & self.low, edges >> self.high, self.stride
        while True:
            # A carry runs along a whole row of edges in one addition.
            grown = squares | ((squares & right) + right) ^ right
            grown |= grown >> 1 & right
            grown |= (grown & down) << stride
            grown |= grown >> stride & down
            if grown == squares:
                return squares
            squares = grown

    def degrees(self, edges: int) -> tuple[int, int, int]:
        """The squares that have at least one, two and three of these edges."""
        right, down = edges & self.low, edges >> self.high
        left, up = right << 1, down << self.stride
        level, upright, both_level, both_upright = left | right, up | down, left & right, up & down
        return (
            level | upright,
            both_level | both_upright | level & upright,
            both_level & upright | both_upright & level,
        )

    def deduce(self, forced: int, possible: int) -> Choices | None:
        """Draw every conclusion from the count of edges at each square. `None` is a contradiction."""
        ends, required = self.ends, self.position.required
        while True:
            self.budget.spend()
            may_one, may_two, may_three = self.degrees(possible)
            has_one, has_two, has_three = self.degrees(forced)
            on_the_way = required | has_one & ~ends
            if has_three or has_two & ends or on_the_way & ~may_two or ends & ~may_one:
                return None
            no_spare = on_the_way & ~may_three | ends & ~may_two
            closed = has_two | has_one & ends | may_one & ~may_two & ~ends
            more_forced = forced | self.touching(no_spare) & possible
            still_possible = more_forced | possible & ~self.touching(closed)
            if more_forced == forced and still_possible == possible:
                return Choices(forced, possible)
            forced, possible = more_forced, still_possible

    def path(self, edges: int) -> Path:
        """The squares along a route, from the head."""
        digits = f"{edges:0{2 * self.high}b}"[::-1]
        right, down, stride = digits[: self.high], digits[self.high :], self.stride
        behind, square, path = -1, self.position.head.bit_length() - 1, []
        while True:
            path.append(square)
            if right[square] == "1" and behind != square + 1:
                step = 1
            elif down[square] == "1" and behind != square + stride:
                step = stride
            elif right[square - 1] == "1" and behind != square - 1:
                step = -1
            elif down[square - stride] == "1" and behind != square - stride:
                step = -stride
            else:
                return path
            behind, square = square, square + step
