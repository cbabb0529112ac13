"""The base of the widgets that put the whole game into words."""

from textual.geometry import Size
from textual.reactive import var
from textual.widget import Widget

from maze_tui.play.game import Game
from maze_tui.play.settings import Settings
from maze_tui.progress.records import Standing
from maze_tui.rules.grid import Square
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.state import GameState

NO_GAME = Game(GameState.begin(Puzzle(1, 2, Square(0, 0), Square(0, 1))))
"""A placeholder for a reactive that gets its first value from a constructor."""


class GameView(Widget):
    """Calls `rewrite` whenever one of its values changes. Changing them repaints nothing by itself."""

    game: var[Game | None] = var(None, init=False)
    settings = var(Settings(), init=False)
    standing = var(Standing(), init=False)
    room = var(Size(1, 0), init=False)
    """The part of the panel that is below the counter."""

    def rewrite(self, game: Game) -> None:
        raise NotImplementedError

    def watch_game(self) -> None:
        if self.game:
            self.rewrite(self.game)

    watch_settings = watch_standing = watch_room = watch_game
