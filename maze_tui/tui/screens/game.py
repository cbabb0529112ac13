"""The game's screen: it lays out the board and the panel, and turns actions into commands."""

from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.screen import Screen
from textual.widgets import Static

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.notation.codes import to_code
from maze_tui.play.commands import Action, Move, Switch, Tell
from maze_tui.rules.grid import Direction
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.state import GameState
from maze_tui.tui.actions import GAME_BINDINGS
from maze_tui.tui.board.pointer import Pointer
from maze_tui.tui.board.widget import Board
from maze_tui.tui.layout import SMALLEST_TERMINAL, arrange
from maze_tui.tui.widgets.action_bar import ActionBar
from maze_tui.tui.widgets.banner import Banner
from maze_tui.tui.widgets.legend import Legend
from maze_tui.tui.widgets.message_log import MessageLog
from maze_tui.tui.widgets.move_counter import MoveCounter

if TYPE_CHECKING:
    from maze_tui.tui.app import MazeApp

TOO_SMALL = "Too small: Maze needs {}x{}.".format(*SMALLEST_TERMINAL)


class GameScreen(Screen[None]):
    BINDINGS = GAME_BINDINGS

    app: "MazeApp"

    def compose(self) -> ComposeResult:
        app = self.app
        dot = "." if app.ascii_only else "·"
        board = Board(app.game, free_glyph=dot if app.few_colours or app.no_color else " ")
        self.pointer = Pointer(board, app.play, lambda: app.state.position)
        with Container(id="table"):
            yield board
            with Vertical(id="panel") as panel:
                panel.border_title = app.TITLE
                yield MoveCounter()
                yield Banner()
                yield Legend()
                yield MessageLog()
        yield Static(TOO_SMALL, id="too-small")
        yield ActionBar()

    def on_mount(self) -> None:
        self.arrange_for_size()
        self.watch(self.app, "state", self._arrange_for_board, init=False)

    def take_mouse(self, event: events.MouseEvent) -> bool:
        """Act on an event, and say whether that was all there was to it."""
        return not self._too_small and self.pointer.handle(event)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Nothing moves while the board is hidden."""
        return not self._too_small

    @property
    def _too_small(self) -> bool:
        return not self.app.size.region.contains_region(SMALLEST_TERMINAL.region)

    def _arrange_for_board(self, before: GameState, state: GameState) -> None:
        if state.puzzle is not before.puzzle:
            self.arrange_for_size()

    def arrange_for_size(self) -> None:
        app = self.app
        layout = arrange(app.size, app.state.puzzle, half_blocks=not (app.ascii_only or app.few_colours))
        board, panel = self.query_one(Board), self.query_one("#panel")
        board.styles.width, board.styles.height = layout.board
        panel.styles.width, panel.styles.height = layout.panel
        board.rescale(layout.scale, app.state.puzzle)
        app.update_classes({**layout.classes, "-too-small": self._too_small})

    def action_move(self, letter: str) -> None:
        self.app.play(Move((Direction(letter),)))

    def action_undo(self) -> None:
        self.app.play(Action.UNDO)

    def action_redo(self) -> None:
        self.app.play(Action.REDO)

    def action_restart(self) -> None:
        self.app.play(Action.RESTART)

    def action_hint(self) -> None:
        self.app.play(Action.HINT)

    def action_new(self, spec: BoardSpec | None = None) -> None:
        self.app.play(Switch(self.app.controller.new_game(spec)))

    def action_daily(self) -> None:
        self.app.play(Switch(self.app.controller.daily()))

    async def action_best_route(self) -> None:
        from maze_tui.tui.screens.give_up import GiveUpScreen

        if self.app.game.advice.overlay.best_route:
            self.app.play(Action.HIDE_SOLUTION)
        elif self.app.game.on_a_best_route or self.app.game.board.unwinnable:
            self.app.play(Action.SOLUTION)
        else:
            await self.app.push_screen(
                GiveUpScreen(), lambda sure: self.app.play(Action.SOLUTION) if sure else None
            )

    async def action_copy_code(self) -> None:
        from maze_tui.tui.screens.share import ShareScreen

        await self.app.push_screen(
            ShareScreen("This board", to_code(self.app.state.puzzle), "Play it with maze --board CODE.")
        )

    async def action_copy_result(self) -> None:
        from maze_tui.tui.screens.share import ShareScreen

        if result := self.app.game.daily_result:
            await self.app.push_screen(ShareScreen("Your result", result, "It gives nothing away."))
        else:
            self.app.play(Tell("Win a daily board to have a result to copy."))

    async def action_records(self) -> None:
        from maze_tui.tui.screens.records import RecordsScreen

        await self.app.push_screen(RecordsScreen(self.app.controller.records()))

    async def action_enter_code(self) -> None:
        from maze_tui.tui.screens.enter_code import EnterCodeScreen

        def open_board(puzzle: Puzzle | None) -> None:
            if puzzle:
                self.app.play(Switch(self.app.controller.open(puzzle)))

        await self.app.push_screen(EnterCodeScreen(), open_board)

    async def action_menu(self) -> None:
        from maze_tui.tui.screens.menu import MenuScreen

        async def chosen(choice: BoardSpec | str | None) -> None:
            if isinstance(choice, BoardSpec):
                self.action_new(choice)
            elif choice:
                await self.app.run_action(choice, self)

        await self.app.push_screen(
            MenuScreen(self.app.controller.settings._replace(theme=self.app.theme), self.app.configure),
            chosen,
        )

    async def action_help(self) -> None:
        from maze_tui.tui.screens.help import HelpScreen

        await self.app.push_screen(HelpScreen(self.app.game, self.app.controller.settings.keys))
