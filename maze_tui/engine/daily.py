"""The day's board, which depends on the date alone."""

from datetime import date
from typing import NamedTuple

from maze_tui.engine.dealer import deal
from maze_tui.engine.dice import Dice
from maze_tui.engine.levels import Deal, Level
from maze_tui.rules.puzzle import Mode, Puzzle
from maze_tui.rules.solution import Solution

WEEK = (
    Deal.preset(Mode.GEMS, Level.EASY),
    # There are so few 5x5 fill boards that they would soon repeat.
    Deal(Mode.FILL, Level.EASY, 6, 6),
    Deal.preset(Mode.CLASSIC, Level.MEDIUM),
    Deal.preset(Mode.GEMS, Level.MEDIUM),
    Deal.preset(Mode.FILL, Level.MEDIUM),
    Deal.preset(Mode.GEMS, Level.HARD),
    Deal.preset(Mode.FILL, Level.HARD),
)
"""From Monday."""


class Daily(NamedTuple):
    day: date
    on_time: bool
    """Whether it was opened on its own date, and so counts towards a streak."""


def daily_board(day: date) -> tuple[Puzzle, Solution, Level]:
    kind = WEEK[day.weekday()]
    return *deal(kind, Dice(f"daily {day.isoformat()}")), kind.level
