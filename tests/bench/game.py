"""The game beside an empty Textual app, in a real pseudo-terminal: `python -m tests.bench.game`."""

import compileall
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from itertools import cycle
from pathlib import Path
from statistics import median
from unittest.mock import patch

import psutil

import maze_tui
from maze_tui.engine.dealing.dealer import deal
from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.rules.modes import Level
from maze_tui.rules.puzzle import Mode
from maze_tui.rules.state import GameState
from maze_tui.storage.database import Database
from maze_tui.storage.games import SavedGame, save_game
from maze_tui.storage.location import data_file
from tests.bench.measure import EMPTY_APP, MAZE, Program, launch_seconds, report

LAUNCHES = 41
KEYS = 300
IDLE_SECONDS = 10
STORED_GAMES = 20_000


def ratio(measure, ours, theirs, limit, unit="ms", scale=1000):
    figures = f"{ours * scale:.1f} {unit} against {theirs * scale:.1f} {unit}, {ours / theirs:.2f}x"
    return report(measure, figures, f"{limit}x", ours <= limit * theirs)


def store_games(home):
    dice, spec = Dice("stored"), BoardSpec(Mode.CLASSIC, Level.EASY, 9, 9)
    with (
        patch.dict(os.environ, HOME=home, XDG_DATA_HOME=home, MAZE_TUI_HOME=""),
        closing(Database(data_file())) as database,
    ):
        for _ in range(STORED_GAMES):
            puzzle, solution = deal(spec, dice)
            won = GameState.begin(puzzle).follow(solution.route)
            save_game(database, SavedGame(won, spec.level, best=won.moves, at_par=True))


def launches():
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as full:
        store_games(full)
        rivals = [
            (EMPTY_APP, home),
            (MAZE, home),
            (MAZE, None),
            ([*MAZE, "--plain"], home, "Type a move"),
            (MAZE, full),
            ([*MAZE, "stats"], full, "Daily streak"),
        ]
        # Taking turns spreads the machine's moods over all of them.
        rounds = [[launch_seconds(*rival) for rival in rivals] for _ in range(LAUNCHES)]
    empty, game, first_ever, plain, crowded, stats = map(median, zip(*rounds, strict=True))
    yield ratio("launch to first board", game, empty, 1.25)
    yield ratio("the same with no data file yet", first_ever, empty, 1.25)
    yield ratio("launch of the plain game", plain, empty, 0.3)
    yield ratio(f"launch with {STORED_GAMES} games stored, against none", crowded, game, 1.1)
    yield ratio("stats on those, against the game's launch", stats, game, 2)


def walk(*options):
    """A game, and endless pairs of a key and the count it leads to: nearly to the exit, and back by undo."""
    dealt = subprocess.check_output([*MAZE, "generate", "--json", "--seed", "bench", *options])
    route = json.loads(dealt)["route"][:-1]
    there = [(key, moves) for moves, key in enumerate(route, 1)]
    return [*MAZE, "--seed", "bench", *options], cycle(there + [("z", moves - 1) for _, moves in there[::-1]])


def play():
    rivals = [
        (EMPTY_APP, (("x", n + 1) for n in range(KEYS))),
        walk(),
        walk("--size", "25", "--level", "medium"),
    ]
    seconds, written = [[], [], []], [[], [], []]
    with ExitStack() as stack:
        programs = [stack.enter_context(Program(command)) for command, _ in rivals]
        for program in programs:
            program.read_until("Moves: 0")
            program.drain(0.5)
        for _ in range(KEYS):
            for number, (program, (_, keys)) in enumerate(zip(programs, rivals, strict=True)):
                key, moves = next(keys)
                pressed = time.perf_counter()
                os.write(program.child.child_fd, key.encode())
                shown, size = program.read_until(f"Moves: {moves}")
                seconds[number].append(shown - pressed)
                written[number].append(size + program.drain(0.03))
        processes = [psutil.Process(program.child.pid) for program in programs[:2]]
        memory = [process.memory_info().rss for process in processes]
        time.sleep(1)
        before = [sum(process.cpu_times()[:2]) for process in processes]
        idle_bytes = programs[1].drain(IDLE_SECONDS)
        idle = [sum(process.cpu_times()[:2]) - used for process, used in zip(processes, before, strict=True)]
    empty, small, large = map(median, seconds)
    yield ratio("key press to screen", small, empty, 2.5)
    yield ratio("the same on 25x25, against 5x5", large, small, 1.3)
    for name, sizes in (("5x5", written[1]), ("25x25", written[2])):
        over = sum(size > 3000 for size in sizes)
        figures = f"median {median(sizes):.0f}, most {max(sizes)}, {over} of {KEYS} over"
        yield report(f"bytes for a move on {name}", figures, "3000", not over)
    yield ratio("memory", memory[1], memory[0], 1.3, "MB", 1e-6)
    figures = f"{idle[1] * 1000:.0f} ms against {idle[0] * 1000:.0f} ms, and {idle_bytes} bytes written"
    # The clock ticks every 10 ms, and Textual's input thread polls.
    yield report(
        f"processor over {IDLE_SECONDS} idle seconds", figures, "none", idle[1] < 0.015 and not idle_bytes
    )


if __name__ == "__main__":
    # As pip does on installing, and has done for Textual.
    compileall.compile_dir(Path(maze_tui.__file__).parent, quiet=1)
    sys.exit(not all([*launches(), *play()]))
