"""The `games` table: for each board, the game on it, its clock, and the help that it has had."""

import sqlite3
from datetime import date

from maze_tui.frozen import Frozen
from maze_tui.play.history import Attempt
from maze_tui.progress.wins import BoardRecord
from maze_tui.rules.modes import Level
from maze_tui.rules.state import GameState
from maze_tui.storage.database import Database, Row
from maze_tui.storage.steps import ATTEMPT_COLUMNS, attempt_columns, read_attempt
from maze_tui.storage.values import date_of, level_of, rules_of, rules_text, seconds_of
from maze_tui.storage.wins import save_win, win_of, win_rows

_ATTEMPT = ", ".join(ATTEMPT_COLUMNS)
_FACTS = "level, assisted, rules, changed_mind, unwinnable, seconds, unfinished"
_NO_FACTS = None, 0, "", 0, 0, 0, None
_SAVE = f"INSERT OR REPLACE INTO games (board, {_ATTEMPT}, {_FACTS}) VALUES ({', '.join('?' * 14)})"
# The bound leaves out damaged values.
_NEXT_RANK = "SELECT coalesce(max(unfinished), 0) + 1 FROM games WHERE unfinished < 1e15"
_UNFINISHED = """
    SELECT board, level, length(moves), (SELECT max(day) FROM dailies WHERE dailies.board = games.board)
    FROM games WHERE unfinished IS NOT NULL ORDER BY unfinished DESC LIMIT ?
"""


class _Rows(Frozen):
    """All that the file holds for one board, exactly as it is there."""

    attempt: Row = ()
    facts: Row = ()
    wins: Row = ()


class SavedGame(Frozen):
    """All that is stored for one board. `key` is its code, or the name of a lesson."""

    key: str
    attempt: Attempt
    record: BoardRecord = BoardRecord()
    seconds: float | None = 0
    unfinished: bool = False
    broken: bool = False
    """Whether the stored moves broke the rules, and were dropped."""
    rows: _Rows = _Rows()


def load_game(database: Database, seen: SavedGame) -> SavedGame:
    """The board's game as the file has it now."""
    return database.read(lambda file: _parsed(_read(file, seen.key), seen))


def save_game(file: sqlite3.Connection, game: SavedGame, seen: SavedGame) -> tuple[bool, SavedGame]:
    """Write a game if the file still holds what was seen. Returns whether it did, and what is there."""
    rows = _read(file, game.key)
    if rows != seen.rows:
        return False, _parsed(rows, seen)
    record, has_moved = game.record, game.attempt is not seen.attempt
    rank = rows.facts[-1] if seen.unfinished else None
    if game.unfinished and (has_moved or rank is None):
        (rank,) = file.execute(_NEXT_RANK).fetchone()
    flags = record.assisted, rules_text(record.rules), record.changed_mind, record.unwinnable
    facts = record.level, *flags, game.seconds, rank if game.unfinished else None
    is_current = rows.attempt and not has_moved and not seen.broken
    attempt = rows.attempt if is_current else attempt_columns(game.attempt)
    if (attempt, facts) != (rows.attempt, rows.facts):
        file.execute(_SAVE, (game.key, *attempt, *facts))
    for win in record.wins:
        if win not in seen.record.wins:
            save_win(file, game.key, (game.attempt.state.puzzle.mode, record.level), win)
    return True, game.replace(rows=_read(file, game.key))


def unfinished(database: Database, most: int) -> list[tuple[str, Level | None, int, date | None]]:
    """The key, level, moves and daily date of the unfinished games, last played first."""
    rows = database.rows(_UNFINISHED, most)
    return [(str(key), level_of(level), moves or 0, date_of(day)) for key, level, moves, day in rows]


def abandon(database: Database, key: str) -> None:
    database.queue("UPDATE games SET unfinished = NULL WHERE CAST(board AS TEXT) = ?", key)


def _read(file: sqlite3.Connection, key: str) -> _Rows:
    row = file.execute(f"SELECT {_ATTEMPT}, {_FACTS} FROM games WHERE board = ?", [key]).fetchone() or ()
    return _Rows(row[:6], row[6:], tuple(win_rows(file, key)))


def _parsed(rows: _Rows, seen: SavedGame) -> SavedGame:
    """A game from its rows. If its moves and marks are as they were seen, it has the very same `attempt`."""
    puzzle = seen.attempt.state.puzzle
    attempt, broken = seen.attempt, seen.broken
    if rows.attempt != seen.rows.attempt:
        replayed = read_attempt(puzzle, *rows.attempt) if rows.attempt else None
        attempt, broken = replayed or Attempt(GameState.begin(puzzle)), bool(rows.attempt) and not replayed
    level, assisted, rules, changed_mind, unwinnable, seconds, rank = rows.facts or _NO_FACTS
    wins = tuple(map(win_of, rows.wins))
    flags = bool(assisted), rules_of(rules), bool(changed_mind), unwinnable == 1
    record = BoardRecord(level_of(level), *flags, wins)
    unfinished = rank is not None and not broken
    return SavedGame(seen.key, attempt, record, seconds_of(seconds), unfinished, broken, rows)


def has_game(database: Database, key: str) -> bool:
    return bool(database.rows("SELECT 1 FROM games WHERE board = ?", key))


def count_unfinished(database: Database) -> int:
    return int(database.rows("SELECT count(*) FROM games WHERE unfinished IS NOT NULL")[0][0])
