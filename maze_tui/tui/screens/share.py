"""The dialog that copies a code or a result."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from maze_tui.tui.actions import CLOSE, ActionInfo
from maze_tui.tui.screens.dialogs import Dialog, DialogBox
from maze_tui.tui.terminal.clipboard import copy_to_system_clipboard, copy_to_tmux
from maze_tui.tui.widgets.text import Text


class ShareScreen(Dialog[None]):
    """Copies some text, and shows it too, since copying may fail without a word. Ctrl+C copies it again."""

    BINDINGS = [Binding("enter,c,p", "dismiss")]
    COPIED = "Copied to the clipboard."
    IN_TMUX = "It is in tmux's paste buffer, and your terminal was asked to copy it."
    UNCONFIRMED = "Your terminal was asked to copy it. If it did not, hold Shift and select it."

    def __init__(self, heading: str, text: str, remark: str) -> None:
        super().__init__()
        self._heading, self._text, self._remark = heading, text, remark

    def compose(self) -> ComposeResult:
        copy = ActionInfo("screen.copy", ("ctrl+c",), "Copy")
        with DialogBox(self._heading, copy, CLOSE), VerticalScroll():
            yield Text(self._text, id="shared")
            yield Text(self._remark, classes="aside")
            yield Text(self.UNCONFIRMED, id="outcome", classes="aside")

    def on_mount(self) -> None:
        self.action_copy()

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._text)
        # In a browser, the system's clipboard is the server's and not the player's.
        if not self.app.is_web:
            # The worker belongs to the app, so that it outlives a dialog that is closed at once.
            self.app.run_worker(self._copy(), group="clipboard", exclusive=True)

    async def _copy(self) -> None:
        if await copy_to_tmux(self._text):
            self._report(self.IN_TMUX)
        if await copy_to_system_clipboard(self._text):
            self._report(self.COPIED)

    def _report(self, words: str) -> None:
        for outcome in self.query("#outcome").results(Static):  # There is none once the dialog has closed.
            outcome.update(words)
