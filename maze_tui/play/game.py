"""A game as the front ends see it: the state, and notes about it."""

from enum import Enum, StrEnum, auto
from typing import Any, NamedTuple

from maze_tui.engine.coach import Verdict
from maze_tui.engine.dealing.daily import Daily
from maze_tui.messages import events
from maze_tui.rules.grid import Square
from maze_tui.rules.modes import Level
from maze_tui.rules.solution import Solution, Status
from maze_tui.rules.state import GameState

LOG_LENGTH = 12


class Tone(StrEnum):
    INFO = auto()
    ADVICE = auto()
    GOOD = auto()
    WARNING = auto()
    BAD = auto()


class Line(NamedTuple):
    text: str
    tone: Tone


class Request(Enum):
    HINT = auto()
    BEST_ROUTE = auto()


class Overlay(NamedTuple):
    """What the coach has drawn on the board."""

    hint: Square | None = None
    costly: Square | None = None
    best: GameState | None = None


class Notes(NamedTuple):
    """All that is shown beside the state. A refused move changes these and nothing else."""

    solution: Solution | None = None
    """The answer from the start, once the search has ended."""
    level: Level | None = None
    daily: Daily | None = None
    best: int | None = None
    """The fewest moves in which the player has won this board."""
    assisted: bool = False
    coach: bool = False
    streak: int = 0

    cut_off: Square | None = None
    request: Request | None = None
    """What the player has asked for and not yet got."""
    verdict: Verdict | None = None
    marks: Overlay = Overlay()
    warned_of: tuple[Square, ...] = ()
    """The path as far as the mistake that the coach has pointed out."""

    refused: bool = False
    """Whether the last command was an illegal move."""
    log: tuple[Line, ...] = ()
    said: int = 0
    """How many lines have ever been logged."""
    current: int = 0
    """How many lines at the end of the log came since the player's last command."""

    @property
    def par(self) -> int | None:
        return self.solution.par if self.solution else None

    @property
    def unwinnable(self) -> bool:
        return self.solution is not None and self.solution.status is Status.UNSOLVABLE


class Game(NamedTuple):
    state: GameState
    notes: Notes
    left_behind: tuple["Game", ...] = ()
    """The games that undo returns to, until a move is made in this one."""

    @property
    def won_at_par(self) -> bool:
        return self.state.won and self.state.moves == self.notes.par

    @property
    def daily_result(self) -> str | None:
        """A line to share, once a daily has been won."""
        notes, moves = self.notes, self.state.moves if self.state.won else self.notes.best
        if not (notes.daily and moves):
            return None
        return events.daily_result(notes.daily.day, moves, notes.par, notes.assisted, notes.streak)

    def noting(self, **changes: Any) -> "Game":
        return self._replace(notes=self.notes._replace(**changes))

    def saying(self, text: str, tone: Tone = Tone.INFO) -> "Game":
        """Add a line to the log. A repeat replaces its twin, so a held key cannot flood it."""
        notes, line = self.notes, Line(text, tone)
        repeat = notes.log[-1:] == (line,)
        return self.noting(
            log=notes.log if repeat else (*notes.log, line)[-LOG_LENGTH:],
            said=notes.said + 1,
            current=max(notes.current, 1) if repeat else notes.current + 1,
        )
