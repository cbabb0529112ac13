"""Textual's Unix driver, made to survive a closed window and bytes that are not UTF-8.

The stock one spins at the end of input, crashes on a bad byte, and hangs once a write has failed.
"""

import io
import os
import sys
from codecs import getincrementaldecoder
from contextlib import suppress
from select import select

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.messages import ExitApp

POLL_SECONDS = 0.1
LONGEST_QUEUE = 50


class _Screen(io.TextIOWrapper):
    """Output that goes nowhere once the terminal has gone."""

    def write(self, text: str) -> int:
        with suppress(OSError):
            super().write(text)
        return len(text)

    def flush(self) -> None:
        with suppress(OSError):
            super().flush()


class PosixDriver(LinuxDriver):
    def start_application_mode(self) -> None:
        self._file = _Screen(io.FileIO(2, "w", closefd=False), "utf-8")
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def run_input_thread(self) -> None:
        parser, decode = XTermParser(), getincrementaldecoder(sys.stdin.encoding)("replace").decode
        while not self.exit_event.is_set():
            if self._app.message_queue_size > LONGEST_QUEUE:
                # A flood of input waits in the terminal, where it costs no memory.
                self.exit_event.wait(0.005)
                continue
            if select([self.fileno], [], [], POLL_SECONDS)[0]:
                if not (data := self._read()):
                    self.send_message(ExitApp())
                    return
                # The parser takes an empty string for the end of input.
                for event in parser.feed(text) if (text := decode(data)) else ():
                    self.process_message(event)
            for event in parser.tick():
                self.process_message(event)

    def _read(self) -> bytes:
        try:
            return os.read(self.fileno, 512)
        except OSError:
            return b""
