"""Stored values read back as the game's own. A damaged value is dropped, and the rest of its row is kept."""

from datetime import date, datetime
from functools import lru_cache

from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.notation.codes import from_code
from maze_tui.play.lessons import LESSONS, Lesson
from maze_tui.rules.modes import Level, Mode
from maze_tui.rules.puzzle import Puzzle

LONGEST_TIME = 10**9
LESSON = "lesson"
"""A lesson is stored under this word and its number, and any other board under its code."""

_LEVELS: dict[object, Level] = {level: level for level in Level}
_MODES: dict[object, Mode] = {mode: mode for mode in Mode}


def lesson_key(lesson: Lesson) -> str:
    return f"{LESSON} {lesson.number}"


def lesson_of(key: str) -> Lesson | None:
    return next((lesson for lesson in LESSONS if lesson_key(lesson) == key), None)


def puzzle_of(key: str) -> Puzzle:
    """The board that is stored under this key. Raises `InputError` if the key is damaged."""
    lesson = lesson_of(key)
    return lesson.puzzle if lesson else from_code(key)


def level_of(stored: object) -> Level | None:
    return _LEVELS.get(stored)


def mode_of(stored: object) -> Mode | None:
    return _MODES.get(stored)


def seconds_of(stored: object) -> float | None:
    return stored if isinstance(stored, int | float) and 0 <= stored < LONGEST_TIME else None


def time_of(stored: object) -> datetime | None:
    try:
        return datetime.fromisoformat(stored) if isinstance(stored, str) else None
    except ValueError:
        return None


def date_of(stored: object) -> date | None:
    time = time_of(stored)
    return time.date() if time else None


def rules_text(rules: frozenset[Rule]) -> str:
    return " ".join(rule.slug for rule in sorted(rules))


@lru_cache(maxsize=64)
def rules_of(stored: object) -> frozenset[Rule]:
    return frozenset(rule for rule in Rule if rule.slug in str(stored).split())
