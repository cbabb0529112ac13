"""Merge one database into another. `maze import` and the rescue of a damaged file both do this."""

import sqlite3
from dataclasses import dataclass

from maze_tui.storage.schema import COLUMNS, VERSION

_THEIR_WINS = """
    SELECT board, route, mode, level, won_at, CASE WHEN stars IN (2, 3) THEN stars ELSE 1 END,
        cap, moves, seconds, assisted, rules
    FROM wins ORDER BY rowid
"""
_ADD_WIN = """
    INSERT INTO wins VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (board, ifnull(route, '')) DO UPDATE SET
        level = ifnull(level, excluded.level), won_at = excluded.won_at, stars = excluded.stars,
        cap = excluded.cap, moves = excluded.moves, seconds = excluded.seconds,
        assisted = excluded.assisted, rules = excluded.rules
    WHERE excluded.stars > stars OR excluded.stars = stars AND julianday(excluded.won_at) < julianday(won_at)
"""
_ADD_DAILY = """
    INSERT INTO dailies VALUES (?, ?, ?, ?)
    ON CONFLICT (day) DO UPDATE SET
        board = CASE WHEN utc_offset IS NULL AND excluded.utc_offset IS NOT NULL
            THEN excluded.board ELSE board END,
        on_time = on_time OR excluded.on_time,
        utc_offset = ifnull(utc_offset, excluded.utc_offset)
    WHERE excluded.on_time AND NOT on_time OR utc_offset IS NULL AND excluded.utc_offset IS NOT NULL
"""
_ADD_PRACTICE = "INSERT OR IGNORE INTO practice VALUES (?, ?, ?, ?)"

_THEIR_GAMES = "SELECT * FROM games WHERE board IS NOT NULL ORDER BY unfinished DESC, rowid DESC"
_LOWEST_RANK = "SELECT ifnull(min(unfinished), 0) FROM games WHERE unfinished BETWEEN -1e15 AND 1e15"
_MERGE_BOARD = """
    UPDATE games SET
        level = ifnull(level, :level),
        seconds = CASE WHEN :seconds BETWEEN 0 AND 1e9 THEN max(seconds, :seconds) ELSE seconds END,
        assisted = assisted OR :assisted,
        changed_mind = changed_mind OR :changed_mind,
        unwinnable = unwinnable = 1 OR :unwinnable = 1,
        rules = :rules
    WHERE board = :board
"""
_TAKE_GAME = """
    UPDATE games SET
        (moves, undone, marks, guess, earlier, later, unfinished)
            = (:moves, :undone, :marks, :guess, :earlier, :later, :unfinished),
        seconds = CASE WHEN :seconds IS NOT NULL THEN seconds END
    WHERE board = :board
"""
_END_GAMES = """
    UPDATE games SET unfinished = NULL WHERE unfinished IS NOT NULL
    AND (unwinnable = 1 OR moves || marks = '' AND board IN (SELECT board FROM wins))
"""


@dataclass(frozen=True)
class Added:
    """How many of each thing a merge has added, or replaced by a better copy."""

    wins: int
    dailies: int
    lessons: int
    practice: int
    games: int


def merge(ours: sqlite3.Connection, theirs: sqlite3.Connection) -> Added:
    """Add all of theirs but the settings to ours, in the caller's transaction."""
    games = _merge_games(ours, theirs)  # First, while our wins are only our own.
    wins = theirs.execute(_THEIR_WINS).fetchall()
    added = Added(
        wins=ours.executemany(_ADD_WIN, (win for win in wins if not _is_lesson(win[0]))).rowcount,
        dailies=ours.executemany(_ADD_DAILY, theirs.execute("SELECT * FROM dailies")).rowcount,
        lessons=ours.executemany(_ADD_WIN, (win for win in wins if _is_lesson(win[0]))).rowcount,
        practice=ours.executemany(_ADD_PRACTICE, theirs.execute("SELECT * FROM practice")).rowcount,
        games=games,
    )
    ours.execute(_END_GAMES)
    return added


def merge_with_settings(ours: sqlite3.Connection, theirs: sqlite3.Connection) -> None:
    """Merge a file that ours takes the place of."""
    merge(ours, theirs)
    ours.executemany("INSERT OR IGNORE INTO settings VALUES (?, ?)", theirs.execute("SELECT * FROM settings"))


def _is_lesson(board: object) -> bool:
    return str(board).startswith("lesson ")


def _merge_games(ours: sqlite3.Connection, theirs: sqlite3.Connection) -> int:
    """Merge each board's clock and help, and take the games that we lack. Returns how many are unfinished."""
    won = {board for (board,) in ours.execute("SELECT board FROM wins")}
    (lowest,) = ours.execute(_LOWEST_RANK).fetchone()
    taken = 0
    for row in theirs.execute(_THEIR_GAMES):
        game = dict(zip(COLUMNS[VERSION]["games"].split(), row, strict=True))
        board = game["board"]
        is_new = ours.execute("INSERT OR IGNORE INTO games (board) VALUES (?)", (board,)).rowcount
        query = "SELECT unfinished IS NOT NULL OR unwinnable = 1, rules FROM games WHERE board = ?"
        keep_ours, rules = ours.execute(query, (board,)).fetchone()
        game["rules"] = " ".join(dict.fromkeys(f"{rules} {game['rules']}".split()))
        ours.execute(_MERGE_BOARD, game)
        if keep_ours or board in won:
            continue
        if game["unfinished"] is not None:
            taken += 1
            ours.execute(_TAKE_GAME, game | {"unfinished": lowest - taken})
        elif is_new:
            ours.execute(_TAKE_GAME, game)
    return taken
