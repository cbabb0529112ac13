"""Open: an editor for a board's text, a choice for each unknown symbol, and a picture."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import cast

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal, Vertical, VerticalScroll
from textual.screen import Screen
from textual.worker import get_current_worker

from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.errors import InputError, printable
from maze_tui.notation.pasted import Pasted, names_a_board, path_in, read_pasted, with_first_board
from maze_tui.notation.reader.symbols import OWN, SPACE, Meaning, Meanings, name_of
from maze_tui.notation.sources import read_text
from maze_tui.play.settings import Draft
from maze_tui.session.library import Destination
from maze_tui.tui.actions import CLOSE, ActionInfo
from maze_tui.tui.render.layout import Shapes
from maze_tui.tui.screens.dialogs import ShareScreen
from maze_tui.tui.terminal.input_queue import HOLDS_INPUT
from maze_tui.tui.widgets.board_box import BoardBox
from maze_tui.tui.widgets.board_preview import BoardPreview, EditableBoard
from maze_tui.tui.widgets.controls import Link, Stepper
from maze_tui.tui.widgets.text import Text, button_row, logo

MOST_CHOICES = 20
UNDO = ActionInfo("screen.undo", ("ctrl+z",), "Undo")
COPY_CODE = ActionInfo("screen.copy_code", ("ctrl+s",), "Copy code")


class SymbolChoice(Stepper):
    """Asks what one symbol means."""

    BINDINGS = [Binding("enter,down", "app.focus_next"), Binding("up", "app.focus_previous")]
    MEANINGS = (None, *Meaning)

    def __init__(self, symbol: str) -> None:
        super().__init__()
        self.symbol = symbol


class OpenBoardScreen(Screen[Destination]):
    """Its result is the boards to play. It begins with the draft, and passes each new one to `save_draft`."""

    DEFAULT_CSS = Path(__file__).with_suffix(".tcss").read_text("utf-8")
    BINDINGS = [
        *(action.binding() for action in (UNDO, COPY_CODE, CLOSE)),
        Binding("ctrl+y,ctrl+shift+z", "redo", priority=True),
        Binding("ctrl+v", "explain_pasting", priority=True),
        Binding("enter,ctrl+j,shift+enter", "enter", priority=True),
    ]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (60, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-low"), (20, "-high")]
    AUTO_FOCUS = "BoardBox"

    def __init__(self, shapes: Shapes, draft: Draft, save_draft: Callable[[Draft], None]) -> None:
        super().__init__()
        self._box, self._preview = BoardBox(draft.text), BoardPreview(shapes)
        self._meanings, self._save_draft = draft.meanings, save_draft
        self._last_whole_draft = draft
        """The draft to go back to if a line that is being typed turns out to be a code or a path."""
        self._meanings_for_undo: dict[int, Meanings] = {}
        """The meanings that a text had when it was replaced, by the text's hash."""
        self._pasted_text: str | None = None
        """What a paste has put in place of the draft, until it is edited."""
        self._was_touched = self._has_just_pasted = False
        self._reading = BoardPreview.Read("", Pasted())

    def compose(self) -> ComposeResult:
        yield Text(logo("open a board"), id="heading")
        with Container(id="sides"):
            with Vertical(id="input"):
                yield self._box
                yield VerticalScroll(id="choices", can_focus=False)
                yield Text(id="assumed")
            yield self._preview
        with Horizontal(id="foot"):
            yield Link("Play", "screen.play")
            yield Text(button_row(CLOSE, UNDO))
            yield Text(button_row(COPY_CODE), id="copy")

    def on_mount(self) -> None:
        self._read()

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Keep from the app the keys that would suspend or quit."""
        return key == "ctrl+z" or (character is not None and character.isalpha())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "enter" or self.focused is self._box

    def before_input(self, event: events.Event) -> None:
        """The app calls this for every key, click and paste, whichever widget then takes it."""
        if not isinstance(event, events.Paste):
            self._was_touched = True
            self._has_just_pasted &= isinstance(event, events.Key) and event.key == "enter"

    # Editing

    def on_paste(self, event: events.Paste) -> None:
        is_inserted = self._was_touched and self.focused is self._box
        try:
            if is_inserted and self._box.selected_text != self._box.text:
                self._box.put(event.text)
            else:
                self._replace_all(event.text)
        except InputError as error:
            self._preview.say(str(error), is_error=True)
        else:
            self._has_just_pasted = True
            self._box.focus()

    def _replace_all(self, text: str) -> None:
        """Start afresh with this text or, if it is a path, with its file's. Raises `InputError`."""
        self._meanings_for_undo[hash(self._box.text)] = self._meanings
        if not self._bring_in_file(text):
            self._box.put(text, instead_of_all=True)
            self._pasted_text = self._box.text
        self._meanings = {}

    def _bring_in_file(self, text: str) -> bool:
        """If the text is the path of a file that fits the box, put the file's text there to be mended."""
        if (path := path_in(text)) and os.path.isfile(path):
            with suppress(InputError, OSError):
                self._box.put(read_text(path), instead_of_all=True)
                self._box.move_cursor((0, 0))
                self._pasted_text = self._box.text
                return True
        return False

    def action_undo(self) -> None:
        self._step_through_history(self._box.undo)

    def action_redo(self) -> None:
        self._step_through_history(self._box.redo)

    def _step_through_history(self, step: Callable[[], None]) -> None:
        self._meanings_for_undo[hash(self._box.text)] = self._meanings
        step()
        self._meanings = self._meanings_for_undo.get(hash(self._box.text), self._meanings)

    def action_explain_pasting(self) -> None:
        """Ctrl+V gets advice, since `TextArea` would paste from its own clipboard and not the system's."""
        self._preview.say("Paste with your terminal's own key: often Ctrl+Shift+V, or Cmd+V on a Mac.")

    def on_editable_board_edited(self, message: EditableBoard.Edited) -> None:
        text, pasted = self._reading.text, self._reading.pasted
        if text != self._box.text or not pasted.boards:
            return  # The picture is about to change.
        if names_a_board(text):
            self._preview.say("Paste the path, or the file's text, to edit its board.")
        elif len(pasted.boards) > 1 and not {*OWN, SPACE}.isdisjoint(pasted.symbols):
            self._preview.say("The other boards use Maze's symbols in another way, so edit the text.")
        else:
            with suppress(InputError):  # The box is full.
                self._box.put(with_first_board(text, pasted.boards[0], message.puzzle), instead_of_all=True)
                self._meanings_for_undo[hash(text)] = self._meanings
                self._meanings = self._meanings if len(pasted.boards) > 1 else {}

    def on_stepper_stepped(self, message: Stepper.Stepped) -> None:
        assert isinstance(message.stepper, SymbolChoice)
        symbol, options, meanings = message.stepper.symbol, SymbolChoice.MEANINGS, dict(self._meanings)
        if chosen := options[(options.index(meanings.pop(symbol, None)) + message.step) % len(options)]:
            meanings[symbol] = chosen
        self._meanings = meanings
        if not self._last_whole_draft.text:
            self._pasted_text = None  # There is no draft to lose, so this work may as well be kept.
        self._show_choices()
        self._keep_and_read()

    @on(BoardBox.Changed)
    def _keep_and_read(self) -> None:
        draft = Draft(self._box.text, self._meanings)
        if draft.text == self._pasted_text or names_a_board(draft.text):
            draft = self._last_whole_draft
        elif "\n" in draft.text or not draft.text:
            self._last_whole_draft = draft
        self._save_draft(draft)
        self._read()

    # Reading

    def _read(self) -> None:
        self._preview.show(self._box.text, self._meanings)

    async def on_board_preview_read(self, message: BoardPreview.Read) -> None:
        self._reading, symbols = message, list(message.pasted.symbols)[:MOST_CHOICES]
        boards = message.pasted.boards
        self.query_one("#assumed", Text).update(printable(boards[0].note) if boards else "")
        shown = {choice.symbol: choice for choice in self.query(SymbolChoice)}
        choices = self.query_one("#choices")
        await choices.remove_children([shown[symbol] for symbol in shown if symbol not in symbols])
        await choices.mount_all(SymbolChoice(symbol) for symbol in symbols if symbol not in shown)
        choices.sort_children(key=lambda choice: symbols.index(cast(SymbolChoice, choice).symbol))
        self._show_choices()

    def _show_choices(self) -> None:
        for choice in self.query(SymbolChoice):
            choice.value = self._meanings.get(choice.symbol, "?").center(7)
            count = self._reading.pasted.symbols[choice.symbol]
            choice.caption = f"{printable(name_of(choice.symbol))} ×{count}"

    # Playing

    def action_copy_code(self) -> None:
        if boards := self._reading.pasted.boards:
            self.app.push_screen(ShareScreen.of_board(boards[0].puzzle))

    def action_enter(self) -> None:
        """Play a code, a path or a board that has just been pasted. Otherwise start a new line."""
        if names_a_board(self._box.text):
            self.action_play()
        elif self._has_just_pasted:
            self._play(otherwise=self._start_a_line)
        else:
            self._start_a_line()

    def _start_a_line(self) -> None:
        self._has_just_pasted = False
        with suppress(InputError):  # The box is full.
            self._box.put("\n")

    def action_play(self) -> None:
        self._play(otherwise=self._lead_to_the_fault)

    def _lead_to_the_fault(self) -> None:
        self._bring_in_file(self._box.text)
        self._read()
        unanswered = (choice for choice in self.query(SymbolChoice) if choice.symbol not in self._meanings)
        next(unanswered, self._box).focus()

    def _play(self, otherwise: Callable[[], None]) -> None:
        self._preview.say("Reading…")
        self._read_to_play(self._box.text, self._meanings, otherwise)

    @work(thread=True, group=HOLDS_INPUT)
    def _read_to_play(self, text: str, meanings: Meanings, otherwise: Callable[[], None]) -> None:
        worker = get_current_worker()
        budget = Budget(cancelled=lambda: worker.is_cancelled)
        with suppress(OutOfBudget):
            boards = read_pasted(text, meanings, budget.spend).boards
            budget.spend()
            self.call_later(partial(self._leave_with, boards) if boards else otherwise)

    def _leave_with(self, boards: Destination) -> None:
        if self.is_active:
            self.dismiss(boards)
