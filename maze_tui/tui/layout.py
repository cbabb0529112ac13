"""How large the squares are, and where the panel goes, in a terminal of a given size."""

from typing import NamedTuple

from textual.geometry import Offset, Region, Size, clamp

from maze_tui.rules.grid import Square
from maze_tui.rules.puzzle import Puzzle

SMALLEST_TERMINAL = Size(40, 12)
NARROW = 60
BORDER = 2
FOOTER = 1
GAP = 1
PANEL_WIDTHS = range(28, 45)
PANEL_HEIGHT = 23
AMPLE_SQUARE = 3
AMPLE_PANEL = 36
SHORT_PANEL = 19
STRIP_PANEL = 11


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

    def nearest_square(self, offset: Offset, puzzle: Puzzle) -> Square:
        row, column = offset.y // self.height, offset.x // self.width
        return Square(clamp(row, 0, puzzle.height - 1), clamp(column, 0, puzzle.width - 1))


class Layout(NamedTuple):
    scale: Scale
    board: Size
    panel: Size
    stacked: bool

    @property
    def classes(self) -> dict[str, bool]:
        """What the stylesheet needs to know."""
        height = self.panel.height
        return {"-stacked": self.stacked, "-short": height < SHORT_PANEL, "-strip": height < STRIP_PANEL}


def arrange(terminal: Size, puzzle: Puzzle, half_blocks: bool = True) -> Layout:
    """The board and its panel as one block: side by side, or stacked in a narrow or upright terminal."""
    room = terminal - (0, FOOTER)
    if terminal.width < max(NARROW, 2 * terminal.height):
        return _stacked(room, puzzle, half_blocks)
    return _side_by_side(room, puzzle, half_blocks)


def _side_by_side(room: Size, puzzle: Puzzle, half_blocks: bool) -> Layout:
    for_board = room - (PANEL_WIDTHS[0] + GAP, 0)
    scale = _largest_scale(puzzle, for_board, half_blocks, spare=AMPLE_PANEL - PANEL_WIDTHS[0])
    extent = scale.extent(puzzle)
    height = min(room.height, max(extent.height + BORDER, PANEL_HEIGHT))
    # A character is twice as high as it is wide, so an even margin takes twice the columns.
    margin = clamp(height - extent.height - BORDER, 1, 2) * 2
    width = min(for_board.width, max(extent.width + BORDER + margin, AMPLE_PANEL))
    panel_width = min(room.width - width - GAP, width, PANEL_WIDTHS[-1])
    return Layout(scale, Size(width, height), Size(panel_width, height), stacked=False)


def _stacked(room: Size, puzzle: Puzzle, half_blocks: bool) -> Layout:
    for_board = room - (0, clamp(room.height // 4, 4, STRIP_PANEL))
    scale = _largest_scale(puzzle, for_board, half_blocks)
    extent = scale.extent(puzzle)
    width = min(room.width, max(extent.width + BORDER + 2, SMALLEST_TERMINAL.width))
    # One more row for the scroll bar of a board that is too wide.
    height = min(for_board.height, extent.height + BORDER + (extent.width + BORDER > width))
    return Layout(
        scale, Size(width, height), Size(width, min(room.height - height, PANEL_HEIGHT)), stacked=True
    )


def _largest_scale(puzzle: Puzzle, room: Size, half_blocks: bool, spare: int = 0) -> Scale:
    """Squares that are already ample leave `spare` columns to the panel."""
    for height in range(room.height // puzzle.height, 0, -1):
        scale = Scale(2 * height + 1, height, seams=half_blocks and height % 2 == 0)
        inside = room - (BORDER + spare * (height > AMPLE_SQUARE), BORDER)
        if inside.region.contains_region(scale.extent(puzzle).region):
            return scale
    return Scale(2, 1)
