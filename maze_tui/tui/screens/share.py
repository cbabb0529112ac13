"""What has just been copied, for terminals that cannot copy."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from maze_tui.tui.screens.dialog import Dialog


class ShareScreen(Dialog[None]):
    TITLE = "Copied"
    BINDINGS = [Binding("enter,c,p", "dismiss", priority=True)]

    def __init__(self, text: str, use: str) -> None:
        super().__init__()
        self._text, self._use = text, use

    def on_mount(self) -> None:
        self.app.copy_to_clipboard(self._text)

    def compose_body(self) -> ComposeResult:
        with VerticalScroll():
            yield Static(self._text, markup=False, id="shared")
            yield Static(f"{self._use} If it did not copy, hold Shift and select it.", classes="aside")
