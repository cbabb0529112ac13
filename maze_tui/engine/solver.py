"""The exact solver. It picks the search that suits what is left to visit."""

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
        if not position.required and not position.walls:
            path = position.grid.shortest_path(position.head, position.exit, position.free)
        elif position.required == position.free:
            path = next(fill_paths(position, budget), None)
        else:
            path = gem_path(position, budget)
    except OutOfBudget:
        return Solution(Status.UNKNOWN)
    return Solution(Status.SOLVED, position.grid.route(path)) if path else Solution(Status.UNSOLVABLE)
