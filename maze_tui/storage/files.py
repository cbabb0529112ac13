"""The data file on disk: finding it, opening it, checking it for damage, and setting a damaged one aside."""

import os
import shutil
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_data_path

from maze_tui.storage.schema import VERSION, has_our_tables, migrate, version_of

FOLDER = "maze-tui"
FILE = "maze.sqlite3"
LOGS = ("-wal", "-journal")
"""The endings of SQLite's logs. Up to version 3 the file had a write-ahead log."""
HEADER_BYTES = 100
SMALLEST_PAGE = 512


class NoHome(OSError):
    """There is no home folder to keep the data file in."""


class Damaged(sqlite3.DatabaseError):
    """The file is corrupt, or lacks the game's tables."""

    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


class TooNew(Exception):
    """The file was written by a later version of the game."""


def data_file() -> Path:
    """The data file's path. Raises `NoHome`."""
    with suppress(RuntimeError):  # How pathlib and platformdirs say that there is no home folder.
        if chosen := os.environ.get("MAZE_TUI_HOME"):
            return Path(chosen, FILE).expanduser().absolute()
        folder = user_data_path(FOLDER, appauthor=False)
        if folder.is_absolute():
            return folder / FILE
    raise NoHome("there is no home folder; set MAZE_TUI_HOME")


def other_data_files(path: Path) -> list[Path]:
    """On macOS, the file in whichever of the two folders that releases have used is not now in use."""
    if sys.platform != "darwin" or os.environ.get("MAZE_TUI_HOME"):
        return []
    bases = os.path.expanduser("~/Library/Application Support"), os.environ.get("XDG_DATA_HOME", "").strip()
    files = [Path(base, FOLDER, FILE) for base in bases if os.path.isabs(base)]
    return [file for file in files if file != path and os.path.isfile(file)]


def open_sqlite(path: Path | None, wait_ms: int = 0) -> sqlite3.Connection:
    """A bare connection to a file or to memory, which waits this long for a lock."""
    connection = sqlite3.connect(
        path or ":memory:", timeout=wait_ms / 1000, isolation_level=None, check_same_thread=False
    )
    connection.text_factory = lambda stored: stored.decode(errors="replace")
    return connection


def connect(path: Path | None, wait_ms: int = 0) -> sqlite3.Connection:
    """Open and migrate the file, or a database in memory. Raises `TooNew`, `OSError` or a SQLite error."""
    if path and path.exists():
        _check_header(path)
    connection = open_sqlite(path, wait_ms)
    try:
        if path:
            _prepare(connection, path)
        migrate(connection)
    except BaseException as error:
        connection.close()
        if error_code(error) == sqlite3.SQLITE_ERROR:  # The schema is not what our statements expect.
            raise Damaged from error
        raise
    return connection


def header_of(path: Path) -> bytes:
    """A file's first bytes. Like `copy_of`, this must not be called during a transaction on it."""
    with path.open("rb") as file:
        return file.read(HEADER_BYTES)


def _check_header(path: Path) -> None:
    # SQLite takes any other "write version" for a read-only file, so that saving would fail for good.
    if header_of(path)[18:19] not in (b"", b"\1", b"\2"):
        raise Damaged
    if os.path.exists(f"{path}-wal"):
        # Closing a file moves its write-ahead log into it, so a copy is asked whether it may be touched.
        with copy_of(path) as copy, closing(open_sqlite(copy)) as reader, suppress(sqlite3.Error):
            if version_of(reader) > VERSION:
                raise TooNew


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    """Check the file, and give it a rollback journal. Raises `TooNew` or `Damaged` before changing it."""
    # This mode keeps the lock between statements, and reads a write-ahead log without shared memory.
    # A release that still has such a log open makes the file busy, so it is never migrated under one.
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    version = version_of(connection)
    if version > VERSION:
        raise TooNew
    if not _is_sound(connection, path):
        raise Damaged
    connection.execute("PRAGMA journal_mode = DELETE")
    if version < VERSION:
        for leftover in ("-shm", ".no-wal"):
            with suppress(OSError):
                os.remove(f"{path}{leftover}")
    connection.execute("PRAGMA locking_mode = NORMAL")


def _is_sound(connection: sqlite3.Connection, path: Path) -> bool:
    # SQLite would pad a file that is cut short, and take a very short one for empty.
    if path.stat().st_size % SMALLEST_PAGE or not has_our_tables(connection):
        return False
    return connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]


def is_damaged(path: Path) -> bool:
    """Check a copy of a data file, which must not be from a newer version. Raises `OSError`."""
    with copy_of(path) as copy, closing(open_sqlite(copy)) as connection:
        try:
            return not _is_sound(connection, copy)
        except (sqlite3.Error, UnicodeDecodeError):
            return True


@contextmanager
def copy_of(path: Path) -> Iterator[Path]:
    """A temporary copy of a file and its logs.

    Closing a file drops every lock that this process has on it, so never copy one during a transaction.
    """
    with TemporaryDirectory() as folder:
        copy = Path(folder, FILE)
        for ending in ("", *LOGS):
            if os.path.isfile(f"{path}{ending}"):
                with suppress(FileNotFoundError):  # A running game's journal comes and goes.
                    shutil.copyfile(f"{path}{ending}", f"{copy}{ending}")
        yield copy


def error_code(error: BaseException) -> int:
    """SQLite's primary result code, or 0 for another kind of error."""
    # SQLite's message about a damaged schema quotes the damage, which may not be valid UTF-8.
    if isinstance(error, UnicodeDecodeError):
        return sqlite3.SQLITE_CORRUPT
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def mark_for_rescue(path: Path) -> None:
    """Move a damaged file out of the way, to a name that `awaiting_rescue` finds even after a kill."""
    _rename(path, path.with_name(f"{path.name}.{os.urandom(4).hex()}.to-rescue"))


def awaiting_rescue(path: Path) -> list[Path]:
    return sorted(path.parent.glob(f"{path.name}.*.to-rescue"))


def set_aside(damaged: Path, path: Path) -> Path:
    """Give a rescued file an unused name beside the data file, and return it."""
    stem = f"{path.name}.damaged-{time.strftime('%Y%m%d-%H%M%S')}"
    names = (path.with_name(f"{stem}-{number}" if number else stem) for number in count())
    aside = next(name for name in names if not name.exists())
    _rename(damaged, aside)
    return aside


def _rename(old: Path, new: Path) -> None:
    for ending in (*LOGS, "-shm"):
        with suppress(FileNotFoundError):
            os.rename(f"{old}{ending}", f"{new}{ending}")
    old.rename(new)
