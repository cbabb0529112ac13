"""The commands' input and output: the boards that they are given, and the standard streams."""

import codecs
import errno
import io
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import TextIO

from maze_tui.errors import printable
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


def warn(text: str) -> None:
    """Write one line on standard error."""
    if sys.stderr:  # If it is closed, `print` would use standard output.
        with suppress(OSError):
            print(f"maze: {printable(text)}", file=sys.stderr)


def each_board(sources: Sequence[str], options: ReadOptions) -> Iterator[LoadedBoard]:
    """Read boards, with each one's note on standard error unless the board before it had the same."""
    from maze_tui.notation.sources import read_boards, source_name  # Saves a bare `maze` 10 ms.

    for source in sources:
        said = ""
        for board in read_boards(source, options):
            if board.note and board.note != said:
                warn(f"{source_name(source)}: {board.note}")
            said = board.note
            yield board


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def output_is_utf8() -> bool:
    if codecs.lookup(sys.stdout.encoding).name != "utf-8":
        return False
    if not sys.flags.utf8_mode:
        return True
    # Python's UTF-8 mode, which the C locale switches on, always reports UTF-8. So go by the locale's name.
    environment = _environment_at_launch()
    locale = environment.get("LC_ALL") or environment.get("LC_CTYPE") or environment.get("LANG")
    return not locale or "utf" in locale.lower()


def _environment_at_launch() -> Mapping[str, str]:
    """The environment before Python replaced a C locale in LC_CTYPE. Linux keeps a copy of it."""
    try:
        with open("/proc/self/environ", encoding="latin-1") as file:
            return dict(entry.partition("=")[::2] for entry in file.read().split("\0"))
    except OSError:
        coerced = os.environ.get("LC_CTYPE") in ("C.UTF-8", "C.utf8", "UTF-8")
        return {**os.environ, "LC_CTYPE": ""} if coerced else os.environ
