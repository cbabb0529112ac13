"""The board: one widget on the Line API, which repaints only the squares that change."""

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Region
from textual.scroll_view import ScrollView
from textual.strip import Strip

from maze_tui.play.game import Game
from maze_tui.rules.grid import Square
from maze_tui.tui.layout import Scale
from maze_tui.tui.painter import Painter
from maze_tui.tui.tiles import TILE_CLASSES, Tile, changed_tiles, fixed_tile, tile_style
from maze_tui.tui.view import GameView


class Board(GameView, ScrollView, can_focus=False):
    COMPONENT_CLASSES = TILE_CLASSES

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._puzzle = game.state.puzzle
        self._tiles = changed_tiles(game.state, game.notes.marks)
        self._captions: list[str] = []
        self.scale = Scale(2, 1)
        self._painter = Painter(self.scale, self._style_of)

    def rescale(self, scale: Scale) -> None:
        self.scale = scale
        self._painter = Painter(scale, self._style_of)
        self.virtual_size = scale.extent(self.state.puzzle)
        self.refresh()

    def region_of(self, square: Square) -> Region:
        """Where a square is on the screen."""
        return self.scale.region(square).translate(self._origin + self.content_region.offset)

    def square_at(self, screen_offset: Offset) -> Square | None:
        if not self.scrollable_content_region.contains_point(screen_offset):
            return None
        return self.scale.square_at(screen_offset - self.content_region.offset - self._origin, self._puzzle)

    def follow(self) -> None:
        before, self._tiles = self._tiles, changed_tiles(self.state, self.notes.marks)
        if self._puzzle is not self.state.puzzle:
            self._puzzle = self.state.puzzle
            self.refresh()
        elif changed := {square for square, _ in before.items() ^ self._tiles.items()}:
            self.refresh(*(self.scale.region(square).translate(self._origin) for square in changed))
        self._keep_marker_in_view()
        self._caption()

    def on_mount(self) -> None:
        self._caption()

    def on_resize(self) -> None:
        self._keep_marker_in_view()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._painter = Painter(self.scale, self._style_of)

    def render_line(self, y: int) -> Strip:
        scale, origin, width, background = self.scale, self._origin, self.size.width, self._style_of()
        if not 0 <= y - origin.y < self.virtual_size.height:
            return Strip.blank(width, background)
        row, line = divmod(y - origin.y, scale.height)
        first, hidden = divmod(max(-origin.x, 0), scale.width)
        segments = [Segment(" " * origin.x, background)]
        for column in range(first, min(first + width // scale.width + 2, self._puzzle.width)):
            tile = self._tile_at(Square(row, column))
            if scale.seams and line == 0:
                segments.append(self._painter.seam(self._tile_at(Square(row - 1, column)), tile))
            elif tile:
                segments.append(self._painter.slice(tile, line))
        return Strip(segments).crop_extend(hidden, hidden + width, background)

    @property
    def _origin(self) -> Offset:
        """Where the upper left square starts: centred while the board fits, scrolled when it does not."""
        spare = self.scrollable_size - self.virtual_size
        return Offset(spare.width // 2, spare.height // 2) - self.scroll_offset

    def _tile_at(self, square: Square) -> Tile | None:
        if not self._puzzle.contains(square):
            return None
        return self._tiles.get(square) or fixed_tile(self._puzzle, square)

    def _style_of(self, *names: str) -> Style:
        return tile_style(self, *names).rich_style

    def _caption(self) -> None:
        puzzle, notes = self.state.puzzle, self.notes
        title: tuple[str | None, ...] = (puzzle.mode, notes.level, f"{puzzle.height}x{puzzle.width}")
        if notes.daily:
            title = (f"daily {notes.daily.day}", *title[:2])
        remarks = (notes.wish and "searching…", notes.coach and "coach", notes.assisted and "assisted")
        captions = [" · ".join(word for word in words if word) for words in (title, remarks)]
        # Setting a caption repaints the whole board.
        if captions != self._captions:
            self.border_title, self.border_subtitle = self._captions = captions

    def _keep_marker_in_view(self) -> None:
        """Scroll seldom and far: a scroll repaints the whole board, and a move only a few squares."""
        scale, view = self.scale, Region(*self.scroll_offset, *self.scrollable_size)
        marker = scale.region(self.state.position)
        near = marker.grow((scale.height, scale.width) * 2).intersection(self.virtual_size.region)
        if view and not view.contains_region(near):
            x, y = marker.center
            self.scroll_to(x - view.width // 2, y - view.height // 2, animate=False, immediate=True)
