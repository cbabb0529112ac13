"""What the benchmarks share."""

import os
import sys
import tempfile
import time
from pathlib import Path

import pexpect

MAZE = [str(Path(sys.executable).with_name("maze"))]
EMPTY_APP = [sys.executable, str(Path(__file__).with_name("empty_app.py"))]


class Program:
    """A program in a pseudo-terminal, with its own data folder. No emulator, which would be timed too."""

    def __init__(self, command, home=None):
        self._folder = tempfile.TemporaryDirectory()
        env = {
            name: value
            for name, value in os.environ.items()
            if name not in ("COLUMNS", "LINES", "MAZE_TUI_HOME")
        }
        env |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}
        # Not MAZE_TUI_HOME, which would spare the game the time it takes to find the usual folder.
        env["HOME"] = env["XDG_DATA_HOME"] = str(home or self._folder.name)
        self.child = pexpect.spawn(command[0], command[1:], env=env, dimensions=(24, 80))
        self.started = time.perf_counter()
        self.child.delaybeforesend = self.child.delayafterread = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)
        self._folder.cleanup()

    def read_until(self, text):
        """The time at which the text has been written, and the bytes that it took."""
        output = b""
        while text.encode() not in output:
            output += self.child.read_nonblocking(1 << 16, 30)
        return time.perf_counter(), output

    def drain(self, quiet):
        """The bytes written until there is a pause of so many seconds."""
        written = b""
        try:
            while True:
                written += self.child.read_nonblocking(1 << 16, quiet)
        except pexpect.TIMEOUT:
            return written


def launch_seconds(command, home=None, ready="Moves: "):
    with Program(command, home) as program:
        return program.read_until(ready)[0] - program.started


def timed(function, *arguments):
    started = time.perf_counter()
    return function(*arguments), time.perf_counter() - started


def percentile(values, share):
    return sorted(values)[int(share * len(values))]


def report(measure, figures, target, met):
    print(f"{'ok  ' if met else 'MISS'} {measure}: {figures} (target: {target})", flush=True)
    return met
