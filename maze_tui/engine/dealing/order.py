"""A board to be dealt, as a value. It gives the same board whenever, and on whichever thread, it is dealt."""

from typing import NamedTuple

from maze_tui.engine.budget import Budget
from maze_tui.engine.dealing.dealer import deal
from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.solution import Solution


class Order(NamedTuple):
    spec: BoardSpec
    dice_state: int

    def fill(self, budget: Budget | None = None) -> "Dealt":
        """Raises `OutOfBudget`."""
        dice = Dice()
        dice.state = self.dice_state
        puzzle, solution = deal(self.spec, dice, budget)
        return Dealt(self, puzzle, solution, dice.state)


class Dealt(NamedTuple):
    order: Order
    puzzle: Puzzle
    solution: Solution
    next_dice_state: int
