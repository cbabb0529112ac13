"""A player's visits to the game, without a front end."""

import json
import sqlite3
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from unittest.mock import patch

from maze_tui.session.library import Library
from maze_tui.session.session import Session
from maze_tui.storage import database
from maze_tui.storage.database import Database
from maze_tui.storage.files import data_file
from maze_tui.storage.player import load_records
from tests.boards import board, play
from tests.terminal import maze

NOON = "2026-12-25T12:00+00:00"
TODAY = datetime.fromisoformat(NOON).date()


class Time:
    """The date and the timer of a test. They move only when they are told to."""

    def __init__(self, now=NOON):
        self.now, self.seconds = datetime.fromisoformat(now), 0

    def passes(self, seconds):
        self.now += timedelta(seconds=seconds)
        self.seconds += seconds


def window(destination=None, at=NOON, seed=None, full_screen=False, path=None):
    """A session on the test's data file, whose `time` is `at`. A string is a board's rows."""
    time = Time(at) if isinstance(at, str) else at
    library = Library(Database(path or data_file()), seed, lambda: time.now)
    destination = board(destination) if isinstance(destination, str) else destination
    session = Session(library, destination, full_screen, lambda: time.seconds)
    session.time = time
    return session


def visit(*arguments, **options):
    """A `window` that is closed at the end of a `with`."""
    return closing(window(*arguments, **options))


def win(session):
    """Finish the board by the route that the solver found."""
    game = play(session)
    return play(session, "".join(game.board.solution.route)[game.state.moves :])


def records_of(session):
    return load_records(session.library.database, session.library.now())


def stats():
    return json.loads(maze("stats", "--json").stdout)


def log(game):
    return " ".join(line.spoken or line.text for line in game.log.lines)


def tamper(statement):
    with closing(sqlite3.connect(data_file())) as connection, connection:
        connection.execute(statement)


@contextmanager
def locked():
    """Another program holds the file, so that it cannot even be read."""
    with closing(sqlite3.connect(data_file())) as other, patch.object(database, "LOCK_WAIT_MS", 20):
        other.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        yield other
