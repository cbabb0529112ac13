"""The game's screen. It lays out the board and its panel, and turns keys and clicks into commands."""

from dataclasses import dataclass

from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Size
from textual.lazy import Lazy
from textual.message import Message
from textual.reactive import var
from textual.screen import Screen

from maze_tui.play.advice import hint_would_help
from maze_tui.play.commands import Action, Command, Move, Run, Tell
from maze_tui.play.game import Game, Pen
from maze_tui.play.log import Log
from maze_tui.play.overlay import Overlay
from maze_tui.play.settings import KEY_SETS, Settings
from maze_tui.progress.records import Standing
from maze_tui.rules.grid import Direction
from maze_tui.rules.pencil import Pencil
from maze_tui.rules.solution import Solution
from maze_tui.rules.state import GameState
from maze_tui.session.library import Destination
from maze_tui.tui.actions import GAME_BINDINGS
from maze_tui.tui.render.layout import SMALLEST_TERMINAL, Layout, Shapes, arrange, fits_game
from maze_tui.tui.screens.dialogs import ConfirmScreen, ShareScreen
from maze_tui.tui.widgets.banner import Banner
from maze_tui.tui.widgets.bars import ActionBar, PencilBar, TitleBar
from maze_tui.tui.widgets.board import Board
from maze_tui.tui.widgets.game_view import NO_GAME
from maze_tui.tui.widgets.message_log import MessageLog
from maze_tui.tui.widgets.move_counter import MoveCounter
from maze_tui.tui.widgets.text import Text
from maze_tui.tui.widgets.win_card import WinCard


class GameScreen(Screen[None]):
    """The board and all around it. It changes no game itself: it asks the app to, by a message."""

    BINDINGS = GAME_BINDINGS
    AUTO_FOCUS = ""

    # Bound to the app.
    state = var(NO_GAME.state, init=False)
    game = var(NO_GAME, init=False)
    settings = var(Settings(), init=False)
    standing = var(Standing(), init=False)
    shapes = var(Shapes.QUARTER_BLOCKS, init=False)
    can_undo = var(False)
    seconds: var[int | None] = var(None)
    awaited: var[Destination | None] = var(None)

    # Parts of the game. Each wakes its widgets only when that part has changed.
    pencil = var(Pencil())
    overlay = var(Overlay())
    pen: var[Pen | None] = var(None)
    pen_in_hand = var(False)
    solution: var[Solution | None] = var(None)
    best: var[int | None] = var(None)
    messages = var(Log())
    refusals = var(0)
    stars = var(0)

    room = var(Size(1, 0))
    """The part of the panel that is below the counter."""

    @dataclass
    class Played(Message):
        command: Command

    @dataclass
    class Left(Message):
        """The player wants another board."""

        destination: Destination

    class NextStepWanted(Message):
        """The player has finished this board, and wants to go on."""

    def __init__(self, game: Game, settings: Settings, standing: Standing, shapes: Shapes) -> None:
        """Bound values arrive only after the first paint, so the first ones are passed in."""
        super().__init__()
        self.set_reactive(GameScreen.state, game.state)
        self.set_reactive(GameScreen.game, game)
        self.set_reactive(GameScreen.standing, standing)
        self.set_reactive(GameScreen.settings, settings)
        self.set_reactive(GameScreen.shapes, shapes)
        self.watch_game(game)

    def compose(self) -> ComposeResult:
        this = GameScreen
        # Classes that came after the widgets would have them all styled twice.
        layout = arrange(self.app.size, self.state.puzzle, self.shapes)
        self.update_classes(self._classes_for(layout), update=False)
        yield TitleBar().data_bind(this.game, this.settings, this.standing, this.awaited)
        yield Text("Too small: Maze needs {}x{}.".format(*SMALLEST_TERMINAL), id="too-small")
        with Container(classes="centred"):
            drawn = this.state, this.shapes, this.pencil, this.overlay, this.pen, this.solution
            yield Board(self.state, self.shapes).data_bind(*drawn, this.refusals, this.stars)
        with Container(classes="centred"), Container(id="panel"):
            yield MoveCounter(self.state).data_bind(
                this.state, this.solution, this.best, this.seconds, this.settings
            )
            yield Banner().data_bind(this.game, this.settings, this.standing, this.room)
            yield Lazy(WinCard().data_bind(this.game, this.settings, this.standing, this.room, this.shapes))
            yield MessageLog().data_bind(this.messages, space_is_taken=this.pen_in_hand)
            yield PencilBar().data_bind(this.game, this.room)
        yield ActionBar().data_bind(this.game, this.settings, this.can_undo)

    def watch_game(self, game: Game) -> None:
        self.pencil, self.overlay, self.pen = game.pencil, game.overlay, game.hand.pen
        self.pen_in_hand = game.hand.pen is not None
        self.solution, self.best = game.board.solution, game.record.fewest_moves
        self.messages, self.refusals = game.log, game.refusals
        self.stars = game.win.stars if game.win else 0

    # Layout

    def watch_state(self, before: GameState, state: GameState) -> None:
        if state.puzzle is not before.puzzle:
            self._fit_terminal()

    def _classes_for(self, layout: Layout) -> dict[str, bool]:
        return {
            "-stacked": layout.stacked,
            "-short": layout.short,
            "-roomy": layout.roomy,
            "-too-small": not fits_game(self.app.size),
            "-no-blocks": self.shapes is not Shapes.QUARTER_BLOCKS,
        }

    def _fit_terminal(self) -> None:
        """Size the board and the panel. The stylesheet places them."""
        layout = arrange(self.app.size, self.state.puzzle, self.shapes)
        board, panel = self.query_one(Board), self.query_one("#panel")
        board.styles.width, board.styles.height = layout.board
        panel.styles.width, panel.styles.height = layout.panel
        panel.styles.margin = (layout.gap, 0, 0, 0) if layout.stacked else (0, 0, 0, layout.gap)
        # Practice has no moves to count, so the counter's rows go to the rest.
        self.query_one(MoveCounter).display = not self.game.board.practice
        counter_rows = 0 if self.game.board.practice else layout.counter_rows
        self.room = Size(layout.panel.width, layout.spare_rows - counter_rows)
        self.update_classes(self._classes_for(layout))

    on_mount = on_resize = watch_shapes = _fit_terminal

    # Input

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.has_class("-too-small"):
            return False  # Nothing moves while the board is hidden.
        if action == "move_by_letter":
            return str(parameters[0]) in KEY_SETS[self.settings.keys]
        if action == "pen_end":  # In practice the pencil stays in hand, so Esc opens the home screen.
            return self.pen_in_hand and not self.game.board.practice
        if parameters == (Action.KEEP_GUESS.name,):
            return self.game.is_guessing
        return self.pen_in_hand or parameters not in ((Action.PEN_DOWN.name,), (Action.PEN_MARK.name,))

    def _play(self, command: Command) -> None:
        self.post_message(self.Played(command))

    def on_board_touched(self, message: Board.Touched) -> None:
        self._play(message.gesture)

    def action_move(self, letter: str) -> None:
        self._play(Move((Direction(letter),), by_key=True))

    def action_move_by_letter(self, letter: str) -> None:
        self.action_move(list(Direction)[KEY_SETS[self.settings.keys].index(letter)])

    def action_run(self, letter: str) -> None:
        self._play(Run(Direction(letter)))

    def action_play(self, action: str) -> None:
        self._play(Action[action])

    def action_pen_end(self) -> None:
        self._play(Action.PENCIL)

    def action_guess(self) -> None:
        self._play(Action.DROP_GUESS if self.game.is_guessing else Action.BEGIN_GUESS)

    def action_lesson(self) -> None:
        """Go from practice to its lesson, or back."""
        board = self.game.board
        if destination := board.practice.lesson if board.practice else board.practice_left:
            self.post_message(self.Left(destination))

    def action_new(self) -> None:
        if not self.game.board.practice:
            self.post_message(self.Left(self.game.board.rest_of_file or self.settings.spec))
        elif self.game.can_go_on:
            self.action_next_step()
        else:
            self._play(Action.SOLUTION)

    def action_next_step(self) -> None:
        if self.game.can_go_on:
            self.post_message(self.NextStepWanted())

    def action_hint(self) -> None:
        game = self.game
        if game.board.daily and not game.record.assisted and hint_would_help(game):
            self._ask_before(Action.HINT, "Show a hint?", "With help, this daily earns one star.")
        else:
            self._play(Action.HINT)

    def action_best_route(self) -> None:
        if self.overlay.best_route:
            self._play(Action.HIDE_SOLUTION)
        elif self.game.on_a_best_route or self.game.board.unwinnable or self.game.board.practice:
            self._play(Action.SOLUTION)
        else:
            warning = "Your moves are kept, but with help this board earns one star."
            self._ask_before(Action.SOLUTION, "Show a best route?", warning)

    def _ask_before(self, help: Action, question: str, warning: str) -> None:
        self.app.push_screen(ConfirmScreen(question, warning), lambda yes: self._play(help) if yes else None)

    def action_copy_code(self) -> None:
        self.app.push_screen(ShareScreen.of_board(self.state.puzzle))

    def action_copy_result(self) -> None:
        if result := self.game.shared_result:
            self.app.push_screen(ShareScreen("Your result", result, "It does not give the route away."))
        elif self.game.board.practice or self.game.board.lesson:
            self._play(Tell("Lessons and practice have no result to share."))
        else:
            self._play(Tell("Win this board, and you can share it."))

    def action_more(self) -> None:
        self.query_one(MessageLog).page += 1
