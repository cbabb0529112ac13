"""What Enter offers after a win: practice, a lesson, a harder level, the daily or a new board."""

from collections.abc import Sequence
from datetime import date

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.frozen import Frozen
from maze_tui.notation.reader.symbols import LoadedBoard
from maze_tui.play.game import Game
from maze_tui.play.lessons import LESSONS, Lesson, first_not_done
from maze_tui.play.practice.round import PracticeRound
from maze_tui.progress.dailies import kind_of_daily
from maze_tui.progress.records import Standing
from maze_tui.progress.wins import MOST_STARS
from maze_tui.rules.modes import Level, Mode

NEWCOMERS_PATH = (Mode.GEMS, Mode.FILL, Mode.NUMBERS)
"""The modes that a newcomer is led through: the lessons of the easy level, and then an easy board."""

_LEVELS = list(Level)


Offer = BoardSpec | Lesson | date | PracticeRound | Game | Sequence[LoadedBoard]
"""A `BoardSpec` stands for a new board of that kind, a date for its daily, and a `Game` for practice."""


class NextStep(Frozen):
    label: str
    target: Offer


def next_step(game: Game, standing: Standing, last_spec: BoardSpec) -> NextStep:
    if practice := game.board.practice:
        return NextStep("Again" if practice.summary else "Next", practice.onward)
    if game.board.practice_left:
        return NextStep("Back to practice", game.board.practice_left)
    if game.board.rest_of_file:
        return NextStep("Next board", game.board.rest_of_file)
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
    """The first lesson not done that this level builds on. Winning at a level stands for its lessons."""
    if mode is Mode.CLASSIC:  # Its one rule is on the screen.
        return None
    levels = _LEVELS[: _LEVELS.index(level) + 1]
    unreached = [lower for lower in levels if not standing.has_reached(mode, lower)]
    needed = (lesson for lesson in LESSONS if lesson.is_for(mode) and lesson.level in unreached)
    return first_not_done(standing.lessons_finished, needed)


def _after_lesson(lesson: Lesson, standing: Standing) -> NextStep | None:
    """A board to use the lesson on, if the player has got that far, or else the first lesson not done."""
    level, (todays_mode, todays_level) = lesson.level, _todays_kind(standing)
    is_for_today = lesson.is_for(todays_mode) and level is todays_level
    if is_for_today and not _newcomers_step(standing) and (daily := _daily(standing)):
        return daily
    for mode in filter(lesson.is_for, NEWCOMERS_PATH):
        is_within_reach = level is Level.EASY or standing.has_reached(mode, _LEVELS[_LEVELS.index(level) - 1])
        if is_within_reach and not standing.has_reached(mode, level):
            return _board_or_its_lesson(f"Play {mode} {level}", BoardSpec.preset(mode, level), standing)
    following = first_not_done(standing.lessons_finished)
    return NextStep(following.heading, following) if following else None


def practice_after(game: Game) -> PracticeRound | None:
    """Practice on the hardest rule that the win's hints used, unless that is count."""
    hardest = max(game.win.rules, default=Rule.COUNT) if game.win else Rule.COUNT
    return None if hardest is Rule.COUNT or game.board.lesson else PracticeRound(hardest)


def _newcomers_step(standing: Standing) -> NextStep | None:
    has_gone_ahead = any(standing.has_reached(mode, Level.MEDIUM) for mode in NEWCOMERS_PATH)
    if has_gone_ahead or not standing.is_newcomer:
        return None
    for mode in NEWCOMERS_PATH:
        if not standing.has_won(mode):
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
    lesson = lesson_to_take(standing, mode, level)
    if lesson:
        return NextStep(lesson.heading, lesson) if standing.has_won(mode) else None
    return NextStep("Today's daily", standing.today)


def _todays_kind(standing: Standing) -> tuple[Mode, Level]:
    mode, level = kind_of_daily(standing.today, standing.daily)
    return mode, level or Level.EASY


def _board_or_its_lesson(label: str, spec: BoardSpec, standing: Standing) -> NextStep:
    lesson = lesson_to_take(standing, spec.mode, spec.level)
    return NextStep(lesson.heading, lesson) if lesson else NextStep(label, spec)
