"""What all the widgets that show a game have in common."""

from textual.content import Content
from textual.reactive import var
from textual.widget import Widget

from maze_tui.play.game import Game, Notes
from maze_tui.rules.state import GameState


class GameView(Widget):
    """Follows the app's state and notes through `data_bind`. It never judges a move."""

    state: var[GameState] = var(NotImplemented, init=False)
    notes: var[Notes] = var(Notes(), init=False)

    def __init__(self, game: Game) -> None:
        super().__init__()
        # `data_bind` delivers only after the first render.
        self.set_reactive(GameView.state, game.state)
        self.set_reactive(GameView.notes, game.notes)

    def watch_state(self) -> None:
        self.redraw()

    def watch_notes(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        """Repaint whatever the new state or notes change."""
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
        if not self.describe().is_same(self._shown):
            self.refresh()
