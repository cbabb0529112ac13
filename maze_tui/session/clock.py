"""A board's clock."""

from collections.abc import Callable

PAUSE_SECONDS = 5 * 60
"""After this long with no input, the full-screen game covers the board."""
PLAIN_PAUSE_SECONDS = 30 * 60
"""The plain game cannot cover its board, so it counts up to this long between inputs."""


class Clock:
    """The time spent on one board. It is never reset, and counts at most `longest_gap` between inputs.

    `timer` gives seconds from any fixed point, and must not follow the system's date and time.
    """

    def __init__(self, timer: Callable[[], float], longest_gap: float) -> None:
        self._timer, self._longest_gap = timer, longest_gap
        self._seconds: float | None = 0
        self._last_input: float | None = None
        """`None` while it is stopped."""

    @property
    def running(self) -> bool:
        return self._last_input is not None

    @property
    def seconds_until_pause(self) -> float:
        """How much longer it will count with no input. A stopped clock has the whole gap ahead of it."""
        return self._longest_gap - self._gap()

    def read(self) -> float | None:
        """The seconds so far, or `None` for a game that has no time."""
        return None if self._seconds is None else self._seconds + self._gap()

    def run(self, running: bool) -> None:
        """Start or stop. Each input calls this too, which puts off the pause."""
        self._seconds = self.read()
        self._last_input = self._timer() if running else None

    def _gap(self) -> float:
        return 0 if self._last_input is None else min(self._timer() - self._last_input, self._longest_gap)

    def catch_up(self, stored: float | None) -> None:
        """Take the stored reading if it is later, as it is after play in another window."""
        reading = self.read()
        if stored is None or reading is None or self._seconds is None:
            self._seconds = None
        else:
            self._seconds += max(stored - reading, 0)
