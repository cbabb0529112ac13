"""A game as the front ends see it: the state, and a few small values beside it."""

from collections.abc import Sequence

from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.frozen import Frozen
from maze_tui.messages import events
from maze_tui.notation.codes import to_code
from maze_tui.notation.reader.symbols import LoadedBoard
from maze_tui.play.history import Attempt, History
from maze_tui.play.lessons import Lesson
from maze_tui.play.log import Line, Log, Tone, Until
from maze_tui.play.overlay import Advice, Overlay, Request
from maze_tui.play.practice.round import Practice
from maze_tui.progress.dailies import Daily
from maze_tui.progress.wins import BoardRecord, Win
from maze_tui.rules.grid import Square
from maze_tui.rules.pencil import Mark, Pencil
from maze_tui.rules.solution import Solution, Status
from maze_tui.rules.state import GameState


class BoardInfo(Frozen):
    """Where the board comes from, its solution, and how it compares with the player's other boards."""

    solution: Solution | None = None
    daily: Daily | None = None
    lesson: Lesson | None = None
    practice: Practice | None = None
    practice_left: "Game | None" = None
    """The practice position from which this lesson was opened, and to which it leads back."""
    title: str = ""
    rest_of_file: Sequence[LoadedBoard] = ()
    """The boards to play after this one."""
    other_times: Sequence[float] = ()
    """Once it is won, the player's times on the other boards of its mode and level."""

    @property
    def par(self) -> int | None:
        return self.solution.par if self.solution else None

    @property
    def unwinnable(self) -> bool:
        return self.solution is not None and self.solution.status is Status.UNSOLVABLE


class Pen(Frozen):
    """The pencil while it is in hand: where it is, what it draws, and whether the keys draw with it."""

    square: Square
    mark: Mark = Mark.LINK
    lowered: bool = False


class Grip(Frozen):
    """A mouse button that is being held down on the board."""

    square: Square
    """Where the pointer is."""
    mark: Mark | None = None
    """What dragging draws. With `None`, it moves the marker."""
    is_click: bool = False
    """Whether letting go now would be a click."""


class Hand(Frozen):
    """The state of the input: the pencil if it is in hand, and a mouse button that is down."""

    pen: Pen | None = None
    grip: Grip | None = None
    in_stroke: bool = False
    """Whether a pencil stroke is under way and has changed the marks."""


class Game(Frozen):
    """A board in play. It is frozen: a command makes a new one."""

    state: GameState
    board: BoardInfo = BoardInfo()
    record: BoardRecord = BoardRecord()
    pencil: Pencil = Pencil()
    history: History = History()
    hand: Hand = Hand()
    advice: Advice = Advice()
    log: Log = Log()
    cut_off: Square | None = None
    """The exit, or a square still to visit, that can no longer be reached."""
    whole_route: bool = False
    """Whether the links lead from the marker to a win."""
    refusals: int = 0

    @property
    def attempt(self) -> Attempt:
        return Attempt(self.state, self.pencil, self.history)

    @property
    def win(self) -> Win | None:
        """The win on show. The board's record stands in for one that is missing from a damaged file."""
        if not self.state.won:
            return None
        return self.record.win_by("".join(self.state.route)) or self.record.best

    @property
    def on_a_best_route(self) -> bool:
        """Whether it is won in the fewest moves, with help or without."""
        return self.state.won and self.state.moves == self.board.par

    @property
    def better_win(self) -> Win | None:
        """The board's record, if it has more stars than the win on show."""
        best, win = self.record.best, self.win
        return best if best and win and best.stars > win.stars else None

    @property
    def daily_result(self) -> str | None:
        """A line to share, once a daily has been won."""
        daily, win = self.board.daily, self.record.best
        if not (daily and daily.won and win):
            return None
        return events.result(self.state.puzzle.mode, self.record.level, win, daily)

    @property
    def shared_result(self) -> str | None:
        """A win to pass on, with the way to play the same board."""
        win, puzzle = self.win or self.record.best, self.state.puzzle
        if not win or self.board.lesson:
            return None
        result = self.daily_result or events.result(puzzle.mode, self.record.level, win)
        return f"{result}\nBeat it: maze --board {to_code(puzzle)}"

    @property
    def is_guessing(self) -> bool:
        return self.pencil.before_guess is not None

    @property
    def can_go_on(self) -> bool:
        """Whether there is a next step: it is won, or is a practice position that has ended."""
        return self.board.practice.outcome is not None if self.board.practice else self.state.won

    @property
    def can_undo(self) -> bool:
        return bool(self.history.earlier or self.state.moves)

    @property
    def can_redo(self) -> bool:
        return bool(self.history.later or self.state.undone)

    @property
    def overlay(self) -> Overlay:
        """All that is drawn over the board: advice, a square that is cut off, or a lesson's squares."""
        overlay, lesson, stranded = self.advice.overlay, self.board.lesson, self.cut_off
        if stranded and not self.state.lost:
            label = {} if self.state.puzzle.is_named(stranded) else {stranded: "?"}
            return overlay.replace(labels={**label, **overlay.labels}, broken=overlay.broken | {stranded})
        if lesson and overlay == Overlay():
            lit = lesson.guide(self.state, self.pencil).lit
            return Overlay(shaded=lit) if lesson.shades else Overlay(lit=lit)
        return overlay

    def saying(
        self, text: str, tone: Tone = Tone.INFO, spoken: str | None = None, until: Until = Until.NEXT_COMMAND
    ) -> "Game":
        """The game with one more message. The plain game prints `spoken` in its place, if that is given."""
        until = Until.NEW_OVERLAY if tone is Tone.ADVICE else until
        return self.replace(log=self.log.adding(Line(text, tone, until, text if spoken is None else spoken)))

    def showing(self, overlay: Overlay) -> "Game":
        """The game with a new overlay. Earlier advice leaves the log, since it spoke of the old one."""
        advice = self.advice.replace(overlay=overlay)
        return self.replace(advice=advice, log=self.log.after(Until.NEW_OVERLAY))

    def without_hint(self) -> "Game":
        return self.showing(Overlay(best_route=self.advice.overlay.best_route))

    def with_attempt(self, attempt: Attempt) -> "Game":
        return self.replace(state=attempt.state, pencil=attempt.pencil, history=attempt.history)

    def with_marks(self, pencil: Pencil) -> "Game":
        """The game with other pencil marks, as one step for undo."""
        if pencil == self.pencil:
            return self
        return self.with_attempt(self.attempt.stepping_to(self.state, pencil)).ending_stroke()

    def ending_stroke(self) -> "Game":
        return self.replace(hand=self.hand.replace(in_stroke=False))

    def requesting(self, request: Request | None) -> "Game":
        return self.replace(advice=self.advice.replace(request=request))

    def with_help(self, rule: Rule | None = None) -> "Game":
        rules = self.record.rules | {rule} if rule else self.record.rules
        return self.replace(record=self.record.replace(assisted=True, rules=rules))
