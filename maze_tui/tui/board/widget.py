"""The board: one widget on the Line API, which repaints only the squares that change."""

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Region
from textual.reactive import var
from textual.scroll_view import ScrollView
from textual.strip import Strip

from maze_tui.play.game import Game
from maze_tui.rules.grid import Square
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.state import GameState
from maze_tui.tui.board import effects
from maze_tui.tui.board.captions import captions
from maze_tui.tui.board.painter import Painter
from maze_tui.tui.board.tiles import FREE, LEGAL, TILE_CLASSES, Tile, changed_tiles, fixed_tile, tile_style
from maze_tui.tui.layout import Scale
from maze_tui.tui.widgets.game_view import GameView

BUMP_SECONDS = 0.15
FLOURISH_SECONDS = 0.7


class Board(GameView, ScrollView, can_focus=False):
    COMPONENT_CLASSES = TILE_CLASSES

    hovered: var[Square | None] = var(None, init=False)
    held = var(False, init=False)
    """While the mouse button is down, the board must not scroll away under it."""
    bumping = var(False, init=False)
    flourish = var(1.0, init=False)

    def __init__(self, game: Game, free_glyph: str = " ") -> None:
        super().__init__()
        self.scale = Scale(2, 1)
        self._free_glyph = free_glyph
        self._puzzle = game.state.puzzle
        self._tiles: dict[Square, Tile] = {}
        self._captions = ("", "")
        self._painter = Painter(self.scale, self._style_of, free_glyph)

    def on_mount(self) -> None:
        for name in ("hovered", "held", "bumping", "flourish"):
            self.watch(self, name, self.redraw, init=False)
        if self.app.animation_level != "none":
            self.watch(self.app, "state", self._celebrate, init=False)
            self.watch(self.app, "game", self._bump, init=False)

    def rescale(self, scale: Scale, puzzle: Puzzle) -> None:
        self.scale = scale
        self._painter = Painter(scale, self._style_of, self._free_glyph)
        self.virtual_size = scale.extent(puzzle)
        self.refresh()
        self.call_after_refresh(self._keep_marker_in_view)

    def region_of(self, square: Square) -> Region:
        """Where a square is on the screen."""
        return self.scale.region(square).translate(self._screen_origin)

    def square_at(self, screen_offset: Offset) -> Square | None:
        shown = self.virtual_size.region.translate(self._screen_origin).intersection(
            self.scrollable_content_region
        )
        return self.nearest_square(screen_offset) if shown.contains_point(screen_offset) else None

    def nearest_square(self, screen_offset: Offset) -> Square:
        return self.scale.nearest_square(screen_offset - self._screen_origin, self._puzzle)

    def _celebrate(self, before: GameState, state: GameState) -> None:
        if state.won and not before.won and state.puzzle is before.puzzle:
            self.flourish = 0.0
            seconds = 2 * FLOURISH_SECONDS if self.game.won_at_par else FLOURISH_SECONDS
            self.animate("flourish", 1.0, duration=seconds, easing="linear", level="basic")

    def _bump(self, before: Game, game: Game) -> None:
        if game.refused and game.log.total_lines != before.log.total_lines and not self.bumping:
            self.bumping = True
            self.set_timer(BUMP_SECONDS, lambda: setattr(self, "bumping", False))

    def redraw(self) -> None:
        before, self._tiles, origin = self._tiles, self._wanted_tiles(), self._origin
        if self._puzzle is not self.state.puzzle:
            self._puzzle = self.state.puzzle
            self.refresh()
        elif changed := {square for square, _ in before.items() ^ self._tiles.items()}:
            regions = (self._redrawn(square, before.get(square)) for square in changed)
            self.refresh(*(region.translate(origin) for region in regions))
        self._keep_marker_in_view()
        # Setting a caption repaints the whole board.
        if (wanted := captions(self.game, self.app.settings.coach)) != self._captions:
            self.border_title, self.border_subtitle = self._captions = wanted

    def on_resize(self) -> None:
        self._keep_marker_in_view()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._painter = Painter(self.scale, self._style_of, self._free_glyph)

    def render_line(self, y: int) -> Strip:
        scale, origin, width, background = self.scale, self._origin, self.size.width, self._style_of()
        if not 0 <= y - origin.y < self.virtual_size.height:
            return Strip.blank(width, background)
        row, line = divmod(y - origin.y, scale.height)
        first, hidden = divmod(max(-origin.x, 0), scale.width)
        segments = [Segment(" " * max(origin.x, 0), background)]
        for column in range(first, min(first + width // scale.width + 2, self._puzzle.width)):
            tile = self._tile_at(Square(row, column))
            if scale.seams and line == 0:
                segments.append(self._painter.seam(self._tile_at(Square(row - 1, column)), tile))
            elif tile:
                segments.append(self._painter.slice(tile, line))
        return Strip(segments).crop_extend(hidden, hidden + width, background).simplify()

    def _wanted_tiles(self) -> dict[Square, Tile]:
        state, game = self.state, self.game
        tiles = changed_tiles(state, game.advice.overlay)
        if state.won and not game.advice.overlay.best_route:
            tiles |= effects.flourish(state, tiles, self.flourish, state.moves == game.board.par)
        if self.hovered:
            tiles |= effects.hover(state, tiles, self.hovered)
        return tiles | effects.bump(state) if self.bumping and game.refused else tiles

    def _redrawn(self, square: Square, before: Tile | None) -> Region:
        """A dot that comes or goes changes one line of its square, and only that need be written."""
        region, fixed = self.scale.region(square), fixed_tile(self._puzzle, square)
        old, new = before or fixed, self._tiles.get(square, fixed)
        if {old.ink, new.ink} == {FREE.ink, LEGAL.ink}:
            return region._replace(y=region.y + self.scale.height // 2, height=1)
        return region

    @property
    def _origin(self) -> Offset:
        """Where the upper left square starts: centred while the board fits, scrolled when it does not."""
        spare = self.scrollable_size - self.virtual_size
        return Offset(spare.width // 2, spare.height // 2) - self.scroll_offset

    @property
    def _screen_origin(self) -> Offset:
        return self._origin + self.content_region.offset

    def _tile_at(self, square: Square) -> Tile | None:
        if not self._puzzle.contains(square):
            return None
        return self._tiles.get(square) or fixed_tile(self._puzzle, square)

    def _style_of(self, *names: str) -> Style:
        return tile_style(self, *names).rich_style

    def _keep_marker_in_view(self) -> None:
        """Scroll seldom and far: a scroll repaints the whole board, and a move only a few squares."""
        scale, view = self.scale, Region(*self.scroll_offset, *self.scrollable_size)
        marker = scale.region(self.state.position)
        near = marker.grow((scale.height, scale.width) * 2).intersection(self.virtual_size.region)
        if view and not self.held and not view.contains_region(near):
            x, y = marker.center
            self.scroll_to(x - view.width // 2, y - view.height // 2, animate=False, immediate=True)
