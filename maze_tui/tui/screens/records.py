"""The records screen."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content

from maze_tui.messages.records import BARS, totals, wins_table
from maze_tui.messages.words import in_ascii
from maze_tui.progress.records import Records
from maze_tui.tui.actions import CLOSE
from maze_tui.tui.screens.dialogs import Dialog, DialogBox
from maze_tui.tui.widgets.text import KEY, MUTED, Text, lines


class RecordsScreen(Dialog[None]):
    """Wins, stars and times."""

    BINDINGS = [Binding("enter", "dismiss")]
    WIDE_ENOUGH_FOR_PLOTS = 64

    def __init__(self, records: Records, ascii_only: bool) -> None:
        super().__init__()
        self._records, self._ascii_only = records, ascii_only

    def compose(self) -> ComposeResult:
        heading, *rows = wins_table(self._records, plots=self.app.size.width >= self.WIDE_ENOUGH_FOR_PLOTS)
        table = lines([Content.styled(heading, MUTED), *(map(in_ascii, rows) if self._ascii_only else rows)])
        with DialogBox("Records", CLOSE), VerticalScroll():
            yield Text(lines(totals(self._records)).highlight_regex("[0-9]+", style=KEY))
            yield Text(table.highlight_regex(f"[{BARS}]+", style="$text-primary"), id="wins")
