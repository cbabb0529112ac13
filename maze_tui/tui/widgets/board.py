"""The board: one widget on the Line API, which repaints only the squares that change."""

from dataclasses import dataclass
from functools import partial

from textual import events
from textual.geometry import Offset, Region
from textual.message import Message
from textual.reactive import var
from textual.scroll_view import ScrollView
from textual.strip import Strip

from maze_tui.play.commands import Gesture, Press, Release, Slide
from maze_tui.play.game import Pen
from maze_tui.play.overlay import Overlay, Stage
from maze_tui.rules.grid import Square
from maze_tui.rules.pencil import Pencil
from maze_tui.rules.solution import Solution
from maze_tui.rules.state import GameState
from maze_tui.tui.render.layout import Scale, Shapes, largest_scale
from maze_tui.tui.render.painter import painter_for
from maze_tui.tui.render.scene import Scene
from maze_tui.tui.themes import Palette
from maze_tui.tui.widgets.game_view import NO_GAME

LEFT_BUTTON, RIGHT_BUTTON = 1, 3
BUMP_SECONDS = 0.15
FLOURISH_SECONDS = 0.7


class Board(ScrollView, can_focus=False):
    """Shows a `GameState` in the largest squares that fit, and reports what the mouse does on them."""

    state = var(NO_GAME.state, init=False)
    shapes = var(Shapes.QUARTER_BLOCKS, init=False)
    pencil = var(Pencil(), init=False)
    overlay = var(Overlay(), init=False)
    pen: var[Pen | None] = var(None, init=False)
    solution: var[Solution | None] = var(None, init=False)
    """The trail runs through its colours once in par moves."""
    refusals = var(0, init=False)
    """How many moves have been refused. Each new one makes the marker flash."""
    stars = var(0, init=False)
    """What the win has earned, or 0 while there is none. A win sets off the flourish."""

    hovered: var[Square | None] = var(None, init=False)
    bumped: var[Square | None] = var(None, init=False)
    flourish = var(1.0, init=False)
    """How far the animation after a win has run, from 0 to 1."""

    @dataclass
    class Touched(Message):
        gesture: Gesture

    def __init__(self, state: GameState, shapes: Shapes = Shapes.QUARTER_BLOCKS) -> None:
        super().__init__()
        self.set_reactive(Board.state, state)
        self.set_reactive(Board.shapes, shapes)
        self._scene = Scene(state)
        self._held: Square | None = None
        """The square under the pointer, while a button is down."""

    # What it shows

    def watch_state(self, before: GameState, state: GameState) -> None:
        self._redraw()
        if state.puzzle is not before.puzzle:
            self.on_resize()
        self._keep_in_view()

    def watch_shapes(self) -> None:
        self.on_resize()
        self.refresh()

    def watch_overlay(self, overlay: Overlay) -> None:
        self._redraw()
        if overlay.stage is not Stage.NONE:
            asked = (square for edge in overlay.asked for square in edge.squares)
            self._bring_into_view({*overlay.lit, *overlay.labels, *overlay.broken, *overlay.shaded, *asked})

    def watch_pen(self) -> None:
        self._redraw()
        self._keep_in_view()

    def watch_refusals(self, before: int, refusals: int) -> None:
        if refusals > before and self.app.animation_level != "none" and not self.bumped:
            self.bumped = self.state.position
            self.set_timer(BUMP_SECONDS, partial(setattr, self, "bumped", None))

    def watch_stars(self, before: int, stars: int) -> None:
        if stars and not before and self.app.animation_level != "none":
            self.flourish = 0.0
            seconds = 2 * FLOURISH_SECONDS if stars > 1 else FLOURISH_SECONDS
            self.animate("flourish", 1.0, duration=seconds, easing="linear", level="basic")

    def _redraw(self) -> None:
        """Make the scene anew, and repaint where it differs from the last."""
        par = self.solution.par if self.solution else None
        effects = self.hovered, self.bumped, self.flourish, self.stars > 1
        scene = Scene(self.state, par, self.pencil, self.overlay, self.pen, *effects)
        before, self._scene = self._scene, scene
        changed = scene.differences(before)
        if changed is None:
            self.refresh()
        elif changed:
            scale, origin = self.scale, self._origin
            regions = (scale.changed_region(at, before.tile(at), scene.tile(at)) for at in changed)
            self.refresh(*(region.translate(origin) for region in regions))

    watch_pencil = watch_solution = watch_hovered = watch_bumped = watch_flourish = _redraw

    def render_lines(self, crop: Region) -> list[Strip]:
        # Looking up sizes and styles costs more than painting a line, so it is done once for all the lines.
        painter = painter_for(self.scale, Palette.of(self.app), self.rich_style.background_style)
        self._paint = partial(painter.strip, self._scene, self._origin, self.size.width)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        return self._paint(y)

    # Where the squares are

    @property
    def scale(self) -> Scale:
        return largest_scale(self.state.puzzle, self.size, self.shapes)

    @property
    def _origin(self) -> Offset:
        """Where the upper left square starts in the widget: centred while the board fits, else scrolled."""
        spare = self.scrollable_size - self.scale.extent(self.state.puzzle)
        return Offset(spare.width // 2, spare.height // 2) - self.scroll_offset

    def region_of(self, square: Square) -> Region:
        """Where a square is on the screen."""
        return self.scale.region(square).translate(self._origin + self.content_region.offset)

    def on_resize(self) -> None:
        self.virtual_size = self.scale.extent(self.state.puzzle)
        self.call_after_refresh(self._keep_in_view)

    def _keep_in_view(self) -> None:
        """Scroll to the marker or the pencil. A scroll repaints everything, so it goes seldom and far."""
        # While a button is down, the board must not scroll away under the pointer.
        if self._held or not any(self.scrollbars_enabled):
            return
        scale, view = self.scale, Region(*self.scroll_offset, *self.scrollable_size)
        followed = scale.region(self.pen.square if self.pen else self.state.position)
        near = followed.grow((scale.height, scale.width) * 2).intersection(self.virtual_size.region)
        if view and not view.contains_region(near):
            x, y = followed.center
            self.scroll_to(x - view.width // 2, y - view.height // 2, animate=False, immediate=True)

    def _bring_into_view(self, squares: set[Square]) -> None:
        """Scroll to the squares that a hint speaks of, if they can all be shown at once."""
        if not squares or self._held:
            return
        wanted = Region.from_union([self.scale.region(square) for square in squares])
        if self.scrollable_size.region.contains_region(wanted.reset_offset):
            self.scroll_to_region(wanted, animate=False, immediate=True)

    # The mouse

    def _nearest_square(self, event: events.MouseEvent) -> Square:
        return self.scale.nearest_square(event.offset - self._origin, self.state.puzzle)

    def _square_under(self, event: events.MouseEvent) -> Square | None:
        square = self._nearest_square(event)
        shown = self.region_of(square).intersection(self.scrollable_content_region)
        return square if shown.contains_point(event.screen_offset) else None

    def on_mouse_down(self, event: events.MouseDown) -> None:
        square = self._square_under(event)
        if square and event.button in (LEFT_BUTTON, RIGHT_BUTTON):
            self._held = square
            self.capture_mouse()
            self.post_message(self.Touched(Press(square, right_button=event.button == RIGHT_BUTTON)))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._held and not event.button:
            self._let_go(None)  # The button was released outside the window.
        if not self._held:
            self.hovered = self._square_under(event)
        elif self._held != self._nearest_square(event):
            self._held = self._nearest_square(event)
            self.post_message(self.Touched(Slide(self._held)))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if self._held:
            self._let_go(self._square_under(event))

    def on_leave(self) -> None:
        self.hovered = None

    def _let_go(self, square: Square | None) -> None:
        self._held = None
        self.release_mouse()
        self.post_message(self.Touched(Release(square)))
        self._keep_in_view()
