"""Tiles turned into lines of styled text."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from rich.segment import Segment
from rich.style import Style

from maze_tui.tui.board.canvas import Canvas, Cell, Dot, block
from maze_tui.tui.board.drawing import draw
from maze_tui.tui.board.palette import Palette, ink_on
from maze_tui.tui.board.tiles import Tile
from maze_tui.tui.layout import Scale

TILES_REMEMBERED = 1024


class Painter:
    """Paints at one scale in one palette, and remembers what it has painted."""

    def __init__(self, scale: Scale, palette: Palette, background: Style) -> None:
        self._scale, self._palette, self._background = scale, palette, background
        self._canvas = lru_cache(TILES_REMEMBERED // 8)(self._draw)
        self._line = lru_cache(TILES_REMEMBERED * 2)(self._paint_line)
        self._style = lru_cache(TILES_REMEMBERED)(self._make_style)

    def line(self, above: Tile | None, tile: Tile | None, y: int) -> Sequence[Segment]:
        """With seams, a tile shares its first line with the one above. `None` is beyond the board."""
        return self._line(above if self._scale.seams and y == 0 else None, tile, y)

    def _draw(self, tile: Tile | None) -> Canvas:
        scale = self._scale
        return draw(tile, scale, self._palette) if tile else Canvas(scale.width, scale.height, None)

    def _paint_line(self, above: Tile | None, tile: Tile | None, y: int) -> Sequence[Segment]:
        scale, canvas = self._scale, self._canvas(tile)
        (middle_x, middle_y), text = scale.middle, canvas.text
        if not scale.seams:
            upper, lower = canvas.dots[2 * y : 2 * y + 2]
        elif y:
            upper, lower = canvas.dots[2 * y - 1 : 2 * y + 1]
        else:
            neighbour = self._canvas(above)
            upper, lower = neighbour.dots[-1], canvas.dots[0]
            text = {(x, -middle_y): one for (x, row), one in neighbour.text.items() if row == middle_y} | text
        cells = (
            _cell(
                (*upper[2 * x : 2 * x + 2], *lower[2 * x : 2 * x + 2]), text.get((x - middle_x, y - middle_y))
            )
            for x in range(scale.width)
        )
        return [
            Segment("".join(cell.char for cell in run), self._style(*look))
            for look, run in groupby(cells, lambda cell: (cell.ink, cell.paper, cell.bold))
        ]

    def _make_style(self, ink: str | None, paper: str | None, bold: bool) -> Style:
        return Style(color=ink, bgcolor=paper or self._background.bgcolor, bold=bold or None)


@lru_cache(TILES_REMEMBERED)
def _cell(quarters: tuple[Dot, ...], text: tuple[str, str | None, bool] | None) -> Cell:
    if text is None:
        return block(quarters)
    (char, ink, bold), under = text, min(quarters, key=lambda dot: dot.layer)
    if under.colour and (under.layer or not ink):
        ink = ink_on(under.colour)
    return Cell(char, ink, under.colour, bold)
