"""The parts of the home screen. Each can take the focus, and is pressed by Enter or a click."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from textwrap import wrap

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.content import Content
from textual.geometry import Offset, Region, clamp
from textual.message import Message
from textual.reactive import Initialize, reactive, var
from textual.strip import Strip
from textual.widget import Widget

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.messages import events
from maze_tui.messages.records import WEEKDAYS, daily_kind, day_marks
from maze_tui.messages.words import clock
from maze_tui.progress.records import Standing
from maze_tui.progress.wins import Kind
from maze_tui.rules.grid import Direction, Edge, Square
from maze_tui.rules.modes import MODES, Level, Mode
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.state import GameState
from maze_tui.tui.actions import DAILY
from maze_tui.tui.render.layout import Shapes, fits, largest_scale
from maze_tui.tui.render.painter import painter_for
from maze_tui.tui.render.scene import Scene
from maze_tui.tui.themes import Palette
from maze_tui.tui.widgets.controls import Link, Stepper, with_pointer
from maze_tui.tui.widgets.text import (
    ACCENT,
    CURSOR,
    MUTED,
    Text,
    apart,
    centred,
    lines,
    marks_within,
)


class DailyCard(Link):
    """Today's daily, the streak, and the stars of this week."""

    def _initial_standing(self) -> Standing:
        return self._first_standing

    standing: reactive[Standing] = reactive(Initialize(_initial_standing))

    def __init__(self, standing: Standing) -> None:
        super().__init__(DAILY.label, DAILY.name)
        self._first_standing = standing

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
            title = with_pointer("Daily", self.has_focus, "bold") + Content.styled(f"streak {streak}", MUTED)
            rows = [(title, weekdays), (kind, week)]
        return lines(apart(left, right, self.size.width) for left, right in rows)

    def _week(self, width: int) -> tuple[Content, Content]:
        """A line of weekdays, and a line of the stars won on each, with `width` columns to a day."""
        today = self.standing.today
        names, marks = [], []
        for number, name in enumerate(WEEKDAYS):
            day = today + timedelta(number - today.weekday())
            earned = marks_within(day_marks(self.standing.week.get(day)), width)
            mark = earned or ("○" if day == today else "·")
            names.append((name[:2].ljust(width), "bold" if day == today else MUTED))
            marks.append((mark.ljust(width), ACCENT if earned else MUTED))
        return Content.assemble(*names), Content.assemble(*marks)


class CardTitle(Widget):
    """A mode's name, over a few words about it."""

    about = reactive("")
    chosen = reactive(False)

    def render(self) -> Content:
        width = self.size.width
        name = with_pointer(f"{self.name} ", self.chosen, "bold")
        if name.cell_length > width:
            name = (
                Content.styled(f"▸{self.name}", CURSOR)
                if self.chosen
                else Content.styled(f" {self.name}", "bold")
            )
        about = [Content.styled(line, MUTED) for line in wrap(self.about, max(width, 1))]
        return lines(centred(row, width) for row in (name, *about))


class BestTime(Widget):
    """The player's best time at a card's level, if there is one."""

    seconds: reactive[float | None] = reactive(None)

    def render(self) -> Content:
        if self.seconds is None:
            return Content()
        best = f"best {clock(self.seconds)}"
        return Content(best if len(best) <= self.size.width else clock(self.seconds))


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
    """One mode, with the level and the size that it will be dealt at."""

    DEFAULT_CSS = """
    ModeCard {
        layout: vertical;
        background: $surface;

        &:focus-within { background: $panel; }
        Thumbnail { height: 1fr; }
        CardTitle { height: 3; }
        Stepper { height: 1; text-align: center; }
        BestTime { height: 1; text-align: center; color: $foreground-muted; }
        #sides { layout: horizontal; height: 1; }
        #rows { width: 1fr; text-align: right; }
        #times { width: 3; text-align: center; color: $foreground-muted; }
        #columns { width: 1fr; text-align: left; }
    }
    """
    BINDINGS = [Binding("enter,space", "press")]

    spec: var[BoardSpec] = var(BoardSpec(), init=False)
    shapes = var(Shapes.QUARTER_BLOCKS)
    best_times: var[Mapping[Kind, float]] = var(dict, init=False)

    @dataclass
    class Chosen(Message):
        """The player wants a board of this kind."""

        spec: BoardSpec

    def __init__(self, spec: BoardSpec, shapes: Shapes) -> None:
        super().__init__()
        self.set_reactive(ModeCard.spec, spec)
        self.set_reactive(ModeCard.shapes, shapes)

    def compose(self) -> ComposeResult:
        yield Thumbnail(_sample_game(self.spec.mode), self.shapes).data_bind(ModeCard.shapes)
        yield CardTitle(name=self.spec.mode.title())
        yield Stepper(id="level")
        yield Container(Stepper(id="rows"), Text("x", id="times"), Stepper(id="columns"), id="sides")
        yield BestTime()

    def on_mount(self) -> None:
        self._rewrite()

    def on_descendant_focus(self) -> None:
        self._rewrite()

    def on_descendant_blur(self) -> None:
        self._rewrite()

    def watch_spec(self) -> None:
        self._rewrite()

    def watch_best_times(self) -> None:
        self._rewrite()

    def _rewrite(self) -> None:
        spec, title = self.spec, self.query_one(CardTitle)
        level, rows, columns = self.query(Stepper)
        # Each value is as wide as the widest, so that the arrows stay under the pointer.
        level.value = spec.level.center(max(map(len, Level)))
        rows.value, columns.value = f"{spec.height:2}", f"{spec.width:2}"
        title.about = spec.level_info.summary if self.screen.focused is level else MODES[spec.mode].summary
        title.chosen = self.screen.focused is self
        self.query_one(BestTime).seconds = self.best_times.get((spec.mode, spec.level))

    def on_stepper_stepped(self, message: Stepper.Stepped) -> None:
        spec, step, levels = self.spec, message.step, list(Level)
        if message.stepper.id == "level":
            self.spec = BoardSpec.preset(spec.mode, levels[(levels.index(spec.level) + step) % len(levels)])
        elif message.stepper.id == "rows":
            self.spec = replace(spec, height=_within(spec.level_info.sides, spec.height + step))
        else:
            self.spec = replace(spec, width=_within(spec.level_info.sides, spec.width + step))

    def on_click(self) -> None:
        self.action_press()

    def action_press(self) -> None:
        self.post_message(self.Chosen(self.spec))


def _within(sides: Sequence[int], side: int) -> int:
    return clamp(side, sides[0], sides[-1])


def _sample_game(mode: Mode) -> GameState:
    """A few moves on a tiny board, which show what the mode is about."""
    start, exit = Square(0, 0), Square(2, 2)
    if MODES[mode].has_numbers:
        numbers = start, Square(2, 1), Square(0, 2), exit
        walls = frozenset({Edge(0, 0, Direction.RIGHT), Edge(1, 1, Direction.RIGHT)})
        return GameState.begin(Puzzle(3, 3, start, exit, mode=mode, numbers=numbers, walls=walls)).follow(
            "ddru"
        )
    puzzle = Puzzle(3, 3, start, exit, frozenset({Square(1, 1)}), mode=mode)
    if MODES[mode].has_marked_squares:
        return GameState.begin(replace(puzzle, gems=frozenset({Square(0, 2)}))).follow("r")
    if puzzle.required:
        return GameState.begin(replace(puzzle, barriers=frozenset())).follow("rrdll")
    return GameState.begin(puzzle).follow("ddr")
