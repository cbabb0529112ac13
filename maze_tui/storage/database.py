"""A SQLite connection that never raises. A failure is noted for the player, and play goes on."""

import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any, TypeVar

from maze_tui.storage import files
from maze_tui.storage.files import NoHome, TooNew, data_file, error_code
from maze_tui.storage.importing import merge_with_settings
from maze_tui.storage.salvage import NotADataFile, salvage
from maze_tui.storage.schema import VERSION, version_of

PATIENCE = 400
"""Milliseconds to wait for another process to finish its write."""
PATIENCE_AFTER_A_FAILURE = 20

Row = Sequence[Any]
T = TypeVar("T")

_BUSY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Database:
    """The data file, or a database in memory if there is no path.

    All work runs in order on one thread of its own, so that a caller need not wait for a slow disk.
    """

    def __init__(self, path: Path | None = None, replace_if_damaged: bool = True) -> None:
        self.path = path
        self.trouble = ""
        """Why nothing is being saved, for as long as that is so."""
        self.notices: list[str] = []
        """News for the player, such as a rescue. Whoever shows one takes it off the list."""
        self.damaged_file: Path | None = None
        self.data_version = 0
        """Differs after a `write` if another process has changed the file since the one before."""
        self._replace_if_damaged = replace_if_damaged
        self._started_afresh = False
        self._connections = 0
        self._inode: int | None = None
        self._connection: sqlite3.Connection | None = None
        self._queued: list[tuple[str, Row]] = []
        self._thread = ThreadPoolExecutor(1, "database")

    @classmethod
    def of_player(cls) -> "Database":
        try:
            return cls(data_file())
        except NoHome as error:
            database = cls()
            database.trouble = str(error)
            return database

    def read(self, work: Callable[[sqlite3.Connection], T]) -> T | None:
        """What `work` finds, or `None` if the file cannot be read."""

        def in_transaction(connection: sqlite3.Connection) -> T:
            with connection:
                connection.execute("BEGIN")
                return work(connection)

        return self._thread.submit(self._attempt, in_transaction).result()

    def rows(self, query: str, *values: object) -> list[Row]:
        """The rows that a query finds. There are none if the file cannot be read."""
        return self.read(lambda connection: connection.execute(query, values).fetchall()) or []

    def queue(self, statement: str, *values: object) -> None:
        """Keep a statement until a `write` succeeds."""
        self._queued.append((statement, values))

    def write(self, work: Callable[[sqlite3.Connection], T]) -> Future[T | None]:
        """Begin one transaction of the queued statements and `work`. Its result is `None` if it fails."""

        def in_transaction(connection: sqlite3.Connection) -> T:
            queued = list(self._queued)
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                if version_of(connection) > VERSION:
                    raise TooNew
                # SQLite's count starts again with each connection, which may be to another file.
                (changes,) = connection.execute("PRAGMA data_version").fetchone()
                self.data_version = self._connections * 2**32 + changes
                for statement, values in queued:
                    connection.execute(statement, values)
                result = work(connection)
            del self._queued[: len(queued)]
            if self.path:
                self.trouble = ""
            return result

        return self._thread.submit(self._attempt, in_transaction)

    def close(self) -> None:
        """Try once more to write what is queued, and let go of the file."""
        if self._queued:
            self.write(lambda _: None)
        self._thread.submit(self._disconnect).result()

    def _attempt(self, work: Callable[[sqlite3.Connection], T]) -> T | None:
        """Run `work`, and replace the file if it is damaged. Returns `None` if it still fails."""
        while True:
            # A file that stays locked must not slow every move.
            patience = PATIENCE_AFTER_A_FAILURE if self.trouble else PATIENCE
            try:
                if self._inode != self._inode_now():
                    self._disconnect()  # The file has been replaced or deleted.
                connection = self._connection or self._connect(patience)
                connection.execute(f"PRAGMA busy_timeout = {patience}")
                return work(connection)
            except TooNew:
                self.trouble = f"{self.path} is from a newer version of Maze, and is left untouched"
                self.path = None
                self._disconnect()
            except (OSError, sqlite3.Error, UnicodeDecodeError) as error:
                if self._inode != self._inode_now():
                    continue  # Another window has just replaced the file.
                code = error_code(error)
                if not (code in _DAMAGE and self._start_afresh()):
                    self.trouble = f"cannot use {self.path}: {_cause(error)}"
                    if code not in _BUSY and self.path:
                        self._disconnect()  # A new connection may work where this one failed.
                    return None

    def _connect(self, patience: int) -> sqlite3.Connection:
        if self.path:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        self._inode = self._inode_now()
        with ExitStack() as on_failure:
            connection = on_failure.enter_context(closing(files.connect(self.path, patience)))
            self._inode = self._inode or self._inode_now()
            if self.path:
                self._rescue(connection, self.path)
                _import_other_folder(connection, self.path)
            on_failure.pop_all()
        self._connection = connection
        self._connections += 1
        return connection

    def _rescue(self, connection: sqlite3.Connection, path: Path) -> None:
        """Carry over the rows of each damaged file. After a kill this runs again, which does no harm."""
        for damaged in files.awaiting_rescue(path):
            with suppress(FileNotFoundError):  # Another window has finished the rescue.
                with closing(salvage(damaged, known_to_be_ours=True)) as rows, connection:
                    connection.execute("BEGIN IMMEDIATE")
                    merge_with_settings(connection, rows)
                self.damaged_file = files.set_aside(damaged, path)
                self.notices.append(
                    "The saved data was damaged, and all that could be read is rescued."
                    f" The old file is kept as {self.damaged_file}"
                )

    def _inode_now(self) -> int | None:
        with suppress(OSError):
            return self.path.stat().st_ino if self.path else None
        return None

    def _start_afresh(self) -> bool:
        """Move a damaged file away, at most once. Returns whether to try again."""
        self._disconnect()
        if self.path is None or self._started_afresh or not self._replace_if_damaged:
            return False
        self._started_afresh = True
        with suppress(OSError):
            files.mark_for_rescue(self.path)
        return True

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None


def _import_other_folder(connection: sqlite3.Connection, path: Path) -> None:
    for other in files.other_data_files(path):
        done = (f"imported {other.as_uri()}",)
        if not connection.execute("SELECT 1 FROM settings WHERE name = ?", done).fetchall():
            with suppress(NotADataFile, TooNew, OSError), closing(salvage(other)) as rows, connection:
                connection.execute("BEGIN IMMEDIATE")
                merge_with_settings(connection, rows)
                connection.execute("INSERT OR IGNORE INTO settings VALUES (?, 'yes')", done)


def _cause(error: Exception) -> str:
    if error_code(error) in _BUSY:
        return "another program is holding it"
    if error_code(error) in _DAMAGE:
        return "it is damaged"
    return str(getattr(error, "strerror", error))
