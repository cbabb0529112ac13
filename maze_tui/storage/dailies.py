"""The stored dailies: each date's board, whether it was opened on that date, and whether it was won."""

import sqlite3
from contextlib import suppress
from datetime import date, datetime

from maze_tui.notation.codes import from_code, to_code
from maze_tui.rules.modes import Mode
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.records import Daily, DailyResult, OpenedDaily, Win, streak_on_each_day, utc_offset
from maze_tui.storage.database import Database
from maze_tui.storage.games import level_of, win_of

_OFFSETS = range(-86400, 86400)
_OPEN = """
    INSERT INTO daily_boards VALUES (?, ?, ?, 0)
    ON CONFLICT (day) DO UPDATE SET on_time = on_time OR excluded.on_time
"""
_RESULTS = """
    SELECT day, stars, best, best_seconds, won_assisted FROM daily_boards JOIN games USING (code) WHERE won
"""
_OPENED = """
    SELECT day, mode, level, unfinished IS NOT NULL AND NOT won FROM daily_boards JOIN games USING (code)
    WHERE day >= ?
"""
_WIN = "UPDATE daily_boards SET code = ?, won = 1 WHERE day = ? AND NOT won"
_COUNT_FOR_STREAK = "INSERT OR IGNORE INTO dailies SELECT day, ? FROM daily_boards WHERE day = ? AND on_time"


class DailyStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._opened: dict[date, tuple[Puzzle, Daily]] = {}
        """The dailies opened since launch, kept in memory in case they cannot be written to the file."""

    def board_of(self, day: date) -> Puzzle | None:
        """The board stored for this date when its daily was first opened, or `None` if there is none."""
        for (code,) in self._database.read("SELECT code FROM daily_boards WHERE day = ?", str(day)) or ():
            with suppress(ValueError):
                return from_code(str(code))
        return self._opened[day][0] if day in self._opened else None

    def day_of(self, puzzle: Puzzle) -> date | None:
        """The last date on which this board was the daily."""
        days = [day for day, (opened, _) in self._opened.items() if opened == puzzle]
        rows = self._database.read("SELECT day FROM daily_boards WHERE code = ?", to_code(puzzle))
        stored = [_date_of(text) for (text,) in rows or ()]
        return max(filter(None, days + stored), default=None)

    def load(self, day: date) -> Daily:
        daily = self._opened[day][1] if day in self._opened else Daily(day)
        query = "SELECT on_time, won FROM daily_boards WHERE day = ?"
        for on_time, won in self._database.read(query, str(day)) or ():
            daily = Daily(day, daily.on_time or bool(on_time), daily.won or bool(won))
        # Without a file the earlier wins are unknown, so no streak is claimed.
        streak = streak_on_each_day(self.days()).get(day, 0) if daily.won and self._database.path else 0
        return daily._replace(streak=streak)

    def days(self) -> dict[date, int]:
        """The dates that count for a streak, each with the clock's UTC offset at the win."""
        rows = self._database.read("SELECT day, utc_offset FROM dailies") or ()
        offsets = {_date_of(text): offset if offset in _OFFSETS else 0 for text, offset in rows}
        return {day: offset for day, offset in offsets.items() if day}

    def results(self) -> dict[date, DailyResult]:
        """The result of each daily that was won, on its date or later, in order of date."""
        days = self.days()
        # A file migrated from format 1 can hold a won date without its board. That counts as one star.
        wins = dict.fromkeys(days, Win(1, None, None, assisted=False))
        for text, *columns in self._database.read(_RESULTS) or ():
            day, win = _date_of(text), win_of(*columns)
            if day and win:
                wins[day] = win
        return {day: DailyResult(wins[day], day in days) for day in sorted(wins)}

    def opened(self, since: date = date.min) -> dict[date, OpenedDaily]:
        """The mode and level of each daily that has been opened."""
        opened = {}
        for text, mode, level, begun in self._database.read(_OPENED, str(since)) or ():
            day = _date_of(text)
            if day and mode in list(Mode):
                opened[day] = OpenedDaily(Mode(mode), level_of(level), bool(begun))
        return opened

    def open(self, day: date, puzzle: Puzzle, now: datetime) -> None:
        known = self.load(day)
        daily = known._replace(on_time=known.on_time or day == now.date())
        self._opened[day] = puzzle, daily
        self._database.execute(("daily", day), _OPEN, str(day), to_code(puzzle), daily.on_time)

    def win(self, day: date, puzzle: Puzzle, now: datetime) -> None:
        daily = self.load(day)._replace(won=True)
        self._opened[day] = puzzle, daily

        def write(connection: sqlite3.Connection) -> None:
            connection.execute(_OPEN, (str(day), to_code(puzzle), daily.on_time))
            connection.execute(_WIN, (to_code(puzzle), str(day)))
            connection.execute(_COUNT_FOR_STREAK, (utc_offset(now), str(day)))

        self._database.write(("daily win", day), write)


def _date_of(stored: object) -> date | None:
    try:
        return date.fromisoformat(str(stored))
    except ValueError:
        return None
