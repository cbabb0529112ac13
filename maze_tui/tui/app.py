"""The app. It holds the reactive state, opens the screens, and runs searches and deals in workers."""

import asyncio
import os
from collections.abc import Iterable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from textual import work
from textual.app import App, SystemCommand
from textual.filter import LineFilter
from textual.reactive import var
from textual.screen import Screen
from textual.worker import get_current_worker

from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.engine.dealing.dealer import Dealt, Order
from maze_tui.errors import InputError
from maze_tui.play.advice import Question
from maze_tui.play.commands import Action, Command, Tell
from maze_tui.play.game import Game
from maze_tui.play.settings import Settings
from maze_tui.progress.records import Standing
from maze_tui.rules.state import GameState
from maze_tui.session.library import Destination, Library
from maze_tui.session.session import Session
from maze_tui.storage.database import Database
from maze_tui.tui.actions import ACTIONS, COMMANDS, PEN_DOWN, PEN_MARK, QUIT, ActionInfo, setting_changes
from maze_tui.tui.render.layout import Shapes, fits_game
from maze_tui.tui.screens.dialogs import HelpScreen, RecordsScreen
from maze_tui.tui.screens.game import GameScreen
from maze_tui.tui.terminal.app import TerminalApp
from maze_tui.tui.terminal.characters import LinuxConsoleFilter, blocks_leave_seams, is_linux_console
from maze_tui.tui.themes import THEMES, board_variables, terminal_theme

SAVE_PATIENCE = 0.025
"""Seconds that a frame waits for its save. On most disks, a move is then saved before it is seen."""
SAVE_EVERY = 20
"""Seconds between saves with no input. They keep the time, and bring news of other windows and the date."""


def _stylesheet() -> Path:
    """The path of styles.tcss. A wheel carries it inside the package; a checkout has it one folder up."""
    package = Path(__file__).parent.parent
    installed = package / "styles.tcss"
    return installed if installed.exists() else package.parent / "styles.tcss"


class MazeApp(TerminalApp):
    """The full-screen game.

    Values go down to the widgets by `data_bind`, and commands come up as messages.
    """

    TITLE = "Maze"
    CSS_PATH = _stylesheet()
    BINDINGS = [QUIT.binding()]
    ALLOW_SELECT = False

    game: var[Game] = var(NotImplemented, init=False)
    """The state with all that goes with it, such as the pencil marks and the log."""
    state: var[GameState] = var(NotImplemented, init=False)
    """The position on the board."""
    settings: var[Settings] = var(NotImplemented, init=False)
    standing: var[Standing] = var(NotImplemented, init=False)
    shapes = var(Shapes.QUARTER_BLOCKS, init=False)
    """What boards are drawn with, which follows from the settings and the terminal."""
    seconds: var[int | None] = var(None)
    """What the clock shows, on a board that has one."""
    question: var[Question | None] = var(None, init=False)
    """What a worker is searching for."""
    order: var[Order | None] = var(None, init=False)
    """The board that a worker is dealing."""
    awaited: var[Destination | None] = var(None)
    """Where the player is going, while its board is still being dealt."""

    def __init__(self, session: Session | None = None, ascii_only: bool = False) -> None:
        """With no arguments, as `textual run` makes it, the app is a bare `maze`."""
        super().__init__(ascii_only)
        self._console_filters = [LinuxConsoleFilter()] if is_linux_console() else []
        self.session = session or Session(Library(Database.of_player()), full_screen=True)
        self.session.patience = SAVE_PATIENCE
        self.library, game = self.session.library, self.session.game
        self.set_reactive(MazeApp.game, game)
        self.set_reactive(MazeApp.state, game.state)
        self.set_reactive(MazeApp.settings, self.session.settings)
        self.set_reactive(MazeApp.standing, self.session.standing)
        self.set_reactive(MazeApp.shapes, self._choose_shapes())

        for theme in THEMES.values():
            self.register_theme(theme)
        wanted = (self.settings.theme, os.environ.get("TEXTUAL_THEME", ""), terminal_theme().name)
        # Assigning the theme later would have the stylesheet read twice.
        self.set_reactive(App.theme, next(name for name in wanted if name in self.available_themes))
        self.stylesheet.set_variables(self.get_css_variables())

    def get_default_screen(self) -> GameScreen:
        return GameScreen(self.game, self.settings, self.standing, self.shapes).data_bind(
            MazeApp.state,
            MazeApp.game,
            MazeApp.settings,
            MazeApp.standing,
            MazeApp.shapes,
            MazeApp.seconds,
            MazeApp.awaited,
        )

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return board_variables(self.current_theme.dark)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._console_filters]

    def on_mount(self) -> None:
        self.screen_change_signal.subscribe(self, self._follow_screens, immediate=True)
        self.app_resume_signal.subscribe(self, self._follow_screens)
        self.app_suspend_signal.subscribe(self, self._stop_time, immediate=True)
        self._ticker = self.set_interval(1, self._show_time, pause=True)
        self.set_interval(SAVE_EVERY, self._save)
        self._show_session()
        self.call_after_refresh(self._deal_ahead)

    def on_unmount(self) -> None:
        self.session.close()

    # Playing

    def on_game_screen_played(self, message: GameScreen.Played) -> None:
        self.play(message.command)

    def play(self, command: Command) -> None:
        """Apply a command to the game, and save the result."""
        self.session.play(command)
        self._show_session()

    def before_input(self) -> None:
        """Home and the card after a win depend on the date and on other windows, so they catch up first."""
        if self.state.won or not isinstance(self.screen, GameScreen):
            self._save()

    def _save(self) -> None:
        self.session.save()
        self._show_session()

    def _show_session(self) -> None:
        session = self.session
        self.game, self.state = session.game, session.game.state
        self.settings, self.standing, self.question = session.settings, session.standing, session.question
        self._show_time()
        if session.saving:
            self._wait_for_save(session.saving)

    @work(group="save", exclusive=True)
    async def _wait_for_save(self, saving: Future[object]) -> None:
        await asyncio.shield(asyncio.wrap_future(saving))
        self.session.continue_saving()
        self._show_session()

    def watch_question(self, question: Question | None) -> None:
        self.workers.cancel_group(self, "search")
        if question:
            self._search(question)

    @work(thread=True, group="search")
    def _search(self, question: Question) -> None:
        answer = question.search(_until_cancelled())
        if not get_current_worker().is_cancelled:
            self.call_later(self.play, answer)

    # The clock

    def on_resize(self) -> None:
        self.call_later(self._follow_screens, None)

    def _follow_screens(self, _: object) -> None:
        """Time runs while the board can be read, as it can behind any dialog but the help."""
        covered = any(isinstance(one, HelpScreen) or not one.is_modal for one in self.screen_stack[1:])
        self.session.show_board(fits_game(self.size) and not covered)
        self._save()

    def _stop_time(self, _: object) -> None:
        self.session.show_board(False)
        self._save()

    def on_app_blur(self) -> None:
        self._save()  # The player may go on in another window.

    def _show_time(self) -> None:
        seconds = self.session.clock.read() if self.game.board.daily else None
        self.seconds = None if seconds is None else round(seconds)
        if seconds is not None and self.session.clock.running:
            self._ticker.resume()
        else:
            self._ticker.pause()

    # Changing boards

    @property
    def input_must_wait(self) -> bool:
        """Keys typed while a board is being dealt belong to that board."""
        return self.awaited is not None

    @property
    def subject(self) -> object:
        """A double-click ends where the board changes."""
        return self.state.puzzle

    def on_game_screen_left(self, message: GameScreen.Left) -> None:
        self.go_to(message.destination)

    def go_to(self, destination: Destination | None) -> None:
        """Open another game, once its board has been dealt. `None` comes from a dialog that was closed."""
        if destination is None:
            return
        self._return_to_game()
        if order := self.library.order_for(destination):
            self.awaited, self.order = destination, order
        else:
            self.awaited = None
            try:
                self.session.go_to(destination)
            except InputError as error:  # The system's clock has gone back, and the date is yet to come.
                self.session.play(Tell(f"{error}."))
            self._show_session()
            self._deal_ahead()

    def _deal_ahead(self) -> None:
        if self.awaited is None:
            self.order = self.library.order_for(self.settings.spec)

    def watch_order(self, order: Order | None) -> None:
        if order:
            self._deal(order)

    @work(thread=True, group="deal", exclusive=True)
    def _deal(self, order: Order) -> None:
        with suppress(OutOfBudget):
            self.call_later(self._take_deal, self.library.deal(order, _until_cancelled()))

    def _take_deal(self, dealt: Dealt) -> None:
        if dealt.order == self.order:
            self.library.keep(dealt)
            self.order = None
            self.go_to(self.awaited)

    def _return_to_game(self) -> None:
        while not isinstance(self.screen, GameScreen):
            self.pop_screen()

    # Other screens

    def action_daily(self) -> None:
        self.go_to(self.library.now().date())

    def action_records(self) -> None:
        self.push_screen(RecordsScreen(self.library.records(), self.ascii_only or is_linux_console()))

    def action_help(self) -> None:
        self.push_screen(HelpScreen(self.game, self.settings.keys))

    # Home and the screens behind it are imported when first opened, which saves the launch some 25 ms.

    def action_home(self) -> None:
        from maze_tui.tui.screens.home import HomeScreen

        self.push_screen(HomeScreen(self.settings, self.standing, self.shapes), self.go_to)

    def watch_standing(self) -> None:
        self.watch_shapes(self.shapes)

    def watch_shapes(self, shapes: Shapes) -> None:
        """Pass the new shapes to the home screen, if it is open.

        `data_bind` would do this too, but the app would then keep every closed home screen in memory.
        """
        from maze_tui.tui.screens.home import HomeScreen

        for screen in self.screen_stack:
            if isinstance(screen, HomeScreen):
                screen.shapes, screen.standing = shapes, self.standing

    def action_calendar(self) -> None:
        from maze_tui.tui.screens.calendar import CalendarScreen

        self.push_screen(CalendarScreen(self.library.dailies(), self.standing.today), self.go_to)

    def action_lessons(self) -> None:
        from maze_tui.tui.screens.choosing import lessons_screen

        self.push_screen(lessons_screen(self.standing.lessons_finished), self.go_to)

    def action_unfinished(self) -> None:
        from maze_tui.tui.screens.choosing import unfinished_screen

        self.push_screen(unfinished_screen(self.library.unfinished()), self.go_to)

    def action_open_board(self) -> None:
        from maze_tui.tui.screens.choosing import OpenBoardScreen

        self.push_screen(OpenBoardScreen(), self.go_to)

    # The command palette and the settings

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        for action in (*ACTIONS, PEN_DOWN, PEN_MARK) if self.game.hand.pen else ACTIONS:
            if action != COMMANDS:
                keys = " or ".join(action.under(self.settings.keys).key_names)
                about = f"{action.help} ({keys})" if keys else action.help
                yield SystemCommand(action.label, about, partial(self._run_from_palette, action))
        yield SystemCommand(
            f"Coach: switch {'off' if self.settings.coach else 'on'}",
            "It speaks when a win or par slips away, and counts as help",
            partial(self.play, Action.COACH),
        )
        for title, about, settings in setting_changes(self.settings, self.shapes):
            yield SystemCommand(title, about, partial(self._configure, settings))
        yield SystemCommand("Theme", "Dark, light, or one of Textual's", self.search_themes)

    async def _run_from_palette(self, action: ActionInfo) -> None:
        if action.name.startswith("screen.") or action.name == "app.home":
            self._return_to_game()
        await self.run_action(action.name)

    def _configure(self, settings: Settings) -> None:
        self.session.configure(settings)
        self._show_session()

    def watch_settings(self, settings: Settings) -> None:
        self.shapes = self._choose_shapes()
        if settings.theme in self.available_themes:
            self.theme = settings.theme

    def _choose_shapes(self) -> Shapes:
        if self.ascii_only or self.no_color:
            return Shapes.LINES
        chosen = self.settings.whole_cells
        whole_cells = blocks_leave_seams() if chosen is None else chosen
        return Shapes.WHOLE_CELLS if whole_cells else Shapes.QUARTER_BLOCKS

    def search_themes(self) -> None:
        """Textual's list of themes, but with ours first."""
        names = [*THEMES, *sorted(self.available_themes.keys() - THEMES.keys())]
        choices = [(name, partial(self._configure, replace(self.settings, theme=name))) for name in names]
        self.search_commands(choices, "Search for themes…")


def _until_cancelled() -> Budget:
    """A budget that ends when this thread's worker is cancelled. A thread cannot be stopped from outside."""
    worker = get_current_worker()
    return Budget(cancelled=lambda: worker.is_cancelled)
