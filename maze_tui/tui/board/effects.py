"""Passing touches, laid over the scene. None of them holds anything up."""

from typing import NamedTuple

from maze_tui.rules.grid import Square
from maze_tui.rules.pencil import Mark
from maze_tui.rules.state import GameState
from maze_tui.tui.board.scene import Scene
from maze_tui.tui.board.tiles import FLOOR, Piece, Tile

GLOWING_SQUARES = 4
SPARK = Tile(glyph="★", ink="supposed")


class Pen(NamedTuple):
    """The pencil, while the keys hold it."""

    square: Square
    mark: Mark = Mark.LINK
    lowered: bool = False


def bump(scene: Scene, state: GameState) -> None:
    scene.special[state.position] = scene.tile(state.position)._replace(piece=Piece.BUMPED_MARKER, glyph="")


def hover(scene: Scene, state: GameState, square: Square) -> None:
    if state.position.direction_to(square) in state.legal_moves:
        scene.special[square] = scene.tile(square)._replace(ground="touched")


def pen(scene: Scene, held: Pen) -> None:
    tile = scene.tile(held.square)
    ground = tile.ground if tile.ground == "barrier" else "touched"
    scene.special[held.square] = tile._replace(ground=ground, brackets="><" if held.lowered else "()")


def flourish(scene: Scene, state: GameState, progress: float, at_par: bool) -> None:
    """A glow runs along the route. At par, a wave of stars then rolls back from the exit."""
    run = 2 * progress if at_par else progress
    head = round(run * (state.moves + GLOWING_SQUARES))
    for square in state.path[max(head - GLOWING_SQUARES, 0) : head]:
        if pipe := (tile := scene.tile(square)).pipe:
            scene.special[square] = tile._replace(pipe=pipe._replace(glowing=True))
    if run > 1:
        puzzle = state.puzzle
        radius = round((run - 1) * min(puzzle.height + puzzle.width, 40))
        for down in range(-radius, radius + 1):
            for right in (radius - abs(down), abs(down) - radius):
                square = Square(puzzle.exit.row + down, puzzle.exit.column + right)
                if puzzle.contains(square) and not (tile := scene.tile(square)).piece:
                    scene.special[square] = SPARK if tile == FLOOR else tile._replace(glyph=SPARK.glyph)
