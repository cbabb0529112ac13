"""Tiles turned into lines of styled text."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset
from textual.strip import Strip

from maze_tui.rules.grid import Square
from maze_tui.tui.render.canvas import GROUND, TINT, WALL, Canvas, Dot, Letter, Lettering
from maze_tui.tui.render.drawing import draw
from maze_tui.tui.render.layout import Scale
from maze_tui.tui.render.scene import Scene
from maze_tui.tui.render.tiles import Tile
from maze_tui.tui.themes import Palette, ink_on

QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
"""The block characters. The index of each has a bit for every quarter that it fills, in reading order."""
TILES_REMEMBERED = 1024


class Cell(NamedTuple):
    """One character cell of the terminal. `None` for a colour leaves it to the widget."""

    char: str
    ink: str | None
    paper: str | None
    bold: bool = False


class Painter:
    """Paints at one scale in one palette, and remembers the tiles that it has painted."""

    def __init__(self, scale: Scale, palette: Palette, background: Style) -> None:
        self._scale, self._palette, self._background = scale, palette, background
        self._canvas = lru_cache(TILES_REMEMBERED // 8)(self._draw)
        self._line = lru_cache(TILES_REMEMBERED * 2)(self._paint_line)
        self._style = lru_cache(TILES_REMEMBERED)(self._make_style)

    def strip(self, scene: Scene, origin: Offset, width: int, y: int) -> Strip:
        """Line `y` of a widget in which the board's upper left corner is at `origin`."""
        scale, puzzle = self._scale, scene.state.puzzle
        if not 0 <= y - origin.y < scale.extent(puzzle).height:
            return Strip.blank(width, self._background)
        row, line = divmod(y - origin.y, scale.height)
        shares_line = scale.shares_lines and line == 0 and row > 0
        first, hidden = divmod(max(-origin.x, 0), scale.width)
        segments = [Segment(" " * max(origin.x, 0), self._background)]
        for column in range(first, min(first + width // scale.width + 2, puzzle.width)):
            above = scene.tile(Square(row - 1, column)) if shares_line else None
            tile = scene.tile(Square(row, column)) if row < puzzle.height else None
            segments += self._line(above, tile, line)
        return Strip(segments).crop_extend(hidden, hidden + width, self._background).simplify()

    def _draw(self, tile: Tile | None) -> Canvas:
        return draw(tile, self._scale, self._palette) if tile else Canvas(self._scale, Dot(GROUND, None))

    def _paint_line(self, above: Tile | None, tile: Tile | None, y: int) -> Sequence[Segment]:
        """One line of a tile, which may be shared with the tile above. `None` is beyond the board."""
        scale, canvas = self._scale, self._canvas(tile)
        (middle_x, middle_y), text = scale.middle, canvas.text
        if not scale.shares_lines:
            upper, lower = canvas.dots[2 * y : 2 * y + 2]
        elif y:
            upper, lower = canvas.dots[2 * y - 1 : 2 * y + 1]
        else:
            upper, lower, text = self._shared_line(above, tile)
        cells = []
        for x in range(scale.width):
            quarters = (*upper[2 * x : 2 * x + 2], *lower[2 * x : 2 * x + 2])
            cells.append(_cell(quarters, text.get((x - middle_x, y - middle_y))))
        return [
            Segment("".join(cell.char for cell in run), self._style(*look))
            for look, run in groupby(cells, lambda cell: (cell.ink, cell.paper, cell.bold))
        ]

    def _shared_line(self, above: Tile | None, below: Tile | None) -> tuple[list[Dot], list[Dot], Lettering]:
        """The dots and the text of the line between two tiles."""
        first, second, middle_y = self._canvas(above), self._canvas(below), self._scale.middle.y
        text = {(x, -middle_y): letter for (x, y), letter in first.text.items() if y == middle_y}
        return first.dots[-1], second.dots[0], text | second.text

    def _make_style(self, ink: str | None, paper: str | None, bold: bool) -> Style:
        return Style(color=ink, bgcolor=paper or self._background.bgcolor, bold=bold or None)


@lru_cache(maxsize=4)
def painter_for(scale: Scale, palette: Palette, background: Style) -> Painter:
    """A shared painter, so that a widget need not notice when its size or the theme changes."""
    return Painter(scale, palette, background)


@lru_cache(TILES_REMEMBERED)
def _cell(quarters: tuple[Dot, ...], letter: Letter | None) -> Cell:
    if letter is None:
        return _block(quarters)
    # A character has one paper. On a shared line it is the floor's, so that no tint leaves its square.
    under = min(quarters, key=lambda dot: dot.layer)
    needs_contrast = under.layer not in (GROUND, TINT, WALL) or not letter.ink
    ink = ink_on(under.colour) if under.colour and needs_contrast else letter.ink
    return Cell(letter.char, ink, under.colour, letter.bold)


def _block(quarters: Sequence[Dot]) -> Cell:
    """The block character for four dots in reading order. It can show only two of their colours."""
    lowest, *others = sorted(dict.fromkeys(quarters), key=lambda dot: dot.layer)
    if not others:
        return Cell(" ", None, lowest.colour)
    top = others[-1]
    if top.colour is None:
        lowest, top = top, lowest  # Only the paper can be left to the widget's background.
    # Where a pipe meets a piece, it is the floor that is left out. Beside a wall that would make a bulge.
    drops_floor = len(others) > 1 and others[-2].layer > TINT and top.layer != WALL
    paper = others[-2] if drops_floor else lowest
    index = sum(1 << number for number, dot in enumerate(quarters) if dot == top)
    return Cell(QUADRANTS[index], top.colour, paper.colour)
