"""The board: one widget on the Line API, which repaints only the lines of the squares that change."""

from textual.geometry import Offset, Region
from textual.reactive import var
from textual.scroll_view import ScrollView

from maze_tui.play.game import Game
from maze_tui.rules.grid import Square
from maze_tui.rules.state import GameState
from maze_tui.tui.board import effects
from maze_tui.tui.board.picture import Picture
from maze_tui.tui.board.scene import Scene
from maze_tui.tui.board.tiles import Tile
from maze_tui.tui.layout import Scale
from maze_tui.tui.widgets.game_view import GameView

BUMP_SECONDS = 0.15
FLOURISH_SECONDS = 0.7


class Board(Picture, GameView, ScrollView, can_focus=False):
    hovered: var[Square | None] = var(None, init=False)
    pen: var[effects.Pen | None] = var(None, init=False)
    held = var(False, init=False)
    """While the mouse button is down, the board must not scroll away under it."""
    bumping = var(False, init=False)
    flourish = var(1.0, init=False)

    def on_mount(self) -> None:
        for name in ("hovered", "pen", "held", "bumping", "flourish"):
            self.watch(self, name, self.redraw, init=False)
        if self.app.animation_level != "none":
            self.watch(self.app, "state", self._celebrate, init=False)
            self.watch(self.app, "game", self._bump, init=False)

    def on_resize(self) -> None:
        self._keep_in_view()

    def rescale(self, scale: Scale) -> None:
        super().rescale(scale)
        self.virtual_size = scale.extent(self.state.puzzle)
        self.call_after_refresh(self._keep_in_view)

    def region_of(self, square: Square) -> Region:
        """Where a square is on the screen."""
        return self.scale.region(square).translate(self._screen_origin)

    def square_at(self, screen_offset: Offset) -> Square | None:
        shown = self.virtual_size.region.translate(self._screen_origin).intersection(
            self.scrollable_content_region
        )
        return self.nearest_square(screen_offset) if shown.contains_point(screen_offset) else None

    def nearest_square(self, screen_offset: Offset) -> Square:
        return self.scale.nearest_square(screen_offset - self._screen_origin, self.scene.puzzle)

    def redraw(self) -> None:
        game = self.game
        if not self.scene.fits(game):
            self.scene = Scene(game)
            self.refresh()
        before, on_the_trail = self.scene.special, self.scene.show(game)
        self._add_effects(game)
        after = self.scene.special
        regions = [self.scale.region(square) for square in on_the_trail]
        for square in (before.keys() | after.keys()) - on_the_trail:
            if before.get(square) != after.get(square):
                regions.append(self._changed_part(square, before.get(square)))
        if regions:
            origin = self.origin
            self.refresh(*(region.translate(origin) for region in regions))
        self._keep_in_view()

    @property
    def origin(self) -> Offset:
        """Centred while the board fits, scrolled when it does not."""
        spare = self.scrollable_size - self.virtual_size
        return Offset(spare.width // 2, spare.height // 2) - self.scroll_offset

    @property
    def _screen_origin(self) -> Offset:
        return self.origin + self.content_region.offset

    def _add_effects(self, game: Game) -> None:
        if game.state.won and self.flourish < 1:
            effects.flourish(self.scene, game.state, self.flourish, game.won_at_par)
        if self.hovered:
            effects.hover(self.scene, game.state, self.hovered)
        if self.pen and game.state.puzzle.contains(self.pen.square):
            effects.pen(self.scene, self.pen)
        if self.bumping and game.refused:
            effects.bump(self.scene, game.state)

    def _changed_part(self, square: Square, before: Tile | None) -> Region:
        """A dot that comes or goes changes one line of its square, and only that need be written."""
        region, old = self.scale.region(square), before or self.scene.plain_tile(square)
        if old._replace(glyph="", ink="") == self.scene.tile(square)._replace(glyph="", ink=""):
            return region._replace(y=region.y + self.scale.middle.y, height=1)
        return region

    def _celebrate(self, before: GameState, state: GameState) -> None:
        if state.won and not before.won and state.puzzle is before.puzzle:
            self.flourish = 0.0
            seconds = 2 * FLOURISH_SECONDS if self.game.won_at_par else FLOURISH_SECONDS
            self.animate("flourish", 1.0, duration=seconds, easing="linear", level="basic")

    def _bump(self, before: Game, game: Game) -> None:
        if game.refused and game.log.total_lines != before.log.total_lines and not self.bumping:
            self.bumping = True
            self.set_timer(BUMP_SECONDS, lambda: setattr(self, "bumping", False))

    def _keep_in_view(self) -> None:
        """Scroll seldom and far: a scroll repaints the whole board, and a move only a few squares."""
        scale, view = self.scale, Region(*self.scroll_offset, *self.scrollable_size)
        followed = scale.region(self.pen.square if self.pen else self.state.position)
        near = followed.grow((scale.height, scale.width) * 2).intersection(self.virtual_size.region)
        if view and not self.held and not view.contains_region(near):
            x, y = followed.center
            self.scroll_to(x - view.width // 2, y - view.height // 2, animate=False, immediate=True)
