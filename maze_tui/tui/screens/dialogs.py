"""The frame that all dialogs share, and the one that asks for a yes."""

from dataclasses import replace
from typing import TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import ModalScreen

from maze_tui.tui.actions import CLOSE, ActionInfo
from maze_tui.tui.widgets.text import Text, button_row

Result = TypeVar("Result")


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
        with DialogBox(self._question, yes, replace(CLOSE, label="Play on")):
            yield Text(self._warning)
