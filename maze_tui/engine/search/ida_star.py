"""IDA* (iterative deepening A*) for gems, and the Held-Karp lower bound that guides it.

The *trail* is the route so far, and its *leg* is the part since the last gem. A *fact* says that a square is
on the trail, is on the leg, or is the square just left. A set of facts is three bitboards in one integer.

Many trails differ only in squares that never matter. So a failed search is stored with its *causes*, the
facts that blocked it, and is reused for any other trail of which those facts are true.
"""

from collections import defaultdict
from collections.abc import Generator

from maze_tui.engine.bitboard import Position, Search, each_bit
from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.engine.edges import Choices, Edges, Graph, distances, graph_of
from maze_tui.frozen import Frozen

NEVER = 1 << 30
MEMORY_BYTES = 60_000_000
NODES_PER_TURN = 16
MOST_STOPS = 12
"""The most *stops*: gems, far apart, that the lower bound counts. Each doubles the size of its table."""


class Failure(Frozen):
    """No finish is shorter than `moves` while all the `causes` hold."""

    moves: int
    causes: int


Branch = Generator["Branch", Failure, Failure | None]
"""The search from one square. It yields its sub-searches, is sent their failures, and returns its own."""


class IdaStar:
    """Squares are bit numbers here, and a set of gems is a mask over `HeldKarpBound.gem_numbers`."""

    def __init__(self, edges: Edges, choices: Choices, first_gem: int | None = None) -> None:
        position = edges.position
        self._edges = edges
        self._head, self._exit = position.head.bit_length() - 1, position.exit.bit_length() - 1
        self._graph = graph_of(edges, choices.possible)
        self._forced = graph_of(edges, choices.forced)
        self._bound = HeldKarpBound(self._graph, position, edges.budget)
        self._first_gem = first_gem
        self._to_first_gem = {} if first_gem is None else distances(self._graph, first_gem, self._exit)
        self._steps: dict[tuple[int, int], list[tuple[int, int, int]]] = {}
        self._failures: dict[tuple[int, int], list[Failure]] = {}
        self._trail: dict[int, int] = {}
        """Each square of the route so far, with the gems left there. Along one leg those are the same."""

    def search(self) -> Search:
        """Search for a shortest route. Raises `OutOfBudget` if the trail outgrows `MEMORY_BYTES`."""
        room = MEMORY_BYTES // (self._edges.high + 1000)
        allowed, nodes = self._bound.at_least(self._head, self._bound.all_gems), 0
        while allowed < len(self._graph):
            # Generators on a list stand in for recursion, which a long route would exhaust.
            stack = [self._visit(self._head, -1, self._bound.all_gems, 0, allowed)]
            failure = None
            while stack:
                try:
                    stack.append(stack[-1].send(failure) if failure else next(stack[-1]))
                except StopIteration as finished:
                    stack.pop()
                    failure = finished.value
                    if not failure:
                        return list(self._trail)
                    allowed = failure.moves
                else:
                    failure, nodes = None, nodes + 1
                    if nodes % NODES_PER_TURN == 0:
                        yield NODES_PER_TURN
                        if len(stack) > room:
                            raise OutOfBudget
                    if nodes % room == 0:
                        self._failures.clear()
                        self._steps.clear()
        return None

    def _visit(self, square: int, came_from: int, gems: int, facts: int, allowed: int) -> Branch:
        high, trail = self._edges.high, self._trail
        trail[square] = gems
        if square == self._exit:
            return None
        bit = 1 << square
        own = bit | bit << high | bit << 2 * high
        # Forget the square left before this one, and at a gem the leg as well.
        kept_bits = high if square in self._bound.gem_numbers else 2 * high
        facts = own | facts & (1 << kept_bits) - 1
        due = [step for step in self._forced.get(square, ()) if step != came_from]
        moves = NEVER
        causes = 1 << came_from + 2 * high if due and came_from >= 0 else 0
        for at_least, step, gems_after in self._steps_from(square, gems):
            if due and due != [step]:
                continue
            if at_least > allowed:
                moves = min(moves, at_least)
                break
            if cause := self._obstacle(square, step, gems):
                causes |= cause
                continue
            for failure in self._failures.get((step, gems_after), ()):
                if failure.moves >= allowed and failure.causes & facts == failure.causes:
                    break
            else:
                failure = yield self._visit(step, square, gems_after, facts, allowed - 1)
            moves = min(moves, failure.moves + 1)
            causes |= failure.causes
        del trail[square]
        failure = Failure(moves, causes & ~own)
        self._failures.setdefault((square, gems), []).append(failure)
        return failure

    def _obstacle(self, square: int, step: int, gems: int) -> int:
        """The fact that forbids a step, or 0 if it is allowed.

        A step may not land on the trail. Nor may it land beside the leg, since a shorter route would cut
        across there.
        """
        if step in self._trail:
            return 1 << step
        for beside in self._graph[step]:
            if beside != square and self._trail.get(beside) == gems:
                return 1 << beside + self._edges.high
        return 0

    def _steps_from(self, square: int, gems: int) -> list[tuple[int, int, int]]:
        """A tuple for each neighbour, best first: (lower bound on moves, neighbour, gems left there)."""
        if (square, gems) not in self._steps:
            bound = self._bound
            steps = ((step, bound.after(step, gems)) for step in self._graph[square])
            self._steps[square, gems] = sorted(
                (1 + self._at_least(step, left), step, left)
                for step, left in steps
                if step != self._exit or not gems
            )
        return self._steps[square, gems]

    def _at_least(self, square: int, gems: int) -> int:
        bound, first = self._bound, self._first_gem
        if first is None or bound.after(first, gems) == gems:
            return bound.at_least(square, gems)
        if gems != bound.all_gems:
            return NEVER
        return self._to_first_gem[square] + bound.at_least(first, bound.after(first, gems))


class HeldKarpBound:
    """A lower bound on a route's length: the shortest walk through the stops, if it may cross itself.

    A set of gems is a mask over `gem_numbers`. Every gem must be within reach of the exit.
    """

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
            del others[stops[-1]]
            others = {gem: min(gap, self._to_stop[-1][gem]) for gem, gap in others.items()}
        self.gem_numbers = {gem: index for index, gem in enumerate([*stops, *others])}
        self._all_stops = (1 << len(stops)) - 1
        self._finishes = self._tabulate(stops, budget)
        self._first_stops = {0: [(self._to_exit, 0)]}

    def after(self, square: int, gems: int) -> int:
        """The gems that are left once this square has been visited."""
        return gems & ~(1 << self.gem_numbers[square]) if square in self.gem_numbers else gems

    def at_least(self, square: int, gems: int) -> int:
        """A lower bound on the moves from a square, through these gems, to the exit."""
        stops = gems & self._all_stops
        if stops not in self._first_stops:
            firsts = (stop for stop in range(len(self._to_stop)) if stops >> stop & 1)
            self._first_stops[stops] = [(self._to_stop[stop], self._finish(stop, stops)) for stop in firsts]
        moves = min([to_stop[square] + finish for to_stop, finish in self._first_stops[stops]])
        return moves if gems == stops else max(moves, gems.bit_count() + 1)

    def _finish(self, first: int, stops: int) -> int:
        """The fewest moves from the stop `first`, through the other `stops`, to the exit."""
        return next(moves for moves, sets in self._finishes[first] if sets >> (stops ^ 1 << first) & 1)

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
                sets &= unsettled[stop]
                if sets:
                    unsettled[stop] ^= sets
                    finishes[stop].append((moves, sets))
                    sets <<= 1 << stop
                    for earlier, gap in enumerate(gaps[stop]):
                        if gap:
                            pending[moves + gap][earlier] |= sets
        return finishes
