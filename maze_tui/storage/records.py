"""Boards won, over all games."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import NamedTuple

from maze_tui.rules.modes import Level, Mode
from maze_tui.storage.board_record import Win
from maze_tui.storage.dailies import DailyResult, DailyStore
from maze_tui.storage.database import Database
from maze_tui.storage.streaks import Streaks, streaks

_WINS = """
    SELECT mode, level, stars, best, best_seconds, won_assisted FROM games WHERE stars IS NOT NULL
    ORDER BY won_order
"""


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


def load_records(database: Database, now: datetime) -> Records:
    wins: dict[tuple[Mode, Level | None], list[Win]] = {
        (mode, level): [] for mode in Mode for level in (*Level, None)
    }
    for mode, level, *columns in database.read(_WINS) or ():
        kind = (mode, level) if (mode, level) in wins else (mode, None)
        if kind in wins and (win := Win.from_columns(*columns)):
            wins[kind].append(win)
    dailies = DailyStore(database)
    return Records(wins, dailies.results(), streaks(dailies.days(), now), now.date())
