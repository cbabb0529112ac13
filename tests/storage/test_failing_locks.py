"""A file system on which the write-ahead log's locks fail, as on some clusters."""

import sqlite3
from contextlib import closing
from functools import partial

import pytest

from maze_tui.storage.files import data_file
from tests.boards import SAMPLE, board, play
from tests.storage.visits import log, visit


def break_the_locks(monkeypatch):
    """Fail as SQLite does there. Returns the list of failures, each of which would really take 10 seconds."""
    failures = []

    class Connection(sqlite3.Connection):
        exclusive = False  # With the file to itself, SQLite takes none of the log's locks.

        def execute(self, statement, *values):
            self.exclusive |= "locking_mode = EXCLUSIVE" in statement
            if not self.exclusive and super().execute("PRAGMA journal_mode").fetchone() == ("wal",):
                failures.append(statement)
                error = sqlite3.OperationalError("locking protocol")
                error.sqlite_errorcode = sqlite3.SQLITE_PROTOCOL
                raise error
            return super().execute(statement, *values)

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Connection))
    return failures


def move_down():
    with visit() as controller:
        return play(controller, controller.open(board(SAMPLE)), "d")


@pytest.mark.parametrize("earlier_moves", [0, 1])
def test_saving_goes_on_and_only_the_first_launch_waits(monkeypatch, earlier_moves):
    if earlier_moves:
        move_down()
    failures = break_the_locks(monkeypatch)
    for moves in (1, 2):
        game = move_down()
        assert game.state.moves == earlier_moves + moves
        assert "Not saving" not in log(game)
    assert len(failures) == 1


def test_the_wait_is_not_repeated_while_another_game_holds_up_the_switch(monkeypatch):
    monkeypatch.setattr("maze_tui.storage.database.PATIENCE", 0)
    move_down()
    with closing(sqlite3.connect(data_file())) as other:
        other.execute("SELECT * FROM games").fetchall()
        failures = break_the_locks(monkeypatch)
        assert "another program is holding it" in log(move_down())
    assert "Not saving" not in log(move_down())
    assert len(failures) == 1


def test_a_file_that_is_damaged_later_is_set_aside_whole(home, monkeypatch):
    break_the_locks(monkeypatch)
    move_down()
    data_file().write_bytes(b"S")
    assert "was damaged" in log(move_down())
    assert [file.read_bytes() for file in home.glob("*damaged*")] == [b"S"]


def test_other_trouble_with_the_log_is_not_held_against_later_launches(home):
    (memory := home / "maze.sqlite3-shm").mkdir(parents=True)
    move_down()
    memory.rmdir()
    move_down()
    with closing(sqlite3.connect(data_file())) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)
