"""The time spent on a board."""

from datetime import datetime
from typing import NamedTuple

IDLE_SECONDS = 300
"""It pauses after this long with no input."""


class Stopwatch(NamedTuple):
    seconds: float = 0
    """Up to the last input."""
    last_input: datetime | None = None
    """`None` while it is stopped."""

    def read(self, now: datetime) -> float:
        if self.last_input is None:
            return self.seconds
        return self.seconds + min(max((now - self.last_input).total_seconds(), 0), IDLE_SECONDS)

    def running(self, now: datetime) -> "Stopwatch":
        return Stopwatch(self.read(now), now)

    def stopped(self, now: datetime) -> "Stopwatch":
        return Stopwatch(self.read(now))
