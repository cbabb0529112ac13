"""The daily streak."""

from collections.abc import Mapping
from datetime import date, datetime
from itertools import pairwise
from typing import NamedTuple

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
