"""Open the board that a code stands for."""

from textual.app import ComposeResult
from textual.widgets import Input, Static

from maze_tui.errors import InputError
from maze_tui.notation.codes import PREFIX, from_code
from maze_tui.rules.puzzle import Puzzle
from maze_tui.tui.buttons import Shortcut
from maze_tui.tui.screens.dialog import CLOSE, Dialog


class EnterCodeScreen(Dialog[Puzzle]):
    TITLE = "Enter a code"
    BUTTONS = (Shortcut("Enter", "Play", "screen.submit"), CLOSE)

    def compose_body(self) -> ComposeResult:
        yield Input(placeholder=f"{PREFIX}…")
        yield Static("Type or paste a board's code.", markup=False, id="advice", classes="aside")

    def on_input_submitted(self) -> None:
        self.action_submit()

    def action_submit(self) -> None:
        try:
            # A long code picks up spaces where a chat or a terminal has wrapped it.
            puzzle = from_code("".join(self.query_one(Input).value.split()))
        except InputError as error:
            self.query_one("#advice", Static).add_class("-error").update(f"Refused: {error}.")
        else:
            self.dismiss(puzzle)
