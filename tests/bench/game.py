"""The game beside an empty Textual app, in a pseudo-terminal: `python -m tests.bench.game [PART...]`."""

import compileall
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import cycle
from pathlib import Path
from statistics import median
from unittest.mock import patch

import psutil

import maze_tui
from maze_tui.engine.dealing.dealer import Deck
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.notation.codes import to_code
from maze_tui.play.commands import Action, Draw
from maze_tui.play.history import LONGEST_HISTORY, Attempt
from maze_tui.progress.wins import BoardRecord, Win
from maze_tui.rules.grid import Direction, Edge, Square
from maze_tui.rules.modes import Level
from maze_tui.rules.pencil import Mark, Pencil
from maze_tui.rules.puzzle import Mode
from maze_tui.rules.state import GameState
from maze_tui.storage.database import Database
from maze_tui.storage.files import data_file
from tests.bench.measure import EMPTY_APP, MAZE, Program, launch_seconds, report
from tests.boards import empty, played
from tests.play.saved_games import store
from tests.terminal import mouse

LAUNCHES = int(os.environ.get("LAUNCHES", 41))
KEYS = 300
IDLE_SECONDS = 10
STORED_GAMES = 20_000


def ratio(measure, ours, theirs, limit, unit="ms", scale=1000):
    figures = f"{ours * scale:.1f} {unit} against {theirs * scale:.1f} {unit}, {ours / theirs:.2f}x"
    return report(measure, figures, f"{limit}x", ours <= limit * theirs)


def database_in(home):
    with patch.dict(os.environ, HOME=home, XDG_DATA_HOME=home, MAZE_TUI_HOME=""):
        return Database(data_file())


def store_games(home):
    deck, spec = Deck("stored"), BoardSpec(Mode.CLASSIC, Level.EASY, 9, 9)
    routes = {}
    while len(routes) < STORED_GAMES:
        dealt = deck.draw(spec)
        routes[dealt.puzzle] = "".join(dealt.solution.route)
    now = datetime.now(UTC)
    with closing(database_in(home)) as database:
        for number, (puzzle, route) in enumerate(routes.items()):
            # One in ten is unfinished.
            state = GameState.begin(puzzle).follow(route if number % 10 else route[:1])
            win = Win(
                route, len(route), 5 + number % 60, now - timedelta(hours=STORED_GAMES - number), stars=3
            )
            # Easy boards are quick to deal, but only at hard do times count at this size.
            record = BoardRecord(Level.HARD, wins=(win,) if state.won else ())
            store(database, puzzle, record, Attempt(state))


def store_long_game(home):
    """Save a game with a full history, in which two steps of five are marks, and give its progress."""
    commands = []
    edges = cycle([Edge(row, column, Direction.RIGHT) for row in range(2, 9) for column in range(7)])
    for _ in range(LONGEST_HISTORY // 5):
        link, cross = (Draw(mark, (next(edges),)) for mark in Mark)
        commands += ["r", link, "r", cross, Action.RESTART]
    progress = played(empty(9, Mode.FILL), *commands).attempt
    assert len(progress.history.earlier) == LONGEST_HISTORY
    with closing(database_in(home)) as database:
        store(database, progress.state.puzzle, BoardRecord(), progress)
    return progress


def opening_seconds(home):
    """The first opening of Home after a launch, and then of the records."""
    with Program(MAZE, home) as program:
        program.read_until("Moves: ")
        program.drain(0.3)
        pressed = time.perf_counter()
        program.child.send("m")
        home_screen = program.read_until("Calendar")[0] - pressed
        program.child.send("86666")  # Up to the links, and along them.
        program.drain(0.5)
        pressed = time.perf_counter()
        program.child.send("\r")
        return home_screen, program.read_until("latest")[0] - pressed  # The chart's last line.


def launches():
    with ExitStack() as stack:
        home, full, long_game = (stack.enter_context(tempfile.TemporaryDirectory()) for _ in range(3))
        store_games(full)
        store_long_game(long_game)
        rivals = [
            (EMPTY_APP, home),
            (MAZE, home),
            (MAZE, None),
            ([*MAZE, "--plain"], home, "Type a move"),
            (MAZE, full),
            ([*MAZE, "stats"], full, "Daily streak"),
            (MAZE, long_game),
        ]
        # Taking turns spreads the machine's moods over all of them.
        rounds = [
            [*(launch_seconds(*rival) for rival in rivals), *opening_seconds(full)] for _ in range(LAUNCHES)
        ]
    bare, game, first_ever, plain, crowded, stats, resumed, home_screen, records = map(
        median, zip(*rounds, strict=True)
    )
    yield ratio("launch to first board", game, bare, 1.5)
    yield ratio("the same with no data file yet", first_ever, bare, 1.5)
    yield ratio("launch of the plain game", plain, bare, 0.5)
    yield ratio(f"launch with {STORED_GAMES} games stored, against none", crowded, game, 1.2)
    yield ratio(f"launch with a history of {LONGEST_HISTORY} steps", resumed, bare, 1.5)
    yield ratio("stats on the stored games, against the game's launch", stats, game, 2)
    yield ratio("opening the home screen on those, against a launch", home_screen, game, 0.333)
    yield ratio("opening the records on those, against the empty app's launch", records, bare, 1)


def walk(*options):
    """A game, and endless pairs of a key and the count it leads to: nearly to the exit, and back by undo."""
    dealt = subprocess.check_output([*MAZE, "generate", "--json", "--seed", "bench", *options])
    route = json.loads(dealt)["route"][:-1]
    there = [(key, moves) for moves, key in enumerate(route, 1)]
    return [*MAZE, "--seed", "bench", *options], cycle(there + [("z", moves - 1) for _, moves in there[::-1]])


def scrolled(output):
    """Whether nearly every row was written to, as a move alone never does."""
    return len(set(re.findall(rb"\x1b\[(\d+);\d+H", output))) > 19


def in_turns(saved_games, inputs, prepare=""):
    """The median seconds that each of these saved games takes over an input, as they take turns.

    `inputs` gives, from a game's number of moves, pairs of what to send and the text that it leads to.
    `prepare` is typed into the last game first.
    """
    with ExitStack() as stack:
        programs = []
        for progress in saved_games:
            home = stack.enter_context(tempfile.TemporaryDirectory())
            with closing(database_in(home)) as database:
                store(database, progress.state.puzzle, BoardRecord(), progress)
            programs.append(
                stack.enter_context(Program([*MAZE, "--board", to_code(progress.state.puzzle)], home))
            )
            programs[-1].read_until("Moves: ")
            programs[-1].drain(1)
        programs[-1].child.send(prepare)
        programs[-1].drain(2)
        return key_seconds(programs, [cycle(inputs(progress.state.moves)) for progress in saved_games])


def key_seconds(programs, turns):
    """Each program's median seconds for an input. Its turns are pairs of what to send and what that shows."""
    seconds = [[] for _ in programs]
    for _ in range(KEYS):
        for program, turn, times in zip(programs, turns, seconds, strict=True):
            sent, shown = next(turn)
            pressed = time.perf_counter()
            os.write(program.child.child_fd, sent.encode())
            times.append(program.read_until(shown)[0] - pressed)
            program.drain(0.03)
    return map(median, seconds)


def step_and_undo(moves):
    return [("r", f"Moves: {moves + 1}"), ("z", f"Moves: {moves}")]


def hover_and_leave(_):
    """The first position is over the square to the right of the start."""
    return [(mouse(x, 1, button=35), "•") for x in (4, 20)]


def large_boards():
    start = GameState.begin(empty(200))
    snake = ("r" * 199 + "d" + "l" * 199 + "d") * 10
    early, late = in_turns([Attempt(start), Attempt(start.follow(snake))], step_and_undo)
    yield ratio("a key at move 4,000 of 200x200, against move 1", late, early, 1.6)

    marks = Pencil(
        frozenset(
            Edge(row, column, Direction.RIGHT) for row in range(100, 200) for column in range(0, 100, 2)
        )
    )
    for name, inputs in (("move", step_and_undo), ("hover", hover_and_leave)):
        bare, marked = in_turns([Attempt(start), Attempt(start, marks)], inputs)
        yield ratio(f"a {name} with {len(marks.links)} marks off the screen, against none", marked, bare, 2)

    # One corridor winds through the whole board. Only moves along a best route keep it on show.
    walls = {Square(row, column) for row in range(1, 199, 2) for column in range(200)}
    gaps = {Square(row, 199 if row % 4 == 1 else 0) for row in range(1, 199, 2)}
    corridor = Attempt(GameState.begin(replace(start.puzzle, barriers=frozenset(walls - gaps))))
    route = "r" * 199 + "dd" + "l" * 199

    def along_the_corridor(_):
        return [(key, f"Moves: {moves}") for moves, key in enumerate(route, 1)]

    hidden, shown = in_turns([corridor, corridor], along_the_corridor, prepare="b\r")
    yield ratio("a move along a corridor with a best route on show, against without", shown, hidden, 2)


def stored_data():
    """A key press when there is much in the file, or much to save."""
    with ExitStack() as stack:
        full, long_game = (stack.enter_context(tempfile.TemporaryDirectory()) for _ in range(2))
        store_games(full)
        progress = store_long_game(long_game)
        command, keys = walk()
        programs = [Program(EMPTY_APP), Program(command, full), Program(MAZE, long_game)]
        for program in programs:
            stack.enter_context(program).read_until("Moves: ")
            program.drain(1)
        turns = [
            (("x", f"Moves: {moves + 1}") for moves in range(KEYS)),
            ((key, f"Moves: {moves}") for key, moves in keys),
            cycle(step_and_undo(progress.state.moves)),
        ]
        bare, crowded, long = key_seconds(programs, turns)
    yield ratio(f"key press to screen with {STORED_GAMES} games stored", crowded, bare, 2.5)
    yield ratio(f"key press to screen with a history of {LONGEST_HISTORY} steps", long, bare, 2.5)


def clock():
    with Program([*MAZE, "daily"]) as program:
        program.read_until("Moves: 0")
        program.drain(0.5)
        time.sleep(2)
        program.drain(0.01)
        process = psutil.Process(program.child.pid)
        before = sum(process.cpu_times()[:2])
        time.sleep(IDLE_SECONDS)
        used, written = sum(process.cpu_times()[:2]) - before, program.drain(0.01)
    repaints = written.count(b"Moves")
    figures = f"{used * 1000:.0f} ms, {repaints} repaints, {len(written)} bytes"
    yield report(
        f"{IDLE_SECONDS} idle seconds with a clock",
        figures,
        "a repaint a second",
        repaints <= IDLE_SECONDS + 1,
    )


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
                shown, output = program.read_until(f"Moves: {moves}")
                seconds[number].append(shown - pressed)
                output += program.drain(0.03)
                written[number].append((len(output), scrolled(output)))
        processes = [psutil.Process(program.child.pid) for program in programs[:2]]
        memory = [process.memory_info().rss for process in processes]
        time.sleep(3)
        before = [sum(process.cpu_times()[:2]) for process in processes]
        idle_bytes = len(programs[1].drain(IDLE_SECONDS))
        idle = [sum(process.cpu_times()[:2]) - used for process, used in zip(processes, before, strict=True)]
    bare, small, large = map(median, seconds)
    yield ratio("key press to screen", small, bare, 2.5)
    yield ratio("the same on 25x25, against 5x5", large, small, 1.3)
    for name, sizes in (("5x5", written[1]), ("25x25", written[2])):
        still = [size for size, scrolled in sizes if not scrolled]
        figures = f"median {median(still):.0f}, most {max(still)}; {KEYS - len(still)} of {KEYS} scrolled"
        yield report(f"bytes for a move on {name} that does not scroll", figures, "6000", max(still) <= 6000)
    yield ratio("memory", memory[1], memory[0], 1.3, "MB", 1e-6)
    figures = f"{idle[1] * 1000:.0f} ms against {idle[0] * 1000:.0f} ms, and {idle_bytes} bytes written"
    # The processor's clock ticks every 10 ms.
    yield report(
        f"processor over {IDLE_SECONDS} idle seconds", figures, "none", idle[1] < 0.015 and not idle_bytes
    )


PARTS = [launches, play, stored_data, large_boards, clock]

if __name__ == "__main__":
    # As pip does on installing, and has done for Textual.
    compileall.compile_dir(Path(maze_tui.__file__).parent, quiet=1)
    chosen = [part for part in PARTS if part.__name__ in sys.argv[1:]] or PARTS
    results = [met for part in chosen for met in part()]
    sys.exit(not all(results))
