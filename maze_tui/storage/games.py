"""Saved games: one for each board. The store is the one owner of a board's record."""

import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from maze_tui.notation.codes import from_code, to_code
from maze_tui.notation.moves import pencil_text, read_pencil
from maze_tui.rules.grid import route_along
from maze_tui.rules.pencil import Pencil
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.records import BoardRecord, Win, valid_level, valid_seconds
from maze_tui.rules.state import GameState, IllegalMove
from maze_tui.storage.database import Database, Row

_RECORD = "level, assisted, taken_back, unwinnable, stars, best, best_seconds, won_assisted"
_SAVE_RECORD = f"UPDATE games SET ({_RECORD}) = (?, ?, ?, ?, ?, ?, ?, ?) WHERE code = ?"
_NEXT = "(SELECT coalesce(max({0}), 0) + 1 FROM games WHERE {0} IS NOT NULL AND {0} < 1e15)"
_SAVE_PROGRESS = f"""
    UPDATE games SET moves = ?, undone = ?, pencil = ?,
        unfinished = CASE WHEN ? THEN {_NEXT.format("unfinished")} END
    WHERE code = ?
"""
_IS_UNFINISHED = "unfinished IS NOT NULL AND unwinnable != 1"
_UNFINISHED = f"SELECT rowid, code FROM games WHERE {_IS_UNFINISHED} ORDER BY unfinished DESC"
_NUMBER_THE_WIN = f"UPDATE games SET won_order = {_NEXT.format('won_order')} WHERE code = ?"


class Progress(NamedTuple):
    """How far a game has come."""

    state: GameState
    pencil: Pencil = Pencil()

    @property
    def begun(self) -> bool:
        return bool(self.state.moves or self.state.undone or self.pencil.edges)


class SavedGame(NamedTuple):
    progress: Progress
    record: BoardRecord = BoardRecord()
    seconds: float = 0
    broken: bool = False
    """Whether the stored moves broke the rules, and were dropped."""


class _Change(NamedTuple):
    """What has yet to be written about a board."""

    news: BoardRecord = BoardRecord()
    progress: Progress | None = None
    seconds: float | None = None


class GameStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._changes: dict[str, _Change] = {}
        self._unread: set[str] = set()
        """Boards that were opened while the file could not be read. They may have a game in it."""

    def load(self, puzzle: Puzzle) -> SavedGame:
        """The game on this board, replayed through the rules."""
        code, fresh = to_code(puzzle), Progress(GameState.begin(puzzle))
        change = self._change(code)
        rows = self._database.read(
            f"SELECT moves, undone, pencil, seconds, {_RECORD} FROM games WHERE code = ?", code
        )
        record = (_record_of(rows[0][4:]) if rows else BoardRecord()).merged(change.news)
        if change.progress:
            return SavedGame(change.progress, record, change.seconds or 0)
        if rows is None:
            self._unread.add(code)
            return SavedGame(fresh, record)
        self._unread.discard(code)
        if not rows:
            return SavedGame(fresh, record)
        moves, undone, pencil, seconds = rows[0][:4]
        try:
            state = fresh.state.follow(moves + undone).rewind(len(moves))
        except (IllegalMove, TypeError, ValueError):
            self.save(puzzle, BoardRecord(), fresh)
            return SavedGame(fresh, record, broken=True)
        return SavedGame(
            Progress(state, read_pencil(str(pencil), puzzle)), record, valid_seconds(seconds) or 0
        )

    def record(self, puzzle: Puzzle, last_known: BoardRecord) -> BoardRecord:
        code = to_code(puzzle)
        news = self._change(code).news
        rows = self._database.read(f"SELECT {_RECORD} FROM games WHERE code = ?", code)
        stored = _record_of(rows[0]) if rows else last_known
        return stored.merged(news).merged(BoardRecord(last_known.level))

    def save(
        self,
        puzzle: Puzzle,
        news: BoardRecord,
        progress: Progress | None = None,
        seconds: float | None = None,
    ) -> None:
        """Queue news for the board's record, and the game's progress and time if they have changed."""
        code = to_code(puzzle)
        earlier = self._change(code)
        change = _Change(earlier.news.merged(news), progress or earlier.progress, seconds or earlier.seconds)
        self._changes = {other: self._changes[other] for other in self._changes if self._is_waiting(other)}
        self._changes[code] = change
        self._database.write(("game", code), lambda connection: self._write(connection, puzzle, change))

    def unfinished(self) -> Iterator[Puzzle]:
        """The boards of the games that are begun and not won, the one last moved in first."""
        for row, code in self._database.read(_UNFINISHED) or ():
            try:
                yield from_code(str(code))
            except ValueError:
                self._database.notices.append("A saved game's board is damaged, so it cannot be resumed.")
                self._database.execute(
                    ("row", row), "UPDATE games SET unfinished = NULL WHERE rowid = ?", row
                )

    def count_unfinished(self) -> int:
        rows = self._database.read(f"SELECT count(*) FROM games WHERE {_IS_UNFINISHED}")
        return int(rows[0][0]) if rows else 0

    def _is_waiting(self, code: str) -> bool:
        return self._database.is_waiting(("game", code))

    def _change(self, code: str) -> _Change:
        return self._changes[code] if self._is_waiting(code) else _Change()

    def _write(self, connection: sqlite3.Connection, puzzle: Puzzle, change: _Change) -> None:
        """Read, merge and write in one transaction, so that two games at once lose nothing."""
        code = to_code(puzzle)
        connection.execute("INSERT OR IGNORE INTO games (code, mode) VALUES (?, ?)", (code, puzzle.mode))
        query = f"SELECT unfinished, {_RECORD} FROM games WHERE code = ?"
        unfinished, *columns = connection.execute(query, (code,)).fetchone()
        stored = _record_of(tuple(columns))
        record = stored.merged(change.news)
        if record != stored:
            connection.execute(_SAVE_RECORD, (*_columns_of(record), code))
        if record.win and not stored.win:
            connection.execute(_NUMBER_THE_WIN, (code,))
        progress = change.progress
        if code in self._unread and unfinished is not None and not (progress and progress.state.won):
            return
        self._unread.discard(code)
        if change.seconds is not None:
            connection.execute("UPDATE games SET seconds = ? WHERE code = ?", (change.seconds, code))
        if not progress:
            return
        state = progress.state
        routes = "".join(state.route), "".join(route_along((state.position, *state.undone)))
        connection.execute(
            _SAVE_PROGRESS, (*routes, pencil_text(progress.pencil), progress.begun and not state.won, code)
        )


def _record_of(columns: Row) -> BoardRecord:
    """A damaged value costs that value alone."""
    level, assisted, taken_back, unwinnable, *win = columns
    return BoardRecord(
        valid_level(level), bool(assisted), bool(taken_back), unwinnable == 1, Win.from_columns(*win)
    )


def _columns_of(record: BoardRecord) -> Row:
    win = record.win or (None, None, None, None)
    return record.level, record.assisted, record.taken_back, record.unwinnable, *win
