"""The tables. A change needs a new script at the end of `MIGRATIONS`, and a new fixture in the tests."""

import sqlite3

MIGRATIONS = [
    """
    CREATE TABLE games (
        code TEXT PRIMARY KEY,
        mode TEXT NOT NULL,
        level TEXT,
        daily TEXT,
        on_time INTEGER NOT NULL,
        moves TEXT NOT NULL,
        undone TEXT NOT NULL,
        assisted INTEGER NOT NULL,
        unwinnable INTEGER NOT NULL,
        best INTEGER,
        at_par INTEGER NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE dailies (day TEXT PRIMARY KEY, utc_offset INTEGER NOT NULL) WITHOUT ROWID;
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID
    """,
]
VERSION = len(MIGRATIONS)
FIRST_TABLES = {"games", "dailies", "settings"}


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection) -> None:
    if version_of(connection) < VERSION:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            # Another game may have got there first.
            for script in MIGRATIONS[version_of(connection) :]:
                for statement in script.split(";"):
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {VERSION}")
