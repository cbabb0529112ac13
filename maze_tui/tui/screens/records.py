"""Boards won, and the daily streak."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from maze_tui.messages.records import streak_calendar, wins_table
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
        with VerticalScroll():
            for name, report in (("wins", wins_table), ("calendar", streak_calendar)):
                text = report(self._records)
                headed = Content(text).stylize("bold", 0, text.index("\n"))
                yield Static(headed.highlight_regex(r"\[.*?\]", style=".records--won"), id=name)
