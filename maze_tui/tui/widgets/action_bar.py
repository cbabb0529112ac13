"""The footer."""

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from maze_tui.tui.keys import hint_key
from maze_tui.tui.widgets.buttons import (
    BEST,
    CODE,
    HELP,
    HINT,
    MENU,
    NEW,
    QUIT,
    REDO,
    RESTART,
    UNDO,
    button_row,
    row_width,
)


class ActionBar(Widget):
    """Unlike Textual's `Footer`, it keeps help and quit at any width. What it drops is in the menu."""

    COMPONENT_CLASSES = {"text--key"}

    keys = reactive("lrud")

    def render(self) -> Content:
        hint = HINT._replace(key=hint_key(self.keys))
        shown = [UNDO, REDO, RESTART, NEW, hint, BEST, CODE, MENU, HELP, QUIT]
        for shortcut in (CODE, BEST, REDO, RESTART, NEW, hint, UNDO, MENU):
            if row_width(*shown) > self.size.width:
                shown.remove(shortcut)
        return button_row(*shown)
