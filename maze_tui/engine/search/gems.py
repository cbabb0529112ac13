"""The shortest route that takes every gem.

IDA* solves nearly every board at once, but is very slow on a few. So after a head start it takes turns with
the frontier DP, whose cost is more predictable. Both are exact, so the first to finish has the answer.
"""

from maze_tui.engine.bitboard import Path, Position
from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.engine.edges import Choices, Edges, graph_of, on_some_route
from maze_tui.engine.search.frontier_dp import frontier_dp
from maze_tui.engine.search.ida_star import IdaStar

HEAD_START = 2000
"""The nodes that IDA* spends before the frontier DP gets its first turn."""


def gem_path(position: Position, budget: Budget, first_gem: int | None = None) -> Path | None:
    """A shortest route, or `None` if there is none. Raises `OutOfBudget`.

    `first_gem` is the bit number of a gem that must be taken before the others.
    """
    edges = Edges(position, budget)
    choices = narrow(edges)
    if not choices:
        return None
    spent = {IdaStar(edges, choices, first_gem).search(): 0}
    if first_gem is None:  # The frontier DP cannot require that one gem comes first.
        spent[frontier_dp(edges, choices)] = HEAD_START
    while spent:
        search = min(spent, key=lambda rival: spent[rival])
        try:
            nodes = next(search)
        except StopIteration as finished:
            path: Path | None = finished.value
            return path
        except OutOfBudget:
            del spent[search]
        else:
            spent[search] += nodes
            budget.spend(nodes)
    raise OutOfBudget


def narrow(edges: Edges) -> Choices | None:
    """Deduce edges and drop the squares that no route can use, until neither finds more."""
    forced, possible = 0, edges.every_edge
    head, exit = edges.position.head.bit_length() - 1, edges.position.exit.bit_length() - 1
    while choices := edges.deduce(forced, possible):
        forced, possible = choices
        usable = edges.within(on_some_route(graph_of(edges, possible), head, exit))
        if forced & ~usable:
            return None
        if not possible & ~usable:
            return choices
        possible &= usable
    return None
