"""Textual's Unix driver, made to survive a closed window, a slow terminal and Ctrl+Z under any parent.

The stock one spins at the end of input, hangs once a write has failed, and stops only its own process.
"""

import io
import os
import signal
import sys
import termios
from contextlib import suppress
from select import select
from threading import Event
from typing import Any

from textual.drivers.linux_driver import LinuxDriver
from textual.messages import ExitApp

from maze_tui.tui.terminal.input_parser import InputParser

POLL_SECONDS = 0.1
LONGEST_QUEUE = 50


class _Screen(io.FileIO):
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
    exit_event: _Alarm

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.exit_event = _Alarm()

    def start_application_mode(self) -> None:
        self._wait_for_foreground()
        self._file = io.TextIOWrapper(io.BufferedWriter(_Screen(2, "w", closefd=False)), "utf-8")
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
