"""`maze stats`: print records and streaks."""

import json
from calendar import Calendar
from contextlib import closing
from datetime import date
from pathlib import Path

from maze_tui.cli.streams import output_is_utf8
from maze_tui.controller import GameController
from maze_tui.errors import InputError
from maze_tui.messages.records import CALENDAR_KEY, WEEKDAYS, day_marks, totals, wins_table
from maze_tui.messages.words import in_ascii
from maze_tui.notation.codes import to_code
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.records import Records
from maze_tui.storage.database import Database
from maze_tui.storage.files import NoHome, data_file


def stats(as_json: bool) -> int:
    # A data file that cannot be read is an error here: zeros would look like the player's real records.
    with closing(Database(_existing_file(), replace_if_damaged=False)) as database:
        controller = GameController(database)
        records = controller.records()
        unfinished = list(controller.games.unfinished()) if as_json else []
    if database.trouble:
        raise InputError(database.trouble)
    if as_json:
        print(_to_json(records, unfinished))
    else:
        text = "\n".join([*totals(records), "", *wins_table(records), "", *_month_calendar(records)])
        print(text if output_is_utf8() else in_ascii(text))
    return 0


def _month_calendar(records: Records) -> list[str]:
    today = records.today

    def entry(day: date) -> str:
        shown = day.month == today.month and day <= today
        return f"{day.day:2}{day_marks(records.results.get(day), records.opened.get(day))}" if shown else ""

    weeks = Calendar().monthdatescalendar(today.year, today.month)
    rows = ("".join(entry(day).ljust(6) for day in week).rstrip() for week in weeks)
    return [f"{today:%B %Y}", "    ".join(WEEKDAYS), *filter(None, rows), CALENDAR_KEY]


def _existing_file() -> Path | None:
    try:
        path = data_file()
        path.stat()
    except FileNotFoundError:
        return None
    except NoHome as error:
        raise InputError(str(error)) from None
    except OSError as error:
        raise InputError(f"cannot use {error.filename}: {error.strerror}") from None
    return path


def _to_json(records: Records, unfinished: list[Puzzle]) -> str:
    tallies = records.tallies.items()
    results = []
    for day, (win, _) in records.results.items():
        seconds = None if win.seconds is None else round(win.seconds)
        results.append({"date": day.isoformat(), "stars": win.stars, "moves": win.moves, "seconds": seconds})
    report = {
        **records.total._asdict(),
        "streak": records.streaks.current,
        "best_streak": records.streaks.best,
        "boards": [{"mode": mode, "level": level, **tally._asdict()} for (mode, level), tally in tallies],
        "dailies": sorted(day.isoformat() for day in records.days),
        "unfinished": [to_code(puzzle) for puzzle in unfinished],
        "stars": records.stars,
        "results": results,
    }
    return json.dumps(report)
