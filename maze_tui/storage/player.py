"""What belongs to the player and not to one board: settings, totals and practice."""

import os
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

import msgspec

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.play.lessons import LESSONS
from maze_tui.play.settings import KEY_SETS, Draft, Settings
from maze_tui.progress.dailies import streaks
from maze_tui.progress.records import NEWCOMERS_WINS, Records, Standing
from maze_tui.progress.skills import PRACTICE_RULES, RECENT_WINS, Score, rule_to_practise
from maze_tui.rules.modes import Level, Mode
from maze_tui.storage import wins
from maze_tui.storage.dailies import load_dailies, streak_days
from maze_tui.storage.database import Database, Unreadable
from maze_tui.storage.games import count_unfinished

_SET = "INSERT OR REPLACE INTO settings VALUES (?, ?)"


def load_settings(database: Database) -> Settings:
    """The stored settings. One that is missing, invalid or unreadable takes its default."""
    default = Settings()
    try:
        stored = {name: str(value) for name, value in database.rows("SELECT name, value FROM settings")}
    except Unreadable:
        return default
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


def save_settings(database: Database, before: Settings, after: Settings) -> None:
    """Queue only the settings that differ, so that another running game's changes are kept."""
    for name, value in _as_text(after).items() - _as_text(before).items():
        database.queue(_SET, name, value)


def load_draft(database: Database) -> Draft:
    """The draft. A damaged one is empty."""
    for (stored,) in database.rows("SELECT value FROM settings WHERE name = 'draft'"):
        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(str(stored), type=Draft)
    return Draft()


def save_draft(database: Database, draft: Draft) -> None:
    database.queue(_SET, "draft", msgspec.json.encode(draft).decode())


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


def load_standing(database: Database, now: datetime) -> Standing:
    today = now.date()
    return Standing(
        today,
        unfinished=count_unfinished(database),
        is_newcomer=wins.count_boards_won(database, NEWCOMERS_WINS) < NEWCOMERS_WINS,
        levels_won=wins.kinds_won(database),
        lessons_finished=wins.finished_lessons(database) & {lesson.number for lesson in LESSONS},
        week=load_dailies(database, today - timedelta(today.weekday()), today),
        streaks=streaks(streak_days(database), now),
    )


def load_records(database: Database, now: datetime) -> Records:
    return Records(
        wins.load_figures(database),
        load_dailies(database),
        streaks(streak_days(database), now),
        now.date(),
        load_scores(database),
        wins.count_hints(database),
        latest_wins=partial(wins.load_history, database),
    )


def save_practice(database: Database, rule: Rule, found: bool, now: datetime) -> None:
    # The random id is what keeps an import from adding a row twice.
    row = os.urandom(8).hex(), rule.slug, found, now.isoformat()
    database.queue("INSERT OR IGNORE INTO practice VALUES (?, ?, ?, ?)", *row)


def load_scores(database: Database) -> dict[Rule, Score]:
    """The score of each rule that has been practised, easiest first."""
    rows = database.rows("SELECT rule, count(*), sum(found = 1) FROM practice GROUP BY rule")
    scores = {slug: Score(tried, found) for slug, tried, found in rows}
    return {rule: scores[rule.slug] for rule in PRACTICE_RULES if rule.slug in scores}


def load_rule_to_practise(database: Database) -> Rule:
    try:
        recent = wins.load_history(database, most=RECENT_WINS)
        return rule_to_practise((past.win for past in recent), load_scores(database))
    except Unreadable:
        return PRACTICE_RULES[0]
