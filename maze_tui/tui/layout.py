"""How large the squares are, and where the panel goes, in a terminal of a given size."""

from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from maze_tui.rules.grid import Square
from maze_tui.rules.puzzle import Puzzle

BORDER = 2
FOOTER = 1
PANEL_WIDTHS = range(28, 45)
PANEL_HEIGHT = 23
GAP = 1
AMPLE_SQUARE = 3
AMPLE_PANEL = 36


class Scale(NamedTuple):
    """The size of one square, in characters."""

    width: int
    height: int
    seams: bool = False
    """An even height has no middle row. Neighbours then share a row of half blocks, which leaves them one."""

    def extent(self, puzzle: Puzzle) -> Size:
        return Size(puzzle.width * self.width, puzzle.height * self.height + self.seams)

    def region(self, square: Square) -> Region:
        return Region(
            square.column * self.width, square.row * self.height, self.width, self.height + self.seams
        )

    def square_at(self, offset: Offset, puzzle: Puzzle) -> Square | None:
        if not self.extent(puzzle).contains_point(offset):
            return None
        return Square(min(offset.y // self.height, puzzle.height - 1), offset.x // self.width)


class Layout(NamedTuple):
    scale: Scale
    board: Size
    panel: Size


def arrange(terminal: Size, puzzle: Puzzle) -> Layout:
    """The board beside its panel: one block of one height, the panel no wider than the board."""
    room = Size(terminal.width - PANEL_WIDTHS[0] - GAP, terminal.height - FOOTER)
    scale = _largest_scale(puzzle, room - (BORDER, BORDER))
    extent = scale.extent(puzzle)
    height = min(room.height, max(extent.height + BORDER, PANEL_HEIGHT))
    # A character is twice as high as it is wide, so an even margin takes twice the columns.
    margin = min(max(height - extent.height - BORDER, 1), 2) * 2
    width = min(room.width, max(extent.width + BORDER + margin, PANEL_WIDTHS[0]))
    panel_width = min(terminal.width - width - GAP, width, PANEL_WIDTHS[-1])
    return Layout(scale, Size(width, height), Size(max(panel_width, PANEL_WIDTHS[0]), height))


def _largest_scale(puzzle: Puzzle, room: Size) -> Scale:
    for height in range(room.height // puzzle.height, 0, -1):
        scale = Scale(2 * height + 1, height, seams=height % 2 == 0)
        # Squares that are already ample do not squeeze the panel.
        spared = AMPLE_PANEL - PANEL_WIDTHS[0] if height > AMPLE_SQUARE else 0
        if (room - (spared, 0)).region.contains_region(scale.extent(puzzle).region):
            return scale
    return Scale(2, 1)
