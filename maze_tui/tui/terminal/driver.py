"""Textual's Unix driver and input parser, made to survive real terminals.

The stock ones spin at the end of input, hang once a write has failed, crash on a byte that is not UTF-8,
retype an unknown or slow sequence as keys, and on Ctrl+Z stop only their own process. This overrides private
parts of them, so check it against each new minor version of Textual.
"""

import io
import os
import re
import signal
import sys
import termios
from codecs import getincrementaldecoder
from collections.abc import Iterable, Iterator
from contextlib import nullcontext, suppress
from select import select
from threading import Event
from time import monotonic
from typing import Any

from textual._xterm_parser import XTermParser
from textual.constants import ESCAPE_DELAY
from textual.drivers.linux_driver import LinuxDriver
from textual.events import Key, Paste, Resize
from textual.keys import Keys
from textual.message import Message
from textual.messages import ExitApp

ESCAPE = "\x1b"
PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"
SEQUENCE_TIMEOUT_SECONDS = 2.0
"""Seconds of silence after which the rest of a paste or a sequence is no longer expected."""
FIRST_EXTRA_BUTTON = 128
"""The mouse's Back button. Textual takes it and those after it for the left, middle and right ones."""

_UNFINISHED_SEQUENCE = re.compile(r"\x1b(\[\[|\[[ -?]{0,99}|O[0-9;]{0,9})?\Z")
_REST_OF_SEQUENCE = re.compile(r"\[|O[0-9;]*[@-~]")
_BEFORE_CTRL_C = re.compile(r"(?=\x03|\x1b\[99;(?:5|69|133|197)u)")
_WHOLE_SEQUENCE = re.compile(
    r"""\x1b(
        O[0-9;]*[@-~]                 # a function key
      | \[\[[A-Z]                     # a function key of the Linux console
      | \[(?![M\[])[ -?]*[@-~]        # any other control sequence
    )""",
    re.VERBOSE,
)
_MOUSE_OR_MODE_REPORT = re.compile(r"\x1b\[(<?[-0-9;]+[mM]|\?[0-9]+;[0-9]\$y)")
# Textual would give up part of the way through these: a very long sequence, or one that carries a string.
_LONG_SEQUENCE = re.compile(r"\x1b\[[ -?]{30,}[@-~]|\x1b[]P_^X][ -~]*(\x07|\x1b\\)")


class InputParser:
    """Turns bytes from the terminal into events, so that no input can crash the app or make it deaf."""

    def __init__(self, encoding: str) -> None:
        self._decode = getincrementaldecoder(encoding)("replace").decode
        self._parser = _Parser()
        self._last_input: float | None = None
        self._held = ""
        """The start of a sequence. Textual would wait no longer for the rest than it does after Esc."""
        self._after_escape = False
        self._paste: list[str] | None = None

    @property
    def needs_ticks(self) -> bool:
        return self._last_input is not None

    def feed(self, data: bytes) -> Iterator[Message]:
        self._last_input = monotonic()
        text = self._decode(data)
        if self._after_escape and _REST_OF_SEQUENCE.match(text):
            self._held = ESCAPE  # What passed for Esc was the start of this sequence.
        elif self._held == ESCAPE and not text.startswith(("[", "O")):
            # Alt and a key come in one piece, so that was Esc itself. This completes the sequence for Esc.
            self._held += "[27u"
        self._after_escape = False
        text = _LONG_SEQUENCE.sub("", self._held + text)
        unfinished = _UNFINISHED_SEQUENCE.search(text)
        self._held = unfinished[0] if unfinished else ""
        # Ctrl+C ends a paste that never ended. Outside a paste, the end mark does nothing.
        return self._parse(_BEFORE_CTRL_C.sub(PASTE_END, text.removesuffix(self._held)))

    def tick(self) -> Iterator[Message]:
        """The events that only a pause makes certain, such as a lone Esc."""
        yield from self._parser.tick()
        if self._last_input is None:
            return
        silence = monotonic() - self._last_input
        if self._held == ESCAPE and silence >= ESCAPE_DELAY:
            self._held, self._after_escape = "", True
            yield Key("escape", ESCAPE)
        if silence > SEQUENCE_TIMEOUT_SECONDS:
            self._last_input, self._held, self._after_escape = None, "", False
            yield from self._parse(PASTE_END)

    def _parse(self, text: str) -> Iterator[Message]:
        """A paste is collected here, since Textual's parser would take seconds over a large one."""
        while text:
            if self._paste is None:
                keys, start, text = text.partition(PASTE_START)
                yield from self._parse_keys(keys)
                self._paste = [] if start else None
            else:
                pasted, end, text = text.partition(PASTE_END)
                self._paste.append(pasted)
                if end:
                    yield Paste("".join(self._paste))
                    self._paste = None

    def _parse_keys(self, text: str) -> Iterator[Message]:
        for character in text:
            try:
                # The size comes by SIGWINCH. A report of it was not asked for, and may be zero.
                yield from (event for event in self._parser.feed(character) if not isinstance(event, Resize))
            except (ValueError, OverflowError):
                self._parser = _Parser()  # A sequence with a number out of range has ended the old one.


class _Parser(XTermParser):
    def _sequence_to_key_events(self, sequence: str, alt: bool = False) -> Iterable[Key]:
        keys = list(super()._sequence_to_key_events(sequence, alt))
        if not keys and _WHOLE_SEQUENCE.fullmatch(sequence) and not _MOUSE_OR_MODE_REPORT.fullmatch(sequence):
            return [Key(Keys.Ignore, sequence)]
        return keys

    def parse_mouse_code(self, code: str) -> Message | None:
        # After a report of the size, the stock parser takes positions for pixels, and divides by it.
        self.mouse_pixels = False
        report = self._re_sgr_mouse.match(code)
        if report and int(report[1]) >= FIRST_EXTRA_BUTTON:
            return None
        return super().parse_mouse_code(code)


POLL_SECONDS = 0.1
LONGEST_QUEUE = 5000
"""While the app has more messages waiting than this, no more input is read."""


class _Output(io.FileIO):
    """Output that waits for a busy terminal, and goes nowhere once the terminal has gone."""

    def write(self, data: Any) -> int:
        try:
            while (written := super().write(data)) is None:
                select([], [self], [])
        except OSError:
            return len(data)
        return written


class _Alarm(Event):
    """An event that `select` can wait for, so that an idle app need not poll."""

    def __init__(self) -> None:
        super().__init__()
        self._reader, self._writer = os.pipe()

    def fileno(self) -> int:
        return self._reader

    def set(self) -> None:
        super().set()
        os.write(self._writer, b"!")

    def clear(self) -> None:
        super().clear()
        os.read(self._reader, 512)


class PosixDriver(LinuxDriver):
    """The driver for Linux and macOS."""

    exit_event: _Alarm

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.exit_event = _Alarm()

    def start_application_mode(self) -> None:
        self._wait_for_foreground()
        self._file = io.TextIOWrapper(io.BufferedWriter(_Output(2, "w", closefd=False)), "utf-8")
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def run_input_thread(self) -> None:
        parser = InputParser(sys.stdin.encoding)
        while not self.exit_event.is_set():
            if self._app.message_queue_size > LONGEST_QUEUE:
                # A flood of input waits in the terminal, where it costs no memory.
                self.exit_event.wait(0.005)
                continue
            sources = [self.fileno, self.exit_event.fileno()]
            if self.fileno in select(sources, [], [], POLL_SECONDS if parser.needs_ticks else None)[0]:
                try:
                    data = os.read(self.fileno, 512)
                except BlockingIOError:
                    continue
                except OSError:
                    data = b""
                if not data:
                    self.send_message(ExitApp())
                    return
                for event in parser.feed(data):
                    self.process_message(event)
            for event in parser.tick():
                self.process_message(event)

    def _query_in_band_window_resize(self) -> None:
        """Never asked for: it brings mouse positions in pixels, and a terminal may give its size as 0."""

    def _sigtstp_application(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self._restart, True)

    def _sigcont_application(self, *_: object) -> None:
        """Something else had stopped the process, and the shell has had the terminal since."""
        self._loop.call_soon_threadsafe(self._restart, False)

    def _restart(self, stop: bool) -> None:
        signal.signal(signal.SIGCONT, signal.SIG_DFL)
        self.suspend_application_mode()
        if stop:
            # The whole job, or a parent such as `uv run` keeps the shell waiting. With no shell above to
            # wake the job again, the system ignores this signal.
            with getattr(self._app, "while_suspended", nullcontext)():
                signal.signal(signal.SIGTSTP, signal.SIG_DFL)
                os.kill(0, signal.SIGTSTP)
                signal.signal(signal.SIGTSTP, self._sigtstp_application)
        self._must_signal_resume = True
        self.resume_application_mode()

    def _wait_for_foreground(self) -> None:
        """In the background, touching the terminal stops the job until `fg`."""
        signal.signal(signal.SIGCONT, signal.SIG_DFL)
        with suppress(termios.error):
            termios.tcsetattr(self.fileno, termios.TCSANOW, termios.tcgetattr(self.fileno))
        signal.signal(signal.SIGCONT, self._sigcont_application)
