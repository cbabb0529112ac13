"""The connection to the data file. It notes the cause of any failure, and rescues a damaged file."""

import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from threading import Lock
from time import monotonic
from typing import Any, TypeVar

from maze_tui.storage import files
from maze_tui.storage.files import NoHome, TooNew, data_file, error_code
from maze_tui.storage.importing import merge_with_settings
from maze_tui.storage.salvage import NotADataFile, salvage
from maze_tui.storage.schema import VERSION, version_of

LOCK_WAIT_MS = 400
"""How long to wait for another process to finish its write."""
LOCK_WAIT_AFTER_FAILURE_MS = 20
"""Shorter, so that a file that stays locked does not slow every move."""

Row = Sequence[Any]
T = TypeVar("T")

_BUSY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Unreadable(Exception):
    """A read of the data file failed. The message gives the cause, and then the path."""


class Database:
    """The data file, or with no path a database in memory. It works on its own thread, one job at a time."""

    def __init__(self, path: Path | None = None, replace_if_damaged: bool = True) -> None:
        self.path = path
        self.trouble = ""
        """The cause of the last failure. A write that succeeds clears it."""
        self.notices: list[str] = []
        """News for the player, such as a rescue. Whoever shows one takes it off the list."""
        self.damaged_file: Path | None = None
        self.data_version = 0
        """Changes when a read or a write finds that another process has changed the file."""
        self.wait_for_locks_until = 0.0
        """A `monotonic` time. Until then, a locked file is waited for, however long that takes."""
        self.in_use = Lock()
        """Held during each transaction. Whoever else holds it knows that we have no lock on the file."""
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

    @property
    def has_queued_writes(self) -> bool:
        return bool(self._queued)

    def start_opening(self) -> None:
        """Open and check the file in the background, so that the first read need not wait for that."""
        self._thread.submit(self._try, lambda _: None)

    def read(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run `work` in a read transaction, and return its result. Raises `Unreadable`."""

        def in_transaction(connection: sqlite3.Connection) -> list[T]:
            with connection:
                self._begin(connection, "BEGIN")
                return [work(connection)]  # In a list, to tell a result of `None` from a failure.

        if result := self._thread.submit(self._try, in_transaction).result():
            return result[0]
        raise Unreadable(self.trouble)

    def rows(self, query: str, *values: object) -> list[Row]:
        """The rows that a query finds. Raises `Unreadable`."""
        return self.read(lambda connection: connection.execute(query, values).fetchall())

    def queue(self, statement: str, *values: object) -> None:
        """Keep a statement for the next `write`, and for later ones until one succeeds."""
        self._queued.append((statement, values))

    def write(self, work: Callable[[sqlite3.Connection], T]) -> Future[T | None]:
        """Start a transaction of the queued statements and `work`. The future gives `None` if it fails."""

        def in_transaction(connection: sqlite3.Connection) -> T:
            queued = list(self._queued)
            with connection:
                self._begin(connection, "BEGIN IMMEDIATE")
                for statement, values in queued:
                    connection.execute(statement, values)
                result = work(connection)
            del self._queued[: len(queued)]
            if self.path:
                self.trouble = ""
            return result

        return self._thread.submit(self._try, in_transaction)

    def close(self) -> None:
        """Wait for the work under way, and let go of the file."""
        self._thread.submit(self._disconnect).result()

    def _begin(self, connection: sqlite3.Connection, statement: str) -> None:
        connection.execute(statement)
        if version_of(connection) > VERSION:
            raise TooNew
        # SQLite's count starts again with each connection, which may be to another file.
        (changes,) = connection.execute("PRAGMA data_version").fetchone()
        self.data_version = self._connections * 2**32 + changes

    def _try(self, work: Callable[[sqlite3.Connection], T]) -> T | None:
        """Run `work`, and replace the file if it is damaged. Returns `None` if it still fails."""
        while True:
            usual_wait = LOCK_WAIT_AFTER_FAILURE_MS if self.trouble else LOCK_WAIT_MS
            wait_ms = max(usual_wait, int(1000 * (self.wait_for_locks_until - monotonic())))
            try:
                with self.in_use:
                    if self._inode != self._inode_now():
                        self._disconnect()  # The file has been replaced or deleted.
                    connection = self._connection or self._connect(wait_ms)
                    connection.execute(f"PRAGMA busy_timeout = {wait_ms}")
                    return work(connection)
            except (TooNew, OSError, sqlite3.Error, UnicodeDecodeError) as error:
                if self._inode != self._inode_now():
                    continue  # Another window has just replaced the file.
                code = error_code(error)
                if not (code in _DAMAGE and self._start_afresh()):
                    self.trouble = f"{_cause(error)} ({self.path})"
                    if code not in _BUSY and self.path:
                        self._disconnect()  # A new connection may work where this one failed.
                    return None

    def _connect(self, wait_ms: int) -> sqlite3.Connection:
        if self.path:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        self._inode = self._inode_now()
        with ExitStack() as on_failure:
            connection = on_failure.enter_context(closing(files.connect(self.path, wait_ms)))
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
    if isinstance(error, TooNew):
        return "the data file is from a newer version of Maze, and is left untouched"
    if error_code(error) in _BUSY:
        return "another program is holding the data file"
    if error_code(error) in _DAMAGE:
        return "the data file is damaged, and starting the game rescues it"
    return f"the data file cannot be used: {getattr(error, 'strerror', error)}"
