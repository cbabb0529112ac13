"""The tables, and the migrations between formats. docs/saved-data.md says how to add a format."""

import sqlite3
from contextlib import suppress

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
    """
    CREATE TABLE wins (
        board TEXT NOT NULL,
        route TEXT,
        mode TEXT,
        level TEXT,
        won_at TEXT,
        stars INTEGER NOT NULL,
        cap INTEGER NOT NULL,
        moves INTEGER,
        seconds REAL,
        assisted INTEGER NOT NULL,
        rules TEXT NOT NULL DEFAULT ''
    );
    CREATE UNIQUE INDEX wins_by_route ON wins (board, ifnull(route, ''));
    CREATE INDEX wins_by_kind ON wins (mode, level);

    -- A damaged value is dropped, and the rest of its row is kept.
    UPDATE games SET
        stars = CASE WHEN stars IS NULL OR stars IN (1, 2, 3) THEN stars ELSE 1 END,
        best = CASE WHEN typeof(best) = 'integer' AND best BETWEEN 1 AND 1e6 THEN best END,
        best_seconds = CASE WHEN best_seconds BETWEEN 0 AND 1e9 THEN best_seconds END,
        seconds = CASE WHEN seconds BETWEEN 0 AND 1e9 THEN seconds ELSE 0 END,
        counted = CASE WHEN counted BETWEEN 0 AND 1e9 THEN counted ELSE 0 END;
    INSERT OR IGNORE INTO wins (board, mode, level, stars, cap, moves, seconds, assisted)
        SELECT code, mode, level, stars, stars, best, best_seconds, ifnull(won_assisted, 0) != 0
        FROM games WHERE stars IS NOT NULL ORDER BY won_order, rowid;
    INSERT OR IGNORE INTO wins (board, stars, cap, assisted)
        SELECT 'lesson ' || number, 1, 1, 0 FROM lessons WHERE number > 0;
    DROP TABLE lessons;

    ALTER TABLE games RENAME TO old_games;
    CREATE TABLE games (
        board TEXT PRIMARY KEY,
        level TEXT,
        moves TEXT NOT NULL DEFAULT '',
        undone TEXT NOT NULL DEFAULT '',
        marks TEXT NOT NULL DEFAULT '',
        guess TEXT,
        earlier TEXT NOT NULL DEFAULT '',
        later TEXT NOT NULL DEFAULT '',
        unfinished INTEGER,
        seconds REAL DEFAULT 0,
        assisted INTEGER NOT NULL DEFAULT 0,
        changed_mind INTEGER NOT NULL DEFAULT 0,
        unwinnable INTEGER NOT NULL DEFAULT 0,
        rules TEXT NOT NULL DEFAULT ''
    );
    INSERT OR IGNORE INTO games (
        board, level, moves, undone, marks, assisted, changed_mind, unwinnable, seconds, unfinished
    ) SELECT
        code, level, moves, undone, pencil, assisted != 0, taken_back != 0, unwinnable = 1,
        CASE WHEN untimed != 1 THEN ifnull(best_seconds, 0) + max(seconds - counted, 0) END,
        CASE
            WHEN unwinnable = 1 THEN NULL
            WHEN stars IS NOT NULL AND (unfinished IS NULL OR moves || pencil = '') THEN NULL
            WHEN moves || pencil = '' AND assisted = 0 AND (untimed = 1 OR seconds - counted < 60) THEN NULL
            WHEN reaches_exit(CAST(code AS BLOB), CAST(moves AS BLOB)) THEN NULL
            WHEN unfinished BETWEEN 0 AND 1e15 THEN unfinished
            ELSE -1
        END
    FROM old_games WHERE code IS NOT NULL ORDER BY rowid;
    DROP TABLE old_games;
    CREATE INDEX unfinished_games ON games (unfinished) WHERE unfinished IS NOT NULL;

    ALTER TABLE dailies RENAME TO streak_days;
    CREATE TABLE dailies (day TEXT PRIMARY KEY, board TEXT, on_time INTEGER NOT NULL, utc_offset INTEGER);
    INSERT OR IGNORE INTO dailies
        SELECT day, code, 1, CASE WHEN utc_offset BETWEEN -86400 AND 86399 THEN utc_offset ELSE 0 END
        FROM streak_days LEFT JOIN daily_boards USING (day);
    INSERT OR IGNORE INTO dailies
        SELECT day, code, on_time AND NOT won, CASE WHEN won THEN 0 END FROM daily_boards;
    DROP TABLE streak_days;
    DROP TABLE daily_boards;

    CREATE TABLE practice (
        id TEXT PRIMARY KEY,
        rule TEXT NOT NULL,
        found INTEGER NOT NULL,
        tried_at TEXT NOT NULL
    )
    """,
]
VERSION = len(MIGRATIONS)

_BEFORE_4 = {"dailies": "day utc_offset", "settings": "name value"}
COLUMNS = {
    1: _BEFORE_4 | {"games": "code mode level daily on_time moves undone assisted unwinnable best at_par"},
    2: _BEFORE_4
    | {
        "games": "code mode moves undone pencil seconds unfinished level assisted taken_back unwinnable"
        " stars best best_seconds won_assisted won_order",
        "daily_boards": "day code on_time won",
        "lessons": "number",
    },
}
"""For each format version, the tables and columns that an undamaged file has."""
COLUMNS[3] = COLUMNS[2] | {"games": COLUMNS[2]["games"] + " lap counted untimed"}
COLUMNS[4] = {
    "games": "board level moves undone marks guess earlier later unfinished seconds assisted changed_mind"
    " unwinnable rules",
    "wins": "board route mode level won_at stars cap moves seconds assisted rules",
    "dailies": "day board on_time utc_offset",
    "practice": "id rule found tried_at",
    "settings": "name value",
}


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection, version: int = VERSION) -> None:
    """Bring the database up to this version, in one transaction."""
    if version_of(connection) < version:
        connection.create_function("reaches_exit", 2, _reaches_exit)
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            # Read the version again: another running game may have just migrated the file.
            for done in range(version_of(connection), version):
                for statement in MIGRATIONS[done].split(";"):
                    connection.execute(statement)
                connection.execute(f"PRAGMA user_version = {done + 1}")
        if version >= 4:
            # Each table then begins on the same page in every file, where a rescue can find it.
            with suppress(sqlite3.OperationalError):
                connection.execute("VACUUM")


def has_our_tables(connection: sqlite3.Connection) -> bool:
    """Whether every table and column of the file's own version is there."""
    query = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
    version = version_of(connection)
    found = connection.execute(query).fetchall()
    if version <= 0:
        return version == 0 and not found
    expected = {(table, column) for table, names in COLUMNS[version].items() for column in names.split()}
    return {(table, column) for table, column in found if table in COLUMNS[version]} == expected


def _reaches_exit(code: bytes | None, moves: bytes | None) -> bool:
    if not (code and moves):
        return False
    try:
        return GameState.begin(from_code(code.decode())).follow(moves.decode()).won
    except (IllegalMove, ValueError):
        return False
