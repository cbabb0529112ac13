"""The day's board, which depends on the date alone."""

from datetime import date

from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.dealing.order import Order
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.rules.modes import Level
from maze_tui.rules.puzzle import Mode

WEEK = (
    # There are so few 5x5 fill boards that they would soon repeat.
    BoardSpec(Mode.FILL, Level.EASY, 6, 6),
    BoardSpec.preset(Mode.GEMS, Level.MEDIUM),
    BoardSpec.preset(Mode.FILL, Level.MEDIUM),
    BoardSpec.preset(Mode.GEMS, Level.HARD),
    BoardSpec.preset(Mode.FILL, Level.HARD),
    BoardSpec.preset(Mode.GEMS, Level.EXPERT),
    BoardSpec.preset(Mode.FILL, Level.EXPERT),
)
"""From Monday."""


def daily_order(day: date) -> Order:
    return Order(WEEK[day.weekday()], Dice(f"daily {day.isoformat()}").state)
