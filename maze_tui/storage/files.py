"""The data file on disk: finding it, opening it, checking it for damage, and setting a damaged one aside."""

import os
import sqlite3
import sys
import time
from contextlib import closing
from itertools import count
from pathlib import Path, PurePath

from maze_tui.storage.schema import VERSION, has_our_tables, migrate, version_of

FOLDER = "maze-tui"
SQLITE_MAGIC = b"SQLite format 3\0"
SIDE_FILES = ("-wal", "-shm", "-journal")
CHECKED_BYTES = 500_000
"""The largest file that is checked whole at launch. In a larger one, damage is found when it is read."""
NO_LOG_SUFFIX = ".no-wal"
"""An empty file with this suffix, beside the data file, says that the write-ahead log's locks fail."""

_LOG_TROUBLE = (
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_PROTOCOL,
)


class NoHome(OSError):
    """There is no home folder to keep the data file in."""


class Damaged(sqlite3.DatabaseError):
    """The file is corrupt, or lacks the game's tables."""

    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


class TooNew(Exception):
    """The file was written by a later version of the game."""


def data_file() -> Path:
    """The data file's path. If several possible folders hold one, the newest is used. Raises `NoHome`."""
    files = [Path(folder, "maze.sqlite3").absolute() for folder in _folders()]
    if not files:
        raise NoHome("there is no home folder; set MAZE_TUI_HOME")
    existing = [file for file in files if os.path.exists(file)]
    return max(existing, key=os.path.getmtime, default=files[0])


def _folders() -> list[str]:
    folder = os.path.expanduser(os.environ.get("MAZE_TUI_HOME", ""))
    if folder:
        return [] if folder.startswith("~/") else [folder]
    if sys.platform == "win32":
        from platformdirs import user_data_dir

        return [user_data_dir(FOLDER, appauthor=False)]
    # Not platformdirs: on macOS some of its versions honour XDG_DATA_HOME, and some do not.
    xdg = os.environ.get("XDG_DATA_HOME", "").strip()
    if sys.platform == "darwin":
        bases = [os.path.expanduser("~/Library/Application Support"), xdg]
    else:
        bases = [xdg if os.path.isabs(xdg) else os.path.expanduser("~/.local/share")]
    return [os.path.join(base, FOLDER) for base in bases if os.path.isabs(base)]


def connect(path: Path | None) -> sqlite3.Connection:
    """Open and migrate the file, or a database in memory. Raises `TooNew`, `OSError` or a SQLite error."""
    if path is None:
        return _connect(None, "MEMORY")
    no_log = Path(f"{path}{NO_LOG_SUFFIX}")
    if not no_log.exists():
        try:
            # With a write-ahead log a commit does not wait for the disk, yet survives a killed process.
            return _connect(path, "WAL")
        except sqlite3.OperationalError as error:
            if error_code(error) not in _LOG_TROUBLE:
                raise
            if error_code(error) == sqlite3.SQLITE_PROTOCOL:
                no_log.touch()  # SQLite tries the locks for 10 seconds, which no later launch should repeat.
    _switch_to_journal(path)
    return _connect(path, "DELETE")


def _connect(path: Path | None, journal_mode: str) -> sqlite3.Connection:
    if path and path.exists():
        _inspect(path)
    connection = sqlite3.connect(path or ":memory:", timeout=0, isolation_level=None)
    try:
        connection.text_factory = _lenient_text
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute(f"PRAGMA journal_mode = {journal_mode}")
        migrate(connection)
        _try_writing(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def _try_writing(connection: sqlite3.Connection) -> None:
    """Begin a write and roll it back.

    The write-ahead log needs shared memory, and a file system that lacks it fails only at the first write.
    """
    try:
        connection.executescript("BEGIN IMMEDIATE; ROLLBACK")
    except sqlite3.OperationalError as error:
        if error_code(error) != sqlite3.SQLITE_BUSY:
            raise


def _switch_to_journal(path: Path) -> None:
    """Switch the file to a rollback journal, and undo any write that a killed process left half done."""
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as connection:
        # In exclusive mode, SQLite can read a write-ahead log without shared memory.
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        if version_of(connection) > VERSION:
            raise TooNew
        connection.execute("PRAGMA journal_mode = DELETE")


def _inspect(path: Path) -> None:
    """Check the file without changing it. Raises `TooNew` or `Damaged` if it must not be written to."""
    if _header_version(path) > VERSION:
        raise TooNew
    with closing(sqlite3.connect(read_only_uri(path), uri=True, timeout=0)) as connection:
        connection.text_factory = _lenient_text
        connection.execute("BEGIN")
        if version_of(connection) > VERSION:
            raise TooNew
        if not has_our_tables(connection):
            raise Damaged
        small = path.stat().st_size <= CHECKED_BYTES
        if small and connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise Damaged


def _header_version(path: Path) -> int:
    """The format version in the file's header. Raises `Damaged` if the header or the file's size is wrong.

    The header is read directly, because SQLite would take a very short file for empty and overwrite it.
    """
    with path.open("rb") as file:
        header, size = file.read(100), file.seek(0, os.SEEK_END)
    page = max(int.from_bytes(header[16:18]), 512)
    # While there is a log, the file may be in the middle of being written.
    logged = any(os.path.exists(f"{path}{suffix}") for suffix in ("-wal", "-journal"))
    torn = size % page and not logged
    if header and (len(header) < 100 or not header.startswith(SQLITE_MAGIC) or torn):
        raise Damaged
    return int.from_bytes(header[60:64], signed=True)


def read_only_uri(path: PurePath) -> str:
    place = path.as_uri().removeprefix("file://")
    # SQLite allows no host in a URI, so the server of a Windows network path goes in the path.
    return f"file://{place}?mode=ro" if place.startswith("/") else f"file:////{place}?mode=ro"


def _lenient_text(stored: bytes) -> str:
    return stored.decode(errors="replace")


def error_code(error: Exception) -> int:
    """SQLite's primary result code, or 0 for another kind of error."""
    # SQLite's message about a damaged schema quotes the damage, which may not be valid UTF-8.
    if isinstance(error, UnicodeDecodeError):
        return sqlite3.SQLITE_CORRUPT
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def set_aside(path: Path) -> Path:
    """Rename a damaged file and its logs to an unused name, and return the new path."""
    stem = f"{path.name}.damaged-{time.strftime('%Y%m%d-%H%M%S')}"
    names = (path.with_name(f"{stem}-{number}" if number else stem) for number in count())
    aside = next(name for name in names if not name.exists())
    for suffix in (*SIDE_FILES, ""):
        file = Path(f"{path}{suffix}")
        if file.exists():
            file.rename(f"{aside}{suffix}")
    return aside
