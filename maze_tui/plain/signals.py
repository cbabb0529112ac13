"""Signals in the plain game."""

import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from maze_tui.session.session import Session


class Signals:
    """Makes a hang-up or a kill an ordinary exit, and holds Ctrl+Z back until the game is waiting.

    A signal's handler can run in the middle of a save, where it must not start another.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self._is_waiting = self._stop_is_due = False

    @contextmanager
    def handled(self) -> Iterator[None]:
        handlers = {"SIGHUP": self._leave, "SIGTERM": self._leave, "SIGTSTP": self._stop}
        with ExitStack() as restore:
            for name, handler in handlers.items():
                if number := getattr(signal, name, None):  # Windows has only SIGTERM.
                    restore.callback(signal.signal, number, signal.signal(number, handler))
            yield

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """A block that only waits, and does not use the session."""
        self._is_waiting = True
        try:
            if self._stop_is_due:
                self._stop(signal.SIGTSTP, None)
            yield
        finally:
            self._is_waiting = False

    def _leave(self, number: int, _: object) -> None:
        sys.exit(128 + number)

    def _stop(self, number: int, _: object) -> None:
        self._stop_is_due = True
        if self._is_waiting:
            self._is_waiting = False
            with self._session.suspended():
                signal.signal(number, signal.SIG_DFL)
                signal.raise_signal(number)
                signal.signal(number, self._stop)
            self._session.show_board(True)
            self._is_waiting, self._stop_is_due = True, False
