"""The time spent on a board."""

from datetime import datetime
from typing import NamedTuple

IDLE_SECONDS = 300
"""The stopwatch stops counting after this long with no input."""


class Stopwatch(NamedTuple):
    seconds: float = 0
    """The time counted up to the last input."""
    last_input: datetime | None = None
    """When the last input came, or `None` while the stopwatch is stopped."""

    def read(self, now: datetime) -> float:
        if self.last_input is None:
            return self.seconds
        elapsed = max((now - self.last_input).total_seconds(), 0)  # The system clock can be put back.
        return self.seconds + min(elapsed, IDLE_SECONDS)

    def running(self, now: datetime) -> "Stopwatch":
        return Stopwatch(self.read(now), now)

    def stopped(self, now: datetime) -> "Stopwatch":
        return Stopwatch(self.read(now))
