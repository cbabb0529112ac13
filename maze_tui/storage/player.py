"""Load and save what belongs to the player and not to one board: settings, lessons and totals."""

from datetime import datetime
from itertools import product

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.play.settings import KEY_SETS, Settings
from maze_tui.rules.modes import Level, Mode
from maze_tui.rules.records import Records, Standing, Win, streaks
from maze_tui.storage.dailies import DailyStore
from maze_tui.storage.database import Database
from maze_tui.storage.games import win_of

_WINS = """
    SELECT mode, level, stars, best, best_seconds, won_assisted FROM games WHERE stars IS NOT NULL
    ORDER BY won_order
"""
_A_WIN = "SELECT 1 FROM games WHERE stars IS NOT NULL AND mode = ? AND level IS ? LIMIT 1"


def load_settings(database: Database) -> Settings:
    """The stored settings. One that is missing or invalid takes its default."""
    stored = {name: str(value) for name, value in database.read("SELECT name, value FROM settings") or ()}
    default = Settings()
    spec = _read_spec(stored.get("kind", "")) or default.spec
    others = (_read_spec(stored.get(f"kind {mode}", "")) for mode in Mode)
    return Settings(
        spec,
        coach=stored.get("coach") == "on",
        keys=stored["keys"] if stored.get("keys") in KEY_SETS else default.keys,
        theme=stored.get("theme", ""),
        step_back_undoes=stored.get("step back") == "on",
        other_specs=frozenset(other for other in others if other and other.mode != spec.mode),
        hide_clock=stored.get("hide clock") == "on",
        whole_cells={"on": True, "off": False}.get(stored.get("whole cells", "")),
    )


def save_changes(database: Database, before: Settings, after: Settings) -> None:
    """Queue only the settings that differ, so that another running game's changes are kept."""
    for name, value in _as_text(after).items() - _as_text(before).items():
        database.execute(("setting", name), "INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value)


def _as_text(settings: Settings) -> dict[str, str]:
    return {
        "kind": _spec_text(settings.spec),
        "coach": "on" if settings.coach else "off",
        "keys": settings.keys,
        "theme": settings.theme,
        "step back": "on" if settings.step_back_undoes else "off",
        "hide clock": "on" if settings.hide_clock else "off",
        "whole cells": {True: "on", False: "off", None: ""}[settings.whole_cells],
        **{f"kind {spec.mode}": _spec_text(spec) for spec in settings.other_specs},
    }


def _spec_text(spec: BoardSpec) -> str:
    return f"{spec.mode} {spec.level} {spec.height} {spec.width}"


def _read_spec(text: str) -> BoardSpec | None:
    try:
        mode, level, height, width = text.split()
        return BoardSpec(Mode(mode), Level(level), int(height), int(width))
    except ValueError:
        return None


def finished_lessons(database: Database) -> set[int]:
    return {number for (number,) in database.read("SELECT number FROM lessons") or ()}


def finish_lesson(database: Database, number: int) -> None:
    database.execute(("lesson", number), "INSERT OR IGNORE INTO lessons VALUES (?)", number)


def load_standing(database: Database, dailies: DailyStore, lessons: set[int], now: datetime) -> Standing:
    def count(condition: str) -> int:
        rows = database.read(f"SELECT count(*) FROM games WHERE {condition}")
        return int(rows[0][0]) if rows else 0

    today, days, boards_won = now.date(), dailies.days(), count("stars IS NOT NULL")
    return Standing(
        today,
        has_played=boards_won > 0 or count("unfinished IS NOT NULL") > 0,
        boards_won=boards_won,
        levels_won=frozenset(kind for kind in product(Mode, (*Level, None)) if database.read(_A_WIN, *kind)),
        lessons_finished=frozenset(lessons),
        daily_waits=not (today in days or dailies.load(today).won),
        opened_today=dailies.opened(since=today).get(today),
        streaks=streaks(days, now),
    )


def load_records(database: Database, now: datetime) -> Records:
    wins: dict[tuple[Mode, Level | None], list[Win]] = {
        (mode, level): [] for mode in Mode for level in (*Level, None)
    }
    for mode, level, *columns in database.read(_WINS) or ():
        kind = (mode, level) if (mode, level) in wins else (mode, None)
        win = win_of(*columns)
        if win and kind in wins:
            wins[kind].append(win)
    dailies = DailyStore(database)
    return Records(wins, dailies.results(), streaks(dailies.days(), now), now.date(), dailies.opened())
