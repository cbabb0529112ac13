"""The records screen: a chart of times, the figures of each level, past wins, and the rules."""

from dataclasses import replace
from pathlib import Path

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Grid, VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import OptionList

from maze_tui.messages.records import kind_name, rules_table, totals, wins_table
from maze_tui.messages.words import clock, star_marks
from maze_tui.progress.records import PastWin, Records
from maze_tui.progress.wins import Kind
from maze_tui.session.library import Destination
from maze_tui.storage.database import Unreadable
from maze_tui.tui.actions import CLOSE, QUIT, ActionInfo
from maze_tui.tui.screens.dialogs import UnreadableScreen
from maze_tui.tui.screens.home import set_size_classes
from maze_tui.tui.widgets.bars import ButtonBar
from maze_tui.tui.widgets.chart import HELPED, TimesChart
from maze_tui.tui.widgets.text import ACCENT, KEY, MUTED, Text, lines, logo

LEVEL = ActionInfo("screen.step_level(1)", ("←→",), "Level")
NEXT_PART = ActionInfo("app.focus_next", ("tab",), "Next")
REOPEN = ActionInfo("focused.select", ("enter",), "Open")
BACK = replace(CLOSE, label="Back")
FIRST_WINS = 50
"""How many wins are listed at first. A list of thousands would take seconds to open."""
CHARTED_WINS = 500
"""The chart has the latest wins of a level. More would only hide one another."""


class Part(Container):
    """A part of the screen, under a ruled heading."""

    def __init__(self, title: str, *children: Widget, id: str | None = None) -> None:
        super().__init__(*children, id=id)
        self.border_title = title


class RecordsScreen(Screen[Destination]):
    """Four parts, side by side. A small terminal shows the one that has the focus."""

    DEFAULT_CSS = Path(__file__).with_suffix(".tcss").read_text("utf-8")
    BINDINGS = [
        CLOSE.binding(),
        Binding("left,4", "step_level(-1)", priority=True),
        Binding("right,6", "step_level(1)", priority=True),
    ]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (80, "-wide"), (124, "-widest")]
    VERTICAL_BREAKPOINTS = [(0, "-low"), (20, "-high")]

    def __init__(self, records: Records) -> None:
        super().__init__()
        self._records = records
        self._kinds = [kind for kind, figures in records.by_kind.items() if figures.won]
        self._listed: list[PastWin] = []
        self._charted: Kind | None = None
        self._chart = TimesChart()
        self._times = Part("Times", self._chart, id="times")
        self._levels = OptionList(id="levels", compact=True)
        self._wins = OptionList(id="past", compact=True)

    def compose(self) -> ComposeResult:
        set_size_classes(self)
        records, (heading, *levels) = self._records, wins_table(self._records, plots=False)
        self._levels.add_options(map(Content, levels))
        self._list_more_wins()
        if self._listed and self._listed[0].kind in self._kinds:
            self._levels.highlighted = self._kinds.index(self._listed[0].kind)
            self._chart_level()
        yield Text(logo() + Content.styled("  records · clock paused", MUTED), id="heading")
        yield Text(Content(" · ".join(totals(records))).highlight_regex("[0-9]+", style=KEY), id="totals")
        with Grid(id="parts"):
            yield self._times
            with Part("Levels"):
                yield Text(heading, classes="aside")
                yield self._levels
            with Part("Past wins"):
                if not records.won:
                    yield Text("Each win will be listed here, to open again.", classes="aside")
                yield self._wins
            with Part("Rules"):
                first, second, *rules = rules_table(records)
                yield VerticalScroll(Text(f"{first}\n{second}", classes="aside"), Text(lines(rules)))
        yield ButtonBar(spare=(QUIT,))

    def on_mount(self) -> None:
        self.set_focus(self._chart if {"-narrow", "-low"} & self.classes else self._wins)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        level = LEVEL.when(len(self._kinds) > 1)
        reopen = REOPEN.when(event.widget is self._wins and bool(self._listed))
        self.query_one(ButtonBar).buttons = level, NEXT_PART, reopen, BACK, QUIT
        self.query_one(Grid).scroll_to_widget(event.widget.query_ancestor(Part), animate=False, top=True)

    def action_step_level(self, step: int) -> None:
        if self._levels.highlighted is not None:
            self._levels.highlighted = (self._levels.highlighted + step) % len(self._kinds)

    @on(OptionList.OptionHighlighted, "#levels")
    def _chart_level(self) -> None:
        kind = self._kinds[self._levels.highlighted or 0]
        if kind != self._charted:
            self._charted, self._times.border_title = kind, f"Times: {kind_name(kind)}"
            self._chart.wins = [past.win for past in self._latest_wins(kind, CHARTED_WINS)]
            self._chart.times = self._records.by_kind[kind].times

    @on(OptionList.OptionSelected, "#past")
    def _choose_win(self, message: OptionList.OptionSelected) -> None:
        if message.option_index < len(self._listed):
            self.dismiss(self._listed[message.option_index])
        else:
            self._list_more_wins()

    def _latest_wins(self, kind: Kind | None, most: int) -> list[PastWin]:
        try:
            return self._records.latest_wins(kind, most)
        except Unreadable as error:
            self.app.call_later(self.app.switch_screen, UnreadableScreen("Records", error))
            return []

    def _list_more_wins(self) -> None:
        """Double the list, and end it with a row that asks for more if any are left."""
        before = len(self._listed)
        most = max(2 * before, FIRST_WINS)
        newest_first = self._latest_wins(None, most + 1)[::-1]
        self._listed = newest_first[:most]
        self._wins.set_options(map(_win_row, self._listed))
        if len(newest_first) > most:
            self._wins.add_option(Content.styled("Show older wins", ACCENT))
        self._wins.highlighted = before


def _win_row(past: PastWin) -> Content:
    win = past.win
    day = str(win.won_at.date()) if win.won_at else "undated"
    time = "-" if win.seconds is None else clock(win.seconds)
    stars = f"★ {HELPED.plain}" if win.assisted else star_marks(win.stars)
    return Content(f"{day:10} {kind_name(past.kind):14} {stars} {time:>7}")
