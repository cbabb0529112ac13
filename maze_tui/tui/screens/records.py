"""Boards won, and the daily streak."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import ItemGrid, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from maze_tui.reports import streak_calendar, wins_table
from maze_tui.storage.records import Records
from maze_tui.tui.screens.dialog import Dialog


class RecordsScreen(Dialog[None]):
    TITLE = "Records"
    COMPONENT_CLASSES = {"records--won"}
    BINDINGS = [Binding("enter", "dismiss", priority=True)]

    def __init__(self, records: Records) -> None:
        super().__init__()
        self._records = records

    def compose_body(self) -> ComposeResult:
        table, calendar = wins_table(self._records), streak_calendar(self._records)
        with VerticalScroll(), ItemGrid(min_column_width=max(map(len, table.splitlines())) + 2):
            for text in (table, calendar):
                heading = Content(text).stylize("bold", 0, text.index("\n"))
                yield Static(heading.highlight_regex(r"\[.*?\]", style=".records--won"))
