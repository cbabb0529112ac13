"""The solver's answer for a position."""

from dataclasses import dataclass
from enum import StrEnum

from maze_tui.rules.grid import Route


class Status(StrEnum):
    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Solution:
    """A shortest route if solved. *Unsolvable* is proven; *unknown* means that the budget ran out."""

    status: Status
    route: Route | None = None

    @property
    def par(self) -> int | None:
        """The number of moves in a shortest route."""
        return None if self.route is None else len(self.route)
