"""What our widgets have in common."""

from typing import TYPE_CHECKING

from textual.content import Content
from textual.widget import Widget

from maze_tui.play.game import Game
from maze_tui.rules.state import GameState

if TYPE_CHECKING:
    from maze_tui.tui.app import MazeApp


class MazeWidget(Widget):
    app: "MazeApp"

    action = ""
    """What a click does, where the text under it has no action of its own."""


class GameView(MazeWidget):
    """Follows the app's reactive state. It keeps no copy of the game, and never judges a move."""

    @property
    def state(self) -> GameState:
        return self.app.state

    @property
    def game(self) -> Game:
        return self.app.game

    def on_mount(self) -> None:
        self.watch(self.app, "state", self.redraw)

    def redraw(self) -> None:
        """Repaint whatever the turn has changed."""
        raise NotImplementedError


class TextView(GameView):
    """A view that is a few lines of text, repainted only when they change."""

    _shown = Content()

    def describe(self) -> Content:
        raise NotImplementedError

    def render(self) -> Content:
        self._shown = self.describe()
        return self._shown

    def redraw(self) -> None:
        if (content := self.describe()) is not self._shown and not content.is_same(self._shown):
            self.refresh()
