"""Boards won, over all games."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import NamedTuple

from maze_tui.rules.modes import Level, Mode
from maze_tui.storage.board_record import valid_level
from maze_tui.storage.dailies import DailyStore
from maze_tui.storage.database import Database
from maze_tui.storage.streaks import Streaks, streaks


class Tally(NamedTuple):
    won: int = 0
    at_par: int = 0


class Records(NamedTuple):
    tallies: Mapping[tuple[Mode, Level | None], Tally]
    """A board from a file or a code has no level."""
    days: frozenset[date]
    streaks: Streaks
    today: date

    @property
    def total(self) -> Tally:
        return Tally(*map(sum, zip(*self.tallies.values(), strict=True)))


def load_records(database: Database, now: datetime) -> Records:
    tallies = {(mode, level): Tally() for mode in Mode for level in (*Level, None)}
    query = (
        "SELECT mode, level, count(*), sum(stars IN (2, 3)) FROM games WHERE stars IS NOT NULL GROUP BY 1, 2"
    )
    for mode, level, won, at_par in database.read(query) or ():
        if (key := (mode, valid_level(level))) in tallies:
            tallies[key] = Tally(tallies[key].won + won, tallies[key].at_par + at_par)
    days = DailyStore(database).days()
    return Records(tallies, frozenset(days), streaks(days, now), now.date())
