"""A game as the front ends see it: the state, and a few small values beside it."""

from collections.abc import Mapping, Sequence
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from maze_tui.messages import events
from maze_tui.notation.reader.symbols import LoadedBoard
from maze_tui.play.lessons import Lesson
from maze_tui.rules.grid import Edge, Square
from maze_tui.rules.pencil import Mark, Pencil
from maze_tui.rules.records import BoardRecord, Daily, Win
from maze_tui.rules.solution import Solution, Status
from maze_tui.rules.state import GameState

LOG_LENGTH = 12


class Tone(StrEnum):
    """The kind of a message, which decides how it looks."""

    INFO = auto()
    NOTE = auto()
    """What the reader assumed about a board's file."""
    ADVICE = auto()
    GOOD = auto()
    WARNING = auto()
    BAD = auto()


class Line(NamedTuple):
    """One message."""

    text: str
    tone: Tone
    spoken: str
    """The same message for the plain game, where nothing is drawn on the board."""


class Log(NamedTuple):
    """The latest messages of a game, oldest first."""

    lines: tuple[Line, ...] = ()
    total_lines: int = 0
    """How many have ever been added."""
    fresh_lines: int = 0
    """How many at the end came since the player's last command."""
    quiet_turns: int = 0
    """How many commands have come since the last line."""

    @property
    def fresh(self) -> tuple[Line, ...]:
        """The lines that came since the player's last command."""
        return self.lines[len(self.lines) - self.fresh_lines :]

    def adding(self, line: Line) -> "Log":
        """The log with one more line. A repeat is not added again, so a held key cannot flood it."""
        if self.lines[-1:] == (line,):
            return Log(self.lines, self.total_lines + 1, max(self.fresh_lines, 1))
        return Log((*self.lines, line)[-LOG_LENGTH:], self.total_lines + 1, self.fresh_lines + 1)

    def aged(self) -> "Log":
        """The log at the start of the next command."""
        return self._replace(fresh_lines=0, quiet_turns=self.quiet_turns + 1)

    def without_advice(self) -> "Log":
        return self._replace(
            lines=tuple(line for line in self.lines if line.tone is not Tone.ADVICE),
            fresh_lines=sum(line.tone is not Tone.ADVICE for line in self.fresh),
        )

    def since(self, earlier: "Log") -> tuple[Line, ...]:
        """The lines that an earlier log did not have."""
        added = self.total_lines - earlier.total_lines
        return self.lines[-added:] if added else ()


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


class Request(Enum):
    """Help that the player can ask for."""

    HINT = auto()
    BEST_ROUTE = auto()


class Overlay(NamedTuple):
    """What advice has drawn on the board."""

    next_square: Square | None = None
    costly: Square | None = None
    best_route: GameState | None = None
    labels: Mapping[Square, str] = {}
    """The squares that a hint names, by letter or by number."""
    new_marks: frozenset[Edge] = frozenset()
    room: frozenset[Square] = frozenset()
    supposed: Pencil = Pencil()
    """The mark that a hint supposes, and the marks that would follow from it."""
    broken: frozenset[Square] = frozenset()
    """The squares at which those marks would break a rule."""


class Hint(NamedTuple):
    """A hint's words, what it draws, the marks after it, and whether it counts as help."""

    text: str
    spoken: str
    """The same words for the plain game, where nothing is drawn on the board."""
    overlay: Overlay
    pencil: Pencil | None = None
    helps: bool = True


class Advice(NamedTuple):
    """Help with the present position."""

    request: Request | None = None
    """What the player has asked for and not yet got."""
    judged: bool = False
    """Whether the solver has looked at this position."""
    overlay: Overlay = Overlay()
    warned_of: tuple[Square, ...] = ()
    """The path as far as the mistake that the coach has pointed out."""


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
    cleared_marks: Pencil = Pencil()
    """What clearing the marks a second time brings back."""
    advice: Advice = Advice()
    log: Log = Log()
    cut_off: Square | None = None
    """The exit, or a square still to visit, that can no longer be reached."""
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
    def won_at_par(self) -> bool:
        return self.win is not None and self.win.at_par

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

    def saying(self, text: str, tone: Tone = Tone.INFO, spoken: str = "") -> "Game":
        return self._replace(log=self.log.adding(Line(text, tone, spoken or text)))

    def showing(self, overlay: Overlay) -> "Game":
        """The game with a new overlay. Earlier advice leaves the log, since it spoke of the old one."""
        return self._replace(advice=self.advice._replace(overlay=overlay), log=self.log.without_advice())

    def requesting(self, request: Request | None) -> "Game":
        return self._replace(advice=self.advice._replace(request=request))

    def with_help(self) -> "Game":
        return self._replace(record=self.record._replace(assisted=True))
