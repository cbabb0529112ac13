"""Tiles on the Line API: what the board and the small pictures of it share."""

from rich.segment import Segment
from textual.geometry import Offset
from textual.strip import Strip

from maze_tui.rules.grid import Square
from maze_tui.tui.board.painter import Painter
from maze_tui.tui.board.palette import Palette
from maze_tui.tui.board.scene import Scene
from maze_tui.tui.board.tiles import Tile
from maze_tui.tui.layout import Scale
from maze_tui.tui.widgets.game_view import MazeWidget


class Picture(MazeWidget):
    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.scene = scene
        self.scale = Scale(2, 1)
        self._painter: Painter | None = None

    def rescale(self, scale: Scale) -> None:
        if scale != self.scale:
            self.scale, self._painter = scale, None
        self.refresh()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._painter = None

    @property
    def painter(self) -> Painter:
        if self._painter is None:
            palette = Palette(self.app.theme_variables, self.app.few_colours)
            self._painter = Painter(self.scale, palette, self.visual_style.rich_style)
        return self._painter

    @property
    def origin(self) -> Offset:
        """Where the upper left square starts."""
        spare = self.size - self.scale.extent(self.scene.puzzle)
        return Offset(spare.width // 2, spare.height // 2)

    def tile_at(self, square: Square) -> Tile | None:
        return self.scene.tile(square) if self.scene.puzzle.contains(square) else None

    def render_line(self, y: int) -> Strip:
        scale, origin, width, puzzle = self.scale, self.origin, self.size.width, self.scene.puzzle
        background = self.visual_style.rich_style.background_style
        if not 0 <= y - origin.y < scale.extent(puzzle).height:
            return Strip.blank(width, background)
        row, line = divmod(y - origin.y, scale.height)
        first, hidden = divmod(max(-origin.x, 0), scale.width)
        segments, painter = [Segment(" " * max(origin.x, 0), background)], self.painter
        for column in range(first, min(first + width // scale.width + 2, puzzle.width)):
            above = self.tile_at(Square(row - 1, column)) if scale.seams and line == 0 else None
            segments += painter.line(above, self.tile_at(Square(row, column)), line)
        return Strip(segments).crop_extend(hidden, hidden + width, background).simplify()
