"""The standard streams, in whatever state the shell has left them."""

import codecs
import errno
import io
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from typing import TextIO

from maze_tui.errors import printable


@contextmanager
def usable_streams() -> Iterator[None]:
    """Raises `OSError` if there is no output."""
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
    """With standard error closed, `print` would use standard output."""
    if sys.stderr:
        with suppress(OSError):
            print(f"maze: {printable(text)}", file=sys.stderr)


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def output_is_utf8() -> bool:
    if codecs.lookup(sys.stdout.encoding).name != "utf-8":
        return False
    if not sys.flags.utf8_mode:
        return True
    # Python's UTF-8 mode hides the locale, and switches itself on in the C locale. Only its name is left.
    environment = _environment_at_launch()
    locale = environment.get("LC_ALL") or environment.get("LC_CTYPE") or environment.get("LANG")
    return not locale or "utf" in locale.lower()


def _environment_at_launch() -> Mapping[str, str]:
    """Python overwrites LC_CTYPE when it finds the C locale. Linux remembers what it was."""
    try:
        with open("/proc/self/environ", encoding="latin-1") as file:
            return dict(entry.partition("=")[::2] for entry in file.read().split("\0"))
    except OSError:
        coerced = os.environ.get("LC_CTYPE") in ("C.UTF-8", "C.utf8", "UTF-8")
        return {**os.environ, "LC_CTYPE": ""} if coerced else os.environ
