"""Run the game as a player does: through pipes, or in a real pseudo-terminal."""

import io
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from unittest.mock import patch

import pexpect
import pyte

from maze_tui.cli import main

MAZE = [sys.executable, "-m", "maze_tui"]
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"


def maze(*arguments, typed="", **options):
    """Run a command with `typed` piped to it, and return a `CompletedProcess`.

    It runs in this process, which is much quicker, unless `options` for `subprocess.run` are given.
    """
    if options:
        return maze_process(*arguments, typed=typed, **options)
    output, errors = (io.TextIOWrapper(io.BytesIO(), "utf-8") for _ in range(2))
    with _standard_input(typed), redirect_stdout(output), redirect_stderr(errors):
        try:
            status = main([os.fspath(argument) for argument in arguments])
        except SystemExit as ending:  # How argparse ends --help and --version.
            status = ending.code
    output.seek(0)
    errors.seek(0)
    return subprocess.CompletedProcess(arguments, status, output.read(), errors.read())


def maze_process(*arguments, typed="", **options):
    """Like `maze`, but always in a process of its own."""
    return subprocess.run(
        [*MAZE, *arguments], input=typed, capture_output=True, text=True, timeout=60, **options
    )


@contextmanager
def running(*arguments, **options):
    """A command to talk to while it runs. It is killed after a minute, so that no read waits for ever."""
    process = subprocess.Popen([*MAZE, *arguments], **options)
    watchdog = threading.Timer(60, process.kill)
    watchdog.start()
    try:
        with process:
            yield process
    finally:
        watchdog.cancel()
    assert process.returncode != -signal.SIGKILL, "the command did not end"


@contextmanager
def _standard_input(text):
    """Put the text behind both `sys.stdin` and descriptor 0."""
    original = os.dup(0)
    try:
        with tempfile.TemporaryFile("w+", encoding="utf-8", newline="") as file, patch("sys.stdin", file):
            file.write(text)
            file.seek(0)
            os.dup2(file.fileno(), 0)
            yield
    finally:
        os.dup2(original, 0)
        os.close(original)


def mouse(x, y, button=0, release=False):
    return f"\x1b[<{button};{x + 1};{y + 1}{'m' if release else 'M'}"


def click(x, y):
    return mouse(x, y) + mouse(x, y, release=True)


class Terminal:
    def __init__(self, *arguments, size=(80, 24), env=None, command=MAZE, **options):
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        environment = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor", "TMUX": ""}
        environment |= env or {}
        self.child = pexpect.spawn(
            command[0], [*command[1:], *arguments], env=environment, dimensions=size[::-1], **options
        )
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        # Left to itself, pexpect would sleep before and after each signal.
        if self.child.isalive():
            self.child.kill(signal.SIGKILL)
            self.child.wait()
        self.child.ptyproc.delayafterclose = 0
        self.child.close()

    @property
    def text(self):
        """What is on the screen. pyte is slow to say, so it is asked only after a change."""
        if self.screen.dirty:
            self._text = "\n".join(self.screen.display)
            self.screen.dirty.clear()
        return self._text

    def send(self, keys):
        self.child.send(keys)
        return self

    def read(self, timeout=0.02):
        """Take what has been written. False once the program has closed the terminal."""
        try:
            data = self.child.read_nonblocking(1 << 16, timeout)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.output += data
        self._stream.feed(data)
        return True

    def wait_until(self, condition, timeout=20):
        deadline = time.monotonic() + timeout
        while not condition():
            assert self.read(), f"the program ended on this screen:\n{self.text}"
            assert time.monotonic() < deadline, f"still waiting, on this screen:\n{self.text}"
        return self

    def wait_for(self, *texts, timeout=20):
        return self.wait_until(lambda: all(text in self.text for text in texts), timeout)

    def settle(self, seconds=0.2):
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and self.read():
            pass
        return self

    def film(self, seconds):
        """Every look that the screen takes in this time."""
        frames, deadline = [], time.monotonic() + seconds
        while time.monotonic() < deadline and self.read():
            frames.append(self.screen.display)
        return frames

    def find(self, text):
        """Column and row of the first place that shows this text."""
        return next((line.index(text), y) for y, line in enumerate(self.screen.display) if text in line)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)
        return self

    def exit_status(self, timeout=20):
        deadline = time.monotonic() + timeout
        while self.read():
            assert time.monotonic() < deadline, f"the program did not end:\n{self.text}"
        return self.child.wait()
