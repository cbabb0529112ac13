"""What each square shows, before it has a size or a colour."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from textual.style import Style
from textual.widget import Widget

from maze_tui.play.game import Overlay
from maze_tui.rules.grid import Direction, Square
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.state import GameState

Links = frozenset[Direction | None]


class Tile(NamedTuple):
    """`ground` and `ink` name classes in the stylesheet; `links` are the sides that a route joins."""

    glyph: str
    ground: str
    ink: str
    links: Links = frozenset()


MARKER = Tile("*", "marker", "marker")
BARRIER = Tile("X", "barrier", "barrier")
TRAIL = Tile("X", "trail", "trail")
GEM = Tile("$", "gem", "gem")
LEGAL = Tile("•", "even", "legal")
OPEN_EXIT = Tile("E", "open", "open")
LOCKED_EXIT = Tile("[E]", "locked", "locked")
FREE = Tile(" ", "even", "free")
HINT = Tile("→", "hint", "hint")
BEST = Tile("→", "even", "best")
COSTLY = Tile("!", "costly", "costly")
HOVER = Tile("●", "hover", "hover")
BUMP = Tile(">*<", "costly", "costly")
GLOW = Tile("X", "glow", "glow")
SPARK = Tile("★", "spark", "spark")

_ON_A_NEW_BOARD = (MARKER, BARRIER, GEM, LEGAL, OPEN_EXIT, LOCKED_EXIT, FREE)
TILE_CLASSES = {
    f"tile--{name}"
    for tile in (*_ON_A_NEW_BOARD, TRAIL, HINT, BEST, COSTLY, HOVER, GLOW, SPARK)
    for name in (tile.ground, tile.ink, "odd")
}
ARROWS = dict(zip(Direction, "←→↑↓", strict=True))


def tile_style(widget: Widget, *names: str) -> Style:
    # A class named twice would lay its translucent background twice.
    return widget.get_visual_style(*(f"tile--{name}" for name in dict.fromkeys(names)))


def fixed_tile(puzzle: Puzzle, square: Square) -> Tile:
    """A square as it looks until play touches it."""
    if square in puzzle.barriers:
        return BARRIER
    if square in puzzle.gems:
        return GEM
    return FREE._replace(ground="odd") if sum(square) % 2 else FREE


def changed_tiles(state: GameState, overlay: Overlay) -> dict[Square, Tile]:
    """The squares that play and the coach have touched."""
    puzzle = state.puzzle
    tiles = {puzzle.exit: LOCKED_EXIT if state.remaining else OPEN_EXIT}
    for square in map(state.position.step, state.legal_moves):
        if square != puzzle.exit and square not in puzzle.gems:
            tiles[square] = LEGAL._replace(ground=fixed_tile(puzzle, square).ground)
    tiles.update((square, _trail(before, onward)) for square, before, onward in _turns(state.path))

    def under(square: Square) -> Tile:
        return tiles.get(square) or fixed_tile(puzzle, square)

    for square, before, onward in _turns(overlay.best_route.path if overlay.best_route else ()):
        glyph = _pointing(fixed_tile(puzzle, square), onward)
        tiles[square] = Tile(glyph, under(square).ground, BEST.ink, frozenset((before, onward)))
    if overlay.next_square:
        glyph = _pointing(under(overlay.next_square), state.position.direction_to(overlay.next_square))
        tiles[overlay.next_square] = HINT._replace(glyph=glyph)
    tiles[state.position] = MARKER
    if overlay.costly == state.position:
        tiles[state.position] = MARKER._replace(glyph="!*!")
    elif overlay.costly:
        tiles[overlay.costly] = COSTLY._replace(links=under(overlay.costly).links)
    return tiles


def _turns(path: Sequence[Square]) -> Iterator[tuple[Square, Direction | None, Direction | None]]:
    """Each square but the last, with the sides on which the path enters and leaves it."""
    for before, square, following in zip([*path[:1], *path], path, path[1:], strict=False):
        yield square, square.direction_to(before), square.direction_to(following)


@cache
def _trail(*sides: Direction | None) -> Tile:
    return TRAIL._replace(links=frozenset(sides))


def _pointing(tile: Tile, direction: Direction | None) -> str:
    """An arrow, which goes around a gem or the exit instead of hiding it."""
    arrow = ARROWS[direction] if direction else ""
    return f"{arrow}{tile.glyph}{arrow}" if tile in (GEM, OPEN_EXIT) else arrow
