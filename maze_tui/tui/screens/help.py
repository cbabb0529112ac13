"""The help: the goal, the keys and the rules."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import ItemGrid, VerticalScroll
from textual.content import Content

from maze_tui.messages.events import trail_rule
from maze_tui.play.game import Game
from maze_tui.play.settings import KEY_SETS
from maze_tui.rules.modes import MODES
from maze_tui.tui.actions import ACTIONS, CLOSE, MORE, PEN_DOWN, PEN_MARK, PENCIL
from maze_tui.tui.screens.dialogs import Dialog, DialogBox
from maze_tui.tui.widgets.legend import legend
from maze_tui.tui.widgets.text import KEY, Text


class HelpScreen(Dialog[None]):
    """The rules, a legend and every key."""

    BINDINGS = [Binding("question_mark,f1,enter", "dismiss")]
    OTHER_INPUT = {
        "Shift+arrow": "Move to the next choice",
        "click": "Move, or go back there",
        "drag from *": "Draw your route",
        "other drags": "Pencil links in or out",
        "right drag": "Pencil crosses",
    }
    RULES = (
        "You lose when no move is left. Par is the fewest moves that win. ★ is a win, ★★ is par with no help,"
        " and ★★★ is that without undoing two or more moves to go another way."
    )

    def __init__(self, game: Game, key_set: str) -> None:
        super().__init__()
        self._game, self._key_set = game, key_set

    def compose(self) -> ComposeResult:
        game, puzzle = self._game, self._game.state.puzzle
        keys = {f"arrows {KEY_SETS[self._key_set]}": "Move; so do 4 6 8 2", **self.OTHER_INPUT}
        with_keys = [action for action in ACTIONS if action.keys]
        after_pencil = with_keys.index(PENCIL) + 1
        for action in (*with_keys[:after_pencil], PEN_DOWN, PEN_MARK, *with_keys[after_pencil:], MORE):
            keys[" ".join(action.under(self._key_set).key_names)] = action.help
        keys["Ctrl+Z"] = "Suspend"
        with DialogBox("How to play", CLOSE), VerticalScroll():
            if game.board.lesson:  # A small terminal has no room for it beside the board.
                yield Text(game.board.lesson.guide(game.state, game.pencil).text, classes="advice")
            yield Text(f"{MODES[puzzle.mode].goal} {trail_rule(puzzle)} {self.RULES}")
            yield Text(Content(" ").join(legend(puzzle)), id="legend")
            with ItemGrid(min_column_width=35):
                for key, does in keys.items():
                    yield Text(Content.assemble((key.ljust(12), KEY), does))
