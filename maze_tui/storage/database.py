"""A SQLite connection that never raises. A failure becomes a notice for the player, and play goes on."""

import sqlite3
import time
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from maze_tui.storage.files import NoHome, TooNew, connect, data_file, error_code, set_aside

PATIENCE = 0.4
"""Seconds to wait for another process to finish its write."""

Columns = Sequence[Any]
Write = Callable[[sqlite3.Connection], object]

_BUSY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Database:
    """The data file, or an in-memory database if there is no path.

    Writes are queued, and stay in the queue until a `commit` succeeds.
    """

    def __init__(self, path: Path | None = None, replace_if_damaged: bool = True) -> None:
        self.notices: list[str] = []
        self.trouble = ""
        """Why the file cannot be used, once that has happened."""
        self.damaged_file: Path | None = None
        self.path = path
        self._replace_if_damaged = replace_if_damaged
        self._inode: int | None = None
        self._connection: sqlite3.Connection | None = None
        self._waiting: dict[Hashable, Write] = {}

    @classmethod
    def of_player(cls) -> "Database":
        try:
            return cls(data_file())
        except NoHome as error:
            database = cls()
            database._warn(str(error))
            return database

    def read(self, query: str, *values: object) -> list[Columns] | None:
        """The rows that a query finds, or `None` if the file cannot be read."""
        return self._attempt(lambda connection: connection.execute(query, values).fetchall())

    def write(self, subject: Hashable, work: Write) -> None:
        """Queue a write for `commit`. It replaces any queued write with the same key, `subject`."""
        self._waiting.pop(subject, None)
        self._waiting[subject] = work

    def execute(self, subject: Hashable, statement: str, *values: object) -> None:
        self.write(subject, lambda connection: connection.execute(statement, values))

    def is_waiting(self, subject: Hashable) -> bool:
        return subject in self._waiting

    def commit(self) -> None:
        def write_all(connection: sqlite3.Connection) -> list[Columns]:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                for work in self._waiting.values():
                    work(connection)
            self._waiting.clear()
            return []

        if self._waiting:
            self._attempt(write_all)

    def close(self) -> None:
        self.commit()
        self._disconnect()

    def _attempt(self, work: Callable[[sqlite3.Connection], list[Columns]]) -> list[Columns] | None:
        """Run `work`, waiting for a lock and replacing a damaged file. Returns `None` if it still fails."""
        # After one failure, a file that stays locked must not slow every move.
        deadline = time.monotonic() + (0.02 if self.trouble else PATIENCE)
        while True:
            try:
                self._connection = self._connection or self._connect()
                return work(self._connection)
            except TooNew:
                self._warn(f"{self.path} is from a newer version of Maze, and is left untouched")
                self.path = None
            except (OSError, sqlite3.Error, UnicodeDecodeError) as error:
                code = error_code(error)
                if code in _BUSY and time.monotonic() < deadline:
                    time.sleep(0.001)
                elif not (code in _DAMAGE and self._start_afresh()):
                    self._warn(f"cannot use {self.path}: {_cause(error)}")
                    if code not in _BUSY and self.path:
                        self._disconnect()  # A new connection may work where this one failed.
                    return None

    def _connect(self) -> sqlite3.Connection:
        if self.path:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        self._inode = self._inode_now()
        connection = connect(self.path)
        self._inode = self._inode_now()
        return connection

    def _inode_now(self) -> int | None:
        return self.path.stat().st_ino if self.path and self.path.exists() else None

    def _start_afresh(self) -> bool:
        """Rename a damaged file, unless another process has just done so. Returns whether to try again."""
        self._disconnect()
        if self.path is None or self.damaged_file or not self._replace_if_damaged:
            return False
        with suppress(OSError):
            if self.path.exists() and self._inode_now() == self._inode:
                self.damaged_file = set_aside(self.path)
                self.notices.append(f"The saved data was damaged. It is kept as {self.damaged_file}")
            return True
        return False

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _warn(self, trouble: str) -> None:
        if not self.trouble:
            self.trouble = trouble
            self.notices.append(f"Not saving: {trouble}.")


def _cause(error: Exception) -> str:
    if error_code(error) in _BUSY:
        return "another program is holding it"
    if error_code(error) in _DAMAGE:
        return "it is damaged"
    return str(getattr(error, "strerror", error))
