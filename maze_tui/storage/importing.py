"""Merge one database into another. `maze import` and the rescue of a damaged file both do this."""

import sqlite3
from collections.abc import Iterable, Iterator
from typing import Any

from maze_tui.errors import InputError
from maze_tui.frozen import Frozen
from maze_tui.storage.schema import COLUMNS, VERSION
from maze_tui.storage.steps import ATTEMPT_COLUMNS, attempt_columns, read_attempt
from maze_tui.storage.values import LESSON, puzzle_of, time_of

Record = dict[str, Any]
"""A row, by the names of its columns."""

_THEIR_WINS = """
    SELECT board, route, mode, level, won_at, CASE WHEN stars IN (2, 3) THEN stars ELSE 1 END,
        cap, moves, seconds, assisted, rules
    FROM wins ORDER BY rowid
"""
_ADD_WIN = """
    INSERT INTO wins
    VALUES (:board, :route, :mode, :level, :won_at, :stars, :cap, :moves, :seconds, :assisted, :rules)
"""
# A win with no route stands for every route of its length. But a file that has both keeps both.
_OUR_COPY = """
    SELECT rowid, route, won_at, stars FROM wins WHERE board = :board AND (
        ifnull(route, '') = ifnull(:route, '')
        OR (route IS NULL OR :route IS NULL) AND moves = :moves AND rowid <= :our_last_row
    ) ORDER BY route IS :route DESC, julianday(won_at)
"""
_TAKE_WIN = """
    UPDATE wins SET (route, level, won_at, stars, cap, moves, seconds, assisted, rules)
        = (:route, ifnull(level, :level), :won_at, :stars, :cap, :moves, :seconds, :assisted, :rules)
    WHERE rowid = :our_row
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


class Added(Frozen):
    wins: int
    earlier_wins: int
    """Copies of wins that we had, which have taken the place of ours."""
    dailies: int
    lessons: int
    practice: int
    games: int


def merge(ours: sqlite3.Connection, theirs: sqlite3.Connection) -> Added:
    """Add all of theirs but the settings to ours, in the caller's transaction."""
    games = _merge_games(ours, theirs)  # First, while our wins are only our own.
    wins = list(_records("wins", theirs.execute(_THEIR_WINS)))
    added = Added(
        *_merge_wins(ours, (win for win in wins if not _is_lesson(win))),
        dailies=ours.executemany(_ADD_DAILY, theirs.execute("SELECT * FROM dailies")).rowcount,
        lessons=_merge_wins(ours, filter(_is_lesson, wins))[0],
        practice=ours.executemany(_ADD_PRACTICE, theirs.execute("SELECT * FROM practice")).rowcount,
        games=games,
    )
    ours.execute(_END_GAMES)
    return added


def merge_with_settings(ours: sqlite3.Connection, theirs: sqlite3.Connection) -> None:
    """Merge, and also take the settings that ours lacks. This is for a file that ours replaces."""
    merge(ours, theirs)
    ours.executemany("INSERT OR IGNORE INTO settings VALUES (?, ?)", theirs.execute("SELECT * FROM settings"))


def _records(table: str, rows: sqlite3.Cursor) -> Iterator[Record]:
    return (dict(zip(COLUMNS[VERSION][table].split(), row, strict=True)) for row in rows)


def _is_lesson(win: Record) -> bool:
    return str(win["board"]).startswith(LESSON)


def _merge_wins(ours: sqlite3.Connection, wins: Iterable[Record]) -> tuple[int, int]:
    """Add the wins that we lack, and take each copy that outranks ours. Returns how many of each."""
    (last_row,) = ours.execute("SELECT max(rowid) FROM wins").fetchone()
    added = taken = 0
    for win in wins:
        copy = ours.execute(_OUR_COPY, win | {"our_last_row": last_row}).fetchone()
        if copy is None:
            added += ours.execute(_ADD_WIN, win).rowcount
        elif _outranks(win, *copy[1:]):
            taken += ours.execute(_TAKE_WIN, win | {"our_row": copy[0]}).rowcount
    return added, taken


def _outranks(theirs: Record, route: object, won_at: object, stars: object) -> bool:
    """Whether their copy of a win is earlier than ours or, if neither is earlier, has more stars."""
    their_time, our_time = time_of(theirs["won_at"]), time_of(won_at)
    if their_time and our_time and their_time != our_time:
        return their_time.timestamp() < our_time.timestamp()
    if (theirs["route"] is None) != (route is None):
        return theirs["route"] is None  # It was won before routes and dates were stored.
    return not isinstance(stars, int) or int(theirs["stars"]) > stars


def _merge_games(ours: sqlite3.Connection, theirs: sqlite3.Connection) -> int:
    """Merge each board's clock and help, and take their games. Returns how many unfinished ones it took."""
    won = {board for (board,) in ours.execute("SELECT board FROM wins")}
    (lowest,) = ours.execute(_LOWEST_RANK).fetchone()
    taken = 0
    for game in _records("games", theirs.execute(_THEIR_GAMES)):
        board = game["board"]
        is_new = ours.execute("INSERT OR IGNORE INTO games (board) VALUES (?)", [board]).rowcount
        (own,) = _records("games", ours.execute("SELECT * FROM games WHERE board = ?", [board]))
        game["rules"] = " ".join(dict.fromkeys(f"{own['rules']} {game['rules']}".split()))
        ours.execute(_MERGE_BOARD, game)
        if game["unfinished"] is None:
            if is_new and board not in won:
                ours.execute(_TAKE_GAME, game)
        elif own["unfinished"] is not None:
            if further := _further_game(game, own):
                taken += ours.execute(_TAKE_GAME, further).rowcount
        elif own["unwinnable"] != 1 and board not in won:
            taken += 1
            ours.execute(_TAKE_GAME, game | {"unfinished": lowest - taken})
    return taken


def _further_game(theirs: Record, ours: Record) -> Record | None:
    """Their game with ours one undo away, if it has more moves and marks and is not in our history."""
    try:
        puzzle = puzzle_of(str(ours["board"]))
    except InputError:
        return None
    new, old = (read_attempt(puzzle, *map(game.get, ATTEMPT_COLUMNS)) for game in (theirs, ours))
    if new is None or (old and (new.moves_and_marks <= old.moves_and_marks or old.has_been_at(new))):
        return None
    columns = attempt_columns(new.in_place_of(old) if old else new)
    return theirs | dict(zip(ATTEMPT_COLUMNS, columns, strict=True)) | {"unfinished": ours["unfinished"]}
