"""The frame that all dialogs share, and the dialogs that only show something or ask for a yes."""

from dataclasses import replace
from typing import TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import ItemGrid, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from maze_tui.messages.events import trail_rule
from maze_tui.messages.records import BARS, totals, wins_table
from maze_tui.messages.words import in_ascii
from maze_tui.play.game import Game
from maze_tui.play.settings import KEY_SETS
from maze_tui.progress.records import Records
from maze_tui.rules.modes import MODES
from maze_tui.tui.actions import ACTIONS, CLOSE, MORE, PEN_DOWN, PEN_MARK, PENCIL, ActionInfo
from maze_tui.tui.terminal.clipboard import copy_to_system_clipboard, copy_to_tmux
from maze_tui.tui.widgets.text import KEY, MUTED, Text, button_row, legend, lines

Result = TypeVar("Result")


class Dialog(ModalScreen[Result]):
    """A screen that holds one `DialogBox`. Esc closes it, with the result `None`."""

    CSS_PATH = "dialogs.tcss"
    BINDINGS = [CLOSE.binding()]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (60, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-low"), (20, "-high")]


class DialogBox(Vertical):
    """A titled box with a row of buttons at the bottom."""

    def __init__(self, title: str, *buttons: ActionInfo) -> None:
        super().__init__(id="dialog")
        self.border_title, self._buttons = title, buttons

    def compose(self) -> ComposeResult:
        yield Text(button_row(*self._buttons), id="buttons")


class ConfirmScreen(Dialog[bool]):
    """Asks before help is given. The result is true if the player wants it."""

    BINDINGS = [Binding("enter,y", "dismiss(True)"), Binding("n", "dismiss")]

    def __init__(self, question: str, warning: str) -> None:
        super().__init__()
        self._question, self._warning = question, warning

    def compose(self) -> ComposeResult:
        yes = ActionInfo("screen.dismiss(True)", ("enter",), "Show it")
        with DialogBox(self._question, yes, replace(CLOSE, label="Play on")):
            yield Text(self._warning)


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


class RecordsScreen(Dialog[None]):
    """Wins, stars and times."""

    BINDINGS = [Binding("enter", "dismiss")]
    WIDE_ENOUGH_FOR_PLOTS = 64

    def __init__(self, records: Records, ascii_only: bool) -> None:
        super().__init__()
        self._records, self._ascii_only = records, ascii_only

    def compose(self) -> ComposeResult:
        heading, *rows = wins_table(self._records, plots=self.app.size.width >= self.WIDE_ENOUGH_FOR_PLOTS)
        table = lines([Content.styled(heading, MUTED), *(map(in_ascii, rows) if self._ascii_only else rows)])
        with DialogBox("Records", CLOSE), VerticalScroll():
            yield Text(lines(totals(self._records)).highlight_regex("[0-9]+", style=KEY))
            yield Text(table.highlight_regex(f"[{BARS}]+", style="$text-primary"), id="wins")


class ShareScreen(Dialog[None]):
    """Copies some text, and shows it too, since copying may fail without a word. Ctrl+C copies it again."""

    BINDINGS = [Binding("enter,c,p", "dismiss")]
    COPIED = "Copied to the clipboard."
    IN_TMUX = "It is in tmux's paste buffer, and your terminal was asked to copy it."
    UNCONFIRMED = "Your terminal was asked to copy it. If it did not, hold Shift and select it."

    def __init__(self, heading: str, text: str, remark: str) -> None:
        super().__init__()
        self._heading, self._text, self._remark = heading, text, remark

    def compose(self) -> ComposeResult:
        copy = ActionInfo("screen.copy", ("ctrl+c",), "Copy")
        with DialogBox(self._heading, copy, CLOSE), VerticalScroll():
            yield Text(self._text, id="shared")
            yield Text(self._remark, classes="aside")
            yield Text(self.UNCONFIRMED, id="outcome", classes="aside")

    def on_mount(self) -> None:
        self.action_copy()

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._text)
        # In a browser, the system's clipboard is the server's and not the player's.
        if not self.app.is_web:
            # The worker belongs to the app, so that it outlives a dialog that is closed at once.
            self.app.run_worker(self._copy(), group="clipboard", exclusive=True)

    async def _copy(self) -> None:
        if await copy_to_tmux(self._text):
            self._report(self.IN_TMUX)
        if await copy_to_system_clipboard(self._text):
            self._report(self.COPIED)

    def _report(self, words: str) -> None:
        for outcome in self.query("#outcome").results(Static):  # There is none once the dialog has closed.
            outcome.update(words)
