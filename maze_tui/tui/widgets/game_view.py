"""The base of the widgets that put the whole game into words."""

from textual.geometry import Size
from textual.reactive import var
from textual.widget import Widget

from maze_tui.play.game import Game
from maze_tui.play.settings import Settings
from maze_tui.progress.records import Standing


class GameView(Widget):
    """Calls `rewrite` whenever one of its values changes. Changing them repaints nothing by itself."""

    game: var[Game | None] = var(None, init=False)
    settings = var(Settings(), init=False)
    standing: var[Standing | None] = var(None, init=False)
    room = var(Size(1, 0), init=False)
    """The part of the panel that is below the counter."""

    def rewrite(self, game: Game) -> None:
        raise NotImplementedError

    def watch_game(self) -> None:
        if self.game:
            self.rewrite(self.game)

    watch_settings = watch_standing = watch_room = watch_game
