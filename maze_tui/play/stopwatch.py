"""The time spent on a board."""

from collections.abc import Callable
from typing import NamedTuple

IDLE_SECONDS = 300
"""The stopwatch stops counting after this long with no input."""


class BoardTime(NamedTuple):
    """A board's clock, as it is stored. Of two values the later is the greater, so `max` merges them."""

    lap: int = 0
    """Goes up at each win and each replay, so that a window left open cannot add to a later game."""
    seconds: float = 0
    counted: float = 0
    """How many of the seconds belong to a win that has been taken back."""
    untimed: bool = False
    """Whether the game was begun by a release that kept no time."""


class Stopwatch:
    """The only thing that measures time. It only ever adds, until a replay starts it afresh.

    `timer` gives seconds from any fixed point, and must not follow the system's clock.
    """

    def __init__(self, time: BoardTime, timer: Callable[[], float]) -> None:
        self._time, self._timer = time, timer
        self._last_input: float | None = None
        """`None` while it is stopped."""

    @property
    def running(self) -> bool:
        return self._last_input is not None

    def read(self) -> BoardTime:
        if self._last_input is None:
            return self._time
        elapsed = min(self._timer() - self._last_input, IDLE_SECONDS)
        return self._time._replace(seconds=self._time.seconds + elapsed)

    def run(self, running: bool) -> None:
        """Start or stop. Each input calls this too, which puts off the pause for idleness."""
        self._time = self.read()
        self._last_input = self._timer() if running else None

    def catch_up(self, stored: BoardTime) -> None:
        """Take the time that another window has stored for the same game, if it is more."""
        self.run(self.running)
        if stored.lap == self._time.lap:
            self._time = max(self._time, stored)

    def finish(self) -> float | None:
        """Stop at a win, and give the time that no earlier win has counted, if that is known."""
        self.run(False)
        lap, seconds, counted, untimed = self._time
        self._time = BoardTime(lap + 1, seconds, seconds)
        return None if untimed else seconds - counted

    def start_replay(self) -> None:
        self._time, self._last_input = BoardTime(self._time.lap + 1), None
