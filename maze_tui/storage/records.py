"""Boards won, and the daily streak."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime
from itertools import pairwise
from typing import NamedTuple

from maze_tui.rules.modes import Level
from maze_tui.rules.puzzle import Mode
from maze_tui.storage.database import Database

JOURNEY = 2 * 3600
"""A clock that has moved this many seconds ahead has travelled east. Daylight saving moves it less."""


class Tally(NamedTuple):
    won: int = 0
    at_par: int = 0


class Streaks(NamedTuple):
    current: int
    best: int


class Records(NamedTuple):
    tallies: Mapping[tuple[Mode, Level | None], Tally]
    """A board from a file or a code has no level."""
    days: frozenset[date]
    streaks: Streaks
    today: date

    @property
    def total(self) -> Tally:
        return Tally(*map(sum, zip(*self.tallies.values(), strict=True)))


def record_daily(database: Database, day: date, now: datetime) -> None:
    database.write(day, "INSERT OR IGNORE INTO dailies VALUES (?, ?)", day.isoformat(), _offset(now))


def load_records(database: Database, now: datetime) -> Records:
    query = (
        "SELECT mode, level, count(*), sum(at_par = 1) FROM games WHERE best IS NOT NULL GROUP BY mode, level"
    )
    counted = {(mode, level): Tally(won, at_par) for mode, level, won, at_par in database.read(query)}
    tallies = {
        (mode, level): counted.get((mode, level), Tally()) for mode in Mode for level in (*Level, None)
    }
    days = load_days(database)
    return Records(tallies, frozenset(days), streaks(days, now), now.date())


def load_days(database: Database) -> dict[date, int]:
    """Each date whose daily was won, with how many seconds the clock was ahead of UTC."""
    days = {}
    for day, offset in database.read("SELECT day, utc_offset FROM dailies"):
        with suppress(TypeError, ValueError, OverflowError):
            days[date.fromisoformat(day)] = int(offset)
    return days


def streaks(days: Mapping[date, int], now: datetime) -> Streaks:
    """Dates are counted, not hours. A streak lives until a whole date has been missed."""

    def follows(earlier: tuple[date, int], later: tuple[date, int]) -> bool:
        # A journey east can swallow a date.
        went_east = later[1] - earlier[1] >= JOURNEY
        return (later[0] - earlier[0]).days <= (2 if went_east else 1)

    wins = sorted(days.items())
    if not wins:
        return Streaks(0, 0)
    run = best = 1
    for earlier, later in pairwise(wins):
        run = run + 1 if follows(earlier, later) else 1
        best = max(best, run)
    return Streaks(run if follows(wins[-1], (now.date(), _offset(now))) else 0, best)


def _offset(now: datetime) -> int:
    return int(offset.total_seconds()) if (offset := now.utcoffset()) else 0
