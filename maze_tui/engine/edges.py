"""Edges, the ways between adjacent squares, as bitboards and as a graph.

A set of edges is two bitboards in one integer. The low one has the edge to the right of each square, and the
high one has the edge below it.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from maze_tui.engine.bitboard import Path, Position, each_bit
from maze_tui.engine.budget import Budget
from maze_tui.rules.grid import Direction, Edge
from maze_tui.rules.state import GameState


class Choices(NamedTuple):
    """The edges that the route must use, and those that it may. The second set includes the first."""

    forced: int
    possible: int

    @property
    def undecided(self) -> int:
        return self.possible ^ self.forced


class Edges:
    """The edges of one position, the operations on sets of them, and the budget that those spend."""

    def __init__(self, position: Position, budget: Budget) -> None:
        self.position = position
        self.budget = budget
        self.stride = position.grid.stride
        self.high = position.grid.size  # The shift to the high bitboard.
        self.low = (1 << self.high) - 1  # The mask of the low one.
        self.ends = position.head | position.exit
        self.squares = position.free | self.ends
        self.numbered = sum(position.numbers)
        self.every_edge = self.within(self.squares) & ~position.walls

    @classmethod
    def of(cls, state: GameState, budget: Budget | None = None) -> "Edges":
        return cls(Position.of(state), budget or Budget())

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
        """The edge that joins two adjacent squares, given as bit numbers."""
        first, gap = min(square, neighbour), abs(square - neighbour)
        return 1 << (first if gap == 1 else first + self.high)

    def along(self, path: Path) -> int:
        return sum(self.between(*pair) for pair in pairwise(path))

    def bits(self, edges: Iterable[Edge]) -> int:
        """Pack edges into an integer, leaving out those that the position does not have."""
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
        """The squares that one of `edges` joins to one of `squares`."""
        down, stride = edges >> self.high, self.stride
        return (
            (squares & edges) << 1
            | squares >> 1 & edges
            | (squares & down) << stride
            | squares >> stride & down
        )

    def swaps(self, used: int, unused: int) -> Iterator[int]:
        """Each *swap*: two `used` edges that lie side by side, and the two `unused` ones that join them.

        Flipping the four turns = into ||, or the reverse, and leaves each square as many edges as before.
        """
        stride, high = self.stride, self.high
        for level, upright in ((used, unused >> high), (unused, used >> high)):
            for corner in each_bit(level & level >> stride & upright & upright >> 1):
                yield corner | corner << stride | (corner | corner << 1) << high

    def component(self, squares: int, edges: int) -> int:
        """`squares`, and every square that a chain of `edges` joins to them."""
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

    def carriers(self, used: int) -> list[int]:
        """For each of the position's numbers, the squares that *carry* it.

        A number is carried by its own square, and by every square that used edges join to that one without
        passing another number.
        """
        plain = self.squares ^ self.numbered
        among_plain, linked = used & self.within(plain), self.across(plain, used)

        def line_from(number: int) -> int:
            return self.component(self.across(number, used) & plain, among_plain) if number & linked else 0

        return [number | line_from(number) for number in self.position.numbers]

    def clashes(self, used: int) -> int:
        """The edges that *clash*, and would skip a number: their squares carry numbers more than 1 apart."""
        found = lower = 0
        carriers, stride = self.carriers(used), self.stride
        for two_before, squares in zip(carriers, carriers[2:], strict=False):
            lower |= two_before
            found |= squares & lower >> 1 | lower & squares >> 1
            found |= (squares & lower >> stride | lower & squares >> stride) << self.high
        return found & self.every_edge

    def survey(self, forced: int, possible: int) -> tuple[int, int, int, int]:
        """Count the edges at each square. The head and the exit need one, and others on the route two.

        Returns four sets of squares: *starved* ones have too few edges left, *crowded* ones use too many,
        *tight* ones have none to spare, and *closed* ones can take no more, being full or a dead end.
        """
        ends = self.ends
        may_one, may_two, may_three = self.degrees(possible)
        has_one, has_two, has_three = self.degrees(forced)
        on_the_way = self.position.required | has_one & ~ends
        starved = on_the_way & ~may_two | ends & ~may_one
        crowded = has_three | has_two & ends
        tight = on_the_way & ~may_three | ends & ~may_two
        closed = has_two | has_one & ends | may_one & ~(may_two | ends)
        return starved, crowded, tight, closed

    def deduce(self, forced: int, possible: int) -> Choices | None:
        """Decide every edge that counting can decide. Returns `None` if the choices allow no route."""
        while True:
            self.budget.spend()
            starved, crowded, tight, closed = self.survey(forced, possible)
            if starved or crowded:
                return None
            more_forced = forced | self.touching(tight) & possible
            still_possible = more_forced | possible & ~self.touching(closed)
            if more_forced == forced and still_possible == possible:
                return Choices(forced, possible)
            forced, possible = more_forced, still_possible

    def path(self, edges: int) -> Path:
        """Put the edges of a route in order, as a path from the head."""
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


Graph = dict[int, list[int]]
"""The neighbours of each square, as bit numbers, for the searches that go square by square."""


def graph_of(edges: Edges, chosen: int) -> Graph:
    graph: Graph = {}
    for step, plane in ((1, chosen & edges.low), (edges.stride, chosen >> edges.high)):
        for square, digit in enumerate(reversed(f"{plane:b}")):
            if digit == "1":
                graph.setdefault(square, []).append(square + step)
                graph.setdefault(square + step, []).append(square)
    return graph


def distances(graph: Graph, source: int, exit: int) -> dict[int, int]:
    """The fewest moves from `source` to each square, never passing through the exit."""
    found, queue = {source: 0}, [source]
    for square in queue:
        if square != exit or square == source:
            further = found[square] + 1
            for neighbour in graph[square]:
                if neighbour not in found:
                    found[neighbour] = further
                    queue.append(neighbour)
    return found


def on_some_route(graph: Graph, head: int, exit: int) -> int:
    """The squares on some path from head to exit that repeats none.

    They are the biconnected block of an imagined edge between the two, found by Tarjan's method.
    """
    order, lowest = {exit: 0, head: 1}, {head: 1}
    kept = [exit, head]
    stack = [(head, iter(graph[head]), 1)]
    while stack:
        square, neighbours, kept_before = stack[-1]
        for neighbour in neighbours:
            if neighbour not in order:
                order[neighbour] = lowest[neighbour] = len(order)
                stack.append((neighbour, iter(graph[neighbour]), len(kept)))
                kept.append(neighbour)
                break
            if order[neighbour] < lowest[square]:
                lowest[square] = order[neighbour]
        else:
            stack.pop()
            if stack:
                parent = stack[-1][0]
                if lowest[square] >= order[parent]:
                    del kept[kept_before:]
                elif lowest[square] < lowest[parent]:
                    lowest[parent] = lowest[square]
    return sum(1 << square for square in kept) if lowest[head] == 0 else 0
