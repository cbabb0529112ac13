"""The game beside another install of it, as they take turns: `python -m tests.bench.release PATH/TO/maze`."""

import compileall
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import psutil

import maze_tui
from tests.bench.game import LAUNCHES, key_seconds, ratio, walk
from tests.bench.measure import MAZE, Program, launch_seconds


def launches(other):
    for name, options, ready, target in (
        ("launch", [], "Moves: ", 0.87),
        ("plain launch", ["--plain"], "Type a move", 0.82),
    ):
        with tempfile.TemporaryDirectory() as our_home, tempfile.TemporaryDirectory() as their_home:
            rivals = ([*MAZE, *options], our_home), ([other, *options], their_home)
            rounds = [[launch_seconds(*rival, ready) for rival in rivals] for _ in range(LAUNCHES)]
        yield ratio(name, *map(median, zip(*rounds, strict=True)), target)


def play(other):
    with ExitStack() as stack:
        programs, turns = [], []
        for program in (*MAZE, other):
            (_, *options), keys = walk()
            programs.append(stack.enter_context(Program([program, *options])))
            programs[-1].read_until("Moves: 0")
            programs[-1].drain(1)
            turns.append((key, f"Moves: {moves}") for key, moves in keys)
        yield ratio("key press to screen", *key_seconds(programs, turns), 0.85)
        memory = (psutil.Process(program.child.pid).memory_info().rss for program in programs)
        yield ratio("memory", *memory, 1, "MB", 1e-6)


if __name__ == "__main__":
    compileall.compile_dir(Path(maze_tui.__file__).parent, quiet=1)
    results = [met for part in (launches, play) for met in part(sys.argv[1])]
    sys.exit(not all(results))
