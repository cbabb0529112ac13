"""Read every row that a data file of any version still holds, however it is damaged."""

import re
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from stat import S_ISREG
from typing import Any

from maze_tui.storage.files import HEADER_BYTES, TooNew, copy_of, header_of, open_sqlite
from maze_tui.storage.schema import COLUMNS, VERSION, migrate

MAGIC = b"SQLite format 3\0"
PAGE_SIZES = [2**power for power in range(9, 16)]
HIGHEST_ROWID = 10**9

_SET_ROOT = "UPDATE sqlite_master SET rootpage = ? WHERE name IN (?, ?)"
_UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError)

Rows = list[tuple[Any, ...]]


class NotADataFile(Exception):
    """The file is not one that the game wrote."""


def salvage(path: Path, known_to_be_ours: bool = False) -> sqlite3.Connection:
    """A database in memory, of today's version, with the rows of a file. The file is left as it is.

    Raises `OSError`, and unless the file is known to be ours, `NotADataFile` or `TooNew`.
    """
    if not known_to_be_ours and not (S_ISREG(path.stat().st_mode) and header_of(path).startswith(MAGIC)):
        raise NotADataFile
    with copy_of(path) as copy:
        with closing(open_sqlite(copy)) as connection, suppress(*_UNREADABLE):
            connection.execute("PRAGMA journal_mode = DELETE")  # This applies the logs.
        stated = int.from_bytes(header_of(copy)[60:64], signed=True)
        if stated > VERSION and not known_to_be_ours:
            raise TooNew
        _overwrite(copy, _first_page(copy, VERSION)[:HEADER_BYTES])
        with closing(_open_leniently(copy)) as connection:
            entries = _scan(connection, "SELECT type, name, tbl_name, rootpage, sql FROM sqlite_master")
        words = {word for entry in entries for word in re.findall(r"\w+", str(entry[-1]))}
        version = max(COLUMNS, key=lambda known: (len(_names(known) & words), known == stated, -known))
        if len(_names(version) & words) < len(_names(version)) * 2 / 3 and not known_to_be_ours:
            raise NotADataFile
        _replace_schema(copy, version, entries + _unlisted_tables(copy, version, entries))
        return _clean_database(copy, version)


def _names(version: int) -> set[str]:
    return set(" ".join(COLUMNS[version].values()).split())


def _overwrite(path: Path, start: bytes) -> None:
    with path.open("r+b") as file:
        file.write(start)


def _first_page(copy: Path, version: int) -> bytes:
    """The header and the schema that an undamaged file of this version begins with."""
    stated = int.from_bytes(header_of(copy)[16:18])
    page_size = stated if stated in PAGE_SIZES else 4096
    blank = copy.with_name("blank")
    with closing(open_sqlite(blank)) as connection:
        connection.executescript(f"PRAGMA synchronous = OFF; PRAGMA page_size = {page_size}")
        migrate(connection, version)
    page = bytearray(blank.read_bytes()[:page_size])
    blank.unlink()
    page[28:40] = bytes(12)  # With no count of its pages, or of free ones, SQLite goes by the file's size.
    return bytes(page)


def _open_leniently(copy: Path) -> sqlite3.Connection:
    """A connection that passes over the entries of the schema that it cannot understand."""
    connection = open_sqlite(copy)
    connection.execute("PRAGMA writable_schema = ON")
    return connection


def _unlisted_tables(copy: Path, version: int, entries: Rows) -> Rows:
    """The entries that a damaged first page still holds but no longer lists, found by their bytes.

    Unless SQLite was built with `secure_delete`, the page also holds the entries of tables that a migration
    dropped. So only this version's tables are looked for, each in the entry that has the most of its columns.
    """
    with copy.open("rb") as file:
        found = re.findall(rb"(?s)table(\w+)\1(.{1,3})CREATE TABLE([^)]*)", file.read(PAGE_SIZES[-1]))
    unlisted: Rows = []
    for table in COLUMNS[version].keys() - {entry[1] for entry in entries}:
        columns = set(COLUMNS[version][table].encode().split())
        fits = [
            (len(columns & set(re.findall(rb"\w+", sql))), root)
            for name, root, sql in found
            if name == table.encode()
        ]
        if fits:
            unlisted.append(("table", table, table, int.from_bytes(max(fits)[1]), ""))
    return unlisted


def _replace_schema(copy: Path, version: int, entries: Rows) -> None:
    """Give the copy our own schema, so that nothing in its own can stop a read, or be run by one.

    Each table keeps its first page, or else, if that number is damaged, has the one that it usually has.
    """
    _overwrite(copy, _first_page(copy, version))
    with closing(_open_leniently(copy)) as connection, suppress(*_UNREADABLE):
        (pages,) = connection.execute("PRAGMA page_count").fetchone()
        roots = [entry[3] for entry in entries]
        for kind, name, table, root, _ in entries:
            if root in range(2, pages + 1) and roots.count(root) == 1:
                # A table's entry names it twice, and one of the two may be damaged.
                names = name, table if kind == "table" else name
                connection.execute(_SET_ROOT, (root, *names))


def _clean_database(copy: Path, version: int) -> sqlite3.Connection:
    clean = open_sqlite(None)
    migrate(clean, version)
    with closing(_open_leniently(copy)) as damaged:
        for table, columns in COLUMNS[version].items():
            insert = f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' for _ in columns.split())})"
            (definition,) = clean.execute("SELECT sql FROM sqlite_master WHERE name = ?", (table,)).fetchone()
            key = columns.split()[0] if "WITHOUT ROWID" in definition else "rowid"
            for row in _rows(damaged, table, key):
                with suppress(sqlite3.IntegrityError):
                    clean.execute(insert, row)
    migrate(clean)
    return clean


def _rows(connection: sqlite3.Connection, table: str, key: str) -> Rows:
    """A table's rows in order. Damage stops a scan, so it is read from both ends, and from places between."""
    select = f"SELECT {key}, * FROM {table} NOT INDEXED"
    rows = _scan(connection, f"{select} ORDER BY {key}")
    if key == "rowid":
        place, step = rows[-1][0] if rows else 0, 1
        while 0 <= place < HIGHEST_ROWID:
            place, step = place + step, step + step // 8 + 1
            if onward := _scan(connection, f"{select} WHERE rowid >= {place} ORDER BY rowid"):
                rows += _scan(connection, f"{select} WHERE rowid < {place} ORDER BY rowid DESC")[::-1]
                rows += onward
                place, step = max(place, onward[-1][0]), 1
    rows += _scan(connection, f"{select} ORDER BY {key} DESC")[::-1]
    return [row[1:] for row in dict.fromkeys(rows)]


def _scan(connection: sqlite3.Connection, query: str) -> Rows:
    """The rows that a query finds before it meets damage."""
    rows: Rows = []
    with suppress(*_UNREADABLE):
        rows += connection.execute(query)
        return rows
    # Python reads one row ahead, and so has dropped the last good one.
    with suppress(*_UNREADABLE):
        rows += connection.execute(f"{query} LIMIT 1 OFFSET {len(rows)}")
    return rows
