"""A picture of the board that a text stands for, with the verdict on it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from textual import events, work
from textual.app import ComposeResult
from textual.containers import ItemGrid, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.worker import get_current_worker

from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.engine.grading import Grading, grade_board
from maze_tui.engine.solver import solve
from maze_tui.errors import printable
from maze_tui.messages import setting as words
from maze_tui.messages.words import sentence
from maze_tui.notation.pasted import Pasted, code_in, names_a_board, read_pasted
from maze_tui.notation.reader.symbols import Meanings
from maze_tui.play.advice import SEARCH_SECONDS
from maze_tui.play.overlay import Overlay
from maze_tui.rules.grid import Direction, Edge, Square, edges_along
from maze_tui.rules.pencil import Pencil
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.solution import Solution
from maze_tui.rules.state import GameState
from maze_tui.tui.render.layout import Scale, Shapes
from maze_tui.tui.widgets.board import Board
from maze_tui.tui.widgets.game_view import NO_GAME
from maze_tui.tui.widgets.text import MUTED, Text, lines

RIM = 0.6
"""A click counts as between two squares if it is past this share of the way from a middle to a side."""


class EditableBoard(Board):
    """A board on which a click puts or removes a barrier or, in `numbers`, a wall."""

    @dataclass
    class Edited(Message):
        """The player has clicked, and wants this board in place of the one shown."""

        puzzle: Puzzle

    @property
    def scale(self) -> Scale:
        """Numbered squares are at least two lines high, so that there is a place to click between rows."""
        scale = super().scale
        return Scale(5, 2, self.shapes) if self.state.puzzle.numbers and scale.height == 1 else scale

    def on_click(self, event: events.Click) -> None:
        puzzle, square = self.state.puzzle, self._square_under(event)
        if not square or event.chain > 1:  # A double-click would take away what it had put.
            return
        way = self._side_under(event, square) if puzzle.numbers else None
        if way and puzzle.contains(square.step(way)):
            self.post_message(self.Edited(replace(puzzle, walls=puzzle.walls ^ {Edge.leaving(square, way)})))
        elif square not in (puzzle.start, puzzle.exit, *puzzle.gems, *puzzle.numbers):
            self.post_message(self.Edited(replace(puzzle, barriers=puzzle.barriers ^ {square})))

    def _side_under(self, event: events.Click, square: Square) -> Direction | None:
        scale = self.scale
        x, y = event.screen_offset - self.region_of(square).offset - scale.middle
        across, down = 2 * x / scale.width, 2 * y / scale.height
        if max(abs(across), abs(down)) < RIM:
            return None
        if abs(across) > abs(down):
            return Direction.RIGHT if across > 0 else Direction.LEFT
        return Direction.DOWN if down > 0 else Direction.UP


class BoardPreview(Widget):
    """Shows what a text stands for. A code's board stays hidden, or it could be solved off the clock."""

    @dataclass
    class Read(Message):
        text: str
        pasted: Pasted

    def __init__(self, shapes: Shapes) -> None:
        super().__init__()
        self._board = EditableBoard(NO_GAME.state, shapes)

    def compose(self) -> ComposeResult:
        yield self._board
        with VerticalScroll(can_focus=False):
            yield Text(id="verdict")
            yield Text(id="note", classes="aside")
            examples = (lines([Content.styled(name, MUTED), text]) for name, text in words.EXAMPLES.items())
            yield ItemGrid(*map(Text, examples), min_column_width=19, id="examples")

    @work(thread=True, exclusive=True)
    def show(self, text: str, meanings: Meanings) -> None:
        worker = get_current_worker()
        budget = Budget(cancelled=lambda: worker.is_cancelled)

        def if_current(show: Callable[..., None], *findings: object) -> None:
            if not worker.is_cancelled:
                show(*findings)

        with suppress(OutOfBudget):
            pasted = read_pasted(text, meanings, budget.spend)
            self.call_later(if_current, self._show_reading, text, pasted)
            if pasted.boards and not code_in(text):
                puzzle = pasted.boards[0].puzzle
                solution = solve(GameState.begin(puzzle), budget.part(SEARCH_SECONDS))
                grading = grade_board(puzzle, solution, SEARCH_SECONDS, budget)
                self.call_later(if_current, self._show_verdict, pasted, solution, grading)

    def say(self, text: str, note: str = "", is_error: bool = False) -> None:
        self.query_one("#verdict", Text).set_class(is_error, "-error").update(printable(text))
        self.query_one("#note", Text).update(printable(note))

    def _show_reading(self, text: str, pasted: Pasted) -> None:
        self.post_message(self.Read(text, pasted))
        is_drawn = bool(pasted.boards) and not code_in(text)
        self.update_classes({"-drawn": is_drawn, "-empty": not (pasted.boards or pasted.refusal)})
        if is_drawn:
            self._board.state = GameState.begin(pasted.boards[0].puzzle)
            self._board.overlay = Overlay()
            self.say(f"{words.name_of(pasted.boards)}. Searching…")
        elif pasted.boards:
            self.say(f"{words.name_of(pasted.boards)}. It stays hidden until you play it.")
        elif not pasted.refusal:
            self.say("Type a board like these, or paste a board, a code, a result or a file's path.")
        elif pasted.needs_mode:
            self.say(words.NOT_YET, "Add the number 3, or a first line that says mode: numbers")
        elif pasted.symbols:
            self.say(f"{words.NOT_YET} {words.HOW_TO_CHOOSE}", f"{sentence(pasted.refusal)}.")
        elif names_a_board(text):
            self.say(f"Cannot open that: {pasted.refusal}.", is_error=True)
        else:
            self.say(words.NOT_YET, f"{sentence(pasted.refusal)}.")

    def _show_verdict(self, pasted: Pasted, solution: Solution, grading: Grading) -> None:
        first = pasted.boards[0]
        if solution.route and grading.second_route:
            routes = solution.route, grading.second_route
            one, other = (frozenset(edges_along(first.puzzle.start, route)) for route in routes)
            self._board.overlay = Overlay(shown=Pencil(one - other), supposed=Pencil(other - one))
        elif grading.routes == 1:
            self._board.overlay = Overlay(lit=frozenset(grading.explanation.stuck_at))
        verdict = words.verdict(first.puzzle, solution, grading)
        self.say(f"{words.name_of(pasted.boards)}. {verdict}", words.how_to_edit(first.puzzle))
