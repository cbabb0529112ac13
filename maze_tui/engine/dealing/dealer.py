"""New boards. Each keeps its level's promise and comes with a proven par."""

from typing import Protocol, assert_never

from maze_tui.engine.budget import Budget
from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.engine.solver import solve
from maze_tui.rules.modes import Mode
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.solution import Solution
from maze_tui.rules.state import GameState


class ModeDealer(Protocol):
    """What each mode's module offers."""

    def draw(self, spec: BoardSpec, dice: Dice, budget: Budget) -> Puzzle | None: ...

    def keeps_promise(self, spec: BoardSpec, puzzle: Puzzle, par: int) -> bool: ...


def deal(spec: BoardSpec, dice: Dice, budget: Budget | None = None) -> tuple[Puzzle, Solution]:
    """Draw afresh until a board can be won and keeps the promise. Raises `OutOfBudget`.

    No board is passed over for being slow to solve, so the boards depend on no machine or solver.
    """
    dealer, budget = _dealer_for(spec.mode), budget or Budget()
    while True:
        budget.spend()
        if puzzle := dealer.draw(spec, dice, budget):
            solution = solve(GameState.begin(puzzle), budget)
            if solution.par and dealer.keeps_promise(spec, puzzle, solution.par):
                return puzzle, solution


def _dealer_for(mode: Mode) -> ModeDealer:
    """Each is imported when its mode is first played. mypy reports a mode that has none."""
    match mode:
        case Mode.CLASSIC:
            from maze_tui.engine.dealing import classic

            return classic
        case Mode.GEMS:
            from maze_tui.engine.dealing import gems

            return gems
        case Mode.FILL:
            from maze_tui.engine.dealing import fill

            return fill
        case _:
            assert_never(mode)
