"""The commands' input and output: their boards, the standard streams, and a line that shows progress."""

import codecs
import errno
import glob
import io
import locale
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from threading import Timer
from typing import TextIO

from maze_tui.errors import InputError, printable
from maze_tui.notation.reader.symbols import LoadedBoard, ReadOptions


@contextmanager
def usable_streams() -> Iterator[None]:
    """Make the streams block, and escape what cannot be encoded. Raises `OSError` if output is closed."""
    with ExitStack() as restore:
        if sys.stdout is None:
            raise OSError(errno.EBADF, "standard output is closed")
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        # Python drops output, and takes a pause for the end of input, on a stream that does not block.
        for descriptor in (0, 1, 2):
            with suppress(OSError, AttributeError):
                if not os.get_blocking(descriptor):
                    os.set_blocking(descriptor, True)
                    restore.callback(os.set_blocking, descriptor, False)
        restore.callback(sys.stdout.flush)
        yield


def warn(text: str, advice: str = "") -> None:
    """Write one line on standard error, and a second if there are options to advise."""
    write_error(f"maze: {text}")
    if advice:
        write_error(f"Try: {advice}")


def write_error(line: str) -> None:
    if sys.stderr:  # If it is closed, `print` would use standard output.
        with suppress(OSError):
            print(printable(line), file=sys.stderr)


def each_board(sources: Sequence[str], options: ReadOptions) -> Iterator[LoadedBoard]:
    """Read boards, with each one's note on standard error unless the board before it had the same."""
    from maze_tui.notation.sources import read_boards, source_name  # Saves a bare `maze` 10 ms.

    for source in _with_wildcards_expanded(sources):
        said = ""
        for board in read_boards(source, options):
            if board.note and board.note != said:
                warn(f"{source_name(source)}: {board.note}")
            said = board.note
            yield board


def _with_wildcards_expanded(sources: Sequence[str]) -> Iterator[str]:
    """Windows shells leave `*` and `?` to the program. Other shells have expanded them already."""
    for source in sources:
        has_wildcard = "*" in source or "?" in source
        if sys.platform != "win32" or not has_wildcard or os.path.exists(source):
            yield source
            continue
        files = glob.glob(source.replace("[", "[[]"))  # On Windows a bracket is no wildcard.
        if not files:
            raise InputError(f"{source}: no file matches")
        yield from sorted(files, key=str.lower)


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def output_is_utf8() -> bool:
    # In Python's UTF-8 mode the stream says UTF-8 whatever the terminal shows, so the locale has a say too.
    # A Windows console shows Unicode in any locale.
    encodings = [sys.stdout.encoding]
    if sys.platform != "win32":
        encodings.append(locale.getencoding())
    return all(codecs.lookup(encoding).name == "utf-8" for encoding in encodings)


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
