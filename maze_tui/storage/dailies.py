"""The `dailies` table: each date's board, whether it was opened on that date, and whether it was won."""

from contextlib import suppress
from datetime import date, datetime

from maze_tui.notation.codes import from_code, mode_of_code
from maze_tui.progress.dailies import Daily, Days, streak_on_each_day, utc_offset
from maze_tui.progress.wins import BoardRecord
from maze_tui.rules.puzzle import Puzzle
from maze_tui.storage.database import Database, Unreadable
from maze_tui.storage.values import date_of, level_of
from maze_tui.storage.wins import wins_of_dailies

_OFFSETS = range(-86400, 86400)
_OPEN = """
    INSERT INTO dailies (day, board, on_time) VALUES (?, ?, ?)
    ON CONFLICT (day) DO UPDATE
    SET on_time = on_time OR excluded.on_time, board = coalesce(board, excluded.board)
"""
_WIN = "UPDATE dailies SET board = ?, utc_offset = ? WHERE day = ? AND utc_offset IS NULL"
_LOAD = """
    SELECT day, board, on_time, utc_offset IS NOT NULL, level, unfinished IS NOT NULL
    FROM dailies LEFT JOIN games USING (board) WHERE day BETWEEN ? AND ? ORDER BY day
"""


def board_of(database: Database, day: date) -> Puzzle | None:
    """The board stored for this date when its daily was first opened, or `None` if none can be read."""
    with suppress(Unreadable, ValueError):
        for (code,) in database.rows("SELECT board FROM dailies WHERE day = ?", str(day)):
            return from_code(str(code))
    return None


def day_of(database: Database, code: str) -> date | None:
    """The last date on which this board was the daily, or `None` if none can be read."""
    with suppress(Unreadable):
        days = (date_of(day) for (day,) in database.rows("SELECT day FROM dailies WHERE board = ?", code))
        return max(filter(None, days), default=None)
    return None


def streak_days(database: Database) -> Days:
    rows = database.rows("SELECT day, utc_offset FROM dailies WHERE on_time AND utc_offset IS NOT NULL")
    offsets = {date_of(day): offset if offset in _OFFSETS else 0 for day, offset in rows}
    return {day: offset for day, offset in offsets.items() if day}


def load_dailies(database: Database, first: date = date.min, last: date = date.max) -> dict[date, Daily]:
    """The dailies that have been opened, in order of date."""
    rows = database.rows(_LOAD, str(first), str(last))

    wins = wins_of_dailies(database, str(first), str(last))
    streaks = streak_on_each_day(streak_days(database))
    dailies = {}
    for text, code, on_time, won, level, unfinished in rows:
        if day := date_of(text):
            mode, record = mode_of_code(str(code)), BoardRecord(wins=tuple(wins.get(code, ())))
            kind, begun = (mode, level_of(level)) if mode else None, bool(unfinished and not won)
            dailies[day] = Daily(day, bool(on_time), bool(won), streaks.get(day, 0), kind, begun, record)
    return dailies


def save_opened(database: Database, daily: Daily, code: str) -> None:
    database.queue(_OPEN, str(daily.day), code, daily.on_time)


def save_won(database: Database, daily: Daily, code: str, now: datetime) -> None:
    database.queue(_WIN, code, utc_offset(now), str(daily.day))
