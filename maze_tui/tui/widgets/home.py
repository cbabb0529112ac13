"""The parts of the home screen. They show its cursor, and name the actions that a click runs."""

from datetime import timedelta
from enum import IntEnum
from typing import TYPE_CHECKING, cast

from textual.app import ComposeResult
from textual.content import Content

from maze_tui.engine.dealing.dealer import WEEK
from maze_tui.messages import events
from maze_tui.messages.records import WEEKDAYS, day_stars
from maze_tui.play.game import Game
from maze_tui.play.lessons import LESSONS
from maze_tui.rules.grid import Square
from maze_tui.rules.modes import MODES, Mode
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.state import GameState
from maze_tui.tui import actions
from maze_tui.tui.actions import ActionInfo
from maze_tui.tui.board.picture import Picture
from maze_tui.tui.board.scene import Scene
from maze_tui.tui.layout import largest_scale
from maze_tui.tui.widgets.buttons import button, clickable, fitted_row
from maze_tui.tui.widgets.game_view import MazeWidget
from maze_tui.tui.widgets.text import ACCENT, CURSOR, MUTED, apart, centred, lines, logo

if TYPE_CHECKING:
    from maze_tui.tui.screens.home import HomeScreen


class Stop(IntEnum):
    DAILY, CARD, LEVEL, ROWS, COLUMNS, LINKS = range(6)


class HomeText(MazeWidget):
    @property
    def home(self) -> "HomeScreen":
        return cast("HomeScreen", self.screen)


def _choice(text: str, chosen: bool, style: str = "") -> Content:
    """The pointer shows the cursor where colours cannot."""
    return Content.styled(f"▸ {text} ", CURSOR) if chosen else Content.styled(f"  {text} ", style)


class HomeTitle(HomeText):
    def render(self) -> Content:
        return apart(logo(), button(ActionInfo("dismiss", ("escape",), "Back to the game")), self.size.width)


class HomeFooter(HomeText):
    def render(self) -> Content:
        choose, open = ActionInfo("", ("←↑↓→",), "Choose"), ActionInfo("enter", ("enter",), "Open")
        shown = (choose, open, actions.COMMANDS, actions.HELP, actions.QUIT)
        return fitted_row(self.size.width, shown, (choose, open))


class DailyCard(HomeText):
    DEFAULT_CLASSES = "-chosen"

    action = actions.DAILY.name

    def on_mount(self) -> None:
        self._results = self.app.controller.dailies.results()

    def render(self) -> Content:
        standing, (width, height) = self.app.controller.standing, self.size
        today, (streak, best) = standing.today, standing.streaks
        spec, result = WEEK[today.weekday()], self._results.get(today)
        wide = width >= 66
        name = f"Daily · {today:%A} {today.day} {today:%B}" if wide else "Daily"
        title = _choice(name, self.home.stop is Stop.DAILY, "bold")
        kind = f"  {spec.mode} {spec.level}"
        news = (
            Content.styled(events.score(result.win), ACCENT)
            if result
            else Content.styled("not won yet", MUTED)
        )
        weekdays, week = self._week(4 if wide else 3)
        run = Content.styled(f"streak {streak}, best {best}" if wide else f"streak {streak}", MUTED)
        if wide:
            left = [title, Content.styled(f"{kind} · ", MUTED) + news, Content()]
            right = [weekdays, week, run.truncate(week.cell_length, pad=True)]
        else:
            left, right = [title + run, Content.styled(kind, MUTED)], [weekdays, week]
        return lines(apart(*pair, width) for pair in zip(left[:height], right, strict=False))

    def _week(self, cell: int) -> tuple[Content, Content]:
        today = self.app.controller.standing.today
        days = [today + timedelta(number - today.weekday()) for number in range(7)]
        names, marks = [], []
        for name, day in zip(WEEKDAYS, days, strict=True):
            stars = day_stars(self._results.get(day))[: 3 if cell > 3 else 1]
            names.append((name[: cell - 2].ljust(cell if cell > 3 else 2), "bold" if day == today else MUTED))
            mark = stars or ("○" if day == today else "·")
            marks.append((mark.ljust(cell if cell > 3 else 2), ACCENT if stars else MUTED))
        return Content.assemble(*names), Content.assemble(*marks)


class ModeCard(MazeWidget):
    def __init__(self, mode: Mode) -> None:
        super().__init__()
        self.mode, self.action = mode, f"play('{mode}')"

    def compose(self) -> ComposeResult:
        for part in (ModePicture(Scene(_sample_game(self.mode))), ModeText(self.mode)):
            part.action = self.action
            yield part


class ModePicture(Picture):
    def on_resize(self) -> None:
        # Not its own width, which may differ by one from the next card's.
        width = self.screen.query_one("#cards").size.width // len(Mode) - 2
        self.rescale(largest_scale(self.scene.puzzle, self.size.with_width(width), self.app.has_blocks))


def _sample_game(mode: Mode) -> Game:
    marked = MODES[mode].has_marked_squares
    gems = frozenset({Square(2, 0), Square(0, 2)} if marked else ())
    puzzle = Puzzle(3, 4, Square(0, 0), Square(2, 3), frozenset({Square(1, 1)}), gems, mode)
    if puzzle.required and not marked:
        puzzle = Puzzle(3, 4, Square(0, 0), Square(2, 3), frozenset({Square(2, 0)}), mode=mode)
        return Game(GameState.begin(puzzle).follow("drurrd"))
    return Game(GameState.begin(puzzle).follow("ddrru" if marked else "ddrr"))


class ModeText(HomeText):
    def __init__(self, mode: Mode) -> None:
        super().__init__()
        self._mode = mode

    def render(self) -> Content:
        home, (width, height) = self.home, self.size
        spec, stop = home.specs[self._mode], home.stop if home.mode == self._mode else None

        def stepper(which: Stop, value: object) -> Content:
            less, more = (f"change('{self._mode}', {which:d}, {step})" for step in (-1, 1))
            gap = " " if width > 16 or which is Stop.LEVEL else ""
            parts = clickable(Content(f"‹{gap}"), less) + clickable(Content(f"{value}{gap}›"), more)
            return parts.stylize(CURSOR if stop is which else ACCENT)

        times = Content.styled(" x " if width > 16 else "x", MUTED)
        rows = [
            _choice(f"{self._mode.title()} ", stop is Stop.CARD, "bold"),
            stepper(Stop.LEVEL, spec.level),
            stepper(Stop.ROWS, spec.height) + times + stepper(Stop.COLUMNS, spec.width),
        ]
        if height > len(rows):
            about = spec.level_info.summary if stop is Stop.LEVEL else MODES[self._mode].summary
            rows.insert(1, Content.styled(about, MUTED).truncate(width, ellipsis=True))
        return lines(centred(row, width) for row in rows)


class Links(HomeText):
    ACTIONS = (
        actions.LESSONS,
        actions.UNFINISHED,
        actions.CALENDAR,
        actions.RECORDS,
        actions.OPEN,
        actions.COMMANDS,
    )

    def on_mount(self) -> None:
        controller = self.app.controller
        self._labels = {
            actions.LESSONS: f"Learn {len(controller.lessons_finished())}/{len(LESSONS)}",
            actions.UNFINISHED: f"Continue {count}"
            if (count := controller.games.count_unfinished())
            else "Continue",
            actions.OPEN: "Open",
        }

    def render(self) -> Content:
        width, height = self.size
        cursor = self.home.link if self.home.stop is Stop.LINKS else None
        links = [
            clickable(_choice(self._labels.get(action, action.label), number == cursor), action.name)
            for number, action in enumerate(self.ACTIONS)
        ]
        if height > 1:
            cells = [link.truncate(width // 3, pad=True) for link in links]
            return lines([Content().join(cells[:3]), Content().join(cells[3:])])
        gap = max(width - sum(link.cell_length for link in links), 0) // len(links)
        return centred(Content(" " * gap).join(links), width)
