"""A game as the front ends see it: the state, and a few small values beside it."""

from collections.abc import Sequence
from typing import NamedTuple

from maze_tui.messages import events
from maze_tui.notation.codes import to_code
from maze_tui.notation.reader.symbols import LoadedBoard
from maze_tui.play.history import History
from maze_tui.play.lessons import Lesson
from maze_tui.play.log import Line, Log, Tone, Until
from maze_tui.play.overlay import Advice, Overlay, Request
from maze_tui.rules.grid import Square
from maze_tui.rules.pencil import Mark, Pencil
from maze_tui.rules.records import BoardRecord, Daily, Win
from maze_tui.rules.solution import Solution, Status
from maze_tui.rules.state import GameState


class BoardInfo(NamedTuple):
    """What the board is. Play changes none of it, but the search fills in the solution."""

    solution: Solution | None = None
    daily: Daily | None = None
    lesson: Lesson | None = None
    title: str = ""
    rest_of_file: Sequence[LoadedBoard] = ()
    """The boards to play after this one."""

    @property
    def par(self) -> int | None:
        return self.solution.par if self.solution else None

    @property
    def unwinnable(self) -> bool:
        return self.solution is not None and self.solution.status is Status.UNSOLVABLE


class Pen(NamedTuple):
    """The pencil while it is in hand: where it is, what it draws, and whether the keys draw with it."""

    square: Square
    mark: Mark = Mark.LINK
    lowered: bool = False


class Grip(NamedTuple):
    """A mouse button that is being held down on the board."""

    square: Square
    """Where the pointer is."""
    mark: Mark | None = None
    """What dragging draws. With `None`, it moves the marker."""
    is_click: bool = False
    """Whether letting go now would be a click."""


class Game(NamedTuple):
    """One visit to a board. It is frozen: a command makes a new one."""

    state: GameState
    board: BoardInfo = BoardInfo()
    record: BoardRecord = BoardRecord()
    """The record as last read from the store.

    A turn may mark it as assisted, but only the store adds a win.
    """
    pencil: Pencil = Pencil()
    win: Win | None = None
    """What this game has earned, while it stands won. The record may hold a better, earlier win."""
    history: History = History()
    stroke: bool = False
    """Whether a pencil stroke is under way and has changed the marks."""
    advice: Advice = Advice()
    log: Log = Log()
    cut_off: Square | None = None
    """The exit, or a square still to visit, that can no longer be reached."""
    whole_route: bool = False
    """Whether the links lead from the marker to a win."""
    refusals: int = 0
    """How many moves have been refused."""
    pen: Pen | None = None
    grip: Grip | None = None
    left_behind: tuple["Game", ...] = ()
    """The games that undo returns to, until a move is made in this one."""

    @property
    def on_a_best_route(self) -> bool:
        """Whether it is won in the fewest moves, with help or without."""
        return self.state.won and self.state.moves == self.board.par

    @property
    def better_win(self) -> Win | None:
        """The board's record, if it has more stars than the win just made."""
        best = self.record.win
        return best if best and self.win and best.stars > self.win.stars else None

    @property
    def daily_result(self) -> str | None:
        """A line to share, once a daily has been won."""
        daily, win = self.board.daily, self.record.win
        if not (daily and daily.won and win):
            return None
        return events.daily_result(daily, self.state.puzzle.mode, self.record.level, win)

    @property
    def shared_result(self) -> str | None:
        """A win to pass on, with the way to play the same board."""
        win, puzzle = self.win or self.record.win, self.state.puzzle
        if not win or self.board.lesson:
            return None
        result = self.daily_result or events.result(puzzle.mode, self.record.level, win)
        return f"{result}\nBeat it: maze --board {to_code(puzzle)}"

    @property
    def can_redo(self) -> bool:
        return bool(self.state.undone or self.history.undone)

    @property
    def overlay(self) -> Overlay:
        """All that is drawn over the board: advice, a square that is cut off, or a lesson's squares."""
        overlay, lesson, stranded = self.advice.overlay, self.board.lesson, self.cut_off
        if stranded and not self.state.lost:
            label = {} if self.state.puzzle.is_named(stranded) else {stranded: "?"}
            return overlay._replace(labels={**label, **overlay.labels}, broken=overlay.broken | {stranded})
        if lesson and overlay == Overlay():
            return Overlay(lit=lesson.guide(self.state, self.pencil).lit)
        return overlay

    def saying(
        self, text: str, tone: Tone = Tone.INFO, spoken: str | None = None, until: Until = Until.NEXT_COMMAND
    ) -> "Game":
        """The game with one more message. The plain game prints `spoken` in its place, if that is given."""
        until = Until.NEW_OVERLAY if tone is Tone.ADVICE else until
        return self._replace(log=self.log.adding(Line(text, tone, until, text if spoken is None else spoken)))

    def showing(self, overlay: Overlay) -> "Game":
        """The game with a new overlay. Earlier advice leaves the log, since it spoke of the old one."""
        return self._replace(
            advice=self.advice._replace(overlay=overlay), log=self.log.after(Until.NEW_OVERLAY)
        )

    def with_marks(self, pencil: Pencil) -> "Game":
        """The game with other pencil marks, as one thing for undo to take back."""
        if pencil == self.pencil:
            return self
        return self._replace(pencil=pencil, history=self.history.after_marks(self.pencil), stroke=False)

    def requesting(self, request: Request | None) -> "Game":
        return self._replace(advice=self.advice._replace(request=request))

    def with_help(self) -> "Game":
        return self._replace(record=self.record._replace(assisted=True))
