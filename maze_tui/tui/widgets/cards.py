"""The parts of the home screen. Each can take the focus, and is pressed by Enter or a click."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.content import Content
from textual.geometry import Offset, clamp
from textual.message import Message
from textual.reactive import reactive, var
from textual.strip import Strip
from textual.widget import Widget

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.messages import events
from maze_tui.messages.records import WEEKDAYS, daily_kind, day_marks
from maze_tui.rules.grid import Direction, Edge, Square
from maze_tui.rules.modes import MODES, Level, Mode
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.records import DailyResult, OpenedDaily, Standing
from maze_tui.rules.state import GameState
from maze_tui.tui.actions import DAILY
from maze_tui.tui.render.layout import Shapes, largest_scale
from maze_tui.tui.render.painter import painter_for
from maze_tui.tui.render.scene import Scene
from maze_tui.tui.themes import Palette
from maze_tui.tui.widgets.text import ACCENT, CURSOR, MUTED, Text, apart, centred, clickable, lines


def _choice(text: str, focused: bool, style: str = "") -> Content:
    """A label with a pointer while it has the focus, for terminals that show no colours."""
    return Content.styled(f"▸ {text} ", CURSOR) if focused else Content.styled(f"  {text} ", style)


class Link(Widget, can_focus=True):
    """A label that runs an action."""

    def __init__(self, label: str, action: str) -> None:
        super().__init__()
        self._label, self._action = label, action

    def render(self) -> Content:
        return _choice(self._label, self.has_focus)

    async def on_click(self) -> None:
        await self.action_press()

    async def action_press(self) -> None:
        await self.run_action(self._action)


class DailyCard(Link):
    """Today's daily, the streak, and the stars of this week."""

    def __init__(
        self, standing: Standing, results: Mapping[date, DailyResult], opened: Mapping[date, OpenedDaily]
    ) -> None:
        super().__init__(DAILY.label, DAILY.name)
        self._standing, self._results, self._opened = standing, results, opened

    def render(self) -> Content:
        today, (streak, best) = self._standing.today, self._standing.streaks
        opened, result = self._opened.get(today), self._results.get(today)
        kind = Content.styled(f"  {daily_kind(today, opened)}", MUTED)
        if self.size.width >= 66:
            weekdays, week = self._week(wide=True)
            title = _choice(f"Daily · {today:%A} {today.day} {today:%B}", self.has_focus, "bold")
            progress = "begun" if opened and opened.begun else "not won yet"
            news = (events.score(result.win), ACCENT) if result else (progress, MUTED)
            run = Content.styled(f"streak {streak}, best {best}".ljust(week.cell_length), MUTED)
            rows = [(title, weekdays), (Content.assemble(kind, (" · ", MUTED), news), week), (Content(), run)]
        else:
            weekdays, week = self._week(wide=False)
            title = _choice("Daily", self.has_focus, "bold") + Content.styled(f"streak {streak}", MUTED)
            rows = [(title, weekdays), (kind, week)]
        return lines(apart(left, right, self.size.width) for left, right in rows)

    def _week(self, wide: bool) -> tuple[Content, Content]:
        """A line of weekdays, and a line of the stars won on each."""
        today, width = self._standing.today, 4 if wide else 2
        names, marks = [], []
        for number, name in enumerate(WEEKDAYS):
            day = today + timedelta(number - today.weekday())
            earned = day_marks(self._results.get(day), self._opened.get(day))[: width - 1]
            mark = earned or ("○" if day == today else "·")
            names.append((name[: width // 2].ljust(width), "bold" if day == today else MUTED))
            marks.append((mark.ljust(width), ACCENT if earned else MUTED))
        return Content.assemble(*names), Content.assemble(*marks)


class Stepper(Text, can_focus=True):
    """A value between two arrows. It only asks for a step; its card decides what the next value is."""

    BINDINGS = [Binding("left,4", "step(-1)"), Binding("right,6", "step(1)")]

    value = reactive("")

    @dataclass
    class Stepped(Message):
        stepper: "Stepper"
        step: int

    def render(self) -> Content:
        gap = " " if self.size.width > 6 else ""
        less, more = Content(f"‹{gap}"), Content(f"{self.value}{gap}›")
        stepper = clickable(less, "step(-1)") + clickable(more, "step(1)")
        return stepper.stylize(CURSOR if self.has_focus else ACCENT)

    def action_step(self, step: int) -> None:
        self.post_message(self.Stepped(self, step))

    async def action_press(self) -> None:
        self.post_message(ModeCard.Pressed())


class CardTitle(Widget):
    """A mode's name, over a line about it."""

    about = reactive("")
    chosen = reactive(False)

    def render(self) -> Content:
        about = Content.styled(self.about, MUTED).truncate(self.size.width, ellipsis=True)
        return lines(
            centred(row, self.size.width) for row in (_choice(f"{self.name} ", self.chosen, "bold"), about)
        )


class Thumbnail(Widget):
    """A small picture of a game."""

    shapes = reactive(Shapes.QUARTER_BLOCKS)

    def __init__(self, state: GameState, shapes: Shapes) -> None:
        super().__init__()
        self.set_reactive(Thumbnail.shapes, shapes)
        self._scene = Scene(state)

    def render_line(self, y: int) -> Strip:
        # Neighbouring cards may differ by a column, so the scale goes by their parent's width.
        puzzle, room = (
            self._scene.state.puzzle,
            self.query_ancestor("#cards", Widget).size.width // len(Mode) - 2,
        )
        scale = largest_scale(puzzle, self.size.with_width(room), self.shapes)
        spare = self.size - scale.extent(puzzle)
        painter = painter_for(scale, Palette.of(self.app), self.rich_style.background_style)
        return painter.strip(self._scene, Offset(spare.width // 2, spare.height // 2), self.size.width, y)


class ModeCard(Widget, can_focus=True):
    """One mode, with the level and the size that it will be dealt at."""

    spec: var[BoardSpec] = var(BoardSpec(), init=False)
    shapes = var(Shapes.QUARTER_BLOCKS)

    class Pressed(Message):
        """Enter was pressed on one of the card's steppers."""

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

    def on_mount(self) -> None:
        self.watch(self.screen, "focused", self.watch_spec)

    def watch_spec(self) -> None:
        spec, title = self.spec, self.query_one(CardTitle)
        level, rows, columns = self.query(Stepper)
        level.value, rows.value, columns.value = spec.level, str(spec.height), str(spec.width)
        title.about = spec.level_info.summary if self.screen.focused is level else MODES[spec.mode].summary
        title.chosen = self.screen.focused is self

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

    def on_mode_card_pressed(self) -> None:
        self.action_press()

    def action_press(self) -> None:
        self.post_message(self.Chosen(self.spec))


def _within(sides: Sequence[int], side: int) -> int:
    return clamp(side, sides[0], sides[-1])


def _sample_game(mode: Mode) -> GameState:
    """A few moves on a tiny board, which show what the mode is about."""
    if MODES[mode].has_numbers:
        numbers = Square(0, 0), Square(1, 1), Square(0, 3), Square(2, 3)
        walls = frozenset({Edge(1, 1, Direction.RIGHT), Edge(1, 2, Direction.DOWN)})
        puzzle = Puzzle(3, 4, numbers[0], numbers[-1], mode=mode, numbers=numbers, walls=walls)
        return GameState.begin(puzzle).follow("ddruu")
    puzzle = Puzzle(3, 4, Square(0, 0), Square(2, 3), frozenset({Square(1, 1)}), mode=mode)
    if MODES[mode].has_marked_squares:
        return GameState.begin(replace(puzzle, gems=frozenset({Square(2, 0), Square(0, 2)}))).follow("ddrru")
    if puzzle.required:
        return GameState.begin(replace(puzzle, barriers=frozenset({Square(2, 0)}))).follow("drurrd")
    return GameState.begin(puzzle).follow("ddrr")
