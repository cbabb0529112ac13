"""The footer."""

from textual.content import Content

from maze_tui.tui.actions import BEST, CODE, HELP, HINT, MENU, NEW, QUIT, REDO, RESTART, UNDO
from maze_tui.tui.widgets.buttons import button_row, row_width
from maze_tui.tui.widgets.game_view import TextView


class ActionBar(TextView):
    """Unlike Textual's `Footer`, it keeps help and quit at any width. What it drops is in the menu."""

    COMPONENT_CLASSES = {"text--key"}

    def describe(self) -> Content:
        hint = HINT.under(self.app.settings.keys)
        shown = [UNDO, REDO, RESTART, NEW, hint, BEST, CODE, MENU, HELP, QUIT]
        for action in (CODE, BEST, REDO, RESTART, NEW, hint, UNDO, MENU):
            if row_width(*shown) > self.size.width:
                shown.remove(action)
        return button_row(*shown)
