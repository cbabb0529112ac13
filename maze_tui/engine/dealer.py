"""New boards. Each keeps its level's promise and comes with a proven par."""

from importlib import import_module
from typing import Protocol

from maze_tui.engine.budget import Budget
from maze_tui.engine.dice import Dice
from maze_tui.engine.levels import Deal, Level
from maze_tui.engine.solver import solve
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.solution import Solution
from maze_tui.rules.state import GameState

NODES = 2000
"""A board that needs more is passed over. Seconds would make a seed's boards depend on the machine."""


class ModeDealer(Protocol):
    """What each module in `deals` offers."""

    def draw(self, kind: Deal, dice: Dice) -> Puzzle | None: ...

    def keeps_promise(self, level: Level, puzzle: Puzzle, par: int) -> bool: ...


def deal(kind: Deal, dice: Dice) -> tuple[Puzzle, Solution]:
    """Draw afresh until a board can be won and keeps the promise, which favours no such board."""
    dealer: ModeDealer = import_module(f"maze_tui.engine.deals.{kind.mode}")
    while True:
        if puzzle := dealer.draw(kind, dice):
            solution = solve(GameState.begin(puzzle), Budget(nodes=NODES))
            if solution.par and dealer.keeps_promise(kind.level, puzzle, solution.par):
                return puzzle, solution
