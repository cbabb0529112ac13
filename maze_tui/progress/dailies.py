"""The dailies that a player has opened, and the streaks that they make."""

from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise

from maze_tui.engine.dealing.dealer import WEEK
from maze_tui.frozen import Frozen
from maze_tui.progress.wins import BoardRecord, Kind, Win

JOURNEY = 2 * 3600
"""The least rise in the UTC offset, in seconds, that counts as travel east. Daylight saving adds less."""

Days = Mapping[date, int]
"""The dates that count for a streak, each with the clock's UTC offset in seconds when its daily was won."""


class Daily(Frozen):
    """The player's progress on the daily board of one date."""

    day: date
    on_time: bool = False
    """Whether it was opened on its own date, and so counts towards a streak."""
    won: bool = False
    streak: int = 0
    """The length of the streak on that date, once it is won."""
    kind: Kind | None = None
    """The mode and level of its board, if known. Another release may have dealt another kind that day."""
    begun: bool = False
    """Whether it is unfinished, and has never been won."""
    record: BoardRecord = BoardRecord()

    @property
    def result(self) -> Win | None:
        """What it earned, once it is won. A win whose board is not known counts as one star."""
        return (self.record.best or Win()) if self.won else None


def kind_of_daily(day: date, opened: Daily | None = None) -> Kind:
    """A daily's mode and level: those that it was opened with, or else its weekday's."""
    spec = WEEK[day.weekday()]
    return opened.kind if opened and opened.kind else (spec.mode, spec.level)


class Streaks(Frozen):
    current: int = 0
    best: int = 0


def streaks(days: Days, now: datetime) -> Streaks:
    """The current and the longest run of dates with a daily won. A run ends once a whole date is missed."""
    days = {day: offset for day, offset in days.items() if _has_come(day, offset, now)}
    if not days:
        return Streaks()
    runs = streak_on_each_day(days)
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
    offset = now.utcoffset()
    return int(offset.total_seconds()) if offset else 0


def _has_come(day: date, offset: int, now: datetime) -> bool:
    """Whether a date is not in the future, either here or where its daily was won."""
    return day <= now.date() or day <= (now.astimezone(UTC) + timedelta(seconds=offset)).date()


def _follows(earlier: tuple[date, int], later: tuple[date, int]) -> bool:
    # A player who flies east can lose a calendar date, so allow a gap of one day after such a journey.
    went_east = later[1] - earlier[1] >= JOURNEY
    return (later[0] - earlier[0]).days <= (2 if went_east else 1)
