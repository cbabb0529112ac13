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
from maze_tui.tui.actions import ACTIONS
from maze_tui.tui.screens.dialog import Dialog
from maze_tui.tui.widgets.legend import Legend

MOUSE = {"click or drag": "move, draw a route", "click trail": "go back to there"}


class HelpScreen(Dialog[None]):
    TITLE = "How to play"
    BINDINGS = [Binding("question_mark,f1,enter", "dismiss", priority=True)]

    def __init__(self, game: Game, key_set: str) -> None:
        super().__init__()
        self._game = game
        self._key_set = key_set

    def compose_body(self) -> ComposeResult:
        goal = MODES[self._game.state.puzzle.mode].goal
        keys = {f"arrows {' '.join(KEY_SETS[self._key_set])}": "left right up down", **MOUSE}
        for action in ACTIONS:
            if action.keys:
                keys[" ".join(action.under(self._key_set).key_names)] = action.help
        with VerticalScroll():
            yield Static(
                f"{goal} {events.TRAIL_RULE} You cannot step on an X or off the board, and you lose"
                " when no move is left. Par is the fewest moves that win. A slip loses nothing: redo"
                " reverses try again, and undo reverses a new board."
            )
            yield Legend()
            with ItemGrid(min_column_width=33):
                for key, does in keys.items():
                    yield Static(Content.assemble((key.ljust(15), ".text--key"), does))
