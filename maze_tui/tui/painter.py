"""Tiles turned into characters and styles."""

from collections.abc import Callable

from rich.segment import Segment
from rich.style import Style

from maze_tui.rules.grid import Direction
from maze_tui.tui.layout import Scale
from maze_tui.tui.tiles import TRAIL, Tile


class Painter:
    """Paints tiles at one scale in one theme, and remembers what it has painted."""

    def __init__(self, scale: Scale, style_of: Callable[..., Style]) -> None:
        self._scale = scale
        self._style_of = style_of
        self._slices: dict[tuple[Tile, int], Segment] = {}

    def slice(self, tile: Tile, y: int) -> Segment:
        """One line of a tile."""
        if (tile, y) not in self._slices:
            self._slices[tile, y] = Segment(self._text(tile, y), self._style_of(tile.ground, tile.ink))
        return self._slices[tile, y]

    def seam(self, above: Tile | None, below: Tile | None) -> Segment:
        """The line that two tiles share. `None` is beyond the board."""
        if above and below and above.ground == below.ground:
            return self.slice(below, 0)
        upper, lower = (self._style_of(tile.ground) if tile else self._style_of() for tile in (above, below))
        return Segment("▄" * self._scale.width, Style.from_color(lower.bgcolor, upper.bgcolor))

    def _text(self, tile: Tile, y: int) -> str:
        width, height, _ = self._scale
        middle = height // 2
        if y != middle:
            linked = (Direction.UP if y < middle else Direction.DOWN) in tile.links
            return ("┃" if linked else "").center(width)
        glyph = tile.glyph if len(tile.glyph) <= width else tile.glyph[:width]
        if height == 1 and tile.ink == TRAIL.ink:
            # One row leaves no room for the line that tells the trail from a barrier.
            glyph = glyph.lower()
        left = ("━" if Direction.LEFT in tile.links else " ") * ((width - len(glyph)) // 2)
        return (left + glyph).ljust(width, "━" if Direction.RIGHT in tile.links else " ")
