"""The rules, a legend and every key."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import ItemGrid, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from maze_tui.messages import events
from maze_tui.play.game import Game
from maze_tui.rules.modes import MODES
from maze_tui.settings import KEY_SETS
from maze_tui.tui.screens.dialog import Dialog
from maze_tui.tui.widgets.legend import Legend

KEYS = {
    "click or drag": "move, draw a route",
    "click trail": "go back to there",
    "z Backspace": "undo",
    "y": "redo",
    "t": "try again",
    "n": "new board",
    "m Esc": "menu",
    "h Tab": "hint",
    "b": "a best route",
    "c": "copy the code",
    "p": "share a daily",
    "? F1": "help",
    "q Ctrl+C": "quit",
}


class HelpScreen(Dialog[None]):
    TITLE = "How to play"
    BINDINGS = [Binding("question_mark,f1,enter", "dismiss", priority=True)]

    def __init__(self, game: Game, key_set: str) -> None:
        super().__init__()
        self._game = game
        self._letters = " ".join(KEY_SETS[key_set])

    def compose_body(self) -> ComposeResult:
        goal = MODES[self._game.state.puzzle.mode].goal
        keys = {f"arrows {self._letters}": "left right up down", **KEYS}
        with VerticalScroll():
            yield Static(
                f"{goal} {events.TRAIL_RULE} You cannot step on an X or off the board, and you lose"
                " when no move is left. Par is the fewest moves that win. A slip loses nothing: redo"
                " reverses try again, and undo reverses a new board."
            )
            yield Legend(self._game)
            with ItemGrid(min_column_width=33):
                for key, does in keys.items():
                    shown = key.removeprefix("h ") if "h" in self._letters else key
                    yield Static(Content.assemble((shown.ljust(15), ".text--key"), does))
