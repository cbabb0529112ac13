"""Wins, stars and times."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from maze_tui.messages.records import BARS, totals, wins_table
from maze_tui.messages.words import in_ascii
from maze_tui.rules.records import Records
from maze_tui.tui.screens.dialog import Dialog
from maze_tui.tui.widgets.text import KEY, MUTED, lines

WIDE_ENOUGH_FOR_PLOTS = 64


class RecordsScreen(Dialog):
    TITLE = "Records"
    BINDINGS = [Binding("enter", "dismiss", priority=True)]

    def __init__(self, records: Records) -> None:
        super().__init__()
        self._records = records

    def compose_body(self) -> ComposeResult:
        heading, *rows = wins_table(self._records, plots=self.app.size.width >= WIDE_ENOUGH_FOR_PLOTS)
        table = (
            Content(in_ascii(row) if self.app.ascii_only else row).highlight_regex(
                f"[{BARS}]+", style="$text-primary"
            )
            for row in rows
        )
        with VerticalScroll():
            yield Static(lines(totals(self._records)).highlight_regex("[0-9]+", style=KEY))
            yield Static(lines([Content.styled(heading, MUTED), *table]), id="wins")
