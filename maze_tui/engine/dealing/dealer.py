"""New boards. Each keeps its level's promise and comes with a proven par."""

from typing import Protocol, assert_never

from maze_tui.engine.budget import Budget
from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.engine.solver import solve
from maze_tui.rules.modes import Level, Mode
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.solution import Solution
from maze_tui.rules.state import GameState

NODES = 2000
"""A board that needs more is passed over. Seconds would make a seed's boards depend on the machine."""


class ModeDealer(Protocol):
    """What each mode's module offers."""

    def draw(self, spec: BoardSpec, dice: Dice) -> Puzzle | None: ...

    def keeps_promise(self, level: Level, puzzle: Puzzle, par: int) -> bool: ...


def deal(spec: BoardSpec, dice: Dice) -> tuple[Puzzle, Solution]:
    """Draw afresh until a board can be won and keeps the promise, which favours no such board."""
    dealer = _dealer_for(spec.mode)
    while True:
        if puzzle := dealer.draw(spec, dice):
            solution = solve(GameState.begin(puzzle), Budget(nodes=NODES))
            if solution.par and dealer.keeps_promise(spec.level, puzzle, solution.par):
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
