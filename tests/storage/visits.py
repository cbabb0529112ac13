"""A player's visits to the game, without a front end."""

import shutil
import sqlite3
from contextlib import closing, contextmanager
from datetime import datetime
from functools import cache
from pathlib import Path

from maze_tui.controller import GameController
from maze_tui.storage.database import Database
from maze_tui.storage.files import data_file
from tests.boards import play


@cache
def deal_once(order):
    """An order always gives the same board, and many tests open the same daily."""
    return order.deal()


@contextmanager
def visit(*times, seed=None):
    """A controller on the test's data file. Its clock shows the first time; `later()` moves it on."""
    clock = [datetime.fromisoformat(time) for time in times or ["2026-12-25T12:00+00:00"]]
    controller = GameController(Database(data_file()), seed, lambda: clock[0], lambda: clock[0].timestamp())
    with closing(controller):
        controller.later = lambda: clock.pop(0)
        controller.deck.deal = deal_once
        yield controller


def win(controller, game):
    return play(controller, game, "".join(play(controller, game).board.solution.route)[game.state.moves :])


def log(game):
    return " ".join(line.spoken or line.text for line in game.log.lines)


def tamper(statement):
    with closing(sqlite3.connect(data_file())) as connection, connection:
        connection.execute(statement)


@contextmanager
def locked():
    """Another program holds the file, so that it cannot even be read."""
    with closing(sqlite3.connect(data_file())) as other:
        other.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        yield other


def use_format(version):
    data_file().parent.mkdir(exist_ok=True)
    shutil.copy(Path(__file__).parent.parent / "data" / f"format-{version}.sqlite3", data_file())
