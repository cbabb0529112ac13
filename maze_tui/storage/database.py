"""A SQLite connection that never fails. What goes wrong becomes a notice, and play goes on."""

import sqlite3
import time
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from maze_tui.storage.files import TooNew, inspect, lenient_text, set_aside
from maze_tui.storage.schema import migrate

PATIENCE = 0.4
"""Seconds to wait for another game to finish its write."""

Row = tuple[Any, ...]

_BUSY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Database:
    """With no path, it lives in memory. A write that fails waits, and goes with the next one."""

    def __init__(self, path: Path | None = None) -> None:
        self.notices: list[str] = []
        self.trouble = ""
        """Why the file cannot be used, once that has happened."""
        self.damaged_file: Path | None = None
        self.path = path
        self._inode: int | None = None
        self._connection: sqlite3.Connection | None = None
        self._unwritten: dict[Hashable, tuple[str, Sequence[object]]] = {}

    def read(self, query: str, *values: object) -> list[Row]:
        return self._attempt(lambda connection: connection.execute(query, values).fetchall())

    def write(self, subject: Hashable, statement: str, *values: object) -> None:
        """Queue a statement for `commit`, in place of any other about the same subject."""
        self._unwritten.pop(subject, None)
        self._unwritten[subject] = statement, values

    def commit(self) -> None:
        def write_all(connection: sqlite3.Connection) -> list[Row]:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                for statement, values in self._unwritten.values():
                    connection.execute(statement, values)
            self._unwritten.clear()
            return []

        if self._unwritten:
            self._attempt(write_all)

    def close(self) -> None:
        self.commit()
        self._disconnect()

    def _attempt(self, work: Callable[[sqlite3.Connection], list[Row]]) -> list[Row]:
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
                # SQLite's complaint about a damaged schema quotes it, and so may not be text.
                garbled = isinstance(error, UnicodeDecodeError)
                code = getattr(error, "sqlite_errorcode", garbled and sqlite3.SQLITE_CORRUPT) & 0xFF
                if code in _BUSY and time.monotonic() < deadline:
                    time.sleep(0.001)
                elif not (code in _DAMAGE and self._start_afresh()):
                    cause = (
                        "another program is holding it"
                        if code in _BUSY
                        else getattr(error, "strerror", error)
                    )
                    self._warn(f"cannot use {self.path}: {cause}")
                    return []

    def _connect(self) -> sqlite3.Connection:
        if self.path:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if self.path.exists():
                self._inode = self.path.stat().st_ino
                inspect(self.path)
        connection = sqlite3.connect(self.path or ":memory:", timeout=0, isolation_level=None)
        try:
            # With a write-ahead log a commit needs no wait for the disk, yet outlives a killed process.
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = NORMAL")
            connection.text_factory = lenient_text
            migrate(connection)
        except BaseException:
            connection.close()
            raise
        self._inode = self.path.stat().st_ino if self.path else None
        return connection

    def _start_afresh(self) -> bool:
        """Set a damaged file aside, unless another game has just done so."""
        self._disconnect()
        if self.path is None or self.damaged_file:
            return False
        with suppress(OSError):
            if self.path.exists() and self.path.stat().st_ino == self._inode:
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
