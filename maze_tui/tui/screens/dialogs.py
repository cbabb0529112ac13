"""The frame that all dialogs share, and the small screens: a question, an error, sharing and the pause."""

from typing import TypeVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.events import Click, Key
from textual.screen import ModalScreen, Screen
from textual.widgets import Static

from maze_tui.errors import printable
from maze_tui.messages.events import UNREADABLE
from maze_tui.notation.codes import to_code
from maze_tui.rules.puzzle import Puzzle
from maze_tui.tui.actions import CLOSE, ActionInfo
from maze_tui.tui.terminal.clipboard import Place, copy_everywhere
from maze_tui.tui.widgets.text import MUTED, Text, button_row, lines

Result = TypeVar("Result")


def set_size_classes(screen: Screen[Result]) -> None:
    """Set the breakpoints' classes now. Textual would lay the screen out first, and then again with them."""
    breakpoints = screen.HORIZONTAL_BREAKPOINTS or [], screen.VERTICAL_BREAKPOINTS or []
    for length, classes in zip(screen.app.size, breakpoints, strict=True):
        screen.add_class([name for least, name in classes if length >= least][-1], update=False)


class Dialog(ModalScreen[Result]):
    """A screen that holds one `DialogBox`. Esc closes it, with the result `None`."""

    CSS_PATH = "dialogs.tcss"
    BINDINGS = [CLOSE.binding()]
    HIDES_THE_BOARD = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (60, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-low"), (20, "-high")]


class DialogBox(Vertical):
    """A titled box with a row of buttons at the bottom."""

    def __init__(self, title: str, *buttons: ActionInfo) -> None:
        super().__init__(id="dialog")
        self.border_title, self._buttons = title, buttons

    def compose(self) -> ComposeResult:
        yield Text(button_row(*self._buttons), id="buttons")


class ConfirmScreen(Dialog[bool]):
    """Asks before help is given. The result is true if the player wants it."""

    BINDINGS = [Binding("enter,y", "dismiss(True)"), Binding("n", "dismiss")]

    def __init__(self, question: str, warning: str) -> None:
        super().__init__()
        self._question, self._warning = question, warning

    def compose(self) -> ComposeResult:
        yes = ActionInfo("screen.dismiss(True)", ("enter",), "Show it")
        with DialogBox(self._question, yes, CLOSE.replace(label="Play on")):
            yield Text(self._warning)


class UnreadableScreen(Dialog[None]):
    """Stands in for a screen whose data could not be read."""

    BINDINGS = [Binding("enter", "dismiss")]

    def __init__(self, heading: str, error: Exception) -> None:
        super().__init__()
        self._heading, self._cause = heading, printable(str(error))

    def compose(self) -> ComposeResult:
        with DialogBox(self._heading, CLOSE), VerticalScroll():
            yield Text(f"{UNREADABLE}: {self._cause}.")


class PausedScreen(Screen[None]):
    """Covers the board. A key or a click uncovers it, and does nothing else."""

    DEFAULT_CSS = "PausedScreen { align: center middle; Text { text-align: center; } }"

    def compose(self) -> ComposeResult:
        how = Content.styled("Press a key or click to go on.", MUTED)
        yield Text(lines([Content.styled("Paused", "bold"), "", how]))

    @on(Key)
    @on(Click)
    def _go_on(self, event: Key | Click) -> None:
        event.stop()
        self.dismiss()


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
