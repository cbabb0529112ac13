"""What to offer after a win: the next lesson, a harder level, the daily or a new board."""

from datetime import date
from typing import NamedTuple

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.play.game import Game
from maze_tui.play.lessons import LESSONS, Lesson
from maze_tui.rules.modes import Level, Mode
from maze_tui.rules.records import MOST_STARS, Standing


class NextStep(NamedTuple):
    label: str
    target: BoardSpec | Lesson | date | None
    """What to open. A date means that day's daily, and `None` the next board of the file."""


def next_step(game: Game, standing: Standing, last_spec: BoardSpec) -> NextStep:
    mode, level, lesson = game.state.puzzle.mode, game.record.level, game.board.lesson
    stars = game.win.stars if game.win else 0
    if game.board.rest_of_file:
        return NextStep("Next board", None)
    if lesson and lesson.number < len(LESSONS):
        return NextStep("Next lesson", LESSONS[lesson.number])
    if lesson:
        return NextStep("Play fill", BoardSpec.preset(Mode.FILL, Level.MEDIUM))
    if standing.first_win and mode == Mode.CLASSIC:
        if stars > 1:
            return NextStep("Try gems", BoardSpec.preset(Mode.GEMS, Level.EASY))
        return NextStep("Try a lesson", LESSONS[0])
    harder = list(Level)[list(Level).index(level) + 1 :] if level else []
    if stars == MOST_STARS and harder and not game.board.daily:
        return NextStep(f"Next: {harder[0]}", BoardSpec.preset(mode, harder[0]))
    if standing.daily_waits:
        return NextStep("Today's daily", standing.today)
    return NextStep("New board", last_spec)
