"""The data file as a file: where it is, whether it can be trusted, and how to put it out of the way."""

import os
import sqlite3
import time
from contextlib import closing
from itertools import count
from pathlib import Path

from maze_tui.storage.schema import FIRST_TABLES, VERSION, version_of

SQLITE_MAGIC = b"SQLite format 3\0"
SIDE_FILES = ("-wal", "-shm", "-journal")
CHECKED_BYTES = 500_000
"""Checking a larger file would slow the launch. Its damage is found when the page is read."""


class Damaged(sqlite3.DatabaseError):
    """The file is not a whole database of ours."""

    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


class TooNew(Exception):
    """The file is from a later version."""


def data_file() -> Path:
    if not (folder := os.environ.get("MAZE_TUI_HOME")):
        from platformdirs import user_data_dir

        folder = user_data_dir("maze-tui", appauthor=False)
    return Path(os.path.expanduser(folder), "maze.sqlite3").absolute()


def inspect(path: Path) -> None:
    """Raise `TooNew` or a SQLite error for a file that must not be written to."""
    if _header_version(path) > VERSION:
        raise TooNew
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, timeout=0)) as connection:
        connection.text_factory = lenient_text
        connection.execute("BEGIN")
        if (version := version_of(connection)) > VERSION:
            raise TooNew
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        ours = tables >= FIRST_TABLES if version > 0 else version == 0 and not tables
        small = path.stat().st_size <= CHECKED_BYTES
        if not ours or (small and connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",)):
            raise Damaged("it is damaged")


def lenient_text(stored: bytes) -> str:
    return stored.decode(errors="replace")


def set_aside(path: Path) -> Path:
    """Rename the file and its logs to a name that nothing has yet."""
    stem = f"{path.name}.damaged-{time.strftime('%Y%m%d-%H%M%S')}"
    names = (path.with_name(f"{stem}-{number}" if number else stem) for number in count())
    aside = next(name for name in names if not name.exists())
    for suffix in (*SIDE_FILES, ""):
        if (file := Path(f"{path}{suffix}")).exists():
            file.rename(f"{aside}{suffix}")
    return aside


def _header_version(path: Path) -> int:
    """Read without SQLite, which takes a very short file for an empty one, and overwrites it."""
    with path.open("rb") as file:
        header, size = file.read(100), file.seek(0, os.SEEK_END)
    page = max(int.from_bytes(header[16:18]), 512)
    # While there is a log, the file may be in the middle of being written.
    torn = size % page and not Path(f"{path}-wal").exists()
    if header and (len(header) < 100 or not header.startswith(SQLITE_MAGIC) or torn):
        raise Damaged("it is damaged")
    return int.from_bytes(header[60:64], signed=True)
