"""The rules, a legend and every key."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import ItemGrid, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from maze_tui.messages.events import TRAIL_RULE
from maze_tui.play.game import Tone
from maze_tui.play.settings import KEY_SETS
from maze_tui.rules.modes import MODES
from maze_tui.tui.actions import ACTIONS
from maze_tui.tui.screens.dialog import Dialog
from maze_tui.tui.widgets.legend import legend
from maze_tui.tui.widgets.text import KEY

GESTURES = {
    "Shift+arrow": "Run to the next choice",
    "click, drag": "Move, or draw a route",
    "click trail": "Go back to there",
    "drag afar": "Pencil in links",
    "right drag": "Pencil in crosses",
}
STARS = (
    "Par is the fewest moves that win."
    " ★ is a win, ★★ is par with no help, and ★★★ is that with no move taken back."
)


class HelpScreen(Dialog):
    TITLE = "How to play"
    BINDINGS = [Binding("question_mark,f1,enter", "dismiss", priority=True)]

    def compose_body(self) -> ComposeResult:
        game, key_set = self.app.game, self.app.settings.keys
        keys = {f"arrows {KEY_SETS[key_set]}": "Left, right, up, down", **GESTURES}
        keys |= {" ".join(action.under(key_set).key_names): action.help for action in ACTIONS if action.keys}
        with VerticalScroll():
            # A small terminal has no room for these beside the board.
            for line in game.log.lines:
                if line.tone in (Tone.ADVICE, Tone.NOTE):
                    yield Static(line.text, markup=False, classes="advice")
            if game.board.lesson:
                yield Static(game.board.lesson.text, classes="advice")
            goal = MODES[game.state.puzzle.mode].goal
            yield Static(
                f"{goal} {TRAIL_RULE} You cannot step on an X, and you lose when no move is left. {STARS}"
            )
            yield Static(Content(" ").join(legend(game.state.puzzle)), id="legend")
            with ItemGrid(min_column_width=35):
                for key, does in keys.items():
                    yield Static(Content.assemble((key.ljust(12), KEY), does))
