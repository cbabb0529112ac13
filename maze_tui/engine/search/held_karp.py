"""A lower bound for gems: the shortest walk that takes them all and may cross itself (Held-Karp)."""

from collections import defaultdict

from maze_tui.engine.bitboard import Position, each_bit
from maze_tui.engine.budget import Budget
from maze_tui.engine.graph import Graph, distances

MOST_STOPS = 12
"""The table doubles with each gem. Beyond this many, a spread-out sample stands for them all."""


class HeldKarpBound:
    """A set of gems is a mask over `gem_numbers`. Every gem must be within reach of the exit."""

    def __init__(self, graph: Graph, position: Position, budget: Budget) -> None:
        exit = position.exit.bit_length() - 1
        gems = [gem.bit_length() - 1 for gem in each_bit(position.required)]
        self.all_gems = (1 << len(gems)) - 1
        self._to_exit = distances(graph, exit, exit)
        self._to_stop: list[dict[int, int]] = []
        stops: list[int] = []
        others = {gem: self._to_exit[gem] for gem in gems}
        while others and len(stops) < MOST_STOPS:
            budget.spend()
            stops.append(max(others, key=lambda gem: others[gem]))
            self._to_stop.append(distances(graph, stops[-1], exit))
            others = {
                gem: min(gap, self._to_stop[-1][gem]) for gem, gap in others.items() if gem != stops[-1]
            }
        self.gem_numbers = {gem: index for index, gem in enumerate([*stops, *others])}
        self._all_stops = (1 << len(stops)) - 1
        self._finishes = self._tabulate(stops, budget)
        self._first_stops = {0: [(self._to_exit, 0)]}

    def after(self, square: int, gems: int) -> int:
        """The gems that are left once this square has been visited."""
        return gems & ~(1 << self.gem_numbers[square]) if square in self.gem_numbers else gems

    def at_least(self, square: int, gems: int) -> int:
        """The fewest moves from a square, through these gems, to the exit."""
        stops = gems & self._all_stops
        if stops not in self._first_stops:
            self._first_stops[stops] = [
                (
                    self._to_stop[stop],
                    next(moves for moves, sets in finishes if sets >> (stops ^ 1 << stop) & 1),
                )
                for stop, finishes in enumerate(self._finishes)
                if stops >> stop & 1
            ]
        moves = min([to_stop[square] + finish for to_stop, finish in self._first_stops[stops]])
        return moves if gems == stops else max(moves, gems.bit_count() + 1)

    def _tabulate(self, stops: list[int], budget: Budget) -> list[list[tuple[int, int]]]:
        """For each stop: pairs of a length, and the sets of other stops whose best finish has that length.

        Bit `s` of an integer stands for the set `s`, so one shift adds a stop to a thousand sets at once.
        """
        count = len(stops)
        every_set = (1 << (1 << count)) - 1
        # The quotient is 2**stop ones and as many zeros, over and over: the sets that lack the stop.
        unsettled = [every_set // ((1 << (1 << stop)) + 1) for stop in range(count)]
        gaps = [[to_stop[square] for square in stops] for to_stop in self._to_stop]
        finishes: list[list[tuple[int, int]]] = [[] for _ in stops]
        pending: dict[int, list[int]] = defaultdict(lambda: [0] * count)
        for stop, square in enumerate(stops):
            pending[self._to_exit[square]][stop] = 1
        while pending:
            budget.spend()
            moves = min(pending)
            for stop, sets in enumerate(pending.pop(moves)):
                if sets := sets & unsettled[stop]:
                    unsettled[stop] ^= sets
                    finishes[stop].append((moves, sets))
                    sets <<= 1 << stop
                    for earlier, gap in enumerate(gaps[stop]):
                        if gap:
                            pending[moves + gap][earlier] |= sets
        return finishes
