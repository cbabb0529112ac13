"""The app: its look, its screens, and the ways between them."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from textual.app import App
from textual.events import Event
from textual.filter import LineFilter
from textual.screen import Screen

from maze_tui.play.settings import Draft
from maze_tui.session.library import Destination, Library
from maze_tui.session.session import Session
from maze_tui.storage import player, wins
from maze_tui.storage.dailies import load_dailies
from maze_tui.storage.database import Database, Unreadable
from maze_tui.tui.actions import QUIT
from maze_tui.tui.command_palette import MazeCommands
from maze_tui.tui.render.layout import fits_game
from maze_tui.tui.screens.dialogs import Dialog, PausedScreen, UnreadableScreen
from maze_tui.tui.screens.game import GameScreen
from maze_tui.tui.session_app import SessionApp
from maze_tui.tui.terminal.characters import LinuxConsoleFilter, is_linux_console
from maze_tui.tui.themes import THEMES, board_variables, terminal_theme

SAVE_EVERY = 20
"""Seconds between saves while there is no input. They store the clock, and notice other windows."""


def _stylesheet() -> Path:
    """The path of styles.tcss. A wheel carries it inside the package; a checkout has it one folder up."""
    package = Path(__file__).parent.parent
    installed = package / "styles.tcss"
    return installed if installed.exists() else package.parent / "styles.tcss"


class MazeApp(SessionApp):
    """The full-screen game. Values go down by `data_bind`, and commands come up as messages."""

    TITLE = "Maze"
    CSS_PATH = _stylesheet()
    BINDINGS = [QUIT.binding()]
    COMMANDS = {MazeCommands}
    ALLOW_SELECT = False

    def __init__(self, session: Session | None = None, ascii_only: bool = False) -> None:
        """With no arguments, as `textual run` makes it, the app is a bare `maze`."""
        super().__init__(session or Session(Library(Database.of_player()), full_screen=True), ascii_only)
        self._owns_session = session is None
        self._database, self._draft = self.library.database, Draft()
        self._console_filters = [LinuxConsoleFilter()] if is_linux_console() else []
        for theme in THEMES.values():
            self.register_theme(theme)
        wanted = (self.settings.theme, os.environ.get("TEXTUAL_THEME", ""), terminal_theme().name)
        # Assigning the theme later would have the stylesheet read twice.
        self.set_reactive(App.theme, next(name for name in wanted if name in self.available_themes))
        self.stylesheet.set_variables(self.get_css_variables())

    def get_default_screen(self) -> GameScreen:
        screen = GameScreen(self.game, self.settings, self.standing, self.shapes)
        shown = MazeApp.state, MazeApp.game, MazeApp.settings, MazeApp.standing, MazeApp.shapes
        return screen.data_bind(*shown, MazeApp.can_undo, MazeApp.seconds, MazeApp.awaited)

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return board_variables(self.current_theme.dark)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._console_filters]

    def on_mount(self) -> None:
        self.screen_change_signal.subscribe(self, self._follow_screens, immediate=True)
        self.app_resume_signal.subscribe(self, self._follow_screens)
        self.set_interval(SAVE_EVERY, self.save)
        self._pause_when_idle()

    def on_unmount(self) -> None:
        if self._owns_session:
            self.session.close()

    # The game's screen

    def before_input(self, event: Event) -> None:
        if tell_screen := getattr(self.screen, "before_input", None):
            tell_screen(event)
        self.session.note_input()
        # Home and the card after a win depend on the date and on other windows.
        if self.state.won or self.screen.name == "home":
            self.refresh_standing()

    def on_game_screen_played(self, message: GameScreen.Played) -> None:
        self.play(message.command)

    def on_game_screen_left(self, message: GameScreen.Left) -> None:
        self.go_to(message.destination)

    async def on_game_screen_next_step_wanted(self) -> None:
        await self.take_next_step()

    # When the clock runs

    def on_resize(self) -> None:
        self.call_later(self._follow_screens, None)

    def _follow_screens(self, _: object) -> None:
        """Time runs while the board can be read, as it can behind most dialogs."""
        covered = any(
            screen.HIDES_THE_BOARD if isinstance(screen, Dialog) else not screen.is_modal
            for screen in self.screen_stack[1:]
        )
        self.show_board(fits_game(self.size) and not covered)

    def _pause_when_idle(self) -> None:
        """Cover the board if its clock has stopped counting, and look again when it next could."""
        if self.game.board.practice:
            self.session.note_input()  # Practice is not timed, so there is nothing to pause.
        elif not self.session.clock.seconds_until_pause:
            self.show_board(False)
            self.push_screen(PausedScreen())
        self.set_timer(self.session.clock.seconds_until_pause, self._pause_when_idle)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "command_palette" or not isinstance(self.screen, PausedScreen)

    # Other screens. Each is imported when it is first opened, to keep the launch quick.

    def action_close_screens(self, keep_home: bool = False) -> None:
        while len(self.screen_stack) > 1 and not (keep_home and self.screen.name == "home"):
            self.pop_screen()

    def _go_if_chosen(self, destination: Destination | None) -> None:
        """The callback of a screen that chooses a game. It gets `None` if the screen was only closed."""
        if destination:
            self.action_close_screens()
            self.go_to(destination)

    def _open_stored(self, title: str, make_screen: Callable[[], Screen[Destination]]) -> None:
        """Open a screen that lists what is stored, or else say why that could not be read."""
        try:
            self.push_screen(make_screen(), self._go_if_chosen)
        except Unreadable as error:
            self.push_screen(UnreadableScreen(title, error))

    def action_daily(self) -> None:
        self._go_if_chosen(self.library.now().date())

    def action_records(self) -> None:
        from maze_tui.tui.screens.records import RecordsScreen

        now = self.library.now()
        self._open_stored("Records", lambda: RecordsScreen(player.load_records(self._database, now)))

    def action_help(self) -> None:
        from maze_tui.tui.screens.help import HelpScreen

        self.push_screen(HelpScreen(self.game, self.settings.keys))

    def action_home(self) -> None:
        # `data_bind` binds to whatever is handling a message, and after a click that is not the app.
        self.call_later(self._open_home)

    def _open_home(self) -> None:
        """There is only ever one home screen, since the app keeps alive all that is bound to it."""
        from maze_tui.tui.screens.home import HomeScreen

        if not self.is_screen_installed("home"):
            home = HomeScreen(self.settings, self.standing, self.shapes)
            self.install_screen(home.data_bind(MazeApp.settings, MazeApp.standing, MazeApp.shapes), "home")
        home = self.get_screen("home", HomeScreen)
        home.reset()
        self.push_screen(home, self._go_if_chosen)

        def show_best_times() -> None:
            with suppress(Unreadable):  # The daily's card says so.
                home.figures = wins.load_figures(self._database)

        self.call_after_refresh(show_best_times)

    def action_calendar(self) -> None:
        from maze_tui.tui.screens.calendar import CalendarScreen

        today = self.standing.today
        self._open_stored("Calendar", lambda: CalendarScreen(load_dailies(self._database), today))

    def action_lessons(self) -> None:
        from maze_tui.tui.screens.choosing import lessons_screen

        unsaved = self.standing.lessons_finished
        self._open_stored("Lessons", lambda: lessons_screen(wins.finished_lessons(self._database) | unsaved))

    def action_practice(self) -> None:
        from maze_tui.tui.screens.choosing import practice_screen

        suggested = player.load_rule_to_practise(self._database)
        self._open_stored("Practice", lambda: practice_screen(player.load_scores(self._database), suggested))

    def action_unfinished(self) -> None:
        from maze_tui.tui.screens.choosing import unfinished_screen

        self._open_stored("Unfinished games", lambda: unfinished_screen(self.library.unfinished()))

    def action_open_board(self) -> None:
        from maze_tui.tui.screens.open_board import OpenBoardScreen

        if not self._database.has_queued_writes:  # Another window may have changed the draft.
            with suppress(Unreadable):
                self._draft = player.load_draft(self._database)
        self.push_screen(OpenBoardScreen(self.shapes, self._draft, self._save_draft), self._go_if_chosen)

    def _save_draft(self, draft: Draft) -> None:
        self._draft = draft
        player.save_draft(self._database, draft)
        self.save()
