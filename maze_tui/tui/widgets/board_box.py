"""The editor in Open."""

import re

from textual.binding import Binding
from textual.events import Paste
from textual.widgets import TextArea

from maze_tui.errors import InputError, printable
from maze_tui.notation.reader.lines import LONGEST_ROW

MOST_CHARACTERS, MOST_LINES = 300_000, 1000
"""What the box can hold and stay quick. The largest board, with walls, needs 240,000 and 400."""


class BoardBox(TextArea):
    """The text of a board, a code or a path. It leaves pastes to its screen."""

    BINDINGS = [Binding("ctrl+a", "select_all")]

    def __init__(self, text: str) -> None:
        super().__init__(_safe(text), soft_wrap=False, show_line_numbers=True, compact=True)
        self.move_cursor(self.document.end)

    def on_paste(self, event: Paste) -> None:
        event.prevent_default()

    def put(self, text: str, instead_of_all: bool = False) -> None:
        """Insert text as one step for undo. Raises `InputError` if the box would hold too much."""
        start, end = ((0, 0), self.document.end) if instead_of_all else sorted(self.selection)
        text = _safe(text[: MOST_CHARACTERS + 1])
        whole = self.get_text_range((0, 0), start) + text + self.get_text_range(end, self.document.end)
        if len(whole) > MOST_CHARACTERS or whole.count("\n") >= MOST_LINES:
            limit = f"{MOST_CHARACTERS:,} characters in {MOST_LINES:,} lines"
            raise InputError(f"That is too much to paste: the limit is {limit}.")
        if re.search(rf"(?m)^([^\t\n]*+\t){{{LONGEST_ROW // 4}}}", whole):  # Tabs are slow to lay out.
            raise InputError("That is too long a line for any board.")
        self.history.checkpoint()
        self.replace(text, start, end, maintain_selection_offset=False)
        self.history.checkpoint()

    # `TextArea` crashes if undo or redo takes away the scroll bar together with the cursor's line.

    def undo(self) -> None:
        if self.history.undo_stack:
            self.move_cursor((0, 0))
            super().undo()

    def redo(self) -> None:
        if self.history.redo_stack:
            self.move_cursor((0, 0))
            super().redo()


def _safe(text: str) -> str:
    """The text with its control characters spelt out. Tabs stay, since they part a spreadsheet's cells."""
    return "\n".join("\t".join(map(printable, line.split("\t"))) for line in re.split(r"\r\n?|\n", text))
