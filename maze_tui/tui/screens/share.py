"""The dialog that copies a code or a result."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from maze_tui.notation.codes import to_code
from maze_tui.rules.puzzle import Puzzle
from maze_tui.tui.actions import CLOSE, ActionInfo
from maze_tui.tui.screens.dialogs import Dialog, DialogBox
from maze_tui.tui.terminal.clipboard import Place, copy_everywhere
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

    @classmethod
    def of_board(cls, puzzle: Puzzle) -> "ShareScreen":
        return cls("This board", to_code(puzzle), "Play it with maze --board CODE.")

    def compose(self) -> ComposeResult:
        copy = ActionInfo("screen.copy", ("ctrl+c",), "Copy")
        with DialogBox(self._heading, copy, CLOSE), VerticalScroll():
            yield Text(self._text, id="shared")
            yield Text(self._remark, classes="aside")
            yield Text(self.UNCONFIRMED, id="outcome", classes="aside")

    def on_mount(self) -> None:
        self.action_copy()

    def action_copy(self) -> None:
        copy_everywhere(self.app, self._text, self._report)

    def _report(self, place: Place) -> None:
        for outcome in self.query("#outcome").results(Static):  # There is none once the dialog has closed.
            outcome.update(self.IN_TMUX if place == "tmux" else self.COPIED)
