"""The `wins` table: a row for each win. Finding par after the win may raise its stars.

A lesson's wins have no mode, and are in no record.
"""

import sqlite3
from collections import Counter

from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.progress.records import EVERY_WIN, KINDS, Figures, PastWin, code_prefix
from maze_tui.progress.wins import MOST_STARS, Kind, Win
from maze_tui.rules.puzzle import MAX_SIDE
from maze_tui.storage.database import Database, Row
from maze_tui.storage.values import LESSON, level_of, mode_of, rules_of, rules_text, seconds_of, time_of

_WIN = "route, moves, seconds, won_at, stars, cap, assisted, rules"
_OLDEST_FIRST = "ORDER BY julianday(won_at), rowid"
_NEWEST_FIRST = "ORDER BY julianday(won_at) DESC, rowid DESC"
_ADD = f"INSERT OR IGNORE INTO wins (board, mode, level, {_WIN}) VALUES ({', '.join('?' * 11)})"
_RAISE = "UPDATE wins SET stars = ? WHERE board = ? AND route IS ?"
_STARS, _MOVES = range(1, MOST_STARS + 1), range(1, MAX_SIDE**2)


def win_rows(file: sqlite3.Connection, key: str) -> list[Row]:
    return file.execute(f"SELECT {_WIN} FROM wins WHERE board = ? {_OLDEST_FIRST}", [key]).fetchall()


def win_of(row: Row) -> Win:
    route, moves, seconds, won_at, stars, cap, assisted, rules = row
    earned = _stars_of(stars)
    return Win(
        route if isinstance(route, str) else None,
        moves if isinstance(moves, int) and moves in _MOVES else None,
        seconds_of(seconds),
        time_of(won_at),
        earned,
        max(cap, earned) if isinstance(cap, int) and cap in _STARS else earned,
        bool(assisted),
        rules_of(rules),
    )


def _stars_of(stored: object) -> int:
    return stored if isinstance(stored, int) and stored in _STARS else 1


def save_win(file: sqlite3.Connection, key: str, kind: Kind, win: Win) -> None:
    won_at = win.won_at.isoformat() if win.won_at else None
    facts = win.route, win.moves, win.seconds, won_at, win.stars, win.cap, win.assisted, rules_text(win.rules)
    file.execute(_ADD, (key, *((None, None) if key.startswith(LESSON) else kind), *facts))
    file.execute(_RAISE, (win.stars, key, win.route))


def load_history(database: Database, kind: Kind | None = None, most: int = EVERY_WIN) -> list[PastWin]:
    """The latest wins, oldest first. With a `kind`, only those whose times count for that level."""
    only = "mode = ? AND level IS ? AND board GLOB ?" if kind else "mode IS NOT NULL"
    values = (*kind, f"{code_prefix(kind)}*") if kind else ()
    query = f"SELECT board, mode, level, {_WIN} FROM wins WHERE {only} {_NEWEST_FIRST} LIMIT ?"
    rows = database.rows(query, *values, most)
    return [
        PastWin(str(code), (mode, level_of(level)), win_of(columns))
        for code, stored_mode, level, *columns in reversed(rows)
        if (mode := mode_of(stored_mode))
    ]


def load_figures(database: Database, leaving_out: str = "") -> dict[Kind, Figures]:
    """The figures of each mode and level, from each board's record. `leaving_out` is a board's code."""
    records: dict[Kind, dict[str, tuple[int, float | None]]] = {kind: {} for kind in KINDS}
    query = f"SELECT board, mode, level, stars, seconds FROM wins WHERE board != ? {_OLDEST_FIRST}"
    for code, stored_mode, level, stored_stars, seconds in database.rows(query, leaving_out):
        if mode := mode_of(stored_mode):
            kind, stars = (mode, level_of(level)), _stars_of(stored_stars)
            if code not in records[kind] or stars > records[kind][code][0]:
                has_own_size = str(code).startswith(code_prefix(kind))
                records[kind][code] = stars, seconds_of(seconds) if has_own_size else None
    return {kind: Figures.of(boards.values()) for kind, boards in records.items()}


def count_hints(database: Database) -> Counter[Rule]:
    rows = database.rows("SELECT board, rules FROM wins WHERE rules != '' AND mode IS NOT NULL")
    needed = {(board, rule) for board, rules in rows for rule in rules_of(rules)}
    return Counter(rule for _, rule in needed)


def kinds_won(database: Database) -> frozenset[Kind]:
    def look_up(file: sqlite3.Connection) -> frozenset[Kind]:
        query = "SELECT 1 FROM wins WHERE mode = ? AND level IS ? LIMIT 1"
        return frozenset(kind for kind in KINDS if file.execute(query, kind).fetchone())

    return database.read(look_up)


def count_boards_won(database: Database, most: int) -> int:
    """Counting stops at `most`, which keeps it quick."""
    return len(database.rows("SELECT DISTINCT board FROM wins WHERE mode IS NOT NULL LIMIT ?", most))


def finished_lessons(database: Database) -> frozenset[int]:
    query = "SELECT CAST(substr(board, ?) AS INTEGER) FROM wins WHERE mode IS NULL"
    return frozenset(number for (number,) in database.rows(query, len(LESSON) + 1))


def wins_of_dailies(database: Database, first: str, last: str) -> dict[str, list[Win]]:
    """The wins on the boards of the dailies between two dates, by code."""
    boards = "SELECT board FROM dailies WHERE day BETWEEN ? AND ?"
    query = f"SELECT board, {_WIN} FROM wins WHERE board IN ({boards}) {_OLDEST_FIRST}"
    wins: dict[str, list[Win]] = {}
    for code, *columns in database.rows(query, first, last):
        wins.setdefault(code, []).append(win_of(columns))
    return wins
