"""A line on standard error that shows that work is going on."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Timer

from maze_tui.cli.streams import is_terminal

SECONDS_BEFORE_SLOW = 0.15


class ProgressLine:
    """A line that is written over and then wiped. It shows only on a terminal, and uses no escape codes."""

    def __init__(self) -> None:
        self._shown = ""

    def show(self, text: str) -> None:
        if is_terminal(sys.stderr):
            self._shown = text
            self._write(text)

    def erase(self) -> None:
        if self._shown:
            self._write(" " * len(self._shown))
            self._shown = ""

    def _write(self, text: str) -> None:
        with suppress(OSError):
            print(f"\r{text}\r", end="", file=sys.stderr, flush=True)


@contextmanager
def saying_so_if_slow(text: str) -> Iterator[None]:
    """Show the text for as long as the block lasts, unless it is over too soon to seem like a wait."""
    line = ProgressLine()
    timer = Timer(SECONDS_BEFORE_SLOW, line.show, [text])
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
        line.erase()
