"""A picture of the board that a text stands for, with the verdict on it."""

from contextlib import suppress
from dataclasses import dataclass

from textual import work
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.message import Message
from textual.widget import Widget
from textual.worker import get_current_worker

from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.engine.grading import grade_board
from maze_tui.engine.solver import solve
from maze_tui.errors import printable
from maze_tui.messages.verdict import verdict
from maze_tui.messages.words import sentence
from maze_tui.notation.pasted import Pasted, read_pasted
from maze_tui.notation.reader.symbols import Meanings, ReadOptions
from maze_tui.play.advice import SEARCH_SECONDS
from maze_tui.rules.grid import Square
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.state import GameState
from maze_tui.tui.render.layout import Shapes
from maze_tui.tui.widgets.board import Board
from maze_tui.tui.widgets.text import Text

NO_BOARD = GameState.begin(Puzzle(1, 2, Square(0, 0), Square(0, 1)))
WELCOME = (
    "Paste or type a board, its code, a friend's result, or the path of a file.\n\n"
    "In a board, * is the start, E the exit, _ is free, X a barrier and $ a gem."
    " A first line such as mode: fill sets the mode."
)
HOW_TO_CHOOSE = "Say what each symbol means, under the text. Tab leads there, and ← and → choose."


class BoardPreview(Widget):
    """Reads and searches in a worker. A code's board is not drawn, so that nobody solves it off the clock."""

    @dataclass
    class Read(Message):
        """The latest text has been read."""

        pasted: Pasted

    def __init__(self, shapes: Shapes) -> None:
        super().__init__()
        self._shapes = shapes

    def compose(self) -> ComposeResult:
        yield Board(NO_BOARD, self._shapes)
        with VerticalScroll(can_focus=False):
            yield Text(WELCOME, id="verdict")
            yield Text(id="note", classes="aside")

    @work(thread=True, exclusive=True)
    def show(self, text: str, meanings: Meanings) -> None:
        worker = get_current_worker()
        budget = Budget(cancelled=lambda: worker.is_cancelled)

        def draw(pasted: Pasted, finding: str) -> None:
            if not worker.is_cancelled:
                self._draw(pasted, finding)

        with suppress(OutOfBudget):
            pasted = read_pasted(text, ReadOptions(symbols=meanings, checkpoint=budget.spend))
            self.call_later(draw, pasted, "Searching…")
            if pasted.boards and not pasted.is_code:
                puzzle = pasted.boards[0].puzzle
                solution = solve(GameState.begin(puzzle), budget.part(SEARCH_SECONDS))
                grading = grade_board(puzzle, solution, SEARCH_SECONDS, budget)
                self.call_later(draw, pasted, verdict(puzzle, solution, grading))

    def say(self, words: str, is_error: bool = False, note: str = "") -> None:
        self.query_one("#verdict", Text).set_class(is_error, "-error").update(words)
        self.query_one("#note", Text).update(printable(note))

    def _draw(self, pasted: Pasted, finding: str) -> None:
        self.post_message(self.Read(pasted))
        self.set_class(bool(pasted.boards) and not pasted.is_code, "-drawn")
        if pasted.refusal:
            advice = HOW_TO_CHOOSE if pasted.unknown else ""
            self.say(f"Refused: {printable(pasted.refusal)}.", is_error=True, note=advice)
        elif not pasted.boards:
            self.say(WELCOME)
        else:
            first = pasted.boards[0]
            name = sentence(f"{first.puzzle.mode}, {first.puzzle.height}x{first.puzzle.width}")
            if pasted.is_code:
                self.say(f"{name}. It stays hidden until you play it.")
                return
            several = f", the first of {len(pasted.boards)}" if len(pasted.boards) > 1 else ""
            self.query_one(Board).state = GameState.begin(first.puzzle)
            self.say(f"{name}{several}. {finding}", note=first.note)
