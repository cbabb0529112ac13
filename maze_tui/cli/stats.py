"""`maze stats`: print records and streaks."""

import json
from calendar import Calendar
from contextlib import closing
from datetime import date
from pathlib import Path

from maze_tui.cli.streams import output_is_utf8
from maze_tui.errors import InputError
from maze_tui.messages.records import CALENDAR_KEY, WEEKDAYS, day_marks, rules_table, totals, wins_table
from maze_tui.messages.words import in_ascii
from maze_tui.notation.codes import to_code
from maze_tui.progress.dailies import Daily
from maze_tui.progress.records import Figures, PastWin, Records
from maze_tui.progress.wins import Kind, Win
from maze_tui.session.library import Library, local_time
from maze_tui.storage.database import Database, Unreadable
from maze_tui.storage.files import NoHome, awaiting_rescue, data_file, other_data_files
from maze_tui.storage.player import load_records


def stats(as_json: bool) -> int:
    with closing(Database(_existing_file(), replace_if_damaged=False)) as database:
        try:
            records = load_records(database, local_time())
            print(_to_json(records, Library(database)) if as_json else _to_text(records))
        except Unreadable as error:
            raise InputError(str(error)) from None
    return 0


def _to_text(records: Records) -> str:
    rules = [*rules_table(records), ""] if records.practice or records.hints_needed else []
    text = "\n".join([*totals(records), "", *wins_table(records), "", *rules, *_month_calendar(records)])
    return text if output_is_utf8() else in_ascii(text)


def _month_calendar(records: Records) -> list[str]:
    today = records.today

    def entry(day: date) -> str:
        shown = day.month == today.month and day <= today
        return f"{day.day:2}{day_marks(records.dailies.get(day))}" if shown else ""

    weeks = Calendar().monthdatescalendar(today.year, today.month)
    rows = ("".join(entry(day).ljust(6) for day in week).rstrip() for week in weeks)
    return [f"{today:%B %Y}", "    ".join(WEEKDAYS), *filter(None, rows), CALENDAR_KEY]


def _existing_file() -> Path | None:
    try:
        path = data_file()
        path.stat()
    except FileNotFoundError:
        return path if other_data_files(path) or awaiting_rescue(path) else None
    except NoHome as error:
        raise InputError(str(error)) from None
    except OSError as error:
        raise InputError(f"the data file cannot be used: {error.strerror} ({error.filename})") from None
    return path


def _to_json(records: Records, library: Library) -> str:
    report = {
        "won": records.won,
        "at_par": records.at_par,
        "streak": records.streaks.current,
        "best_streak": records.streaks.best,
        "boards": [_kind_json(kind, figures) for kind, figures in records.by_kind.items()],
        "dailies": sorted(day.isoformat() for day in records.days),
        "unfinished": [to_code(game.puzzle) for game in library.unfinished()],
        "stars": records.stars,
        "results": [_daily_json(daily, daily.result) for daily in records.dailies.values() if daily.result],
        "history": [_win_json(past) for past in reversed(records.history)],
        "practice": [
            {"rule": rule.slug, "tried": score.tried, "found": score.found}
            for rule, score in records.practice.items()
        ],
    }
    return json.dumps(report)


def _kind_json(kind: Kind, figures: Figures) -> dict[str, object]:
    mode, level = kind
    return {
        "mode": mode,
        "level": level,
        "won": figures.won,
        "at_par": figures.at_par,
        "best_seconds": _whole(figures.best),
        "typical_seconds": _whole(figures.usual),
    }


def _daily_json(daily: Daily, win: Win) -> dict[str, object]:
    moves = daily.record.fewest_moves
    return {"date": daily.day.isoformat(), "stars": win.stars, "moves": moves, "seconds": _whole(win.seconds)}


def _win_json(past: PastWin) -> dict[str, object]:
    (mode, level), win = past.kind, past.win
    return {
        "code": past.code,
        "mode": mode,
        "level": level,
        "date": win.won_at.date().isoformat() if win.won_at else None,
        "stars": win.stars,
        "moves": win.moves,
        "seconds": _whole(win.seconds),
        "assisted": win.assisted,
    }


def _whole(seconds: float | None) -> int | None:
    return None if seconds is None else round(seconds)
