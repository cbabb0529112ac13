"""The question before a best route is shown where that counts as help."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from maze_tui.tui.actions import ActionInfo
from maze_tui.tui.screens.dialog import Dialog


class GiveUpScreen(Dialog[bool]):
    TITLE = "Show a best route?"
    BINDINGS = [Binding("enter,y,b", "dismiss(True)", priority=True), Binding("n", "dismiss", priority=True)]
    BUTTONS = (
        ActionInfo("dismiss(True)", ("enter",), "Show it"),
        ActionInfo("dismiss", ("escape",), "Play on"),
    )

    def compose_body(self) -> ComposeResult:
        yield Static("Your moves are kept, but the board will count as assisted.")
