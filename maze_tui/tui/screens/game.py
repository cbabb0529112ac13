"""The game's screen: it lays out the board and the panel, and turns actions into commands."""

from datetime import date
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widget import Widget

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.notation.codes import to_code
from maze_tui.play.commands import Action, Draw, Move, Run, Tell
from maze_tui.play.lessons import Lesson
from maze_tui.play.settings import KEY_SETS
from maze_tui.rules.grid import Direction, Edge
from maze_tui.rules.pencil import Mark
from maze_tui.rules.state import GameState
from maze_tui.tui.actions import GAME_BINDINGS
from maze_tui.tui.board.effects import Pen
from maze_tui.tui.board.pointer import Pointer
from maze_tui.tui.board.scene import Scene
from maze_tui.tui.board.widget import Board
from maze_tui.tui.layout import SMALLEST_TERMINAL, Layout, arrange
from maze_tui.tui.widgets.action_bar import ActionBar
from maze_tui.tui.widgets.banner import Banner
from maze_tui.tui.widgets.message_log import MessageLog
from maze_tui.tui.widgets.move_counter import MoveCounter
from maze_tui.tui.widgets.title_bar import TitleBar

if TYPE_CHECKING:
    from maze_tui.tui.app import MazeApp


class GameScreen(Screen[None]):
    BINDINGS = GAME_BINDINGS

    app: "MazeApp"

    def compose(self) -> ComposeResult:
        # Classes that came after the widgets would have them all styled twice.
        self.update_classes(self._classes_for(self._layout_for_size()), update=False)
        self.board = Board(Scene(self.app.game))
        self.pointer = Pointer(self.board, self.app.play)
        yield TitleBar()
        yield Widget(self.board, Widget(MoveCounter(), Banner(), MessageLog(), id="panel"), id="table")
        yield ActionBar()

    def on_mount(self) -> None:
        self.arrange_for_size()
        self.watch(self.app, "state", self._follow_board, init=False)

    def on_screen_suspend(self) -> None:
        self.app.pause()

    def on_screen_resume(self) -> None:
        if self.app.game.stopwatch.last_input is None:
            self.app.resume()

    def take_mouse(self, event: events.MouseEvent) -> bool:
        """Act on an event, and say whether that was all there was to it."""
        return not self.too_small and self.pointer.handle(event)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.too_small:
            return False  # Nothing moves while the board is hidden.
        if action == "move_by_letter":
            return str(parameters[0]) in KEY_SETS[self.app.settings.keys]
        return self.board.pen is not None or not action.startswith("pen_")

    @property
    def too_small(self) -> bool:
        return not self.app.size.region.contains_region(SMALLEST_TERMINAL.region)

    def arrange_for_size(self) -> None:
        layout = self._layout_for_size()
        panel, gap = self.query_one("#panel"), layout.gap
        self.board.styles.width, self.board.styles.height = layout.board
        self.board.rescale(layout.scale)
        panel.styles.width, panel.styles.height = layout.panel
        # A container centres its children as one block, so the smaller of the two needs a margin.
        spare = layout.panel - layout.board, layout.board - layout.panel
        if layout.stacked:
            self.board.styles.margin = 0, 0, 0, spare[0].width // 2
            panel.styles.margin = gap, 0, 0, spare[1].width // 2
        else:
            self.board.styles.margin = spare[0].height // 2, 0, 0, 0
            panel.styles.margin = spare[1].height // 2, 0, 0, gap
        self.query_one(MoveCounter).styles.height = layout.counter_rows
        self.query_one(Banner).fit(layout.panel.width, layout.spare_rows)
        self.update_classes(self._classes_for(layout))
        self.query_one(TitleBar).redraw()

    def _layout_for_size(self) -> Layout:
        return arrange(self.app.size, self.app.state.puzzle, self.app.has_blocks)

    def _classes_for(self, layout: Layout) -> dict[str, bool]:
        return {
            "-stacked": layout.stacked,
            "-short": layout.short,
            "-roomy": layout.roomy,
            "-too-small": self.too_small,
        }

    def _follow_board(self, before: GameState, state: GameState) -> None:
        if state.puzzle is not before.puzzle:
            self.arrange_for_size()
        if self.board.pen and (state.won or state.puzzle is not before.puzzle):
            self.board.pen = None
            self.app.redraw()

    def _hold_pen(self, pen: Pen | None) -> None:
        self.board.pen = pen
        self.app.resume()

    def action_move(self, letter: str) -> None:
        way = Direction(letter)
        if not (pen := self.board.pen):
            self.app.play(Move((way,)))
        elif self.app.state.puzzle.contains(pen.square.step(way)):
            if pen.lowered:
                self.app.play(Draw(pen.mark, (Edge.leaving(pen.square, way),)))
            self._hold_pen(pen._replace(square=pen.square.step(way)))

    def action_move_by_letter(self, letter: str) -> None:
        self.action_move(list(Direction)[KEY_SETS[self.app.settings.keys].index(letter)])

    def action_run(self, letter: str) -> None:
        if self.board.pen:
            self.action_move(letter)
        else:
            self.app.play(Run(Direction(letter)))

    def action_pencil(self) -> None:
        state = self.app.state
        self._hold_pen(None if self.board.pen or state.won else Pen(state.position))

    def action_pen_down(self) -> None:
        if pen := self.board.pen:
            self._hold_pen(pen._replace(lowered=not pen.lowered))

    def action_pen_mark(self) -> None:
        if pen := self.board.pen:
            self._hold_pen(pen._replace(mark=Mark.CROSS if pen.mark is Mark.LINK else Mark.LINK))

    def action_pen_end(self) -> None:
        self._hold_pen(None)

    def action_clear_marks(self) -> None:
        self.app.play(Action.CLEAR_MARKS)

    def action_undo(self) -> None:
        self.app.play(Action.UNDO)

    def action_redo(self) -> None:
        self.app.play(Action.REDO)

    def action_restart(self) -> None:
        self.app.play(Action.RESTART)

    def action_hint(self) -> None:
        self.app.play(Action.HINT)

    def action_new(self) -> None:
        if rest := self.app.game.board.rest_of_file:
            self.app.open_in_turn(rest)
        else:
            self.app.open_new(self.app.settings.spec)

    def action_next_step(self) -> None:
        if not self.app.state.won:
            return
        match self.app.next_step().target:
            case BoardSpec() as spec:
                self.app.open_new(spec)
            case Lesson(number):
                self.app.open_lesson(number)
            case date() as day:
                self.app.open_daily(day)
            case None:
                self.action_new()

    async def action_best_route(self) -> None:
        from maze_tui.tui.screens.give_up import GiveUpScreen

        game = self.app.game
        if game.advice.overlay.best_route:
            self.app.play(Action.HIDE_SOLUTION)
        elif game.on_a_best_route or game.board.unwinnable:
            self.app.play(Action.SOLUTION)
        else:
            await self.app.push_screen(GiveUpScreen())

    async def action_copy_code(self) -> None:
        from maze_tui.tui.screens.share import ShareScreen

        code = to_code(self.app.state.puzzle)
        await self.app.push_screen(ShareScreen("This board", code, "Play it with maze --board CODE."))

    async def action_copy_result(self) -> None:
        from maze_tui.tui.screens.share import ShareScreen

        if result := self.app.game.daily_result:
            await self.app.push_screen(ShareScreen("Your result", result, "It gives nothing away."))
        else:
            self.app.play(Tell("Win a daily board to have a result to copy."))

    async def action_home(self) -> None:
        from maze_tui.tui.screens.home import HomeScreen

        await self.app.push_screen(HomeScreen())
