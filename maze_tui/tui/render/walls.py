"""Walls: bars along the sides of a square. They are drawn over all else, and no text covers them."""

from functools import lru_cache
from itertools import product

from maze_tui.rules.grid import Direction, Edge, Square
from maze_tui.tui.render.canvas import LARGE, WALL, Canvas, Dot, Letter
from maze_tui.tui.render.layout import Scale, Shapes
from maze_tui.tui.render.tiles import Rim
from maze_tui.tui.themes import Palette

TEXTURE = "▒"
"""What shows a wall where there is no colour. Elsewhere its ink is its paper, and a wall is solid."""


@lru_cache(maxsize=8)
def walled_rims(walls: frozenset[Edge]) -> dict[Square, frozenset[Rim]]:
    """The parts of each square's rim that walls take.

    A wall takes a side of two squares, and at each end the corners of all four that meet there.
    """
    rims: dict[Square, set[Rim]] = {}
    for wall in walls:
        for square, side in zip(wall.squares, (1, -1), strict=True):
            for neighbour, part in ((0, -1), (0, 0), (0, 1), (-1, 1), (1, -1)):
                if wall.way is Direction.RIGHT:
                    at, rim = Square(square.row + neighbour, square.column), Rim(side, part)
                else:
                    at, rim = Square(square.row, square.column + neighbour), Rim(part, side)
                rims.setdefault(at, set()).add(rim)
    return {square: frozenset(parts) for square, parts in rims.items()}


def draw_walls(canvas: Canvas, rims: frozenset[Rim], scale: Scale, palette: Palette) -> None:
    colour = palette.colour("barrier")
    texture = None if scale.solid else Letter(TEXTURE, colour, bold=False)
    left, right, top, bottom = _thicknesses(scale)
    width, height = 2 * scale.width, 2 * scale.height
    columns = {-1: range(left), 0: range(left, width - right), 1: range(width - right, width)}
    rows = {-1: range(top), 0: range(top, height - bottom), 1: range(height - bottom, height)}
    for rim in rims:
        for column, row in product(columns[rim.x], rows[rim.y]):
            canvas.dots[row][column] = Dot(WALL, colour)
            canvas.reserve(column, row, texture)
        if rim.y == 1 and scale.shares_lines:
            # The wall is in the lower square's half of the line that the two share.
            for column in columns[rim.x]:
                canvas.reserve(column, height - 1)


def _thicknesses(scale: Scale) -> tuple[int, int, int, int]:
    """How many dots of a wall lie within a square: on its left, its right, its top and its bottom.

    Where a wall is too thin to halve, one of its two squares has all of it.
    """
    if scale.shapes is Shapes.QUARTER_BLOCKS and scale.height == 2:
        return 0, 2, 1, 0  # Halved, it would take a character from each side, and `[10]` would not fit.
    if scale.shapes is Shapes.QUARTER_BLOCKS:
        return (2, 2, 1, 1) if scale.height >= LARGE else (1, 1, 1, 0)
    return (2, 2, 2, 0) if scale.height >= LARGE else (0, 2, 2, 0)
