"""The records screen. It shows one part at a time: a level's times, the past wins, or the rules."""

from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.content import Content
from textual.reactive import var
from textual.screen import Screen
from textual.widgets import ContentSwitcher, OptionList

from maze_tui.messages import records as words
from maze_tui.messages.words import clock, count, star_marks
from maze_tui.progress.records import PastWin, Records
from maze_tui.progress.wins import Kind
from maze_tui.session.library import Destination
from maze_tui.storage.database import Unreadable
from maze_tui.tui.actions import BACK, HELP, ActionInfo
from maze_tui.tui.screens.dialogs import UnreadableScreen, set_size_classes
from maze_tui.tui.widgets.bars import ButtonBar
from maze_tui.tui.widgets.chart import TimesChart
from maze_tui.tui.widgets.controls import Stepper, with_pointer
from maze_tui.tui.widgets.text import ACCENT, MUTED, Text, clickable, lines, logo

PARTS = {"times": "Times", "wins": "Past wins", "rules": "Rules"}
NEXT_PART = ActionInfo("screen.turn(1)", ("tab",), "Next part")
REOPEN = ActionInfo("focused.select", ("enter",), "Show")
WINS_LOADED = 50
"""How many wins are charted at most, and listed at first. A list of thousands would take seconds to open."""


class RecordsScreen(Screen[Destination]):
    """Its result is the past win that was chosen."""

    DEFAULT_CSS = Path(__file__).with_suffix(".tcss").read_text("utf-8")
    BINDINGS = [
        *(action.binding() for action in (BACK, HELP, NEXT_PART)),
        Binding("shift+tab", "turn(-1)", priority=True),
    ]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (60, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-low"), (20, "-high")]

    part = var("times", init=False)

    def __init__(self, records: Records) -> None:
        super().__init__()
        self._records = records
        self._kinds = [kind for kind, figures in records.by_kind.items() if figures.won]
        self._listed: list[PastWin] = []
        self._wins = OptionList(compact=True)

    def compose(self) -> ComposeResult:
        set_size_classes(self)
        first, second, *rules = words.rules_table(self._records)
        yield Text(logo("records · clock paused"), id="heading")
        with Container(id="records"):
            yield Text(id="tabs")
            with ContentSwitcher(initial=self.part):
                with Container(id="times"):
                    chart = Stepper(), Text(id="trend"), TimesChart()
                    yield from chart if self._kinds else [Text(words.NO_WINS)]
                with Container(id="wins"):
                    yield Text("\n".join(words.totals(self._records)), id="totals")
                    yield self._wins
                yield Text(lines([Content.styled(f"{first}\n{second}", MUTED), *rules]), id="rules")
        yield ButtonBar(NEXT_PART, REOPEN)

    def on_mount(self) -> None:
        self._list_more_wins()
        if self._listed:
            latest = self._listed[0].kind
            self._show_level(latest if latest in self._kinds else self._kinds[0])
        self.watch_part(self.part)

    def action_turn(self, step: int) -> None:
        parts = list(PARTS)
        self.part = parts[(parts.index(self.part) + step) % len(parts)]

    def action_show(self, part: str) -> None:
        self.part = part

    def watch_part(self, part: str) -> None:
        labels = {key: with_pointer(name, key == part) for key, name in PARTS.items()}
        tabs = (clickable(label, f"screen.show('{key}')") for key, label in labels.items())
        self.query_one("#tabs", Text).update(Content("  ").join(tabs))
        self.query_one(ContentSwitcher).current = part
        footer = self.query_one(ButtonBar)
        footer.buttons = NEXT_PART, REOPEN.when(part == "wins" and bool(self._listed))
        self.set_focus(next(iter(self.query(f"#{part} Stepper, #{part} OptionList")), None))

    def on_stepper_stepped(self, message: Stepper.Stepped) -> None:
        self._show_level(self._kinds[(self._kinds.index(self._level) + message.step) % len(self._kinds)])

    def _show_level(self, kind: Kind) -> None:
        self._level, figures = kind, self._records.by_kind[kind]
        wins = [past.win for past in self._latest_wins(kind, WINS_LOADED) if past.win.seconds is not None]
        if (lacking := words.WINS_TO_COMPARE - len(wins)) > 0:
            wins, verdict, detail = [], "No chart yet.", f"Win {count(lacking, 'more board')} at this level."
        else:
            verdict, detail = words.trend(figures.fair_times)
        self.query_one(Stepper).value = words.kind_name(kind).center(len("classic medium"))
        totals = Content.styled(words.level_figures(figures), MUTED)
        trend = Content.assemble((verdict, "bold"), f" {detail}")
        self.query_one("#trend", Text).update(lines([totals, trend]))
        self.query_one(TimesChart).wins = wins

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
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
        most = max(2 * before, WINS_LOADED)
        newest_first = self._latest_wins(None, most + 1)[::-1]
        self._listed = newest_first[:most]
        self._wins.set_options(_win_row(past, is_narrow=self.has_class("-narrow")) for past in self._listed)
        if len(newest_first) > most:
            self._wins.add_option(Content.styled("Show older wins", ACCENT))
        self._wins.highlighted = before


def _win_row(past: PastWin, is_narrow: bool) -> Content:
    win = past.win
    day = str(win.won_at.date()) if win.won_at else "undated"
    time = "-" if win.seconds is None else clock(win.seconds)
    cells = [f"{day:10}", f"{words.kind_name(past.kind):14}", star_marks(win.stars), f"{time:>5}"]
    return Content(" ".join(cells) if is_narrow else "   ".join([*cells, "with help" * win.assisted]))
