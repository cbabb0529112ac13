"""The app: the reactive state, the screens, and one queue of input."""

import asyncio
from pathlib import Path

from textual import events
from textual.reactive import var

from maze_tui.controller import GameController
from maze_tui.play.commands import Action, Command
from maze_tui.play.game import Game
from maze_tui.rules.state import GameState
from maze_tui.settings import Settings
from maze_tui.storage.database import Database
from maze_tui.tui.actions import QUIT, keymap
from maze_tui.tui.board.pointer import LEFT_BUTTON
from maze_tui.tui.screens.game import GameScreen
from maze_tui.tui.searches import Answered, Searches
from maze_tui.tui.terminal.app import TerminalApp
from maze_tui.tui.widgets.buttons import ACTION


def _stylesheet() -> Path:
    """A wheel carries it inside the package; a checkout has it one folder up."""
    package = Path(__file__).parent.parent
    installed = package / "styles.tcss"
    return installed if installed.exists() else package.parent / "styles.tcss"


class MazeApp(TerminalApp):
    TITLE = "Maze"
    CSS_PATH = _stylesheet()
    BINDINGS = [QUIT.binding()]
    AUTO_FOCUS = None
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False

    game: var[Game] = var(NotImplemented, init=False, always_update=True)
    """Assigned once for each turn."""
    state: var[GameState] = var(NotImplemented, init=False, always_update=True)
    """What the widgets follow. It fires for a refused move too, which has a message to show."""

    def __init__(
        self, controller: GameController | None = None, game: Game | None = None, ascii_only: bool = False
    ) -> None:
        """With no arguments, as `textual run` makes it, it is a bare `maze`."""
        controller = controller or GameController(Database.of_player())
        game = game or controller.resume_or_deal()
        super().__init__(ascii_only, controller.settings.theme)
        self.controller = controller
        self._searches = Searches(self)
        self._game_screen = GameScreen()
        self.set_reactive(MazeApp.game, game)
        self.set_reactive(MazeApp.state, game.state)

    @property
    def settings(self) -> Settings:
        return self.controller.settings

    def get_default_screen(self) -> GameScreen:
        return self._game_screen

    def on_mount(self) -> None:
        self.set_keymap(keymap(self.settings.keys))
        self._searches.run(self.controller.question(self.game))

    def on_unmount(self) -> None:
        self.controller.close()

    def on_resize(self) -> None:
        if self._game_screen.is_mounted:
            self.call_next(self._game_screen.arrange_for_size)

    def on_answered(self, message: Answered) -> None:
        self.play(message.answer)

    async def on_event(self, event: events.Event) -> None:
        """Keys and clicks both pass here, so acting on them here keeps their order."""
        if isinstance(event, events.InputEvent):
            # Let the widgets catch up, or a flood of input would freeze the screen.
            await asyncio.sleep(0)
            if self.return_code is not None:
                return  # Typed after quitting.
        if isinstance(event, events.MouseEvent):
            if self.screen is self._game_screen and self._game_screen.take_mouse(event):
                return
            pressed = isinstance(event, events.MouseDown) and event.button == LEFT_BUTTON
            if pressed and (action := self.screen.get_style_at(*event.screen_offset).meta.get(ACTION)):
                await self.run_action(action, self.screen)
                return
        elif isinstance(event, events.Key):
            self._game_screen.pointer.let_go()
        await super().on_event(event)

    def play(self, command: Command) -> None:
        """Every change to the game comes through here."""
        self.game = self.controller.play(self.game, command)

    def watch_game(self, game: Game) -> None:
        self.state = game.state
        self._searches.run(self.controller.question(game))

    def configure(self, settings: Settings) -> None:
        self.controller.configure(self.settings._replace(keys=settings.keys, theme=settings.theme))
        self.set_keymap(keymap(settings.keys))
        if settings.theme in self.available_themes:
            self.theme = settings.theme
        if settings.coach != self.settings.coach:
            self.play(Action.COACH)
        self.mutate_reactive(MazeApp.state)
