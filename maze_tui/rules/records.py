"""What a player has earned: wins and their stars, dailies and streaks."""

from collections.abc import Mapping
from datetime import date, datetime
from itertools import pairwise
from typing import NamedTuple, TypeVar

from maze_tui.rules.modes import Level, Mode
from maze_tui.rules.puzzle import MAX_SIDE

MOST_STARS = 3
LONGEST_TIME = 10**9

Number = TypeVar("Number", int, float)


class Win(NamedTuple):
    """What was earned. A value that was never stored, or is damaged, is `None`."""

    stars: int
    moves: int | None
    seconds: float | None
    assisted: bool

    @property
    def at_par(self) -> bool:
        return self.stars >= 2

    @classmethod
    def from_columns(cls, stars: object, moves: object, seconds: object, assisted: object) -> "Win | None":
        if stars is None:
            return None
        return cls(
            stars if isinstance(stars, int) and 1 <= stars <= MOST_STARS else 1,
            moves if isinstance(moves, int) and 0 < moves < MAX_SIDE**2 else None,
            valid_seconds(seconds),
            bool(assisted),
        )

    def merged(self, other: "Win") -> "Win":
        assisted = self.assisted and other.assisted
        # A replay with help does not improve the time of a win without it.
        times = [win.seconds for win in (self, other) if win.assisted == assisted]
        return Win(max(self.stars, other.stars), _least([self.moves, other.moves]), _least(times), assisted)


class BoardRecord(NamedTuple):
    level: Level | None = None
    assisted: bool = False
    taken_back: bool = False
    """Whether a move was ever taken back."""
    unwinnable: bool = False
    win: Win | None = None

    @property
    def personal_best(self) -> int | None:
        return self.win.moves if self.win else None

    def allowing(self, win: Win) -> Win:
        """The most that this win can earn after what has happened on the board."""
        most = 1 if self.assisted else 2 if self.taken_back else MOST_STARS
        return win._replace(stars=min(win.stars, most), assisted=win.assisted or self.assisted)

    def merged(self, news: "BoardRecord") -> "BoardRecord":
        """`news.win` is a new win, made after all that this record holds."""
        win = self.win
        if news.win:
            earned = self.allowing(news.win)
            win = win.merged(earned) if win else earned
        return BoardRecord(
            self.level or news.level,
            self.assisted or news.assisted,
            self.taken_back or news.taken_back,
            self.unwinnable or news.unwinnable,
            win,
        )


def valid_level(stored: object) -> Level | None:
    return next((level for level in Level if level == stored), None)


def valid_seconds(stored: object) -> float | None:
    return stored if isinstance(stored, int | float) and 0 <= stored < LONGEST_TIME else None


def _least(values: list[Number | None]) -> Number | None:
    return min((value for value in values if value is not None), default=None)


JOURNEY = 2 * 3600
"""A clock that has moved this many seconds ahead has travelled east. Daylight saving moves it less."""

Days = Mapping[date, int]
"""Each date whose daily was won in time, with how many seconds the clock was then ahead of UTC."""


class Streaks(NamedTuple):
    current: int
    best: int


def streaks(days: Days, now: datetime) -> Streaks:
    """Dates are counted, not hours. A streak lives until a whole date has been missed."""
    if not (runs := streak_on_each_day(days)):
        return Streaks(0, 0)
    last = max(days)
    alive = _follows((last, days[last]), (now.date(), utc_offset(now)))
    return Streaks(runs[last] if alive else 0, max(runs.values()))


def streak_on_each_day(days: Days) -> dict[date, int]:
    runs = dict.fromkeys(days, 1)
    for earlier, later in pairwise(sorted(days.items())):
        if _follows(earlier, later):
            runs[later[0]] = runs[earlier[0]] + 1
    return runs


def utc_offset(now: datetime) -> int:
    return int(offset.total_seconds()) if (offset := now.utcoffset()) else 0


def _follows(earlier: tuple[date, int], later: tuple[date, int]) -> bool:
    # A journey east can swallow a date.
    went_east = later[1] - earlier[1] >= JOURNEY
    return (later[0] - earlier[0]).days <= (2 if went_east else 1)


class Daily(NamedTuple):
    day: date
    on_time: bool = False
    """Whether it was opened on its own date, and so counts towards a streak."""
    won: bool = False
    streak: int = 0
    """The streak that its win made."""


class DailyResult(NamedTuple):
    win: Win
    on_time: bool


class Tally(NamedTuple):
    won: int = 0
    at_par: int = 0


class Records(NamedTuple):
    wins: Mapping[tuple[Mode, Level | None], list[Win]]
    """Oldest first. A board from a file or a code has no level."""
    results: Mapping[date, DailyResult]
    streaks: Streaks
    today: date

    @property
    def tallies(self) -> dict[tuple[Mode, Level | None], Tally]:
        return {kind: Tally(len(wins), sum(win.at_par for win in wins)) for kind, wins in self.wins.items()}

    @property
    def total(self) -> Tally:
        tallies = self.tallies.values()
        return Tally(sum(tally.won for tally in tallies), sum(tally.at_par for tally in tallies))

    @property
    def stars(self) -> int:
        return sum(win.stars for wins in self.wins.values() for win in wins)

    @property
    def days(self) -> set[date]:
        """The dates that count for a streak."""
        return {day for day, result in self.results.items() if result.on_time}


class Standing(NamedTuple):
    today: date
    has_played: bool
    modes_won: frozenset[Mode]
    first_win: bool
    """Whether just one board has ever been won."""
    daily_waits: bool
    streaks: Streaks
