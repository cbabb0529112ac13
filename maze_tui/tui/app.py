"""The app: it holds the game, turns input into commands, and composes the widgets that follow."""

import asyncio
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.reactive import var
from textual.screen import ModalScreen
from textual.widgets import Static

from maze_tui.controller import GameController
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.notation.codes import to_code
from maze_tui.play.advice import open_question
from maze_tui.play.commands import Action, Command, Move, Switch, Tell
from maze_tui.play.game import Game, Notes
from maze_tui.rules.grid import Direction
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.state import GameState
from maze_tui.settings import Settings
from maze_tui.tui.board.pointer import LEFT_BUTTON, Pointer
from maze_tui.tui.board.widget import Board
from maze_tui.tui.keys import GAME_BINDINGS, keymap
from maze_tui.tui.layout import SMALLEST_TERMINAL, arrange
from maze_tui.tui.searches import Answered, Searches
from maze_tui.tui.terminal.app import TerminalApp
from maze_tui.tui.widgets.action_bar import ActionBar
from maze_tui.tui.widgets.banner import Banner
from maze_tui.tui.widgets.buttons import ACTION
from maze_tui.tui.widgets.legend import Legend
from maze_tui.tui.widgets.message_log import MessageLog
from maze_tui.tui.widgets.move_counter import MoveCounter

TOO_SMALL = "Too small: Maze needs {}x{}.".format(*SMALLEST_TERMINAL)


def _stylesheet() -> Path:
    """A wheel carries it inside the package; a checkout has it one folder up."""
    package = Path(__file__).parent.parent
    installed = package / "styles.tcss"
    return installed if installed.exists() else package.parent / "styles.tcss"


class MazeApp(TerminalApp):
    TITLE = "Maze"
    CSS_PATH = _stylesheet()
    BINDINGS = GAME_BINDINGS
    AUTO_FOCUS = None
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False

    state: var[GameState] = var(NotImplemented, init=False)
    notes: var[Notes] = var(Notes(), init=False)

    def __init__(self, controller: GameController, game: Game, ascii_only: bool = False) -> None:
        super().__init__(ascii_only, controller.settings.theme)
        self.controller = controller
        self.game = game
        self._searches = Searches(self)
        self.set_reactive(MazeApp.state, game.state)
        self.set_reactive(MazeApp.notes, game.notes)

    def compose(self) -> ComposeResult:
        dot = "." if self.ascii_only else "·"
        board = Board(self.game, free_glyph=dot if self.few_colours or self.no_color else " ")
        self._pointer = Pointer(board, self.play, lambda: self.state.position)
        with Container(id="table"):
            yield board.data_bind(MazeApp.state, MazeApp.notes)
            with Vertical(id="panel") as panel:
                panel.border_title = self.TITLE
                for view in (MoveCounter, Banner, Legend, MessageLog):
                    yield view(self.game).data_bind(MazeApp.state, MazeApp.notes)
        yield Static(TOO_SMALL, id="too-small")
        yield ActionBar()

    def on_mount(self) -> None:
        self._configure(self.controller.settings)
        self._arrange()
        self._searches.run(open_question(self.game))

    def on_resize(self) -> None:
        self.call_next(self._arrange)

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
            if not self._paused and self._pointer.handle(event):
                return
            pressed = isinstance(event, events.MouseDown) and event.button == LEFT_BUTTON
            if pressed and (action := self.screen.get_style_at(*event.screen_offset).meta.get(ACTION)):
                await self.run_action(action)
                return
        elif isinstance(event, events.Key):
            self._pointer.let_go()
        await super().on_event(event)

    def play(self, command: Command) -> None:
        """Every change to the game comes through here."""
        puzzle = self.state.puzzle
        self.game = self.controller.play(self.game, command)
        self.state, self.notes = self.game.state, self.game.notes
        if self.state.puzzle is not puzzle:
            self._arrange()
        self._searches.run(open_question(self.game))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action in ("quit", "suspend_process") or not self._paused

    @property
    def _too_small(self) -> bool:
        return not self.size.region.contains_region(SMALLEST_TERMINAL.region)

    @property
    def _paused(self) -> bool:
        """Nothing moves while the board is hidden."""
        return isinstance(self.screen, ModalScreen) or self._too_small

    def _arrange(self) -> None:
        layout = arrange(self.size, self.state.puzzle, half_blocks=not (self.ascii_only or self.few_colours))
        board, panel = self.query_one(Board), self.query_one("#panel")
        board.styles.width, board.styles.height = layout.board
        panel.styles.width, panel.styles.height = layout.panel
        board.rescale(layout.scale, self.state.puzzle)
        self.update_classes({**layout.classes, "-too-small": self._too_small})

    def _configure(self, settings: Settings) -> None:
        self.controller.configure(self.controller.settings._replace(keys=settings.keys, theme=settings.theme))
        self.query_one(Banner).keys = self.query_one(ActionBar).keys = settings.keys
        self.set_keymap(keymap(settings.keys))
        if settings.theme in self.available_themes:
            self.theme = settings.theme
        if settings.coach != self.notes.coach:
            self.play(Action.COACH)

    def action_move(self, letter: str) -> None:
        self.play(Move((Direction(letter),)))

    def action_undo(self) -> None:
        self.play(Action.UNDO)

    def action_redo(self) -> None:
        self.play(Action.REDO)

    def action_restart(self) -> None:
        self.play(Action.RESTART)

    def action_hint(self) -> None:
        self.play(Action.HINT)

    def action_new(self, spec: BoardSpec | None = None) -> None:
        self.play(Switch(self.controller.new_game(spec)))

    def action_daily(self) -> None:
        self.play(Switch(self.controller.daily()))

    async def action_best_route(self) -> None:
        from maze_tui.tui.screens.give_up import GiveUpScreen

        if self.notes.marks.best:
            self.play(Action.HIDE_SOLUTION)
        elif self.state.won or self.notes.unwinnable:
            self.play(Action.SOLUTION)
        else:
            await self.push_screen(GiveUpScreen(), lambda sure: self.play(Action.SOLUTION) if sure else None)

    async def action_copy_code(self) -> None:
        from maze_tui.tui.screens.share import ShareScreen

        await self.push_screen(ShareScreen(to_code(self.state.puzzle), "Play it with maze --board CODE."))

    async def action_copy_result(self) -> None:
        from maze_tui.tui.screens.share import ShareScreen

        if result := self.game.daily_result:
            await self.push_screen(ShareScreen(result, "It gives nothing away."))
        else:
            self.play(Tell("Win a daily board to have a result to copy."))

    async def action_records(self) -> None:
        from maze_tui.tui.screens.records import RecordsScreen

        await self.push_screen(RecordsScreen(self.controller.records()))

    async def action_enter_code(self) -> None:
        from maze_tui.tui.screens.enter_code import EnterCodeScreen

        def open_board(puzzle: Puzzle | None) -> None:
            if puzzle:
                self.play(Switch(self.controller.open(puzzle)))

        await self.push_screen(EnterCodeScreen(), open_board)

    async def action_menu(self) -> None:
        from maze_tui.tui.screens.menu import MenuScreen

        async def obey(choice: BoardSpec | str | None) -> None:
            if isinstance(choice, BoardSpec):
                self.action_new(choice)
            elif choice:
                await self.run_action(choice)

        await self.push_screen(
            MenuScreen(self.controller.settings._replace(theme=self.theme), self._configure), obey
        )

    async def action_help(self) -> None:
        from maze_tui.tui.screens.help import HelpScreen

        await self.push_screen(HelpScreen(self.game, self.controller.settings.keys))
