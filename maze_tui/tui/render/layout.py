"""How large the squares are, and where the panel goes, in a terminal of a given size."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Offset, Region, Size, clamp

from maze_tui.frozen import Frozen
from maze_tui.rules.grid import Square
from maze_tui.rules.puzzle import Puzzle
from maze_tui.tui.render.tiles import Tile

SMALLEST_TERMINAL = Size(40, 12)
BARS = 2
"""The lines taken by the title bar and the footer."""
LARGEST_SQUARE = 9
NARROWEST_PANEL, GOOD_PANEL, AMPLE_PANEL, WIDEST_PANEL = 19, 24, 34, 44
PANEL_HEIGHTS = range(21, 28)
LOWEST_STACKED_PANEL = 6
SHORT_PANEL = 14


class Shapes(Enum):
    """What the pipe, the pieces and the barriers are drawn with."""

    QUARTER_BLOCKS = auto()
    """Block characters, which can colour a quarter of a cell."""
    WHOLE_CELLS = auto()
    """Background colours alone. Block characters leave seams where a terminal takes them from its font."""
    LINES = auto()
    """Line characters, which need no colour."""


class Scale(NamedTuple):
    """The size of one square in characters, and how it is drawn."""

    width: int
    height: int
    shapes: Shapes = Shapes.LINES

    @property
    def solid(self) -> bool:
        """Whether shapes are areas of colour."""
        return self.shapes is not Shapes.LINES

    @property
    def shares_lines(self) -> bool:
        """Whether squares share their top and bottom lines, so that an even height has a middle line."""
        return self.height % 2 == 0 and self.shapes is Shapes.QUARTER_BLOCKS

    @property
    def lines(self) -> int:
        """How many lines a square is drawn on, shared ones included."""
        return self.height + 1 if self.shares_lines else self.height

    @property
    def pipe_thickness(self) -> int:
        """The pipe's height in lines, in quarter blocks. It is twice as many columns wide."""
        return 1 + (self.height - 1) // 4

    @property
    def piece_reach(self) -> int:
        """Half a piece's height in quarter blocks, in dots. An odd number fills whole characters."""
        return (1, 1, 2, 3, 3, 3, 3, 3, 5)[self.height - 1]

    @property
    def middle(self) -> Offset:
        return Offset((self.width - 1) // 2, self.height // 2)

    def extent(self, puzzle: Puzzle) -> Size:
        """The size of the whole board."""
        return Size(puzzle.width * self.width, (puzzle.height - 1) * self.height + self.lines)

    def region(self, square: Square) -> Region:
        return Region(square.column * self.width, square.row * self.height, self.width, self.lines)

    def changed_region(self, square: Square, before: Tile, after: Tile) -> Region:
        """The part of a square to repaint. A dot that comes or goes changes only the middle line."""
        region = self.region(square)
        if before._replace(glyph="", ink="") == after._replace(glyph="", ink=""):
            return region._replace(y=region.y + self.middle.y, height=1)
        return region

    def nearest_square(self, offset: Offset, puzzle: Puzzle) -> Square:
        row, column = offset.y // self.height, offset.x // self.width
        return Square(clamp(row, 0, puzzle.height - 1), clamp(column, 0, puzzle.width - 1))


class Layout(Frozen):
    """The sizes of the board and of the panel, which holds the counter, the banner and the log."""

    scale: Scale
    board: Size
    panel: Size
    gap: int
    stacked: bool
    """Whether the panel is below the board, and not beside it."""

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
        """The rows that the counter takes, with the gap below it."""
        return 4 if not self.short else 1 if self.stacked else 2

    @property
    def spare_rows(self) -> int:
        """The rows that the banner and the log share with the counter."""
        return self.panel.height - (0 if self.short else 2 if self.roomy else 1)


def fits_game(terminal: Size) -> bool:
    return terminal.region.contains_region(SMALLEST_TERMINAL.region)


def arrange(terminal: Size, puzzle: Puzzle, shapes: Shapes = Shapes.QUARTER_BLOCKS) -> Layout:
    """The board and its panel as one block: side by side, unless stacking gives larger squares."""
    room = terminal - (0, BARS)
    beside, stacked = _side_by_side(room, puzzle, shapes), _stacked(room, puzzle, shapes)

    def merit(layout: Layout) -> tuple[bool, int]:
        return fits(layout.scale, puzzle, layout.board), layout.scale.width

    return stacked if merit(stacked) > merit(beside) else beside


@lru_cache(maxsize=16)
def largest_scale(puzzle: Puzzle, room: Size, shapes: Shapes) -> Scale:
    """The largest squares at which the board fits the room, or else the smallest that can show all of it."""
    lowest = 2 if puzzle.walls else 1  # A wall needs a line between the rows.
    for height in range(min(room.height // puzzle.height, LARGEST_SQUARE), lowest - 1, -1):
        # In squares one line high, solid pipes side by side would merge. Only in classic is that rare,
        # and only quarter blocks can keep a pipe narrower than such a square.
        too_low = height == 1 and (puzzle.required or shapes is Shapes.WHOLE_CELLS)
        scale = Scale(2 * height + 1, height, Shapes.LINES if too_low else shapes)
        if fits(scale, puzzle, room):
            return scale
    if puzzle.walls:
        return Scale(5, 2, shapes)
    return Scale(3, 1) if puzzle.numbers else Scale(2, 1)


def fits(scale: Scale, puzzle: Puzzle, room: Size) -> bool:
    extent = scale.extent(puzzle)
    return extent.width <= room.width and extent.height <= room.height


def _board_size(scale: Scale, puzzle: Puzzle, room: Size) -> Size:
    """One that scrolls has a row and a column more, for the scroll bars."""
    extent = scale.extent(puzzle) + ((0, 0) if fits(scale, puzzle, room) else (1, 1))
    return Size(min(extent.width, room.width), min(extent.height, room.height))


def _side_by_side(room: Size, puzzle: Puzzle, shapes: Shapes) -> Layout:
    if room.width < 70:
        least_panel, gap, margins = NARROWEST_PANEL, 1, 0
    else:
        least_panel, gap, margins = (GOOD_PANEL, 3, 3) if room.width < 100 else (AMPLE_PANEL, 5, 4)
    for_board = room - (least_panel + gap + margins, 0)
    scale = largest_scale(puzzle, for_board, shapes)
    board = _board_size(scale, puzzle, for_board)
    if not margins and room.width - board.width >= least_panel + 4:
        gap, margins = 2, 2
    spare = room.width - board.width - margins
    width = min(spare - gap, WIDEST_PANEL if room.width >= 100 else AMPLE_PANEL)
    height = min(room.height, clamp(board.height, PANEL_HEIGHTS[0], PANEL_HEIGHTS[-1]))
    return Layout(scale, board, Size(width, height), gap, stacked=False)


def _stacked(room: Size, puzzle: Puzzle, shapes: Shapes) -> Layout:
    for_board = room - (0, clamp(room.height // 3, LOWEST_STACKED_PANEL, SHORT_PANEL))
    scale = largest_scale(puzzle, for_board, shapes)
    board = _board_size(scale, puzzle, for_board)
    width = min(room.width - 2, clamp(board.width, WIDEST_PANEL, 60))
    gap = 1 if room.height - board.height > LOWEST_STACKED_PANEL else 0
    height = min(room.height - board.height - gap, PANEL_HEIGHTS[0])
    return Layout(scale, board, Size(width, height), gap, stacked=True)
