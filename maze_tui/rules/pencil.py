"""Pencil marks: a player's notes on the edges. They never change what is legal."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, StrEnum, auto
from functools import lru_cache

from maze_tui.frozen import Frozen
from maze_tui.rules.grid import Direction, Edge, Square, edges_along, route_along
from maze_tui.rules.state import GameState


class Mark(StrEnum):
    """A link says that the route uses an edge, and a cross that it does not."""

    LINK = auto()
    CROSS = auto()


class Pencil(Frozen):
    """All the marks on a board."""

    links: frozenset[Edge] = frozenset()
    crosses: frozenset[Edge] = frozenset()
    before_guess: "Pencil | None" = None
    """During a guess, the marks as they were when it began."""

    @property
    def edges(self) -> frozenset[Edge]:
        return self.links | self.crosses

    @property
    def tentative(self) -> frozenset[Edge]:
        """The edges whose marks have been made during a guess."""
        before = self.before_guess
        return (self.links - before.links) | (self.crosses - before.crosses) if before else frozenset()

    def kept(self) -> "Pencil":
        """The same marks, with none of them tentative."""
        return Pencil(self.links, self.crosses)

    def marks(self) -> list[tuple[Mark, Edge]]:
        """Every mark with its edge, in reading order."""
        return [(Mark.LINK if edge in self.links else Mark.CROSS, edge) for edge in sorted(self.edges)]

    def without(self, edges: Iterable[Edge]) -> "Pencil":
        gone = frozenset(edges)
        return self.replace(links=self.links - gone, crosses=self.crosses - gone)

    def adding(self, links: Iterable[Edge] = (), crosses: Iterable[Edge] = ()) -> "Pencil":
        new = Pencil(frozenset(links), frozenset(crosses))
        kept = self.without(new.edges)
        return kept.replace(links=kept.links | new.links, crosses=kept.crosses | new.crosses)

    def toggled(self, mark: Mark, edge: Edge) -> "Pencil":
        if mark is Mark.LINK:
            return self.without([edge]) if edge in self.links else self.adding(links=[edge])
        return self.without([edge]) if edge in self.crosses else self.adding(crosses=[edge])


def pencilled_win(state: GameState, links: frozenset[Edge]) -> GameState | None:
    """The won state reached by following the links from the player's square, or `None`.

    The links must form the whole rest of the route, with none to spare. Only the modes in which every square
    must be visited allow this.
    """
    if state.won or not state.puzzle.mode.info.visits_every_square or len(links) <= len(state.remaining):
        return None
    end = state.run_on(links)
    if not end.won:
        return None
    ahead = {edge for edge in links if state.visited.intersection(edge.squares) <= {state.position}}
    return end if ahead == set(edges_along(state.position, end.route[state.moves :])) else None


class LinkFault(Enum):
    """A way in which links break a rule as they stand. The value says so in words."""

    LOOP = "the links close a loop"
    CROWDED = "a square has too many links"
    OUT_OF_ORDER = "the links join numbers out of order"


def link_faults(state: GameState, links: frozenset[Edge]) -> Mapping[Edge, LinkFault]:
    """The links that break a rule, each with its fault. Links at squares already left behind are ignored."""
    if not links:
        return {}
    if len(links) < 4 * state.moves:  # Look through the links or the trail, whichever is shorter.
        near_trail: Iterable[Edge] = (edge for edge in links if not state.visited.isdisjoint(edge.squares))
    else:
        near_trail = (edge for square in state.path for edge in _edges_at(square) if edge in links)
    behind = state.visited - {state.position}
    passed = frozenset(edge for edge in near_trail if not behind.isdisjoint(edge.squares))
    wrong = _loops_and_forks(links, passed, state.puzzle.exit)
    for number, line in lines_from_numbers(state, links):
        reached = state.puzzle.number_at.get(line[-1])
        if reached and abs(reached - number) > 1:
            wrong = dict.fromkeys(edges_along(line[0], route_along(line)), LinkFault.OUT_OF_ORDER) | wrong
    at_marker = links.intersection(_edges_at(state.position)) - passed
    return {**wrong, **dict.fromkeys(at_marker, LinkFault.CROWDED)} if len(at_marker) > 1 else wrong


def lines_from_numbers(state: GameState, links: frozenset[Edge]) -> Iterator[tuple[int, list[Square]]]:
    """Each line of links that starts at the player's square or at a number still ahead, with that number.

    The player's square counts as the last number passed. A line ends at a number, a loose end or a branch.
    """
    if not state.puzzle.numbers:
        return
    behind = state.visited - {state.position}
    sources = [state.position, *state.puzzle.numbers[state.last_number :]]

    def linked_to(square: Square) -> list[Square]:
        beside = (square.step(way) for way in Direction if Edge.leaving(square, way) in links)
        return [other for other in beside if other not in behind]

    for number, source in enumerate(sources, state.last_number):
        for line in ([source, first] for first in linked_to(source)):
            while line[-1] not in sources and len(linked_to(line[-1])) == 2:
                line += [square for square in linked_to(line[-1]) if square != line[-2]]
            yield number, line


def _edges_at(square: Square) -> list[Edge]:
    return [Edge.leaving(square, way) for way in Direction]


@lru_cache(maxsize=2)
def _loops_and_forks(links: frozenset[Edge], passed: frozenset[Edge], exit: Square) -> dict[Edge, LinkFault]:
    """The links that close a loop or crowd a square, ignoring the `passed` ones.

    The player's square is not an argument, so that a move far from the marks finds the result in the cache.
    """
    links_at: dict[Square, set[Edge]] = defaultdict(set)
    for edge in links - passed:
        for square in edge.squares:
            links_at[square].add(edge)
    forks = (edges for square, edges in links_at.items() if len(edges) > (1 if square == exit else 2))
    crowded = set().union(*forks)
    # Peel off loose ends until only loops, and lines between loops, are left.
    loose = [square for square, edges in links_at.items() if len(edges) == 1]
    while loose:
        for edge in list(links_at[loose.pop()]):
            for square in edge.squares:
                links_at[square].discard(edge)
                if len(links_at[square]) == 1:
                    loose.append(square)
    in_loops = {edge: LinkFault.LOOP for edges in links_at.values() for edge in edges}
    return in_loops | dict.fromkeys(crowded, LinkFault.CROWDED)
