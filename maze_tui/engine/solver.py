"""The exact solver: one question, put to the search that suits the position.

The searches are imported when first needed, so that a classic game launches without them.
"""

from maze_tui.engine.bitboard import Position
from maze_tui.engine.budget import Budget, OutOfBudget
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
            from maze_tui.engine.search.fill import fill_paths

            path = next(fill_paths(position, budget), None)
        else:
            from maze_tui.engine.search.gems import gem_path

            path = gem_path(position, budget)
    except OutOfBudget:
        return Solution(Status.UNKNOWN)
    return Solution(Status.SOLVED, position.grid.route(path)) if path else Solution(Status.UNSOLVABLE)
