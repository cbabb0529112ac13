"""The tables, and the migrations between formats. docs/saved-data.md says how to add a format."""

import sqlite3

from maze_tui.notation.codes import from_code
from maze_tui.rules.state import GameState, IllegalMove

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
    """
    CREATE TABLE daily_boards (
        day TEXT PRIMARY KEY,
        code TEXT NOT NULL,
        on_time INTEGER NOT NULL,
        won INTEGER NOT NULL
    ) WITHOUT ROWID;
    INSERT OR IGNORE INTO daily_boards
        SELECT daily, code, on_time OR daily IN (SELECT day FROM dailies), best IS NOT NULL
        FROM games WHERE daily IS NOT NULL ORDER BY best IS NULL;

    ALTER TABLE games RENAME TO old_games;
    CREATE TABLE games (
        code TEXT PRIMARY KEY,
        mode TEXT NOT NULL,
        moves TEXT NOT NULL DEFAULT '',
        undone TEXT NOT NULL DEFAULT '',
        pencil TEXT NOT NULL DEFAULT '',
        seconds REAL NOT NULL DEFAULT 0,
        unfinished INTEGER,
        level TEXT,
        assisted INTEGER NOT NULL DEFAULT 0,
        taken_back INTEGER NOT NULL DEFAULT 0,
        unwinnable INTEGER NOT NULL DEFAULT 0,
        stars INTEGER,
        best INTEGER,
        best_seconds REAL,
        won_assisted INTEGER,
        won_order INTEGER
    );
    INSERT INTO games (
        code, mode, moves, undone, level, assisted, taken_back, unwinnable, best,
        stars, won_assisted, unfinished
    ) SELECT
        code, mode, moves, undone, level, assisted, undone != '', unwinnable, best,
        CASE WHEN best IS NULL THEN NULL WHEN at_par = 1 THEN 2 ELSE 1 END,
        CASE WHEN best IS NOT NULL THEN assisted AND NOT at_par END,
        CASE
            WHEN moves || undone = '' OR unwinnable THEN NULL
            WHEN best IS NOT NULL AND reaches_exit(CAST(code AS BLOB), CAST(moves AS BLOB)) THEN NULL
            ELSE code IN (SELECT value FROM settings WHERE name = 'last_board')
        END
    FROM old_games;
    DROP TABLE old_games;
    DELETE FROM settings WHERE name = 'last_board';
    CREATE INDEX unfinished_games ON games (unfinished) WHERE unfinished IS NOT NULL;
    CREATE INDEX wins_in_order ON games (won_order) WHERE won_order IS NOT NULL;
    CREATE INDEX wins_by_mode ON games (mode) WHERE stars IS NOT NULL;
    CREATE TABLE lessons (number INTEGER PRIMARY KEY)
    """,
    """
    ALTER TABLE games ADD COLUMN lap INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN counted REAL NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN untimed INTEGER NOT NULL DEFAULT 0;
    UPDATE games SET untimed = 1 WHERE seconds = 0 AND moves || undone != '' AND unfinished IS NOT NULL;
    UPDATE games SET counted = seconds WHERE stars IS NOT NULL AND unfinished IS NULL;
    DROP INDEX wins_by_mode;
    CREATE INDEX wins_by_level ON games (mode, level) WHERE stars IS NOT NULL
    """,
]
VERSION = len(MIGRATIONS)

_EVERY_VERSION = {"dailies": "day utc_offset", "settings": "name value"}
COLUMNS = {
    1: _EVERY_VERSION
    | {"games": "code mode level daily on_time moves undone assisted unwinnable best at_par"},
    2: _EVERY_VERSION
    | {
        "games": "code mode moves undone pencil seconds unfinished level assisted taken_back unwinnable"
        " stars best best_seconds won_assisted won_order",
        "daily_boards": "day code on_time won",
        "lessons": "number",
    },
}
"""For each format version, the tables and columns that an undamaged file has."""
COLUMNS[3] = COLUMNS[2] | {"games": COLUMNS[2]["games"] + " lap counted untimed"}


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection) -> None:
    if version_of(connection) < VERSION:
        connection.create_function("reaches_exit", 2, _reaches_exit)
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            # Read the version again: another running game may have just migrated the file.
            for script in MIGRATIONS[version_of(connection) :]:
                for statement in script.split(";"):
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {VERSION}")


def has_our_tables(connection: sqlite3.Connection) -> bool:
    """Whether every table and column of the file's own version is there."""
    query = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
    version = version_of(connection)
    found = connection.execute(query).fetchall()
    if version <= 0:
        return version == 0 and not found
    expected = {(table, column) for table, names in COLUMNS[version].items() for column in names.split()}
    return {(table, column) for table, column in found if table in COLUMNS[version]} == expected


def _reaches_exit(code: bytes, moves: bytes) -> bool:
    try:
        return GameState.begin(from_code(code.decode())).follow(moves.decode()).won
    except (IllegalMove, ValueError):
        return False
