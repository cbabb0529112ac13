"""A pilot that knows the game."""

import asyncio
import os
from contextlib import asynccontextmanager, closing
from unittest.mock import patch

from textual.events import Key, MouseDown, MouseMove, MouseUp, Paste
from textual.keys import _character_to_key

from maze_tui.notation.codes import to_code
from maze_tui.play.history import Attempt
from maze_tui.rules.grid import Square
from maze_tui.rules.state import GameState
from maze_tui.storage.database import Database
from maze_tui.storage.files import data_file
from maze_tui.storage.games import SavedGame, load_game
from maze_tui.tui.actions import ACTIONS
from maze_tui.tui.app import MazeApp
from maze_tui.tui.widgets.board import Board
from tests.boards import SAMPLE
from tests.storage.visits import NOON, window


class Player:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app
        self._mouse_time = 0.0

    @property
    def time(self):
        return self.app.session.time

    async def press(self, *keys):
        """Type keys at full speed, and wait for what comes of them. `Pilot.press` would pause after each."""
        self.type_ahead(*keys)
        await self.settle()

    def type_ahead(self, *keys):
        for key in keys:
            self.app.post_message(Key(_character_to_key(key), key) if len(key) == 1 else Key(key, None))

    async def settle(self):
        """Wait until the input, the save and the workers are done, and the screen is laid out."""
        async with asyncio.timeout(60):
            await self.pilot.pause(0)
            # `Pilot.pause` sends every widget a message, so polling with it would keep the input waiting.
            while self._is_busy():
                await asyncio.sleep(0.002)
            for _ in range(3):
                await self.pilot.pause(0)
            # Textual can put a layout off for a few more turns.
            while self.app.return_code is None and self.app.screen._layout_required:
                await self.pilot.pause(0)

    def _is_busy(self):
        is_saving = self.app.saving and self.app.return_code is None
        is_working = any(not worker.is_finished for worker in self.app.workers)
        return self.app.input_queue.waiting or is_saving or is_working

    async def wait_for(self, text, selector=None):
        """For what comes by a timer, or while a search runs that `settle` would wait for."""
        await self.wait_until(lambda: text in self.sees(selector))

    async def wait_until(self, condition):
        async with asyncio.timeout(20):
            while not condition():
                await asyncio.sleep(0.01)

    async def click_square(self, row, column):
        await self.click(self.centre_of(row, column))

    async def click(self, offset, after=1.0):
        """`after` is the seconds since the last click, as the events tell it."""
        self._mouse_time += after
        self._mouse(MouseDown, offset, 1)
        self._mouse(MouseUp, offset, 1)
        await self.settle()

    async def drag(self, *squares, button=1):
        """Press on the first square, and move to each of the others in one jump."""
        self._mouse_time += 1
        first, *others = (self.centre_of(*square) for square in squares)
        self._mouse(MouseDown, first, button)
        for offset in others:
            self._mouse(MouseMove, offset, button)
        self._mouse(MouseUp, others[-1], button)
        await self.settle()

    async def paste(self, text):
        self.app.post_message(Paste(text))
        await self.settle()

    async def command(self, name):
        """Run it from the command palette."""
        await self.press("ctrl+p", *name, "enter")

    async def open(self, label):
        """Open a screen by its action, which takes a fifth of the time that the palette does."""
        await self.app.run_action(next(action.name for action in ACTIONS if action.label == label))
        await self.settle()

    def _mouse(self, kind, offset, button):
        event = kind(None, *offset, 0, 0, button=button, shift=False, meta=False, ctrl=False)
        event.time = self._mouse_time
        self.app.post_message(event)

    async def click_text(self, text):
        await self.click(self.find(text))

    def find(self, text):
        """Column and row of the first place that shows this text."""
        return next((line.index(text), y) for y, line in enumerate(self.screen_lines()) if text in line)

    def centre_of(self, row, column):
        region = self.app.query_one(Board).region_of(Square(row, column))
        return region.x + (region.width - 1) // 2, region.y + region.height // 2

    def screen_lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    def sees(self, selector=None):
        """The words on the screen, or in one widget, with line breaks as spaces."""
        region = (self.app.screen.query_one(selector) if selector else self.app.screen).content_region
        lines = self.screen_lines()[region.y : region.bottom]
        return " ".join(" ".join(line[region.x : region.right] for line in lines).split())

    def sees_board(self):
        """The character in the middle of each square, rows joined by slashes."""
        lines, puzzle = self.screen_lines(), self.app.state.puzzle
        centres = ([self.centre_of(r, c) for c in range(puzzle.width)] for r in range(puzzle.height))
        middles = "/".join("".join(lines[y][x] for x, y in row) for row in centres)
        # Large squares have larger dots.
        return middles.translate(str.maketrans("•●", "_•")) if "●" in middles else middles.replace("·", "_")


@asynccontextmanager
async def playing(destination=SAMPLE, size=(80, 24), animations="none", at=NOON, **settings):
    """The app on the test's data file. A string is a board's rows, and `None` is a bare launch."""
    session = window(destination, at, seed="tests", full_screen=True)
    session.configure(session.settings.replace(**settings))
    app = MazeApp(session)
    app.animation_level = animations
    # A copy must not reach the tmux that the tests run in.
    with closing(session), patch.dict(os.environ, TMUX=""):
        async with app.run_test(size=size) as pilot:
            player = Player(pilot)
            await player.settle()
            yield player


def saved(puzzle):
    """What the data file holds for a board. Unlike a second window, looking writes nothing."""
    with closing(Database(data_file())) as database:
        return load_game(database, SavedGame(to_code(puzzle), Attempt(GameState.begin(puzzle))))
