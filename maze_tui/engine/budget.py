"""How long a search may go on."""

import math
from collections.abc import Callable
from time import monotonic


class OutOfBudget(Exception):
    """The search was stopped before it had an answer."""


class Budget:
    """A limit on a search. Only the limit in `nodes` gives the same result on every machine."""

    def __init__(
        self,
        seconds: float = math.inf,
        nodes: float = math.inf,
        cancelled: Callable[[], bool] = lambda: False,
    ) -> None:
        self.nodes = nodes
        self._deadline = monotonic() + seconds
        self._cancelled = cancelled

    def part(self, seconds: float) -> "Budget":
        """A new budget with at most `seconds` of this one's time. Its nodes are not charged to this one."""
        return Budget(min(seconds, self._deadline - monotonic()), self.nodes, self._cancelled)

    def spend(self, nodes: int = 1) -> None:
        self.nodes -= nodes
        if self.nodes < 0 or monotonic() > self._deadline or self._cancelled():
            raise OutOfBudget
