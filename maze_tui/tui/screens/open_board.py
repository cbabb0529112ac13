"""Open a board by its code, or from a file."""

import asyncio
import os

from textual.app import ComposeResult
from textual.binding import Binding
from textual.events import Paste
from textual.widgets import Input, Static

from maze_tui.errors import InputError, printable
from maze_tui.notation.codes import PREFIX
from maze_tui.notation.reader.symbols import ReadOptions
from maze_tui.notation.sources import read_boards
from maze_tui.tui.actions import ActionInfo
from maze_tui.tui.screens.dialog import CLOSE, Dialog


class _Field(Input):
    def on_paste(self, event: Paste) -> None:
        """`Input` would keep only the first line."""
        event.prevent_default().stop()
        self.replace("".join(event.text.splitlines()), *self.selection)


class OpenBoardScreen(Dialog):
    TITLE = "Open a board"
    BINDINGS = [Binding("enter", "submit", priority=True)]
    BUTTONS = (ActionInfo("submit", ("enter",), "Play"), CLOSE)

    def compose_body(self) -> ComposeResult:
        yield _Field(placeholder=f"{PREFIX}… or a path")
        yield Static(
            "Type or paste a board's code, or the path of a file.", markup=False, id="advice", classes="aside"
        )

    async def action_submit(self) -> None:
        # Enter comes by the app's queue, so let the field take in what was typed before it.
        field, caught_up = self.query_one(Input), asyncio.Event()
        field.call_later(caught_up.set)
        await caught_up.wait()
        if not (source := field.value.strip()):
            return
        try:
            # A pipe or a device might never answer, and the game would freeze.
            path = os.path.expanduser(source)
            if path == "-" or (os.path.exists(path) and not os.path.isfile(path)):
                raise InputError(f"{source} is not a file")
            boards = list(read_boards(path, ReadOptions()))
        except InputError as error:
            self.query_one("#advice", Static).add_class("-error").update(f"Refused: {printable(str(error))}.")
        else:
            self.app.open_in_turn(boards)
