"""The rules, a legend and every key."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from maze_tui import messages
from maze_tui.play.game import Game
from maze_tui.tui.keys import KEY_SETS
from maze_tui.tui.legend import Legend
from maze_tui.tui.screens.dialog import Dialog

KEYS = {
    "z, Backspace": "undo",
    "y": "redo",
    "t": "try again from the start",
    "n": "new board (undo returns to this one)",
    "?, F1": "this help",
    "q, Ctrl+C": "quit",
}


class HelpScreen(Dialog[None]):
    TITLE = "How to play"
    BINDINGS = [Binding("question_mark,f1,enter", "dismiss", priority=True)]

    def __init__(self, game: Game, key_set: str) -> None:
        super().__init__()
        self._game = game
        self._letters = " ".join(KEY_SETS[key_set])

    def compose_body(self) -> ComposeResult:
        goal = messages.GOALS[self._game.state.puzzle.mode]
        keys = {
            f"arrows, {self._letters}": "move left, right, up, down",
            "click": "move to that square",
            **KEYS,
        }
        with VerticalScroll():
            yield Static(
                f"{goal} {messages.TRAIL_RULE} You cannot step on an X or off the board, and you lose"
                " when no move is left. Par is the fewest moves that win."
            )
            yield Legend(self._game)
            yield Static(
                Content("\n").join(
                    Content.assemble((key.ljust(17), ".text--key"), does) for key, does in keys.items()
                )
            )
