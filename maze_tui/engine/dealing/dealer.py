"""The dealer makes new boards: single ones, a seeded series of them, and the dailies.

Every board comes with a shortest route, and keeps its level's *promise*: the property that makes it that
hard, such as a long detour or the need for a certain deduction rule.
"""

from collections.abc import Callable
from datetime import date
from typing import Protocol

from maze_tui.engine.budget import Budget
from maze_tui.engine.dealing import classic, fill, gems, numbers
from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.engine.reasoning.practice import PositionWanted
from maze_tui.engine.solver import solve
from maze_tui.frozen import Frozen
from maze_tui.rules.modes import Level, Mode
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.solution import Solution
from maze_tui.rules.state import GameState

WEEK = (
    BoardSpec.preset(Mode.NUMBERS, Level.EASY),
    BoardSpec.preset(Mode.FILL, Level.MEDIUM),
    BoardSpec.preset(Mode.NUMBERS, Level.MEDIUM),
    BoardSpec.preset(Mode.FILL, Level.HARD),
    BoardSpec.preset(Mode.GEMS, Level.EXPERT),
    BoardSpec.preset(Mode.NUMBERS, Level.HARD),
    BoardSpec.preset(Mode.FILL, Level.EXPERT),
)
"""The kind of daily board for each day of the week, from Monday."""
MOST_REDEALS = 200
"""How often to deal again for a board that was not met before. Small boards run out."""


class ModeDealer(Protocol):
    """A mode's module: `draw` tries to make a board, and `keeps_promise` says if that suits its level."""

    def draw(self, spec: BoardSpec, dice: Dice, budget: Budget) -> Puzzle | None: ...

    def keeps_promise(self, spec: BoardSpec, puzzle: Puzzle, par: int) -> bool: ...


DEALERS: dict[Mode, ModeDealer] = {
    Mode.CLASSIC: classic,
    Mode.GEMS: gems,
    Mode.FILL: fill,
    Mode.NUMBERS: numbers,
}


def deal(spec: BoardSpec, dice: Dice, budget: Budget | None = None) -> tuple[Puzzle, Solution]:
    """Draw boards until one can be won and keeps its level's promise. Raises `OutOfBudget`.

    No board is skipped for being slow to solve, so the result does not depend on the machine's speed.
    """
    dealer, budget = DEALERS[spec.mode], budget or Budget()
    while True:
        budget.spend()
        if puzzle := dealer.draw(spec, dice, budget):
            solution = solve(GameState.begin(puzzle), budget)
            if solution.par and dealer.keeps_promise(spec, puzzle, solution.par):
                return puzzle, solution


class Order(Frozen):
    """A request for a board. The same order always deals the same board."""

    spec: BoardSpec
    dice_state: int
    must_be_fresh: bool = False
    """Whether a `Deck` deals again when it gets a board that was met before."""
    for_practice: PositionWanted | None = None

    def deal(self, budget: Budget | None = None) -> "Dealt":
        dice = Dice()
        dice.state = self.dice_state
        while True:
            puzzle, solution = deal(self.spec, dice, budget)
            if not self.for_practice or self.for_practice.on(puzzle):
                return Dealt(self, puzzle, solution, dice.state)


class Dealt(Frozen):
    order: Order
    puzzle: Puzzle
    solution: Solution
    next_dice_state: int


class Deck:
    """A series of boards. It avoids repeats and, with no seed, boards that were played before."""

    def __init__(self, seed: str | None, was_played: Callable[[Puzzle], bool] = lambda _: False) -> None:
        self._dice_state = Dice(seed).state
        self._was_played = was_played if seed is None else lambda _: False
        self._drawn: set[int] = set()
        """The hashes of the boards drawn so far."""
        self._used_up: set[BoardSpec] = set()
        """The kinds whose fresh boards have run out. Looking again would cost time at every draw."""
        self.ahead: Dealt | None = None
        """A board that was dealt early, to save a wait."""

    def next_order(self, spec: BoardSpec, for_practice: PositionWanted | None = None) -> Order:
        return Order(spec, self._dice_state, spec not in self._used_up, for_practice)

    def deal(self, order: Order, budget: Budget | None = None) -> Dealt:
        """The board for an order: the one dealt ahead if it matches, or else a new one."""
        if self.ahead and self.ahead.order == order:
            return self.ahead
        dealt = order.deal(budget)
        for _ in range(MOST_REDEALS if order.must_be_fresh else 0):
            if not self._was_met(dealt.puzzle):
                break
            dealt = order.replace(dice_state=dealt.next_dice_state).deal(budget)
        return dealt.replace(order=order)

    def draw(self, spec: BoardSpec, for_practice: PositionWanted | None = None) -> Dealt:
        dealt = self.deal(self.next_order(spec, for_practice))
        self._dice_state = dealt.next_dice_state
        if hash(dealt.puzzle) in self._drawn:
            self._used_up.add(spec)
        self._drawn.add(hash(dealt.puzzle))
        return dealt

    def _was_met(self, puzzle: Puzzle) -> bool:
        return hash(puzzle) in self._drawn or self._was_played(puzzle)


def daily_order(day: date) -> Order:
    return Order(WEEK[day.weekday()], Dice(f"daily {day.isoformat()}").state)
