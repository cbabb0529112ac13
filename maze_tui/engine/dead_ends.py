"""Dead ends that anyone can see: cheap enough to look for after every move."""

from maze_tui.engine.bitboard import Position
from maze_tui.rules.grid import Square
from maze_tui.rules.state import GameState


def cut_off(state: GameState) -> Square | None:
    """The exit or a required square, if the marker can no longer get there."""
    if state.won:
        return None
    position = Position.of(state)
    grid = position.grid
    reached = grid.flood(position.head, position.free)
    last_squares = reached if position.required else reached | position.head
    if not grid.around(last_squares) & position.exit:
        return state.puzzle.exit
    stranded = position.required & ~reached
    return grid.square(stranded) if stranded else None
