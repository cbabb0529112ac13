"""Passing touches, laid over the tiles. None of them holds anything up."""

from maze_tui.rules.grid import Square
from maze_tui.rules.state import GameState
from maze_tui.tui.board.tiles import BUMP, GLOW, HOVER, LEGAL, SPARK, Tile, fixed_tile

WAVE = 0.25
"""How much of the route glows at once."""


def bump(state: GameState) -> dict[Square, Tile]:
    return {state.position: BUMP}


def hover(state: GameState, tiles: dict[Square, Tile], square: Square) -> dict[Square, Tile]:
    if state.position.direction_to(square) not in state.legal_moves:
        return {}
    tile = tiles.get(square) or fixed_tile(state.puzzle, square)
    return {square: HOVER._replace(glyph=HOVER.glyph if tile.glyph == LEGAL.glyph else tile.glyph)}


def flourish(
    state: GameState, tiles: dict[Square, Tile], progress: float, at_par: bool
) -> dict[Square, Tile]:
    """A glow runs along the route. At par it stays lit, and a wave of stars rolls back from the exit."""
    run = min(2 * progress, 1) if at_par else progress * (1 + WAVE)
    tail = 0 if at_par else max(run - WAVE, 0)
    lit = state.path[:-1][int(tail * state.moves) : round(run * state.moves)]
    changes = {square: tiles[square]._replace(ground=GLOW.ground, ink=GLOW.ink) for square in lit}
    if at_par and progress > 0.5:
        puzzle = state.puzzle
        radius = round((2 * progress - 1) * (puzzle.height + puzzle.width))
        for down in range(-radius, radius + 1):
            for right in (radius - abs(down), abs(down) - radius):
                square = Square(puzzle.exit.row + down, puzzle.exit.column + right)
                if puzzle.contains(square) and square != puzzle.exit:
                    changes[square] = SPARK
    return changes
