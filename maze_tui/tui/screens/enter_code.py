"""Open the board that a code stands for."""

import asyncio

from textual.app import ComposeResult
from textual.binding import Binding
from textual.events import Paste
from textual.widgets import Input, Static

from maze_tui.errors import InputError
from maze_tui.notation.codes import PREFIX, from_code
from maze_tui.rules.puzzle import Puzzle
from maze_tui.tui.actions import ActionInfo
from maze_tui.tui.screens.dialog import CLOSE, Dialog


class _Field(Input):
    def on_paste(self, event: Paste) -> None:
        """`Input` would keep only the first line."""
        event.prevent_default().stop()
        self.replace("".join(event.text.splitlines()), *self.selection)


class EnterCodeScreen(Dialog[Puzzle]):
    TITLE = "Enter a code"
    BINDINGS = [Binding("enter", "submit", priority=True)]
    BUTTONS = (ActionInfo("submit", ("enter",), "Play"), CLOSE)

    def compose_body(self) -> ComposeResult:
        yield _Field(placeholder=f"{PREFIX}…")
        yield Static("Type or paste a board's code.", markup=False, id="advice", classes="aside")

    async def action_submit(self) -> None:
        # Enter comes by the app's queue, so let the field take in what was typed before it.
        field, caught_up = self.query_one(Input), asyncio.Event()
        field.call_later(caught_up.set)
        await caught_up.wait()
        try:
            puzzle = from_code(field.value)
        except InputError as error:
            self.query_one("#advice", Static).add_class("-error").update(f"Refused: {error}.")
        else:
            self.dismiss(puzzle)
