"""New boards. Each keeps its level's promise and comes with a proven par."""

from datetime import date
from typing import NamedTuple, Protocol, assert_never

from maze_tui.engine.budget import Budget
from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.engine.solver import solve
from maze_tui.rules.modes import Level, Mode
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


class Order(NamedTuple):
    spec: BoardSpec
    dice_state: int

    def deal(self, budget: Budget | None = None) -> "Dealt":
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


class Deck:
    def __init__(self, seed: str | None) -> None:
        self._dice_state = Dice(seed).state
        self.ahead: Dealt | None = None

    def next_order(self, spec: BoardSpec) -> Order:
        return Order(spec, self._dice_state)

    def has(self, order: Order) -> bool:
        return self.ahead is not None and self.ahead.order == order

    def deal(self, order: Order) -> Dealt:
        """At once if it was dealt ahead."""
        return self.ahead if self.ahead and self.has(order) else order.deal()

    def draw(self, spec: BoardSpec) -> Dealt:
        dealt = self.deal(self.next_order(spec))
        self._dice_state = dealt.next_dice_state
        return dealt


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
