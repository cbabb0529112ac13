"""The solver's answer for a position."""

from enum import StrEnum
from typing import NamedTuple

from maze_tui.rules.grid import Route


class Status(StrEnum):
    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    UNKNOWN = "unknown"


class Solution(NamedTuple):
    """A shortest route if solved. *Unsolvable* is proven; *unknown* means that the budget ran out."""

    status: Status
    route: Route | None = None

    @property
    def par(self) -> int | None:
        """The number of moves in a shortest route."""
        return None if self.route is None else len(self.route)
