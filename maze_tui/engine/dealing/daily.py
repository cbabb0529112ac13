"""The day's board, which depends on the date alone."""

from datetime import date

from maze_tui.engine.dealing.dealer import deal
from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.rules.modes import Level
from maze_tui.rules.puzzle import Mode, Puzzle
from maze_tui.rules.solution import Solution

WEEK = (
    BoardSpec.preset(Mode.GEMS, Level.EASY),
    # There are so few 5x5 fill boards that they would soon repeat.
    BoardSpec(Mode.FILL, Level.EASY, 6, 6),
    BoardSpec.preset(Mode.CLASSIC, Level.MEDIUM),
    BoardSpec.preset(Mode.GEMS, Level.MEDIUM),
    BoardSpec.preset(Mode.FILL, Level.MEDIUM),
    BoardSpec.preset(Mode.GEMS, Level.HARD),
    BoardSpec.preset(Mode.FILL, Level.HARD),
)
"""From Monday."""


def daily_board(day: date) -> tuple[Puzzle, Solution, Level]:
    spec = WEEK[day.weekday()]
    return *deal(spec, Dice(f"daily {day.isoformat()}")), spec.level
