"""The records screen: a chart of times, the figures of each level, past wins, and the rules."""

from pathlib import Path

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Grid
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import OptionList

from maze_tui.messages.records import kind_name, rules_table, totals, wins_table
from maze_tui.messages.words import clock, star_marks
from maze_tui.progress.records import PastWin, Records
from maze_tui.session.library import Destination
from maze_tui.tui.actions import CLOSE, QUIT, ActionInfo
from maze_tui.tui.widgets.bars import ButtonBar
from maze_tui.tui.widgets.chart import HELPED, TimesChart
from maze_tui.tui.widgets.text import ACCENT, KEY, MUTED, Text, lines, logo

LEVEL = ActionInfo("screen.step_level(1)", ("←→",), "Level")
NEXT_PART = ActionInfo("app.focus_next", ("tab",), "Next")
REOPEN = ActionInfo("focused.select", ("enter",), "Open")
FIRST_WINS = 50
"""How many wins are listed at first. A list of thousands would take seconds to open."""


class Part(Container):
    """A part of the screen, under a ruled heading."""

    def __init__(self, title: str, *children: Widget, id: str | None = None) -> None:
        super().__init__(*children, id=id)
        self.border_title = title


class RulesTable(Text, can_focus=True):
    """It takes the focus so that Tab can bring it into view."""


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
        self._kinds = [kind for kind, wins in records.by_kind.items() if wins]
        self._newest_first = records.history[::-1]
        self._listed = 0
        self._levels = OptionList(id="levels", compact=True)
        self._wins = OptionList(id="past", compact=True)

    def compose(self) -> ComposeResult:
        records, (heading, *levels) = self._records, wins_table(self._records, plots=False)
        yield Text(logo() + Content.styled("  records · clock paused", MUTED), id="heading")
        yield Text(Content(" · ".join(totals(records))).highlight_regex("[0-9]+", style=KEY), id="totals")
        with Grid(id="parts"):
            yield Part("Times", TimesChart(), id="times")
            with Part("Levels"):
                yield Text(heading, classes="aside")
                yield self._levels.add_options(map(Content, levels))
            with Part("Past wins"):
                if not records.history:
                    yield Text("Each win will be listed here, to open again.", classes="aside")
                yield self._wins
            with Part("Rules"):
                first, second, *rules = rules_table(records)
                yield RulesTable(lines([Content.styled(f"{first}\n{second}", MUTED), *rules]))
        yield ButtonBar(spare=(QUIT, LEVEL))

    def on_mount(self) -> None:
        if self._newest_first:
            self._list_more_wins()
            self._levels.highlighted = self._kinds.index(self._newest_first[0].kind)
            width, height = self.app.size
            if width >= 80 and height >= 20:
                self._wins.focus()

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        level = LEVEL.when(len(self._kinds) > 1)
        reopen = REOPEN.when(event.widget is self._wins and bool(self._listed))
        self.query_one(ButtonBar).buttons = level, NEXT_PART, reopen, CLOSE, QUIT
        self.query_one(Grid).scroll_to_widget(event.widget.query_ancestor(Part), animate=False, top=True)

    def action_step_level(self, step: int) -> None:
        if self._levels.highlighted is not None:
            self._levels.highlighted = (self._levels.highlighted + step) % len(self._kinds)

    @on(OptionList.OptionHighlighted, "#levels")
    def _chart_level(self, message: OptionList.OptionHighlighted) -> None:
        kind = self._kinds[message.option_index]
        self.query_one("#times").border_title = f"Times: {kind_name(kind)}"
        self.query_one(TimesChart).wins = self._records.by_kind[kind]

    @on(OptionList.OptionSelected, "#past")
    def _choose_win(self, message: OptionList.OptionSelected) -> None:
        if message.option_index < self._listed:
            self.dismiss(self._newest_first[message.option_index])
        else:
            self._wins.remove_option_at_index(self._listed)
            self._list_more_wins()

    def _list_more_wins(self) -> None:
        """Double the list, and end it with a row that asks for more if any are left."""
        start = self._listed
        more = self._newest_first[start : max(2 * start, FIRST_WINS)]
        self._listed += len(more)
        self._wins.add_options(map(_win_row, more))
        if left := len(self._newest_first) - self._listed:
            self._wins.add_option(Content.styled(f"Show older wins ({left} more)", ACCENT))
        self._wins.highlighted = start


def _win_row(past: PastWin) -> Content:
    win = past.win
    day = str(win.won_at.date()) if win.won_at else "undated"
    time = "-" if win.seconds is None else clock(win.seconds)
    stars = f"★ {HELPED.plain}" if win.assisted else star_marks(win.stars)
    return Content(f"{day:10} {kind_name(past.kind):14} {stars} {time:>7}")
