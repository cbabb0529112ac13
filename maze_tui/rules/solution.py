"""What a search says about a position."""

from enum import StrEnum
from typing import NamedTuple

from maze_tui.rules.grid import Route


class Status(StrEnum):
    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    UNKNOWN = "unknown"


class Solution(NamedTuple):
    """A proven shortest route, a proof that none exists, or an admission that the search ran out."""

    status: Status
    route: Route | None = None

    @property
    def par(self) -> int | None:
        return None if self.route is None else len(self.route)
