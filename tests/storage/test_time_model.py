"""Time on one board in two windows, against a model that counts the seconds in which it can be read."""

from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from maze_tui.controller import GameController
from maze_tui.play.commands import Action, Move, Switch
from maze_tui.play.stopwatch import IDLE_SECONDS
from maze_tui.storage.database import Database
from tests.boards import board

# No order of the moves below can win these.
BOARDS = [board("*___/____/___X/__XE"), board("*__/__X/_XE")]
WINDOWS = st.sampled_from([0, 1])


class Window:
    def __init__(self, world):
        self.controller = GameController(Database(world.file), "", lambda: world.date, lambda: world.now)
        self.game = self.controller.open(BOARDS[0])
        self.shows, self.last_input = True, world.now

    @property
    def seconds(self):
        return self.controller.timekeeper.stopwatch.read().seconds


class TwoWindows(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.file = Path(self.folder.name, "maze.sqlite3")
        self.now, self.date = 0, datetime.fromisoformat("2026-12-25T12:00+00:00")
        self.windows = [Window(self), None]
        self.readable = dict.fromkeys(BOARDS, 0)
        """The model: the seconds in which some window showed each board, within five minutes of input."""
        self.shared = False
        self.shown = {}

    def teardown(self):
        for number in (0, 1):
            self.close(number)
        with_fresh_eyes = Window(self)
        for puzzle in BOARDS:
            with_fresh_eyes.controller.open(puzzle)
            assert with_fresh_eyes.seconds >= max(self.shown.get((number, puzzle), 0) for number in (0, 1))
        with_fresh_eyes.controller.close()
        self.folder.cleanup()

    def window(self, number):
        """The window with this number, opened if need be, at which there is now input."""
        self.windows[number] = window = self.windows[number] or Window(self)
        self.shared |= all(self.windows)
        window.last_input = self.now
        return window

    @rule(seconds=st.sampled_from([1, 7, 200, 1000]))
    def time_passes(self, seconds):
        for puzzle in BOARDS:
            showing = [one for one in self.windows if one and one.shows and one.game.state.puzzle == puzzle]
            until = max((one.last_input + IDLE_SECONDS for one in showing), default=0)
            self.readable[puzzle] += max(min(until - self.now, seconds), 0)
        self.now += seconds
        self.date += timedelta(seconds=seconds)

    @rule(hours=st.sampled_from([-1, 1, -9000, 9000]))
    def the_clock_is_set(self, hours):
        self.date += timedelta(hours=hours)

    @rule(
        number=WINDOWS,
        command=st.sampled_from([*map(Move, "lrud"), Action.UNDO, Action.REDO, Action.RESTART, Action.COACH]),
    )
    def a_command(self, number, command):
        window = self.window(number)
        window.game = window.controller.play(window.game, command)

    @rule(number=WINDOWS, puzzle=st.sampled_from(BOARDS))
    def another_board(self, number, puzzle):
        window = self.window(number)
        window.game = window.controller.play(window.game, Switch(window.controller.open(puzzle)))

    @rule(number=WINDOWS, shows=st.booleans())
    def another_screen(self, number, shows):
        window = self.window(number)
        window.shows = shows
        window.controller.timekeeper.show_board(shows)

    @rule(number=WINDOWS)
    def close(self, number):
        if self.windows[number]:
            self.windows[number].controller.close()
            self.windows[number] = None

    @invariant()
    def time_is_what_the_model_counted_and_never_goes_back(self):
        for number, window in enumerate(self.windows):
            if window:
                puzzle = window.game.state.puzzle
                assert self.shown.get((number, puzzle), 0) <= window.seconds <= self.readable[puzzle]
                # With two windows, one may not have heard yet of the other's time.
                assert self.shared or window.seconds == self.readable[puzzle]
                self.shown[number, puzzle] = window.seconds


TestTwoWindows = TwoWindows.TestCase
TestTwoWindows.settings = settings(max_examples=60, stateful_step_count=30)
