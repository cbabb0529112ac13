"""The app: it holds the game, turns input into commands, and composes the widgets that follow."""

from pathlib import Path

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical
from textual.reactive import var
from textual.screen import ModalScreen
from textual.widgets import Static

from maze_tui.host import Host
from maze_tui.play.commands import Action, Click, Command, Move, Switch
from maze_tui.play.game import Game, Notes
from maze_tui.play.turn import apply
from maze_tui.rules.grid import Direction
from maze_tui.rules.state import GameState
from maze_tui.tui.action_bar import ActionBar
from maze_tui.tui.banner import Banner
from maze_tui.tui.board import Board
from maze_tui.tui.buttons import ACTION
from maze_tui.tui.counter import MoveCounter
from maze_tui.tui.keys import GAME_BINDINGS, keymap
from maze_tui.tui.layout import arrange
from maze_tui.tui.legend import Legend
from maze_tui.tui.message_log import MessageLog


def _stylesheet() -> Path:
    """A wheel carries it inside the package; a checkout has it one folder up."""
    package = Path(__file__).parent.parent
    installed = package / "styles.tcss"
    return installed if installed.exists() else package.parent / "styles.tcss"


class MazeApp(App[None]):
    TITLE = "Maze"
    CSS_PATH = _stylesheet()
    BINDINGS = [*GAME_BINDINGS, Binding("ctrl+c", "quit", priority=True)]
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False

    state: var[GameState] = var(NotImplemented, init=False)
    notes: var[Notes] = var(Notes(), init=False)

    def __init__(self, host: Host, game: Game, keys: str = "lrud") -> None:
        super().__init__()
        self.host = host
        self.game = game
        self._keys = keys
        self.set_reactive(MazeApp.state, game.state)
        self.set_reactive(MazeApp.notes, game.notes)

    def compose(self) -> ComposeResult:
        yield Static("Maze", id="title")
        with Container(id="table"):
            yield Board(self.game).data_bind(MazeApp.state, MazeApp.notes)
            with Vertical(id="panel"):
                for view in (MoveCounter, Banner, Legend, MessageLog):
                    yield view(self.game).data_bind(MazeApp.state, MazeApp.notes)
        yield ActionBar()

    def on_mount(self) -> None:
        self.query_one(Banner).keys = self._keys
        self.set_keymap(keymap(self._keys))
        self._arrange()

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
        self.game = apply(self.game, command)
        self.state, self.notes = self.game.state, self.game.notes
        if self.state.puzzle is not puzzle:
            self._arrange()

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

    def action_new(self) -> None:
        self.play(Switch(self.host.new_game()))

    async def action_help(self) -> None:
        from maze_tui.tui.screens.help import HelpScreen

        await self.push_screen(HelpScreen(self.game, self._keys))
