"""The board with the longest explanation for its size."""

from maze_tui.rules.grid import Square
from maze_tui.rules.puzzle import Mode, Puzzle


def corridor(height, width):
    """A fill board that is one corridor, winding along every other row. The height must be odd."""
    gaps = {row: width - 1 if row % 4 == 1 else 0 for row in range(1, height + 1, 2)}
    walls = (Square(row, column) for row in range(1, height, 2) for column in range(width))
    barriers = frozenset(square for square in walls if square.column != gaps[square.row])
    return Puzzle(height, width, Square(0, 0), Square(height - 1, gaps[height]), barriers, mode=Mode.FILL)
