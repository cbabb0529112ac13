"""Text to pass on. It is always shown, since copying may fail without a word."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from maze_tui.tui.screens.dialog import Dialog
from maze_tui.tui.terminal.clipboard import copy_to_system_clipboard

COPIED = "Copied to the clipboard."
UNCONFIRMED = "Your terminal was asked to copy it. If it did not, hold Shift and select it."


class ShareScreen(Dialog):
    BINDINGS = [Binding("enter,c,p", "dismiss", priority=True)]

    def __init__(self, title: str, text: str, use: str) -> None:
        super().__init__()
        self.title, self._text, self._use = title, text, use

    def compose_body(self) -> ComposeResult:
        with VerticalScroll():
            yield Static(self._text, markup=False, id="shared")
            yield Static(self._use, classes="aside")
            yield Static(UNCONFIRMED, id="outcome", classes="aside")

    def on_mount(self) -> None:
        self.app.copy_to_clipboard(self._text)
        # A served game's system is not the player's. The app's worker outlives a dialog closed at once.
        if not self.app.is_web:
            self.app.run_worker(self._copy(), group="clipboard", exclusive=True)

    async def _copy(self) -> None:
        if await copy_to_system_clipboard(self._text):
            for outcome in self.query("#outcome").results(Static):
                outcome.update(COPIED)
