"""The footer."""

from textual.content import Content

from maze_tui.rules.pencil import Mark
from maze_tui.tui.actions import (
    CLEAR,
    HELP,
    HINT,
    HOME,
    NEW,
    PEN_DOWN,
    PEN_END,
    PEN_MARK,
    PENCIL,
    QUIT,
    RESTART,
    UNDO,
)
from maze_tui.tui.widgets.buttons import fitted_row
from maze_tui.tui.widgets.game_view import TextView


class ActionBar(TextView):
    """Unlike Textual's `Footer`, it keeps the way home, help and quit at any width."""

    def describe(self) -> Content:
        width, hint = self.size.width, HINT.under(self.app.settings.keys)
        if pen := self.app.game_screen.board.pen:
            lower = PEN_DOWN._replace(label="Lift") if pen.lowered else PEN_DOWN
            other = PEN_MARK._replace(label="Links") if pen.mark is Mark.CROSS else PEN_MARK
            return fitted_row(width, (lower, other, CLEAR, PEN_END, HELP, QUIT), (CLEAR, QUIT, HELP))
        if self.state.won:
            return fitted_row(width, (UNDO, RESTART, NEW, HOME, HELP, QUIT), (RESTART, UNDO, NEW))
        shown = (UNDO, RESTART, PENCIL, hint, NEW, HOME, HELP, QUIT)
        return fitted_row(width, shown, (NEW, RESTART, PENCIL, hint, UNDO))
