"""A board's clock."""

from collections.abc import Callable

IDLE_SECONDS = 300
"""The clock pauses after this long with no input."""


class Clock:
    """The only thing that measures time. It is never reset, and never goes back.

    `timer` gives seconds from any fixed point, and must not follow the system's date and time.
    """

    def __init__(self, timer: Callable[[], float]) -> None:
        self._timer = timer
        self._seconds: float | None = 0
        self._last_input: float | None = None
        """`None` while it is stopped."""

    @property
    def running(self) -> bool:
        return self._last_input is not None

    def read(self) -> float | None:
        """The seconds so far, or `None` for a game that has no time."""
        if self._seconds is None or self._last_input is None:
            return self._seconds
        return self._seconds + min(self._timer() - self._last_input, IDLE_SECONDS)

    def run(self, running: bool) -> None:
        """Start or stop. Each input calls this too, which puts off the pause."""
        self._seconds = self.read()
        self._last_input = self._timer() if running else None

    def catch_up(self, stored: float | None) -> None:
        """Take the stored reading if it is later, as it is after play in another window."""
        reading = self.read()
        if stored is None or reading is None or self._seconds is None:
            self._seconds = None
        else:
            self._seconds += max(stored - reading, 0)
