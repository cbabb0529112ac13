"""What follows from all of a player's wins: each board's record, times and totals."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import date
from functools import cache, cached_property
from itertools import product
from statistics import median

from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.frozen import Frozen
from maze_tui.notation.codes import prefix_of_codes
from maze_tui.progress.dailies import Daily, Streaks
from maze_tui.progress.skills import Score
from maze_tui.progress.wins import STARS_AT_PAR, Kind, Win, best_of
from maze_tui.rules.modes import MODES, Level, Mode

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
    """How the codes begin of the boards whose times count for a level: those of its own size."""
    mode, level = kind
    return prefix_of_codes(mode, MODES[mode].levels[level].side) if level else ""


def board_records(history: Iterable[PastWin]) -> dict[Kind, list[Win]]:
    """The record of each board, by mode and level. Both the wins and the boards are oldest first."""
    wins: dict[str, list[Win]] = defaultdict(list)
    kinds: dict[str, Kind] = {}
    for past in history:
        wins[past.code].append(past.win)
        kinds[past.code] = past.kind
    records: dict[Kind, list[Win]] = {kind: [] for kind in KINDS}
    for code, kind in kinds.items():
        records[kind].append(best_of(wins[code]))
    return records


def fair_times(records: Iterable[Win]) -> list[float]:
    """The times that can be compared: those of two stars or more."""
    return [win.seconds for win in records if win.at_par and win.seconds is not None]


def longest_ordinary(times: Sequence[float]) -> float:
    """The longest time but for freaks, so that a chart that ends there is not flattened by one long game."""
    return max(seconds for seconds in times if seconds <= 3 * median(times))


class Times(Frozen):
    """The best and the typical time on some boards."""

    best: float
    typical: float

    @classmethod
    def of(cls, records: Iterable[Win]) -> "Times | None":
        return cls.among(fair_times(records))

    @classmethod
    def among(cls, times: Sequence[float]) -> "Times | None":
        return cls(min(times), median(times)) if times else None


class Figures(Frozen):
    """What the records of one mode and level add up to."""

    won: int
    at_par: int
    stars: int
    fair_times: Sequence[float]
    """Oldest first."""

    @classmethod
    def of(cls, records: Collection[tuple[int, float | None]]) -> "Figures":
        """From the stars and the seconds of each record."""
        at_par = [seconds for stars, seconds in records if stars >= STARS_AT_PAR]
        times = [seconds for seconds in at_par if seconds is not None]
        return cls(len(records), len(at_par), sum(stars for stars, _ in records), times)

    @cached_property
    def times(self) -> Times | None:
        return Times.among(self.fair_times)


class Records(Frozen):
    """All of a player's results, for `maze stats` and the records screen."""

    by_kind: Mapping[Kind, Figures]
    dailies: Mapping[date, Daily]
    streaks: Streaks
    today: date
    practice: Mapping[Rule, Score]
    """The score of each rule that has been practised."""
    hints_needed: Counter[Rule]
    """For each rule, on how many won boards a hint used it."""
    latest_wins: Callable[[Kind | None, int], list[PastWin]]
    """Loads so many wins of one kind, or of any, oldest first. Loading all of them can be slow."""

    @cached_property
    def history(self) -> list[PastWin]:
        """Every win, oldest first."""
        return self.latest_wins(None, EVERY_WIN)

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
    def days(self) -> set[date]:
        """The dates that count for a streak."""
        return {day for day, daily in self.dailies.items() if daily.streak and day <= self.today}


class Standing(Frozen):
    """A summary of the player's progress that is quick to load, for choosing what to offer next."""

    today: date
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
    def has_played(self) -> bool:
        return bool(self.levels_won or self.unfinished)

    @property
    def daily(self) -> Daily | None:
        return self.week.get(self.today)

    @property
    def daily_waits(self) -> bool:
        return not (self.daily and self.daily.won)

    @property
    def modes_won(self) -> set[Mode]:
        return {mode for mode, _ in self.levels_won}

    def has_reached(self, mode: Mode, level: Level) -> bool:
        """Whether the player has won at this level, or at a harder one."""
        levels = list(Level)
        return any((mode, won) in self.levels_won for won in levels[levels.index(level) :])
