"""IDA* for gems, which learns why each attempt failed.

Countless routes differ only in squares that never matter. So a failure is stored with its *causes*, the
facts about the trail that it ran into, and is reused for any trail of which those facts are true. The facts
are three bitboards in one integer: on the trail, on the leg since the last gem, and the square just left.
"""

from collections.abc import Generator
from typing import NamedTuple

from maze_tui.engine.budget import OutOfBudget, Search
from maze_tui.engine.edges import Choices, Edges
from maze_tui.engine.graph import distances, graph_of
from maze_tui.engine.search.held_karp import HeldKarpBound

NEVER = 1 << 30
MEMORY_BYTES = 60_000_000
TURN = 16


class Failure(NamedTuple):
    """No finish is shorter than `moves` while all the `causes` hold."""

    moves: int
    causes: int


Visit = Generator["Visit", Failure, Failure | None]
"""Yields the visits that it needs, is sent their failures, and returns its own; `None` is a win."""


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
        """Each square of the route so far, with the gems left there. Those tell one leg from another."""

    def search(self) -> Search:
        """Raises `OutOfBudget` when the route outgrows its memory."""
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
                    if nodes % TURN == 0:
                        yield TURN
                        if len(stack) > room:
                            raise OutOfBudget
                    if nodes % room == 0:
                        self._failures.clear()
                        self._steps.clear()
        return None

    def _visit(self, square: int, came_from: int, gems: int, facts: int, allowed: int) -> Visit:
        high, trail = self._edges.high, self._trail
        trail[square] = gems
        if square == self._exit:
            return None
        bit = 1 << square
        own = bit | bit << high | bit << 2 * high
        facts = own | facts & (1 << (high if square in self._bound.gem_numbers else 2 * high)) - 1
        due = [step for step in self._forced.get(square, ()) if step != came_from]
        moves, causes = NEVER, 1 << came_from + 2 * high if due and came_from >= 0 else 0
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
        """The fact that forbids a step. A best route never touches its own leg: that would be a short cut."""
        if step in self._trail:
            return 1 << step
        for beside in self._graph[step]:
            if beside != square and self._trail.get(beside) == gems:
                return 1 << beside + self._edges.high
        return 0

    def _steps_from(self, square: int, gems: int) -> list[tuple[int, int, int]]:
        """The fewest moves by way of each neighbour, the neighbour, and the gems left there; best first."""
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
