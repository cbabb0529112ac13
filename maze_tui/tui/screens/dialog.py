"""The frame that all dialogs share."""

from typing import TYPE_CHECKING

from textual._styles_cache import StylesCache
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Static

from maze_tui.tui.actions import ActionInfo
from maze_tui.tui.widgets.buttons import button_row

if TYPE_CHECKING:
    from maze_tui.tui.app import MazeApp

CLOSE = ActionInfo("dismiss", ("escape",), "Close")


class Dialog(ModalScreen[None]):
    """A titled box. Its keys have priority, so one typed just after it closes reaches the game."""

    CSS_PATH = "dialog.tcss"
    AUTO_FOCUS = "*"
    BINDINGS = [Binding("escape", "dismiss", priority=True)]
    BUTTONS: tuple[ActionInfo, ...] = (CLOSE,)
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (60, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-low"), (20, "-high")]

    app: "MazeApp"

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as box:
            box.border_title = self.title
            yield from self.compose_body()
            yield Static(button_row(*self.BUTTONS), id="buttons")

    def on_unmount(self) -> None:
        # This cache would keep some 30 MB of closed dialogs alive.
        StylesCache.get_inner_outer.cache_clear()

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError
