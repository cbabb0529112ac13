"""What follows from all of a player's wins: each board's record, times and totals."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import date
from functools import cache
from itertools import product
from statistics import median

from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.frozen import Frozen
from maze_tui.notation.codes import prefix_of_codes
from maze_tui.progress.dailies import Daily, Streaks
from maze_tui.progress.skills import Score
from maze_tui.progress.wins import STARS_AT_PAR, Kind, Win
from maze_tui.rules.modes import Level, Mode

KINDS: tuple[Kind, ...] = tuple(product(Mode, (*Level, None)))
EVERY_WIN = -1
NEWCOMERS_WINS = 10
"""A player who has won this many boards is no newcomer."""


class PastWin(Frozen):
    """A win, and the board that it was on."""

    code: str
    kind: Kind
    win: Win


@cache
def code_prefix(kind: Kind) -> str:
    """The prefix that the codes of a level's own-size boards share. Only their times are compared."""
    mode, level = kind
    return prefix_of_codes(mode, mode.info.levels[level].side) if level else ""


def longest_ordinary(times: Sequence[float]) -> float:
    """The longest time that is no outlier. A chart ends there, so that one long game cannot flatten it."""
    return max(seconds for seconds in times if seconds <= 3 * median(times))


class Figures(Frozen):
    """What the records of one mode and level add up to."""

    won: int
    at_par: int
    stars: int
    fair_times: Sequence[float]
    """The times that can be compared, oldest first: those of two stars or more, at the level's own size."""

    @classmethod
    def of(cls, records: Collection[tuple[int, float | None]]) -> "Figures":
        """From the stars and the seconds of each record."""
        at_par = [seconds for stars, seconds in records if stars >= STARS_AT_PAR]
        times = [seconds for seconds in at_par if seconds is not None]
        return cls(len(records), len(at_par), sum(stars for stars, _ in records), times)

    @property
    def best(self) -> float | None:
        return min(self.fair_times, default=None)

    @property
    def usual(self) -> float | None:
        return median(self.fair_times) if self.fair_times else None


class Records(Frozen):
    """All of a player's results, for `maze stats` and the records screen."""

    by_kind: Mapping[Kind, Figures]
    dailies: Mapping[date, Daily]
    streaks: Streaks
    today: date
    practice: Mapping[Rule, Score]
    hints_needed: Counter[Rule]
    """For each rule, on how many won boards a hint used it."""
    latest_wins: Callable[[Kind | None, int], list[PastWin]]
    """Loads the newest N wins of one kind, or of any, oldest first."""

    @property
    def won(self) -> int:
        return sum(figures.won for figures in self.by_kind.values())

    @property
    def at_par(self) -> int:
        return sum(figures.at_par for figures in self.by_kind.values())

    @property
    def stars(self) -> int:
        return sum(figures.stars for figures in self.by_kind.values())

    @property
    def history(self) -> list[PastWin]:
        return self.latest_wins(None, EVERY_WIN)

    @property
    def days(self) -> set[date]:
        """The dates that count for a streak."""
        return {day for day, daily in self.dailies.items() if daily.streak and day <= self.today}


class Standing(Frozen):
    """A summary of the player's progress that is quick to load, for choosing what to offer next."""

    today: date = date.min
    unfinished: int = 0
    is_newcomer: bool = True
    levels_won: frozenset[Kind] = frozenset()
    lessons_finished: frozenset[int] = frozenset()
    week: Mapping[date, Daily] = {}
    """The dailies of this week that have been opened."""
    streaks: Streaks = Streaks()
    unreadable: bool = False
    """Whether the data file could not be read, so that the rest is out of date or empty."""

    @property
    def daily(self) -> Daily | None:
        return self.week.get(self.today)

    @property
    def daily_waits(self) -> bool:
        return not (self.daily and self.daily.won)

    def has_won(self, mode: Mode) -> bool:
        return any(mode == won for won, _ in self.levels_won)

    def has_reached(self, mode: Mode, level: Level) -> bool:
        """Whether the player has won at this level, or at a harder one."""
        levels = list(Level)
        return any((mode, won) in self.levels_won for won in levels[levels.index(level) :])
