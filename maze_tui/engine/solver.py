"""The exact solver: one question, put to the search that suits the position."""

from itertools import islice

from maze_tui.engine.bitboard import Position
from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.engine.search.fill import fill_paths
from maze_tui.engine.search.gems import gem_path
from maze_tui.rules.solution import Solution, Status
from maze_tui.rules.state import GameState


def solve(state: GameState, budget: Budget | None = None) -> Solution:
    """Find a shortest way to win from a position. With no budget, search until there is an answer."""
    if state.won:
        return Solution(Status.SOLVED, ())
    position, budget = Position.of(state), budget or Budget()
    try:
        if not position.required:
            path = position.grid.shortest_path(position.head, position.exit, position.free)
        elif position.required == position.free:
            path = next(fill_paths(position, budget), None)
        else:
            path = gem_path(position, budget)
    except OutOfBudget:
        return Solution(Status.UNKNOWN)
    return Solution(Status.SOLVED, position.grid.route(path)) if path else Solution(Status.UNSOLVABLE)


def count_fills(state: GameState, limit: int) -> int:
    """How many ways there are to visit every free square and then the exit, up to a limit."""
    return sum(1 for _ in islice(fill_paths(Position.of(state), Budget()), limit))
