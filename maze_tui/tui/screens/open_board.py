"""The dialog that opens a board: a box for its text, a choice for each unknown symbol, and a picture."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from textual import work
from textual.app import ComposeResult
from textual.containers import Container, Vertical, VerticalScroll
from textual.content import Content
from textual.events import Paste
from textual.message import Message
from textual.widgets import TextArea
from textual.worker import get_current_worker

from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.errors import InputError, printable
from maze_tui.notation.pasted import Pasted, path_in, read_pasted
from maze_tui.notation.reader.symbols import LoadedBoard, Meaning, Meanings, ReadOptions, name_of
from maze_tui.notation.sources import read_text
from maze_tui.session.library import Destination
from maze_tui.tui.actions import CLOSE, ActionInfo
from maze_tui.tui.render.layout import Shapes
from maze_tui.tui.screens.dialogs import Dialog, DialogBox
from maze_tui.tui.screens.share import ShareScreen
from maze_tui.tui.terminal.app import HOLDS_INPUT
from maze_tui.tui.widgets.board_preview import BoardPreview
from maze_tui.tui.widgets.cards import Stepper

MOST_CHARACTERS, MOST_LINES = 300_000, 1000
"""What the box can hold and stay quick. The largest board, with walls, needs 240,000 and 400."""
MOST_CHOICES = 20

PLAY = ActionInfo("screen.play", ("enter",), "Play")
NEW_LINE = ActionInfo("screen.new_line", ("ctrl+j", "shift+enter"), "New line")
COPY_CODE = ActionInfo("screen.copy_code", ("ctrl+s",), "Copy code")


class BoardBox(TextArea):
    """The text of a board, a code or a path."""

    @dataclass
    class PasteRefused(Message):
        """Nothing was pasted, for this reason."""

        reason: str

    class PasteTaken(Message):
        """The box has new text, to which the earlier choices do not apply."""

    def on_paste(self, event: Paste) -> None:
        event.prevent_default().stop()
        if self.take(event.text):
            self.post_message(self.PasteTaken())
        else:
            limit = f"{MOST_CHARACTERS:,} characters in {MOST_LINES:,} lines"
            self.post_message(self.PasteRefused(f"That is too much to paste: the limit is {limit}."))

    def take(self, text: str, instead_of_all: bool = False) -> bool:
        """Insert a user's text, unless there would be too much."""
        kept = "" if instead_of_all else self.text
        lines = re.split(r"\r\n?|\n", text)
        if len(kept) + len(text) > MOST_CHARACTERS or kept.count("\n") + len(lines) > MOST_LINES:
            return False
        if instead_of_all:
            self.select_all()
        # Tabs part the cells of a spreadsheet, so they are the one control character that stays.
        safe = "\n".join("\t".join(map(printable, line.split("\t"))) for line in lines)
        self.replace(safe, *self.selection, maintain_selection_offset=False)
        return True

    def action_paste(self) -> None:
        """`TextArea` would paste what the game last copied, which may have left the clipboard long ago."""
        advice = "Paste with your terminal's own key: often Ctrl+Shift+V, or Cmd+V on a Mac."
        self.post_message(self.PasteRefused(advice))


class SymbolChoice(Stepper):
    """Asks what one symbol means."""

    MEANINGS = (None, *Meaning)

    def __init__(self, symbol: str, count: int) -> None:
        super().__init__()
        self.symbol = symbol
        self.meaning: Meaning | None = None
        self._label = f"{printable(name_of(symbol))} ×{count}"
        self.value = "?".center(7)

    def render(self) -> Content:
        return super().render() + f" {self._label}"

    def action_step(self, step: int) -> None:
        self.meaning = self.MEANINGS[(self.MEANINGS.index(self.meaning) + step) % len(self.MEANINGS)]
        self.value = (self.meaning or "?").center(7)
        super().action_step(step)


class OpenBoardScreen(Dialog[Destination]):
    """Its result is the boards to play. It begins with `text`, so that a setter can go on designing."""

    BINDINGS = [PLAY.binding(), NEW_LINE.binding(), COPY_CODE.binding()]
    HIDES_THE_BOARD = True
    AUTO_FOCUS = "BoardBox"

    def __init__(self, shapes: Shapes, text: str = "") -> None:
        super().__init__()
        self._shapes, self._box = (
            shapes,
            BoardBox(text, soft_wrap=False, show_line_numbers=True, compact=True),
        )
        self._boards: Sequence[LoadedBoard] = ()

    @property
    def design(self) -> str:
        """The text in the box, if it has several lines."""
        return self._box.text if self._box.document.line_count > 1 else ""

    def compose(self) -> ComposeResult:
        with DialogBox("Open a board", PLAY, NEW_LINE, COPY_CODE, CLOSE), Container(id="sides"):
            with Vertical(id="input"):
                yield self._box
                yield VerticalScroll(id="choices", can_focus=False)
            yield BoardPreview(self._shapes)

    def on_mount(self) -> None:
        self._box.select_all()
        self._preview()

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """No letter may quit while the focus is on a choice, or the text would be lost."""
        return character is not None and character.isalpha()

    # The text and its symbols

    def on_text_area_changed(self) -> None:
        for choice in self.query(SymbolChoice):
            if choice.symbol not in self._box.text:
                choice.remove()
        self._preview()

    def on_stepper_stepped(self) -> None:
        self._preview()

    def on_board_box_paste_refused(self, message: BoardBox.PasteRefused) -> None:
        self.query_one(BoardPreview).say(message.reason, is_error=True)

    async def on_board_box_paste_taken(self) -> None:
        await self.query(SymbolChoice).remove()
        self._bring_in_the_file()
        self._preview()

    def _bring_in_the_file(self) -> None:
        """Put a file's text in place of its path, to be mended. If it does not fit, the path stays."""
        path = path_in(self._box.text)
        if path and os.path.isfile(path):
            with suppress(InputError):
                if self._box.take(read_text(path), instead_of_all=True):
                    self._box.move_cursor((0, 0))

    @property
    def _meanings(self) -> Meanings:
        return {choice.symbol: choice.meaning for choice in self.query(SymbolChoice) if choice.meaning}

    def _preview(self) -> None:
        self.query_one(BoardPreview).show(self._box.text, self._meanings)

    def on_board_preview_read(self, message: BoardPreview.Read) -> None:
        self._boards, asked = message.pasted.boards, {choice.symbol for choice in self.query(SymbolChoice)}
        unknown = [entry for entry in message.pasted.unknown.items() if entry[0] not in asked]
        choices = [SymbolChoice(*entry) for entry in unknown[: MOST_CHOICES - len(asked)]]
        self.query_one("#choices").mount_all(choices)

    # Actions

    def action_new_line(self) -> None:
        self._box.take("\n")
        self._box.focus()

    def action_copy_code(self) -> None:
        if self._boards:
            self.app.push_screen(ShareScreen.of_board(self._boards[0].puzzle))

    def action_play(self) -> None:
        if self._box.text.strip():
            self.query_one(BoardPreview).say("Reading…")
            self._read_to_play(self._box.text, self._meanings)

    @work(thread=True, group=HOLDS_INPUT)
    def _read_to_play(self, text: str, meanings: Meanings) -> None:
        worker = get_current_worker()
        budget = Budget(cancelled=lambda: worker.is_cancelled)
        with suppress(OutOfBudget):
            pasted = read_pasted(text, ReadOptions(symbols=meanings, checkpoint=budget.spend))
            budget.spend()
            self.call_later(self._play_or_ask, pasted)

    def _play_or_ask(self, pasted: Pasted) -> None:
        if pasted.boards and self.is_active:
            self.dismiss(pasted.boards)
            return
        self._bring_in_the_file()
        self._preview()
        unanswered = (choice for choice in self.query(SymbolChoice) if choice.symbol in pasted.unknown)
        next(unanswered, self._box).focus()
