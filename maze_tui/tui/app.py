"""The app: the reactive state, the screens, and one queue of input."""

from collections.abc import Callable, Iterable
from pathlib import Path

from textual import events
from textual.app import SystemCommand
from textual.errors import NoWidget
from textual.reactive import var
from textual.screen import Screen

from maze_tui.controller import GameController
from maze_tui.engine.dealing.dealer import Dealt, Order
from maze_tui.messages.events import daily_waits
from maze_tui.play.advice import Question
from maze_tui.play.commands import Command, Switch
from maze_tui.play.game import Game
from maze_tui.play.next_step import NextStep, next_step
from maze_tui.play.settings import Settings
from maze_tui.rules.state import GameState
from maze_tui.storage.database import Database
from maze_tui.tui.actions import QUIT, ActionInfo
from maze_tui.tui.background import Background
from maze_tui.tui.board.pointer import LEFT_BUTTON
from maze_tui.tui.navigation import Navigation
from maze_tui.tui.screens.game import GameScreen
from maze_tui.tui.terminal.app import TerminalApp
from maze_tui.tui.themes import DARK, THEMES, board_variables
from maze_tui.tui.widgets.buttons import ACTION
from maze_tui.tui.widgets.game_view import MazeWidget

QUIT_GRACE = 0.3
"""Seconds that quitting waits for a deal, so that the keys typed before it still count."""


def _stylesheet() -> Path:
    """A wheel carries it inside the package; a checkout has it one folder up."""
    package = Path(__file__).parent.parent
    installed = package / "styles.tcss"
    return installed if installed.exists() else package.parent / "styles.tcss"


class MazeApp(Navigation, TerminalApp):
    TITLE = "Maze"
    CSS_PATH = _stylesheet()
    BINDINGS = [QUIT.binding()]
    AUTO_FOCUS = None
    ALLOW_SELECT = False

    game: var[Game] = var(NotImplemented, init=False, always_update=True)
    """Assigned once for each turn."""
    state: var[GameState] = var(NotImplemented, init=False, always_update=True)
    """What the widgets follow. It fires for a refused move too, which has a message to show."""

    def __init__(
        self, controller: GameController | None = None, game: Game | None = None, ascii_only: bool = False
    ) -> None:
        """With no arguments, as `textual run` makes it, it is a bare `maze`."""
        self.controller = controller or GameController(Database.of_player())
        game = self._greeted(game or self.controller.resume_or_deal())
        super().__init__(ascii_only, THEMES, self.settings.theme, DARK.name)
        self.game_screen = GameScreen()
        self._searches = Background(self, Question.search, self.play)
        self._deals = Background(self, Order.deal, self._take_deal)
        self._awaited: Callable[[], Game] | None = None
        """What to open once the board that is being dealt is there."""
        self.set_reactive(MazeApp.game, game)
        self.set_reactive(MazeApp.state, game.state)

    @property
    def settings(self) -> Settings:
        return self.controller.settings

    @property
    def dealing(self) -> bool:
        return self._awaited is not None

    def get_default_screen(self) -> GameScreen:
        return self.game_screen

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return board_variables(self.current_theme.dark)

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        from maze_tui.tui.palette_commands import palette_commands

        return palette_commands(self)

    def on_mount(self) -> None:
        self.theme_changed_signal.subscribe(self, self._remember_theme)
        self.app_suspend_signal.subscribe(self, lambda _: self.pause(), immediate=True)
        self.app_resume_signal.subscribe(self, lambda _: self.resume())
        self._searches.run(self.controller.question(self.game))
        self.call_after_refresh(self._deal_ahead)

    def on_unmount(self) -> None:
        self.controller.pause(self.game)
        self.controller.close()

    def on_resize(self) -> None:
        if self.game_screen.is_mounted:
            self.call_next(self.game_screen.arrange_for_size)

    @property
    def input_must_wait(self) -> bool:
        return self.dealing or super().input_must_wait

    def hold_input(self, event: events.Event) -> None:
        super().hold_input(event)
        if self.dealing:
            key = self.keyboard.latin(event.key) if isinstance(event, events.Key) else None
            if key in QUIT.keys or self._action_clicked(event) == QUIT.name:
                self.set_timer(QUIT_GRACE, lambda: self.exit() if event in self.held_input else None)

    async def take_input(self, event: events.Event) -> None:
        """Keys and clicks both pass here, so acting on them here keeps their order."""
        if isinstance(event, events.MouseEvent):
            if self.screen is self.game_screen and self.game_screen.take_mouse(event):
                return
            if action := self._action_clicked(event):
                await self.run_action(action, self.screen)
                return
        elif isinstance(event, events.Key):
            self.game_screen.pointer.let_go()
        await super().take_input(event)

    def play(self, command: Command) -> None:
        """Every change to the game comes through here."""
        self.game = self.controller.play(self.game, command)

    def watch_game(self, game: Game) -> None:
        self.state = game.state
        self._searches.run(self.controller.question(game))

    def redraw(self) -> None:
        """For a change that is no turn of the game."""
        self.mutate_reactive(MazeApp.state)

    def pause(self) -> None:
        self.game = self.controller.pause(self.game)

    def resume(self) -> None:
        if self.screen is self.game_screen:
            self.game = self.controller.resume(self.game)

    def configure(self, settings: Settings) -> None:
        self.controller.configure(settings)
        self.redraw()

    def switch_to(self, opener: Callable[[], Game], order: Order | None = None) -> None:
        """Open another game. If its board must be dealt first, input waits for it, and nothing else does."""
        self.return_to_game()
        if order and not self.controller.deck.has(order):
            self._awaited = opener
            self._deals.run(order)
            self.redraw()
        else:
            self.play(Switch(opener()))
            self._deal_ahead()

    def return_to_game(self) -> None:
        while self.screen is not self.game_screen:
            self.pop_screen()

    async def perform(self, action: ActionInfo) -> None:
        """Run an action from anywhere."""
        if not action.name.startswith("app."):
            self.return_to_game()
        await self.run_action(action.name, self.game_screen)

    def next_step(self) -> NextStep:
        return next_step(self.game, self.controller.standing, self.settings.spec)

    def _greeted(self, game: Game) -> Game:
        standing, daily = self.controller.standing, game.board.daily
        if standing.has_played and standing.daily_waits and not (daily and daily.day == standing.today):
            return game.saying(daily_waits(standing.streaks.current))
        return game

    def _remember_theme(self, _: object) -> None:
        if self.theme != self.first_theme or self.settings.theme:
            self.controller.configure(self.settings._replace(theme=self.theme))

    def _deal_ahead(self) -> None:
        deck = self.controller.deck
        if not (self.dealing or deck.has(order := deck.next_order(self.settings.spec))):
            self._deals.run(order)

    async def _take_deal(self, dealt: Dealt) -> None:
        self.controller.deck.ahead = dealt
        if opener := self._awaited:
            self._awaited = None
            self.switch_to(opener)
        await self.release_input()

    def _action_clicked(self, event: events.Event) -> str:
        if not (isinstance(event, events.MouseDown) and event.button == LEFT_BUTTON):
            return ""
        try:
            widget, _ = self.screen.get_widget_at(*event.screen_offset)
        except NoWidget:
            return ""
        in_text: str = self.screen.get_style_at(*event.screen_offset).meta.get(ACTION, "")
        return in_text or (widget.action if isinstance(widget, MazeWidget) else "")
