"""Tiles turned into characters and styles."""

from collections.abc import Callable

from rich.segment import Segment
from rich.style import Style

from maze_tui.rules.grid import Direction
from maze_tui.tui.board.tiles import BARRIER, FREE, GEM, LOCKED_EXIT, MARKER, OPEN_EXIT, TRAIL, Tile
from maze_tui.tui.layout import Scale

ORNAMENTS = {
    MARKER: ("╲ │ ╱", "─ * ─", "╱ │ ╲"),
    BARRIER: ("╲ ╱", "X", "╱ ╲"),
    GEM: ("╱ ╲", "‹ $ ›", "╲ ╱"),
    OPEN_EXIT: ("╭─────╮", "│  E  │", "│     │"),
    LOCKED_EXIT: ("╔═════╗", "║ [E] ║", "╚═════╝"),
}
"""Three lines in place of a glyph that would be lost in a large square."""
LARGE = 5


class Painter:
    """Paints tiles at one scale in one theme, and remembers what it has painted."""

    def __init__(self, scale: Scale, style_of: Callable[..., Style], free_glyph: str) -> None:
        self._scale = scale
        self._style_of = style_of
        self._free_glyph = free_glyph
        self._slices: dict[tuple[Tile, int], Segment] = {}

    def slice(self, tile: Tile, y: int) -> Segment:
        """One line of a tile."""
        if (tile, y) not in self._slices:
            text, style = self._text(tile, y), self._style_of(tile.ground, tile.ink)
            # A blank needs no ink, which halves what is written for it.
            self._slices[tile, y] = Segment(text, style if text.strip() else style.background_style)
        return self._slices[tile, y]

    def seam(self, above: Tile | None, below: Tile | None) -> Segment:
        """The line that two tiles share. `None` is beyond the board."""
        if above and below and above.ground == below.ground:
            return self.slice(below, 0)
        upper, lower = (self._style_of(tile.ground) if tile else self._style_of() for tile in (above, below))
        return Segment("▄" * self._scale.width, Style.from_color(lower.bgcolor, upper.bgcolor))

    def _text(self, tile: Tile, y: int) -> str:
        width, height, _ = self._scale
        below_middle = y - height // 2
        if height >= LARGE and tile in ORNAMENTS and abs(below_middle) <= 1:
            return ORNAMENTS[tile][1 + below_middle].center(width)
        if below_middle:
            linked = (Direction.DOWN if below_middle > 0 else Direction.UP) in tile.links
            return ("┃" if linked else "").center(width)
        glyph = self._free_glyph if tile.ink == FREE.ink else tile.glyph[:width]
        if height == 1 and tile.links and glyph == TRAIL.glyph:
            # One row leaves no room for the line that tells the trail from a barrier.
            glyph = glyph.lower()
        left = ("━" if Direction.LEFT in tile.links else " ") * ((width - len(glyph)) // 2)
        return (left + glyph).ljust(width, "━" if Direction.RIGHT in tile.links else " ")
