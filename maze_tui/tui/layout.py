"""How large the squares are, and where the panel goes, in a terminal of a given size."""

from typing import NamedTuple

from textual.geometry import Offset, Region, Size, clamp

from maze_tui.rules.grid import Square
from maze_tui.rules.puzzle import Puzzle

SMALLEST_TERMINAL = Size(40, 12)
BARS = 2
"""The title above, and the actions below."""
LARGEST_SQUARE = 9
NARROWEST_PANEL, GOOD_PANEL, AMPLE_PANEL, WIDEST_PANEL = 19, 24, 34, 44
PANEL_HEIGHTS = range(21, 28)
LOWEST_STACKED_PANEL = 6
SHORT_PANEL = 14


class Scale(NamedTuple):
    """The size of one square, in characters."""

    width: int
    height: int
    solid: bool = False
    """Whether it is drawn in quarter blocks, or in lines."""

    @property
    def seams(self) -> bool:
        """An even height has no middle row. Neighbours then share a row, which leaves each of them one."""
        return self.solid and self.height % 2 == 0

    @property
    def lines(self) -> int:
        return self.height + 1 if self.seams else self.height

    @property
    def middle(self) -> Offset:
        return Offset((self.width - 1) // 2, self.height // 2)

    def extent(self, puzzle: Puzzle) -> Size:
        return Size(puzzle.width * self.width, (puzzle.height - 1) * self.height + self.lines)

    def region(self, square: Square) -> Region:
        return Region(square.column * self.width, square.row * self.height, self.width, self.lines)

    def nearest_square(self, offset: Offset, puzzle: Puzzle) -> Square:
        row, column = offset.y // self.height, offset.x // self.width
        return Square(clamp(row, 0, puzzle.height - 1), clamp(column, 0, puzzle.width - 1))


class Layout(NamedTuple):
    scale: Scale
    board: Size
    panel: Size
    gap: int
    stacked: bool

    @property
    def short(self) -> bool:
        """Whether the panel does without gaps between its parts."""
        return self.panel.height < SHORT_PANEL

    @property
    def roomy(self) -> bool:
        """Whether it has a gap above them too."""
        return self.panel.height >= PANEL_HEIGHTS[0]

    @property
    def counter_rows(self) -> int:
        if not self.short:
            return 3
        return 1 if self.stacked else 2

    @property
    def spare_rows(self) -> int:
        """What the banner and the log share."""
        gaps = 0 if self.short else 3 if self.roomy else 2
        return self.panel.height - self.counter_rows - gaps


def arrange(terminal: Size, puzzle: Puzzle, blocks: bool = True) -> Layout:
    """The board and its panel as one block: side by side, unless stacking gives larger squares."""
    room = terminal - (0, BARS)
    beside, stacked = _side_by_side(room, puzzle, blocks), _stacked(room, puzzle, blocks)

    def merit(layout: Layout) -> tuple[bool, int]:
        return _fits(layout.scale, puzzle, layout.board), layout.scale.width

    return stacked if merit(stacked) > merit(beside) else beside


def largest_scale(puzzle: Puzzle, room: Size, blocks: bool) -> Scale:
    for height in range(min(room.height // puzzle.height, LARGEST_SQUARE), 0, -1):
        # In one row a solid pipe merges with one beside it. Only where nothing is required is that rare.
        solid = blocks and (height > 1 or not puzzle.required)
        if _fits(scale := Scale(2 * height + 1, height, solid), puzzle, room):
            return scale
    return Scale(2, 1)


def _fits(scale: Scale, puzzle: Puzzle, room: Size) -> bool:
    extent = scale.extent(puzzle)
    return extent.width <= room.width and extent.height <= room.height


def _board_size(scale: Scale, puzzle: Puzzle, room: Size) -> Size:
    """One that scrolls has a row and a column more, for the scroll bars."""
    extent = scale.extent(puzzle) + ((0, 0) if _fits(scale, puzzle, room) else (1, 1))
    return Size(min(extent.width, room.width), min(extent.height, room.height))


def _side_by_side(room: Size, puzzle: Puzzle, blocks: bool) -> Layout:
    if room.width < 70:
        least_panel, gap, margins = NARROWEST_PANEL, 1, 0
    else:
        least_panel, gap, margins = (GOOD_PANEL, 3, 3) if room.width < 100 else (AMPLE_PANEL, 5, 4)
    for_board = room - (least_panel + gap + margins, 0)
    scale = largest_scale(puzzle, for_board, blocks)
    board = _board_size(scale, puzzle, for_board)
    if not margins and room.width - board.width >= least_panel + 4:
        gap, margins = 2, 2
    spare = room.width - board.width - margins
    width = min(spare - gap, WIDEST_PANEL if room.width >= 100 else AMPLE_PANEL)
    height = min(room.height, clamp(board.height, PANEL_HEIGHTS[0], PANEL_HEIGHTS[-1]))
    return Layout(scale, board, Size(width, height), gap, stacked=False)


def _stacked(room: Size, puzzle: Puzzle, blocks: bool) -> Layout:
    for_board = room - (0, clamp(room.height // 3, LOWEST_STACKED_PANEL, SHORT_PANEL))
    scale = largest_scale(puzzle, for_board, blocks)
    board = _board_size(scale, puzzle, for_board)
    width = min(room.width - 2, clamp(board.width, WIDEST_PANEL, 60))
    gap = 1 if room.height - board.height > LOWEST_STACKED_PANEL else 0
    return Layout(
        scale, board, Size(width, min(room.height - board.height - gap, PANEL_HEIGHTS[0])), gap, True
    )
