"""The exact solver."""

from maze_tui.engine.bitboard import Position
from maze_tui.rules.grid import route_along
from maze_tui.rules.solution import Solution, Status
from maze_tui.rules.state import GameState


def solve(state: GameState) -> Solution:
    """Find a shortest way to win from a position."""
    if state.won:
        return Solution(Status.SOLVED, ())
    position = Position.of(state)
    path = position.grid.shortest_path(position.head, position.exit, position.free)
    return Solution(Status.SOLVED, route_along(path)) if path else Solution(Status.UNSOLVABLE)
