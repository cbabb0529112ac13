"""What the symbols mean."""

from textual.content import Content

from maze_tui.tui.board.tiles import (
    BARRIER,
    GEM,
    LEGAL,
    LOCKED_EXIT,
    MARKER,
    OPEN_EXIT,
    TRAIL,
    Tile,
    tile_style,
)
from maze_tui.tui.widgets.game_view import TextView

MEANINGS = {
    MARKER: "you",
    OPEN_EXIT: "exit",
    LOCKED_EXIT: "exit",
    GEM: "gem",
    LEGAL: "can go",
    BARRIER: "barrier",
    TRAIL: "trail",
}


class Legend(TextView):
    COMPONENT_CLASSES = {f"tile--{name}" for tile in MEANINGS for name in (tile.ground, tile.ink)}

    def describe(self) -> Content:
        exit = LOCKED_EXIT if self.state.remaining else OPEN_EXIT
        rows = [(MARKER, exit), (TRAIL, BARRIER), (LEGAL, GEM) if self.state.puzzle.gems else (LEGAL,)]
        return Content("\n").join(Content().join(map(self._entry, row)) for row in rows)

    def _entry(self, tile: Tile) -> Content:
        style = tile_style(self, tile.ground, tile.ink)
        swatch = tile.glyph.center(3, "━" if tile is TRAIL else " ")
        return Content.assemble((swatch, style), f" {MEANINGS[tile]}".ljust(self.size.width // 2 - 3))
