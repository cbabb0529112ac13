"""The parts of the home screen. Each can take the focus, and is pressed by Enter or a click."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from textwrap import wrap

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.events import Click
from textual.geometry import Offset, Region
from textual.message import Message
from textual.reactive import reactive, var
from textual.strip import Strip
from textual.widget import Widget

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.messages import events
from maze_tui.messages.records import WEEKDAYS, daily_kind, day_marks
from maze_tui.messages.words import clock
from maze_tui.notation.text import parse_board
from maze_tui.progress.records import Figures, Standing
from maze_tui.progress.wins import Kind
from maze_tui.rules.modes import Level, Mode
from maze_tui.rules.state import GameState
from maze_tui.tui.actions import DAILY
from maze_tui.tui.render.layout import Shapes, fits, largest_scale
from maze_tui.tui.render.painter import painter_for
from maze_tui.tui.render.scene import Scene
from maze_tui.tui.themes import Palette
from maze_tui.tui.widgets.controls import Link, Stepper, with_pointer
from maze_tui.tui.widgets.text import ACCENT, CURSOR, MUTED, Text, apart, centred, lines

SAMPLES = {
    Mode.CLASSIC: ("*__\n_X_\n__E", "ddr"),
    Mode.GEMS: ("*_$\n_X_\n__E", "r"),
    Mode.FILL: ("*__\n___\n__E", "rrdll"),
    Mode.NUMBERS: ("1|_ 3\n_ _|_\n_ 2 4", "ddru"),
}
"""For each card's picture, a tiny board and a few moves that show what the mode is about."""


class DailyCard(Link):
    """Today's daily, the streak, and the stars of this week."""

    standing = reactive(Standing())

    def __init__(self, standing: Standing) -> None:
        super().__init__(DAILY.label, DAILY.name)
        self.standing = standing

    def render(self) -> Content:
        if self.standing.unreadable:
            warning = Content.styled(f"  {events.UNREADABLE}.", "$text-warning")
            return lines([with_pointer("Daily", self.has_focus, "bold"), warning])
        today, opened = self.standing.today, self.standing.daily
        streak, best = self.standing.streaks.current, self.standing.streaks.best
        result = opened.result if opened else None
        kind = Content.styled(f"  {daily_kind(today, opened)}", MUTED)
        if self.size.width >= 66:
            weekdays, week = self._week(4)
            title = with_pointer(f"Daily · {today:%A} {today.day} {today:%B}", self.has_focus, "bold")
            progress = "begun" if opened and opened.begun else "not won yet"
            news = (events.score(result), ACCENT) if result else (progress, MUTED)
            run = Content.styled(f"streak {streak}, best {best}".ljust(week.cell_length), MUTED)
            rows = [(title, weekdays), (Content.assemble(kind, (" · ", MUTED), news), week), (Content(), run)]
        else:
            weekdays, week = self._week(4 if self.size.width >= 48 else 3)
            title = with_pointer("Daily", self.has_focus, "bold") + Content.styled(f" streak {streak}", MUTED)
            rows = [(title, weekdays), (kind, week)]
        return lines(apart(left, right, self.size.width) for left, right in rows)

    def _week(self, width: int) -> tuple[Content, Content]:
        """A line of weekdays, and a line of the stars won on each, with `width` columns to a day."""
        today = self.standing.today
        names, marks = [], []
        for number, name in enumerate(WEEKDAYS):
            day = today + timedelta(number - today.weekday())
            earned = day_marks(self.standing.week.get(day), width)
            mark = earned or ("○" if day == today else "·")
            names.append((name[:2].ljust(width), "bold" if day == today else MUTED))
            marks.append((mark.ljust(width), ACCENT if earned else MUTED))
        return Content.assemble(*names), Content.assemble(*marks)


class CardTitle(Widget):
    """A mode's name and, if there are rows for them, a few words about it."""

    about = reactive("")
    chosen = reactive(False)

    def render(self) -> Content:
        width, height = self.size
        name = with_pointer(f"{self.name} ", self.chosen, "bold")
        if name.cell_length > width:
            pointer, style = ("▸", CURSOR) if self.chosen else (" ", "bold")
            name = Content.styled(f"{pointer}{self.name}", style)
        about = [Content.styled(line, MUTED) for line in wrap(self.about, max(width - 2, 1)) if height > 2]
        return lines(centred(row, width) for row in (name, *about))


class Thumbnail(Widget):
    """A small picture of a game."""

    shapes = reactive(Shapes.QUARTER_BLOCKS)

    def __init__(self, state: GameState, shapes: Shapes) -> None:
        super().__init__()
        self.set_reactive(Thumbnail.shapes, shapes)
        self._state = state

    def render_lines(self, crop: Region) -> list[Strip]:
        # Neighbouring cards may differ by a column, so the scale goes by the narrowest.
        room = self.size.with_width(min(picture.size.width for picture in self.screen.query(Thumbnail)))
        state = self._state
        scale = largest_scale(state.puzzle, room, self.shapes)
        if not fits(scale, state.puzzle, room):
            # Without its walls, a board can be drawn smaller.
            state = GameState.begin(replace(state.puzzle, walls=frozenset())).follow(state.route)
            scale = largest_scale(state.puzzle, room, self.shapes)
        spare = self.size - scale.extent(state.puzzle)
        painter = painter_for(scale, Palette.of(self.app), self.rich_style.background_style)
        origin = Offset(spare.width // 2, spare.height // 2)
        self._paint = partial(painter.strip, Scene(state), origin, self.size.width)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        return self._paint(y)


class ModeCard(Widget, can_focus=True):
    """One mode, with the level that it will be dealt at. A click on its picture or its name deals a board."""

    BINDINGS = [Binding("enter,space", "press")]

    spec: var[BoardSpec] = var(BoardSpec(), init=False)
    shapes = var(Shapes.QUARTER_BLOCKS)
    figures: var[Mapping[Kind, Figures]] = var(dict, init=False)

    @dataclass
    class Chosen(Message):
        spec: BoardSpec

    def __init__(self, spec: BoardSpec, shapes: Shapes) -> None:
        super().__init__()
        self.set_reactive(ModeCard.spec, spec)
        self.set_reactive(ModeCard.shapes, shapes)

    def compose(self) -> ComposeResult:
        rows, route = SAMPLES[self.spec.mode]
        sample = GameState.begin(parse_board(rows, self.spec.mode)).follow(route)
        yield Thumbnail(sample, self.shapes).data_bind(ModeCard.shapes)
        yield CardTitle(name=self.spec.mode.title())
        yield Stepper()
        yield Text(id="size")

    def _rewrite(self) -> None:
        if not self.children:
            return
        spec, title, level = self.spec, self.query_one(CardTitle), self.query_one(Stepper)
        # Each level is as wide as the widest, so that the arrows stay under the pointer.
        level.value = spec.level.center(max(map(len, Level)))
        title.about = spec.level_info.summary if self.screen.focused is level else spec.mode.info.summary
        title.chosen = self.screen.focused is self
        figures = self.figures.get((spec.mode, spec.level))
        best = figures.best if figures and spec.is_preset else None
        time = "" if best is None else f"best {clock(best)}" if self.size.width > 11 else clock(best)
        self.query_one("#size", Text).update(f"{spec.height}x{spec.width}\n{time}", layout=False)

    on_mount = on_resize = on_descendant_focus = on_descendant_blur = watch_spec = watch_figures = _rewrite

    def on_stepper_stepped(self, message: Stepper.Stepped) -> None:
        levels = list(Level)
        level = levels[(levels.index(self.spec.level) + message.step) % len(levels)]
        self.spec = BoardSpec.preset(self.spec.mode, level)

    def on_click(self, event: Click) -> None:
        # A click that is near the level only chooses the card, since it may have missed an arrow.
        if event.screen_y <= self.query_one(CardTitle).region.y:
            self.action_press()

    def action_press(self) -> None:
        self.post_message(self.Chosen(self.spec))
