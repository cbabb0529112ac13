"""What each square shows, before it has a size or a colour."""

from itertools import pairwise
from typing import NamedTuple

from textual.style import Style
from textual.widget import Widget

from maze_tui.play.game import Notes
from maze_tui.rules.grid import Direction, Square
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.state import GameState


class Tile(NamedTuple):
    """`ground` and `ink` name classes in the stylesheet; `links` are the sides that the trail joins."""

    glyph: str
    ground: str
    ink: str
    links: frozenset[Direction | None] = frozenset()


MARKER = Tile("*", "marker", "marker")
BARRIER = Tile("X", "barrier", "barrier")
TRAIL = Tile("X", "trail", "trail")
GEM = Tile("$", "even", "gem")
LEGAL = Tile("•", "even", "legal")
OPEN_EXIT = Tile("E", "open", "open")
LOCKED_EXIT = Tile("[E]", "locked", "locked")
FREE = Tile(" ", "even", "free")

TILE_CLASSES = {
    f"tile--{name}"
    for name in ("even", "odd", "free", "barrier", "trail", "marker", "gem", "legal", "open", "locked")
}


def tile_style(widget: Widget, *names: str) -> Style:
    # A class named twice would lay its translucent background twice.
    return widget.get_visual_style(*(f"tile--{name}" for name in dict.fromkeys(names)))


def fixed_tile(puzzle: Puzzle, square: Square) -> Tile:
    """A square as it looks until play touches it."""
    if square in puzzle.barriers:
        return BARRIER
    tile = GEM if square in puzzle.gems else FREE
    return tile._replace(ground="odd") if sum(square) % 2 else tile


def changed_tiles(state: GameState, notes: Notes) -> dict[Square, Tile]:
    """The squares that play has touched."""
    puzzle = state.puzzle
    tiles = {puzzle.exit: LOCKED_EXIT if state.remaining else OPEN_EXIT}
    for square in map(state.position.step, state.legal_moves):
        if square != puzzle.exit and square not in puzzle.gems:
            tiles[square] = LEGAL._replace(ground=fixed_tile(puzzle, square).ground)
    came_from = puzzle.start
    for square, following in pairwise(state.path):
        tiles[square] = TRAIL._replace(links=frozenset(map(square.direction_to, (came_from, following))))
        came_from = square
    tiles[state.position] = MARKER
    return tiles
