"""The footer."""

from textual.content import Content
from textual.widget import Widget

from maze_tui.tui.buttons import HELP, NEW, QUIT, REDO, RESTART, UNDO, button_row

SHORTCUTS = (UNDO, REDO, RESTART, NEW, HELP, QUIT)
FIRST_TO_GO = (REDO, RESTART, NEW, UNDO)


class ActionBar(Widget):
    """Unlike Textual's `Footer`, it keeps help and quit at any width."""

    COMPONENT_CLASSES = {"text--key"}

    def render(self) -> Content:
        shown = list(SHORTCUTS)
        for shortcut in FIRST_TO_GO:
            if button_row(*shown).cell_length > self.size.width:
                shown.remove(shortcut)
        return button_row(*shown)
