"""Random input at full speed, and endings in mid-search: `python -m tests.bench.endurance`."""

import json
import random
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

import pexpect
import psutil

from tests.bench.measure import MAZE, Program, report
from tests.boards import endless_board
from tests.terminal import DOWN, LEFT, RIGHT, UP, click, mouse

INPUTS = 10_000
ROUNDS = 4


def random_inputs(dice):
    """Every key but quit. The footer's is out of reach, or a round would end early."""
    for _ in range(INPUTS):
        x, y = dice.randrange(80), dice.randrange(23)
        dialogs = [key + DOWN + RIGHT + key for key in "m?c"]
        often = [*"lrudzy", UP, DOWN, LEFT, RIGHT, click(x, y), mouse(x, y), mouse(x, y, 32), mouse(x, y, 35)]
        yield dice.choice(often if dice.random() < 0.95 else [*"tnhpxe ", "b\r", *dialogs])


def soak():
    dice, memory, started = random.Random(1), [], time.perf_counter()
    with Program([*MAZE, "--mode", "gems", "--level", "medium"]) as program:
        program.read_until("Moves: 0")
        for _ in range(ROUNDS):
            typist = threading.Thread(
                target=lambda: [program.child.send(keys) for keys in random_inputs(dice)]
            )
            typist.start()
            while typist.is_alive() or program.drain(2):
                program.drain(0.1)
            memory.append(psutil.Process(program.child.pid).memory_info().rss / 1e6)
    figures = (
        f"{', '.join(f'{size:.1f}' for size in memory)} MB, {time.perf_counter() - started:.0f} s in all"
    )
    yield report(f"memory after each {INPUTS} inputs", figures, "level", memory[-1] < 1.03 * memory[1])


def in_mid_search(board):
    endings = {
        "q": lambda child: child.send("q"),
        "Ctrl+C": lambda child: child.send("\x03"),
        "SIGTERM": lambda child: child.kill(signal.SIGTERM),
        "SIGHUP": lambda child: child.kill(signal.SIGHUP),
        "a closed window": lambda child: child.ptyproc.fileobj.close(),
    }
    waits = []
    for name, end in endings.items():
        with Program([*MAZE, "--board", board]) as program:
            program.read_until("Moves: 0")
            for key, moves in [("d", 1), ("z", 0)] * 10:
                program.drain(0.05)
                pressed = time.perf_counter()
                program.child.send(key)
                waits.append(program.read_until(f"Moves: {moves}")[0] - pressed)
            asked = time.perf_counter()
            end(program.child)
            while program.child.isalive():
                with suppress(pexpect.EOF, OSError, ValueError):
                    program.drain(0.005)
            seconds = time.perf_counter() - asked
        yield report(f"{name} in mid-search", f"{seconds:.2f} s", "1 s", seconds < 1)
    print(f"     key press to screen in mid-search: median {median(waits) * 1000:.0f} ms")


def in_mid_deal():
    """The largest expert board takes about as long to deal ahead as these keys take."""
    waits = []
    for seed in "abcde":
        options = ["--mode", "fill", "--level", "expert", "--size", "10", "--seed", seed]
        first = json.loads(subprocess.check_output([*MAZE, "generate", "--json", *options]))["route"][0]
        with Program([*MAZE, *options]) as program:
            program.read_until("Moves: 0")
            for key, moves in [(first, 1), ("z", 0)] * 3:
                program.drain(0.02)
                pressed = time.perf_counter()
                program.child.send(key)
                waits.append(program.read_until(f"Moves: {moves}")[0] - pressed)
    print(f"     key press to screen while the next board is dealt: median {median(waits) * 1000:.0f} ms")


if __name__ == "__main__":
    in_mid_deal()
    with tempfile.TemporaryDirectory() as folder:
        (board := Path(folder, "board.txt")).write_text(endless_board())
        sys.exit(not all([*in_mid_search(str(board)), *soak()]))
