"""The few facts about the player that a game's screen needs. None takes longer with more games stored."""

from datetime import date, datetime
from typing import NamedTuple

from maze_tui.rules.modes import Mode
from maze_tui.storage.dailies import DailyStore
from maze_tui.storage.database import Database
from maze_tui.storage.streaks import Streaks, streaks


class Standing(NamedTuple):
    today: date
    has_played: bool
    modes_won: frozenset[Mode]
    first_win: bool
    """Whether just one board has ever been won."""
    daily_waits: bool
    streaks: Streaks


def load_standing(database: Database, dailies: DailyStore, now: datetime) -> Standing:
    def found(condition: str, *values: object) -> int:
        return len(database.read(f"SELECT 1 FROM games WHERE {condition} LIMIT 2", *values) or ())

    wins = {mode: found("mode = ? AND stars IS NOT NULL", mode) for mode in Mode}
    days = dailies.days()
    return Standing(
        now.date(),
        has_played=any(wins.values()) or found("unfinished IS NOT NULL") > 0,
        modes_won=frozenset(mode for mode in Mode if wins[mode]),
        first_win=sum(wins.values()) == 1,
        daily_waits=not (now.date() in days or dailies.load(now.date()).won),
        streaks=streaks(days, now),
    )
