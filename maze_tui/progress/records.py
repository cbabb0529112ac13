"""What follows from all of a player's wins: each board's record, times and totals."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from itertools import product
from statistics import median

from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.progress.dailies import Daily, Streaks
from maze_tui.progress.skills import Score, hints_needed
from maze_tui.progress.wins import Kind, Win, best_of
from maze_tui.rules.modes import Level, Mode

KINDS: tuple[Kind, ...] = tuple(product(Mode, (*Level, None)))
NEWCOMERS_WINS = 10
"""A player who has won this many boards is no newcomer."""


@dataclass(frozen=True, slots=True)
class PastWin:
    """A win, and the board that it was on."""

    code: str
    kind: Kind
    win: Win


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


@dataclass(frozen=True)
class Times:
    """The best and the typical time on some boards."""

    best: float
    typical: float

    @classmethod
    def of(cls, records: Iterable[Win]) -> "Times | None":
        times = fair_times(records)
        return cls(min(times), median(times)) if times else None


@dataclass(frozen=True)
class Records:
    """All of a player's results, for `maze stats` and the records screen."""

    history: Sequence[PastWin]
    """Every win, oldest first."""
    dailies: Mapping[date, Daily]
    streaks: Streaks
    today: date
    practice: Mapping[Rule, Score]
    """The score of each rule that has been practised."""

    @cached_property
    def by_kind(self) -> dict[Kind, list[Win]]:
        return board_records(self.history)

    @cached_property
    def boards(self) -> list[Win]:
        """The record of each board that has been won."""
        return [win for wins in self.by_kind.values() for win in wins]

    @cached_property
    def hints_needed(self) -> Counter[Rule]:
        return hints_needed(past.win for past in self.history)

    @property
    def at_par(self) -> int:
        return sum(win.at_par for win in self.boards)

    @property
    def stars(self) -> int:
        return sum(win.stars for win in self.boards)

    @property
    def days(self) -> set[date]:
        """The dates that count for a streak."""
        return {day for day, daily in self.dailies.items() if daily.streak and day <= self.today}


@dataclass(frozen=True)
class Standing:
    """A summary of the player's progress that is quick to load, for choosing what to offer next."""

    today: date
    unfinished: int = 0
    is_newcomer: bool = True
    levels_won: frozenset[Kind] = frozenset()
    lessons_finished: frozenset[int] = frozenset()
    week: Mapping[date, Daily] = field(default_factory=dict)
    """The dailies of this week that have been opened."""
    streaks: Streaks = Streaks()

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
