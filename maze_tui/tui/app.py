"""The app: it holds the game, turns input into commands, and composes the widgets that follow."""

from dataclasses import replace
from pathlib import Path

from textual import events
from textual.app import App, ComposeResult
from textual.containers import Container, Vertical
from textual.reactive import var
from textual.screen import ModalScreen

from maze_tui.engine.levels import Deal
from maze_tui.host import Host
from maze_tui.notation.codes import to_code
from maze_tui.play.advice import open_question
from maze_tui.play.commands import Action, Click, Command, Move, Switch, Tell
from maze_tui.play.game import Game, Notes
from maze_tui.rules.grid import Direction
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.state import GameState
from maze_tui.settings import Settings
from maze_tui.tui.action_bar import ActionBar
from maze_tui.tui.banner import Banner
from maze_tui.tui.board import Board
from maze_tui.tui.buttons import ACTION
from maze_tui.tui.counter import MoveCounter
from maze_tui.tui.keys import GAME_BINDINGS, keymap
from maze_tui.tui.layout import arrange
from maze_tui.tui.legend import Legend
from maze_tui.tui.message_log import MessageLog
from maze_tui.tui.searches import Answered, Searches


def _stylesheet() -> Path:
    """A wheel carries it inside the package; a checkout has it one folder up."""
    package = Path(__file__).parent.parent
    installed = package / "styles.tcss"
    return installed if installed.exists() else package.parent / "styles.tcss"


class MazeApp(App[None]):
    TITLE = "Maze"
    CSS_PATH = _stylesheet()
    BINDINGS = GAME_BINDINGS
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False

    state: var[GameState] = var(NotImplemented, init=False)
    notes: var[Notes] = var(Notes(), init=False)

    def __init__(self, host: Host, game: Game) -> None:
        super().__init__()
        self.host = host
        self.game = game
        self._searches = Searches(self)
        self.set_reactive(MazeApp.state, game.state)
        self.set_reactive(MazeApp.notes, game.notes)

    def compose(self) -> ComposeResult:
        with Container(id="table"):
            yield Board(self.game).data_bind(MazeApp.state, MazeApp.notes)
            with Vertical(id="panel") as panel:
                panel.border_title = self.TITLE
                for view in (MoveCounter, Banner, Legend, MessageLog):
                    yield view(self.game).data_bind(MazeApp.state, MazeApp.notes)
        yield ActionBar()

    def on_mount(self) -> None:
        self._configure(self.host.settings)
        self._arrange()
        self._searches.pursue(open_question(self.game))

    def _configure(self, settings: Settings) -> None:
        self.host.configure(replace(self.host.settings, keys=settings.keys, theme=settings.theme))
        self.query_one(Banner).keys = self.query_one(ActionBar).keys = settings.keys
        self.set_keymap(keymap(settings.keys))
        if settings.theme in self.available_themes:
            self.theme = settings.theme
        if settings.coach != self.notes.coach:
            self.play(Action.COACH)

    def on_resize(self) -> None:
        self.call_next(self._arrange)

    def _arrange(self) -> None:
        layout = arrange(self.size, self.state.puzzle)
        board, panel = self.query_one(Board), self.query_one("#panel")
        board.styles.width, board.styles.height = layout.board
        panel.styles.width, panel.styles.height = layout.panel
        board.rescale(layout.scale)

    def play(self, command: Command) -> None:
        puzzle = self.state.puzzle
        self.game = self.host.play(self.game, command)
        self.state, self.notes = self.game.state, self.game.notes
        if self.state.puzzle is not puzzle:
            self._arrange()
        self._searches.pursue(open_question(self.game))

    def on_answered(self, message: Answered) -> None:
        self.play(message.answer)

    async def on_event(self, event: events.Event) -> None:
        """Keys and clicks both pass here, so acting on them here keeps their order."""
        if isinstance(event, events.MouseDown) and event.button == 1:
            if action := self.screen.get_style_at(*event.screen_offset).meta.get(ACTION):
                await self.run_action(action)
                return
            if not self._in_dialog and (square := self.query_one(Board).square_at(event.screen_offset)):
                self.play(Click(square))
                return
        await super().on_event(event)

    @property
    def _in_dialog(self) -> bool:
        return isinstance(self.screen, ModalScreen)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action == "quit" or not self._in_dialog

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

    async def action_new(self, kind: Deal | None = None) -> None:
        self.play(Switch(self.host.new_game(kind)))

    def action_daily(self) -> None:
        self.play(Switch(self.host.daily()))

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

        await self.push_screen(RecordsScreen(self.host.records()))

    async def action_enter_code(self) -> None:
        from maze_tui.tui.screens.enter_code import EnterCodeScreen

        def open_board(puzzle: Puzzle | None) -> None:
            if puzzle:
                self.play(Switch(self.host.open(puzzle)))

        await self.push_screen(EnterCodeScreen(), open_board)

    async def action_menu(self) -> None:
        from maze_tui.tui.screens.menu import MenuScreen

        async def obey(choice: Deal | str | None) -> None:
            if isinstance(choice, Deal):
                await self.action_new(choice)
            elif choice:
                await self.run_action(choice)

        await self.push_screen(
            MenuScreen(replace(self.host.settings, theme=self.theme), self._configure), obey
        )

    async def action_help(self) -> None:
        from maze_tui.tui.screens.help import HelpScreen

        await self.push_screen(HelpScreen(self.game, self.host.settings.keys))
