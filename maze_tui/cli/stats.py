"""`maze stats`: print records and streaks."""

import json
import os
import sys
from contextlib import closing

from maze_tui.controller import GameController
from maze_tui.errors import InputError, printable
from maze_tui.messages.records import streak_calendar, wins_table
from maze_tui.storage.database import Database
from maze_tui.storage.files import data_file
from maze_tui.storage.records import Records


def stats(as_json: bool) -> int:
    path = data_file()
    with closing(Database(path if os.path.exists(path) else None)) as database:
        records = GameController(database).records()
    # Zeros would pass for the player's records.
    if database.trouble:
        raise InputError(database.trouble)
    for notice in database.notices:
        print(f"maze: {printable(notice)}", file=sys.stderr)
    print(_to_json(records) if as_json else f"{wins_table(records)}\n\n{streak_calendar(records)}")
    return 0


def _to_json(records: Records) -> str:
    return json.dumps(
        {
            **records.total._asdict(),
            "streak": records.streaks.current,
            "best_streak": records.streaks.best,
            "boards": [
                {"mode": mode, "level": level, **tally._asdict()}
                for (mode, level), tally in records.tallies.items()
            ],
            "dailies": sorted(day.isoformat() for day in records.days),
        }
    )
