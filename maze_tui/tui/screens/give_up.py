"""The question before a best route is shown where that counts as help."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from maze_tui.play.commands import Action
from maze_tui.tui.actions import ActionInfo
from maze_tui.tui.screens.dialog import Dialog


class GiveUpScreen(Dialog):
    TITLE = "Show a best route?"
    BINDINGS = [Binding("enter,y,b", "show", priority=True), Binding("n", "dismiss", priority=True)]
    BUTTONS = (
        ActionInfo("show", ("enter",), "Show it"),
        ActionInfo("dismiss", ("escape",), "Play on"),
    )

    def compose_body(self) -> ComposeResult:
        yield Static("Your moves are kept, but the board will count as assisted.")

    def action_show(self) -> None:
        self.dismiss()
        self.app.play(Action.SOLUTION)
