"""The stream of boards that a seed deals, with room for one that was dealt ahead of time."""

from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.dealing.order import Dealt, Order
from maze_tui.engine.dealing.spec import BoardSpec


class Deck:
    def __init__(self, seed: str | None) -> None:
        self._dice_state = Dice(seed).state
        self.ahead: Dealt | None = None

    def next_order(self, spec: BoardSpec) -> Order:
        return Order(spec, self._dice_state)

    def has(self, order: Order) -> bool:
        return self.ahead is not None and self.ahead.order == order

    def fill(self, order: Order) -> Dealt:
        """At once if it was dealt ahead."""
        return self.ahead if self.ahead and self.has(order) else order.fill()

    def draw(self, spec: BoardSpec) -> Dealt:
        dealt = self.fill(self.next_order(spec))
        self._dice_state = dealt.next_dice_state
        return dealt
