"""The `games` table: for each board, the game in progress and the board's record."""

import sqlite3
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from maze_tui.notation.codes import from_code, to_code
from maze_tui.notation.moves import pencil_text, read_pencil
from maze_tui.play.stopwatch import BoardTime
from maze_tui.rules.grid import route_along
from maze_tui.rules.modes import Level
from maze_tui.rules.pencil import Pencil
from maze_tui.rules.puzzle import MAX_SIDE, Puzzle
from maze_tui.rules.records import MOST_STARS, BoardRecord, Win, median
from maze_tui.rules.state import GameState, IllegalMove
from maze_tui.storage.database import Columns, Database

LONGEST_TIME = 10**9
_RECORD = "level, assisted, taken_back, unwinnable, stars, best, best_seconds, won_assisted"
_TIME = "lap, seconds, counted, untimed"
_SAVE_TIME = f"UPDATE games SET ({_TIME}) = (?, ?, ?, ?) WHERE code = ?"
_LOAD = f"SELECT moves, undone, pencil, {_RECORD} FROM games WHERE code = ?"
_SAVE_RECORD = f"UPDATE games SET ({_RECORD}) = (?, ?, ?, ?, ?, ?, ?, ?) WHERE code = ?"
# One more than a column's highest value. The bound leaves out damaged values.
_NEXT = "(SELECT coalesce(max({0}), 0) + 1 FROM games WHERE {0} IS NOT NULL AND {0} < 1e15)"
_SAVE_PROGRESS = f"""
    UPDATE games SET moves = ?, undone = ?, pencil = ?,
        unfinished = CASE WHEN ? THEN {_NEXT.format("unfinished")} END
    WHERE code = ?
"""
_IS_UNFINISHED = "unfinished IS NOT NULL AND unwinnable != 1"
_UNFINISHED = f"SELECT rowid, code FROM games WHERE {_IS_UNFINISHED} ORDER BY unfinished DESC"
_OTHER_TIMES = (
    "SELECT best_seconds FROM games WHERE stars IS NOT NULL AND mode = ? AND level = ? AND code != ?"
)
_ABANDON = "UPDATE games SET unfinished = NULL WHERE rowid = ?"
_NUMBER_THE_WIN = f"UPDATE games SET won_order = {_NEXT.format('won_order')} WHERE code = ?"


_pencil_text = lru_cache(maxsize=1)(pencil_text)
"""Cached, because most saves follow a move and leave the marks unchanged."""


class Progress(NamedTuple):
    """A game's position, with its undo history, and its pencil marks."""

    state: GameState
    pencil: Pencil = Pencil()

    @property
    def begun(self) -> bool:
        return bool(self.state.moves or self.state.undone or any(self.pencil))


class SavedGame(NamedTuple):
    progress: Progress
    record: BoardRecord = BoardRecord()
    broken: bool = False
    """Whether the stored moves broke the rules, and were dropped."""


class _Change(NamedTuple):
    """What has yet to be written about a board. `news` and `time` are merged with what is stored."""

    news: BoardRecord = BoardRecord()
    progress: Progress | None = None
    time: BoardTime = BoardTime()


class GameStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._changes: dict[str, _Change] = {}
        self._unread: set[str] = set()
        """Codes of boards opened while the file was unreadable. Any game saved on them must not be lost."""

    def load(self, puzzle: Puzzle) -> SavedGame:
        """The saved game on this board. Its moves are replayed, so an illegal one is never trusted."""
        code = to_code(puzzle)
        fresh = Progress(GameState.begin(puzzle))
        change = self._change(code)
        rows = self._database.read(_LOAD, code)
        record = (_record_of(rows[0][3:]) if rows else BoardRecord()).merged(change.news)
        if change.progress:
            return SavedGame(change.progress, record)
        if rows is None:
            self._unread.add(code)
            return SavedGame(fresh, record)
        self._unread.discard(code)
        if not rows:
            return SavedGame(fresh, record)
        moves, undone, pencil = rows[0][:3]
        try:
            state = fresh.state.follow(moves + undone).rewind(len(moves))
        except (IllegalMove, TypeError, ValueError):
            self.save(puzzle, BoardRecord(), fresh)
            return SavedGame(fresh, record, broken=True)
        progress = Progress(state, read_pencil(str(pencil), puzzle))
        return SavedGame(progress, record)

    def time(self, puzzle: Puzzle) -> BoardTime:
        code = to_code(puzzle)
        rows = self._database.read(f"SELECT {_TIME} FROM games WHERE code = ?", code)
        return max(_time_of(rows[0]) if rows else BoardTime(), self._change(code).time)

    def record(self, puzzle: Puzzle, last_known: BoardRecord) -> BoardRecord:
        """The board's record, with unwritten changes. `last_known` is used if no row can be read."""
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
        time: BoardTime | None = None,
    ) -> None:
        """Queue a write: `news` to merge into the board's record, and the progress and time if given."""
        code = to_code(puzzle)
        earlier = self._change(code)
        time = max(earlier.time, time or earlier.time)
        change = _Change(earlier.news.merged(news), progress or earlier.progress, time)
        self._changes = {key: self._changes[key] for key in filter(self._database.is_waiting, self._changes)}
        self._changes[code] = change
        self._database.write(code, lambda connection: self._write(connection, puzzle, change))

    def unfinished(self) -> Iterator[Puzzle]:
        """The boards of the games begun and not won, last played first. Unwinnable boards are left out."""
        for row, code in self._database.read(_UNFINISHED) or ():
            try:
                yield from_code(str(code))
            except ValueError:
                self._database.notices.append("A saved game's board is damaged, so it cannot be resumed.")
                self._database.execute(("row", row), _ABANDON, row)

    def summary(self, puzzle: Puzzle) -> tuple[Level | None, int]:
        """A saved game's level and number of moves, without the work of replaying it."""
        rows = self._database.read(
            f"SELECT length(moves), {_RECORD} FROM games WHERE code = ?", to_code(puzzle)
        )
        return (_record_of(rows[0][1:]).level, rows[0][0]) if rows else (None, 0)

    def usual_seconds(self, puzzle: Puzzle, level: Level | None) -> float | None:
        """The median time of the wins on other boards of this mode and level."""
        rows = self._database.read(_OTHER_TIMES, puzzle.mode, level, to_code(puzzle)) or ()
        times = (_seconds_of(seconds) for (seconds,) in rows)
        return median(seconds for seconds in times if seconds is not None)

    def count_unfinished(self) -> int:
        rows = self._database.read(f"SELECT count(*) FROM games WHERE {_IS_UNFINISHED}")
        return int(rows[0][0]) if rows else 0

    def _change(self, code: str) -> _Change:
        return self._changes[code] if self._database.is_waiting(code) else _Change()

    def _write(self, connection: sqlite3.Connection, puzzle: Puzzle, change: _Change) -> None:
        """Read, merge and write in one transaction, so that two running games keep each other's results."""
        code = to_code(puzzle)
        connection.execute("INSERT OR IGNORE INTO games (code, mode) VALUES (?, ?)", (code, puzzle.mode))
        query = f"SELECT unfinished, {_TIME}, {_RECORD} FROM games WHERE code = ?"
        unfinished, *columns = connection.execute(query, (code,)).fetchone()
        if change.time > _time_of(columns[:4]):
            connection.execute(_SAVE_TIME, (*change.time, code))
        stored = _record_of(columns[4:])
        record = stored.merged(change.news)
        if record != stored:
            flags = record.assisted, record.changed_mind, record.unwinnable
            win = record.win or (None, None, None, None)
            connection.execute(_SAVE_RECORD, (record.level, *flags, *win, code))
        if record.win and not stored.win:
            connection.execute(_NUMBER_THE_WIN, (code,))
        progress = change.progress
        if code in self._unread and unfinished is not None and not (progress and progress.state.won):
            return  # Only a win may replace a saved game that the player never saw.
        self._unread.discard(code)
        if progress:
            state = progress.state
            moves = "".join(state.route)
            undone = "".join(route_along((state.position, *state.undone)))
            resumable = progress.begun and not state.won
            connection.execute(
                _SAVE_PROGRESS, (moves, undone, _pencil_text(progress.pencil), resumable, code)
            )


def win_of(stars: object, moves: object, seconds: object, assisted: object) -> Win | None:
    """The win that these columns hold, if any. A damaged value is dropped, and the others are kept."""
    if stars is None:
        return None
    return Win(
        stars if isinstance(stars, int) and 1 <= stars <= MOST_STARS else 1,
        moves if isinstance(moves, int) and 0 < moves < MAX_SIDE**2 else None,
        _seconds_of(seconds),
        bool(assisted),
    )


def level_of(stored: object) -> Level | None:
    return next((level for level in Level if level == stored), None)


def _record_of(columns: Columns) -> BoardRecord:
    name, assisted, changed_mind, unwinnable, *win = columns
    return BoardRecord(level_of(name), bool(assisted), bool(changed_mind), unwinnable == 1, win_of(*win))


def _time_of(columns: Columns) -> BoardTime:
    lap, seconds, counted, untimed = columns
    seconds = _seconds_of(seconds) or 0
    return BoardTime(
        int(_seconds_of(lap) or 0), seconds, min(_seconds_of(counted) or 0, seconds), untimed == 1
    )


def _seconds_of(stored: object) -> float | None:
    return stored if isinstance(stored, int | float) and 0 <= stored < LONGEST_TIME else None
