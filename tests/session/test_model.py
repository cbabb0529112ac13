"""Two windows, with marks, kills, locks and imports, against a simple model."""

import shutil
import sqlite3
from collections import defaultdict
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from maze_tui.messages.events import score
from maze_tui.notation.codes import to_code
from maze_tui.play.commands import Action, Click, Draw
from maze_tui.rules.grid import Direction, Edge, Square
from maze_tui.rules.pencil import Mark
from maze_tui.session.clock import PLAIN_PAUSE_SECONDS
from tests.boards import board, play
from tests.conftest import IN_MEMORY
from tests.storage.visits import Time, records_of, visit, window
from tests.terminal import maze

BOARDS = [board("*__/___"), board("*_/__/__")]
WINDOWS = st.sampled_from([0, 1])
COMMANDS = st.sampled_from(
    [
        *"lrudrd",
        "rd",
        Draw(Mark.LINK, (Edge(0, 0, Direction.DOWN),)),
        Draw(Mark.CROSS, (Edge(1, 0, Direction.RIGHT),)),
        Click(Square(0, 0)),
        *(Action.UNDO, Action.REDO, Action.RESTART, Action.CLEAR_MARKS, Action.HINT),
    ]
)


def position(game):
    return "".join(game.state.route), game.pencil


def within_reach(game):
    """Every position that undo and redo lead to."""
    return {
        position(game),
        *((step.route, step.pencil) for step in game.history.earlier + game.history.later),
    }


class TwoWindows(RuleBasedStateMachine):
    """The model holds what was shown and has not been given up, the wins, and the seconds in view.

    A position is given up only by undoing it and then doing something else. What a window showed while the
    file was locked is promised only once the window has been able to save.
    """

    @initialize()
    def begin(self):
        self.folder = TemporaryDirectory(dir=IN_MEMORY)
        self.file = Path(self.folder.name, "maze.sqlite3")
        self.time, self.lock = Time(), None
        self.patches = [
            patch.dict("os.environ", MAZE_TUI_HOME=self.folder.name),
            patch.multiple("maze_tui.storage.database", LOCK_WAIT_MS=0, LOCK_WAIT_AFTER_FAILURE_MS=0),
        ]
        for one in self.patches:
            one.start()
        self.windows, self.last_input, self.readings = {}, {}, {}
        self.promised = defaultdict(set)
        self.wins = {}
        self.unsaved = {0: [], 1: []}
        self.readable = dict.fromkeys(BOARDS, 0)
        self.is_only_window = True
        self.window(0)

    def teardown(self):
        if not hasattr(self, "folder"):
            return
        try:
            self.unlock()
            for number in list(self.windows):
                self.close(number)
            self.check_the_file()
        finally:
            for one in self.patches:
                one.stop()
            self.folder.cleanup()

    def check_the_file(self):
        for puzzle in BOARDS:
            with visit(puzzle, self.time) as session:
                assert self.promised[puzzle] <= within_reach(session.game)
                history = records_of(session).history
        stored = {(past.code, past.win.route): past.win.seconds for past in history}
        assert len(stored) == len(history)
        assert stored.keys() >= self.wins.keys()
        assert all(seconds in (None, stored[key]) for key, seconds in self.wins.items())

    def window(self, number):
        """The window with this number, opened if need be, at which there is now input."""
        if number not in self.windows:
            self.windows[number] = window(BOARDS[0], self.time)
        self.is_only_window &= len(self.windows) == 1
        self.last_input[number] = self.time.seconds
        return self.windows[number]

    def note(self, number, game=None):
        """Put what a window has shown in the model, once it has had the chance to save it."""
        if game and game.win:  # The win is kept, but another window's game may outlast the way to it.
            earlier = self.unsaved[number]
            self.unsaved[number] = [
                one for one in earlier if one[0].win or one[0].state.puzzle != game.state.puzzle
            ]
        if game:
            self.unsaved[number].append((game, not self.lock))
        for shown, was_saved_at_once in [] if self.lock else self.unsaved[number]:
            if shown.win:
                key = to_code(shown.state.puzzle), shown.win.route
                seconds = shown.win.seconds if was_saved_at_once else None
                assert self.wins.get(key) is None or seconds in (None, self.wins[key])
                self.wins[key] = self.wins.get(key) or seconds
            else:
                self.promised[shown.state.puzzle].add(position(shown))
        if not self.lock:
            self.unsaved[number].clear()

    @rule(number=WINDOWS, commands=st.lists(COMMANDS, min_size=1, max_size=4))
    def play(self, number, commands):
        self.time_passes(1)  # Or a window that has met a conflict would go on dropping moves.
        session = self.window(number)
        for command in commands:
            before = session.game
            game = play(session, command)
            if game.state.puzzle == before.state.puzzle and not game.history.later:
                given_up = {(step.route, step.pencil) for step in before.history.later}
                self.give_up(number, game.state.puzzle, given_up)
            if game.win:  # A won board opens afresh, which is a step that ends its redo.
                self.give_up(
                    number, game.state.puzzle, {(step.route, step.pencil) for step in game.history.later}
                )
            self.note(number, game if position(game) != position(before) else None)

    def give_up(self, number, puzzle, positions):
        self.promised[puzzle] -= positions
        self.unsaved[number] = [
            (game, flag)
            for game, flag in self.unsaved[number]
            if game.win or game.state.puzzle != puzzle or position(game) not in positions
        ]

    @rule(number=WINDOWS, puzzle=st.sampled_from(BOARDS))
    def another_board(self, number, puzzle):
        self.window(number).go_to(puzzle)
        self.note(number)

    @rule(number=WINDOWS)
    def a_save_with_no_input(self, number):
        if number in self.windows:
            self.windows[number].save()
            self.note(number)

    @rule(seconds=st.sampled_from([1, 7, 200, 2000]))
    def time_passes(self, seconds):
        for puzzle in BOARDS:
            games = {number: session.game.state for number, session in self.windows.items()}
            inputs = [
                self.last_input[n] for n, state in games.items() if state.puzzle == puzzle and not state.won
            ]
            until = max(inputs) + PLAIN_PAUSE_SECONDS if inputs else 0
            self.readable[puzzle] += max(min(until - self.time.seconds, seconds), 0)
        self.time.passes(seconds)

    @rule(hours=st.sampled_from([-1, 9000]))
    def the_date_is_set(self, hours):
        self.time.now += timedelta(hours=hours)

    @rule(number=WINDOWS)
    def close(self, number):
        if number in self.windows:
            self.windows[number].close()
            self.note(number)
            self.forget(number)

    @rule(number=WINDOWS)
    def kill(self, number):
        if number in self.windows:
            self.windows[number].library.database.close()
            self.is_only_window = False  # The seconds since its last save have gone with it.
            self.forget(number)

    def forget(self, number):
        del self.windows[number]
        self.unsaved[number].clear()
        self.readings = {key: seconds for key, seconds in self.readings.items() if key[0] != number}

    @precondition(lambda self: not self.lock)
    @rule()
    def another_program_locks_the_file(self):
        self.lock = sqlite3.connect(self.file)
        self.lock.execute("BEGIN EXCLUSIVE")
        self.is_only_window = False

    @rule()
    def unlock(self):
        if self.lock:
            self.lock.close()
        self.lock = None

    @precondition(lambda self: not self.lock)
    @rule()
    def import_a_copy_that_was_won_on_elsewhere(self):
        copy = Path(self.folder.name, "copy.sqlite3")
        shutil.copy(self.file, copy)
        with closing(window("*_E", self.time, path=copy)) as elsewhere:
            game = play(elsewhere, "rr")
        assert maze("import", copy).returncode == 0
        self.wins[to_code(game.state.puzzle), "rr"] = game.win.seconds

    @invariant()
    def time_is_what_the_model_counted_and_never_goes_back(self):
        for number, session in getattr(self, "windows", {}).items():
            game, seconds = session.game, session.clock.read()
            puzzle = game.state.puzzle
            assert seconds <= self.readable[puzzle]
            assert seconds == self.readable[puzzle] or not self.is_only_window
            if not self.lock:
                assert seconds >= self.readings.get((number, puzzle), 0)
                self.readings[number, puzzle] = seconds
            assert not game.win or score(game.win) in game.shared_result


TestTwoWindows = TwoWindows.TestCase
TestTwoWindows.settings = settings(max_examples=30, stateful_step_count=25)
