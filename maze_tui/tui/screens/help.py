"""The help: the goal and a newcomer's keys, and then the rest under headings."""

import sys

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import ItemGrid, VerticalScroll
from textual.content import Content

from maze_tui.messages.events import PAR_RULE, trail_rule
from maze_tui.messages.practice import TASKS
from maze_tui.play.game import Game
from maze_tui.play.settings import KEY_SETS
from maze_tui.tui import actions
from maze_tui.tui.actions import ActionInfo
from maze_tui.tui.screens.dialogs import Dialog, DialogBox
from maze_tui.tui.widgets.banner import legend
from maze_tui.tui.widgets.text import KEY, Text

Keys = tuple[ActionInfo | tuple[str, str], ...]
"""Actions, and other input with what it does."""

SECOND_TRY = "To undo two or more moves and go another way is a second try. So is a replay for more stars."
FIRST_KEYS: Keys = ("click", "Move, or go back there"), actions.UNDO, actions.HINT, actions.HOME, actions.QUIT
PRACTICE_KEYS: Keys = (
    ("drag", "Mark a way"),
    ("right drag", "Cross one out"),
    ("arrows", "Move the pencil"),
    *(actions.PEN_DOWN, actions.PEN_MARK, actions.HINT, actions.GIVE_UP, actions.RULE_LESSON),
    ("Enter", "The next position"),
    *(actions.HOME, actions.QUIT),
    ("(5)", "This line leads from 5"),
    ("dashes, /", "Links, crosses supposed"),
)
STARS: Keys = (
    ("★", "A win"),
    ("★★", "At par, with no help"),
    ("★★★", "That, at the first try"),
)
SECTIONS: dict[str, Keys] = {
    "Moving": (
        ("drag from *", "Draw your route"),
        ("Shift+arrow", "Move to the next choice"),
        ("4 6 8 2", "Move, on the keypad"),
        *(actions.REDO, actions.RESTART, actions.BEST),
    ),
    "The pencil": (
        ("other drags", "Pencil links in or out"),
        ("right drag", "Pencil crosses"),
        *actions.WITH_THE_PENCIL,
    ),
    "More": actions.FURTHER,
}


class HelpScreen(Dialog[None]):
    HIDES_THE_BOARD = True
    BINDINGS = [Binding("question_mark,f1,enter", "dismiss")]

    def __init__(self, game: Game, key_set: str) -> None:
        super().__init__()
        self._game, self._key_set = game, key_set

    def compose(self) -> ComposeResult:
        game, puzzle = self._game, self._game.state.puzzle
        goal, lesson = puzzle.mode.info.goal, game.board.lesson
        can_suspend = not self.app.is_web and sys.platform != "win32"
        with DialogBox("How to play", actions.CLOSE), VerticalScroll():
            yield Text(goal, id="goal")
            yield Text(Content(" ").join(legend(puzzle)), id="legend")
            if not game.board.practice:
                yield self._grid(((f"arrows {KEY_SETS[self._key_set]}", "Move"), *FIRST_KEYS))
            if lesson:  # A small terminal has no room for it beside the board.
                yield Text("This lesson", classes="heading")
                yield Text(lesson.guide(game.state, game.pencil).text.removeprefix(goal).lstrip())
            if practice := game.board.practice:
                yield Text("Practice", classes="heading")
                yield Text(TASKS[practice.round.rule])
                yield self._grid(PRACTICE_KEYS)
                return
            yield Text("Rules and stars", classes="heading")
            yield Text(f"{trail_rule(puzzle)} You lose when no move is left.")
            yield self._grid(STARS)
            yield Text(f"{PAR_RULE} {SECOND_TRY}", classes="aside")
            for heading, keys in SECTIONS.items():
                yield Text(heading, classes="heading")
                suspend = [("Ctrl+Z", "Suspend")] if heading == "More" and can_suspend else []
                yield self._grid((*keys, *suspend))

    def _grid(self, keys: Keys) -> ItemGrid:
        entries = []
        for key in keys:
            if isinstance(key, ActionInfo):
                key = " ".join(key.under(self._key_set).key_names), key.help
            entries.append(Text(Content.assemble((key[0].ljust(12), KEY), key[1])))
        return ItemGrid(*entries, min_column_width=35)
