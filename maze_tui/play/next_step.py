"""What Enter offers after a win: practice, a lesson, a harder level, the daily or a new board."""

from dataclasses import dataclass
from datetime import date

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.play.game import Game
from maze_tui.play.lessons import LESSONS, Lesson
from maze_tui.play.practice.round import PracticeRound
from maze_tui.progress.dailies import kind_of_daily
from maze_tui.progress.records import Standing
from maze_tui.progress.wins import MOST_STARS
from maze_tui.rules.modes import Level, Mode

LESSONS_BEFORE = {
    (Mode.GEMS, Level.EASY): (2,),
    (Mode.GEMS, Level.MEDIUM): (2,),
    (Mode.GEMS, Level.HARD): (3,),
    (Mode.GEMS, Level.EXPERT): (3,),
    (Mode.FILL, Level.EASY): (4, 5),
    (Mode.FILL, Level.MEDIUM): (6,),
    (Mode.FILL, Level.HARD): (7,),
    (Mode.FILL, Level.EXPERT): (8,),
    (Mode.NUMBERS, Level.EASY): (9, 10),
    (Mode.NUMBERS, Level.MEDIUM): (9, 10, 6),
    (Mode.NUMBERS, Level.HARD): (9, 10, 7),
    (Mode.NUMBERS, Level.EXPERT): (9, 10, 8),
}
"""The numbers of the lessons that teach each level's rules, easiest level first."""

NEWCOMERS_PATH = (Mode.GEMS, Mode.FILL, Mode.NUMBERS)
"""The modes that a newcomer is led through: the lessons of the easy level, and then an easy board."""

_LEVELS = list(Level)


@dataclass(frozen=True)
class NextStep:
    label: str
    target: BoardSpec | Lesson | date | PracticeRound | None
    """What to open. A date means that day's daily, and `None` the next board of the file."""


def next_step(game: Game, standing: Standing, last_spec: BoardSpec) -> NextStep:
    if practice := game.board.practice:
        return NextStep("Again" if practice.summary else "Next", practice.onward)
    if game.board.rest_of_file:
        return NextStep("Next board", None)
    if round := practice_after(game):
        return NextStep(f"Practise {round.rule.label}", round)
    lesson = game.board.lesson
    return (
        (_after_lesson(lesson, standing) if lesson else None)
        or _newcomers_step(standing)
        or _harder_level(game, standing)
        or _daily(standing)
        or _board_or_its_lesson("New board", last_spec, standing)
    )


def lesson_to_take(standing: Standing, mode: Mode, level: Level) -> Lesson | None:
    """The first unfinished lesson of this level's own rules, unless the player has reached the level."""
    if standing.has_reached(mode, level):
        return None
    lessons = (LESSONS[number - 1] for number in LESSONS_BEFORE.get((mode, level), ()))
    return next((lesson for lesson in lessons if lesson.number not in standing.lessons_finished), None)


def _after_lesson(lesson: Lesson, standing: Standing) -> NextStep | None:
    """A board to use the lesson on, if the player has got that far, or else the next unfinished lesson."""
    taught = [kind for kind, numbers in LESSONS_BEFORE.items() if lesson.number in numbers]
    daily = _daily(standing)
    if daily and _todays_kind(standing) in taught and not _newcomers_step(standing):
        return daily
    for mode, level in taught:
        is_within_reach = level is Level.EASY or standing.has_reached(mode, _LEVELS[_LEVELS.index(level) - 1])
        if is_within_reach and not standing.has_reached(mode, level):
            return _board_or_its_lesson(f"Play {mode} {level}", BoardSpec.preset(mode, level), standing)
    later = (one for one in LESSONS[lesson.number :] if one.number not in standing.lessons_finished)
    return next(map(_lesson_step, later), None)


def practice_after(game: Game) -> PracticeRound | None:
    """Practice on the hardest rule that the win's hints used, unless that is count."""
    hardest = max(game.win.rules, default=Rule.COUNT) if game.win else Rule.COUNT
    return None if hardest is Rule.COUNT or game.board.lesson else PracticeRound(hardest)


def _newcomers_step(standing: Standing) -> NextStep | None:
    has_gone_ahead = any(standing.has_reached(mode, Level.MEDIUM) for mode in NEWCOMERS_PATH)
    if has_gone_ahead or not standing.is_newcomer:
        return None
    for mode in NEWCOMERS_PATH:
        if mode not in standing.modes_won:
            return _board_or_its_lesson(f"Play {mode} easy", BoardSpec.preset(mode, Level.EASY), standing)
    return None


def _harder_level(game: Game, standing: Standing) -> NextStep | None:
    level, is_perfect = game.record.level, game.win and game.win.stars == MOST_STARS
    if not level or level is _LEVELS[-1] or not is_perfect or game.board.daily:
        return None
    harder = _LEVELS[_LEVELS.index(level) + 1]
    return _board_or_its_lesson(f"Next: {harder}", BoardSpec.preset(game.state.puzzle.mode, harder), standing)


def _daily(standing: Standing) -> NextStep | None:
    """Today's daily, or a lesson that it needs. Nobody is pressed into lessons for a mode they never play."""
    if not standing.daily_waits:
        return None
    mode, level = _todays_kind(standing)
    lesson = _lesson_on_the_way(standing, mode, level)
    if lesson:
        return _lesson_step(lesson) if mode in standing.modes_won else None
    return NextStep("Today's daily", standing.today)


def _todays_kind(standing: Standing) -> tuple[Mode, Level]:
    mode, level = kind_of_daily(standing.today, standing.daily)
    return mode, level or Level.EASY


def _board_or_its_lesson(label: str, spec: BoardSpec, standing: Standing) -> NextStep:
    lesson = _lesson_on_the_way(standing, spec.mode, spec.level)
    return _lesson_step(lesson) if lesson else NextStep(label, spec)


def _lesson_on_the_way(standing: Standing, mode: Mode, level: Level) -> Lesson | None:
    """If this level needs a lesson, the first that is missing up to it: each builds on those before."""
    if not lesson_to_take(standing, mode, level):
        return None
    return next(filter(None, (lesson_to_take(standing, mode, step) for step in _LEVELS)))


def _lesson_step(lesson: Lesson) -> NextStep:
    return NextStep(lesson.heading, lesson)
