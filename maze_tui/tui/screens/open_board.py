"""The dialog that opens a board by its code, or the boards of a file."""

import os
import shlex
from asyncio import CancelledError
from contextlib import suppress
from urllib.parse import unquote, urlsplit

from textual import work
from textual.app import ComposeResult
from textual.content import Content
from textual.events import Paste
from textual.message import Message
from textual.widgets import Input
from textual.worker import get_current_worker

from maze_tui.errors import InputError, printable
from maze_tui.notation.codes import PREFIX, find_code
from maze_tui.notation.reader.symbols import BoardRefused, ReadOptions
from maze_tui.notation.sources import read_boards
from maze_tui.session.library import Destination
from maze_tui.tui.actions import CLOSE, ActionInfo
from maze_tui.tui.screens.dialogs import Dialog, DialogBox
from maze_tui.tui.terminal.app import HOLDS_INPUT
from maze_tui.tui.widgets.text import ACCENT, Text, lines


class BoardField(Input):
    """A field for a code or a path."""

    class PasteRefused(Message):
        """Ctrl+V was pressed, and the terminal did not take it for a paste."""

    def action_paste(self) -> None:
        """`Input` would paste what the game last copied, which may have left the clipboard long ago."""
        self.post_message(self.PasteRefused())

    def on_paste(self, event: Paste) -> None:
        """Take every line of a paste, since a long code gets wrapped. `Input` would keep only the first."""
        event.prevent_default().stop()
        # A space keeps the next line's words off the end of a code, but would break a wrapped path.
        between_lines = " " if find_code(event.text) else ""
        self.replace(between_lines.join(event.text.splitlines()), *self.selection)


class OpenBoardScreen(Dialog[Destination]):
    """Opens a board by its code, or the boards of a file.

    When a file is refused with an offer of options that would read it, a second Enter accepts them.
    """

    def __init__(self) -> None:
        super().__init__()
        self._offers: dict[str, BoardRefused] = {}
        """The refusal on show, if it offers options, under what was typed."""

    def compose(self) -> ComposeResult:
        with DialogBox("Open a board", ActionInfo("focused.submit", ("enter",), "Play"), CLOSE):
            yield BoardField(placeholder=f"{PREFIX}… or a path")
            yield Text("Type or paste a board's code, or the path of a file.", id="advice", classes="aside")

    def on_board_field_paste_refused(self) -> None:
        self._advise("Paste with your terminal's own key: often Ctrl+Shift+V, or Cmd+V on a Mac.")

    def on_input_submitted(self, message: Input.Submitted) -> None:
        if source := message.value.strip():
            accepted = self._offers.get(source)
            self._advise("Reading…")
            self._read(source, accepted)

    @work(thread=True, group=HOLDS_INPUT)
    def _read(self, source: str, accepted: BoardRefused | None) -> None:
        path = _source_meant(source)
        options = accepted.offer if accepted and accepted.offer else ReadOptions()
        try:
            # A pipe or a device might never answer, and its thread could not be stopped.
            if path == "-" or (os.path.exists(path) and not os.path.isfile(path)):
                raise InputError(f"{source} is not a file")
            boards = list(read_boards(path, options._replace(checkpoint=_stop_if_cancelled)))
        except InputError as error:
            self.call_later(self._refuse, source, error)
        else:
            _stop_if_cancelled()
            if accepted:
                # A hasty second Enter accepts an offer unread, so the log repeats it.
                boards = [
                    board._replace(note=f"Read with {accepted.advice}. {board.note}".rstrip())
                    for board in boards
                ]
            self.call_later(self._open, boards)

    def _refuse(self, source: str, error: InputError) -> None:
        cause = f"Refused: {printable(str(error))}."
        if isinstance(error, BoardRefused) and error.offer:
            offer = Content.styled(f"Press Enter again to read it with {printable(error.advice)}", ACCENT)
            self._advise(lines([offer, "", cause]))
            self._offers = {source: error}
        elif isinstance(error, BoardRefused) and error.advice:
            self._advise(f"{cause}\n\nOn the command line, add {printable(error.advice)}", is_error=True)
        else:
            self._advise(cause, is_error=True)

    def _open(self, boards: Destination) -> None:
        if self.is_active:
            self.dismiss(boards)

    def _advise(self, words: Content | str, is_error: bool = False) -> None:
        self._offers = {}  # An offer stands only while it is shown.
        self.query_one("#advice", Text).set_class(is_error, "-error").update(words)


def _stop_if_cancelled() -> None:
    if get_current_worker().is_cancelled:
        raise CancelledError


def _source_meant(typed: str) -> str:
    """The file that the text names, or else a code among its words, or else the text.

    A file dragged in comes quoted, escaped or as a URL.
    """
    spellings = [typed, typed.strip("\"'")]
    with suppress(ValueError):
        if typed.startswith("file://"):
            spellings.append(unquote(urlsplit(typed).path))
        elif len(words := shlex.split(typed)) == 1:
            spellings += words
    paths = [os.path.expanduser(spelling) for spelling in spellings]
    return next(filter(os.path.exists, paths), find_code(typed) or paths[0])
