"""Saved games: one for each board, with that board's records."""

from datetime import date
from typing import NamedTuple

from maze_tui.engine.dealing.daily import Daily
from maze_tui.notation.codes import from_code, to_code
from maze_tui.rules.grid import route_along
from maze_tui.rules.modes import Level
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.state import GameState, IllegalMove
from maze_tui.storage.database import Database
from maze_tui.storage.settings import read_settings, write_setting

# Records only ever improve and the assisted mark never comes off, whichever of two games writes last.
_SAVE = """
    INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (code) DO UPDATE SET
        level = coalesce(level, excluded.level),
        daily = excluded.daily,
        on_time = excluded.on_time,
        moves = excluded.moves,
        undone = excluded.undone,
        assisted = assisted OR excluded.assisted,
        unwinnable = unwinnable OR excluded.unwinnable,
        best = coalesce(min(best, excluded.best), best, excluded.best),
        at_par = at_par OR excluded.at_par AND NOT assisted
"""


class BrokenSave(Exception):
    """A saved game that the rules refuse."""


class SavedGame(NamedTuple):
    state: GameState
    level: Level | None = None
    daily: Daily | None = None
    assisted: bool = False
    unwinnable: bool = False
    best: int | None = None
    at_par: bool = False

    @property
    def begun(self) -> bool:
        return bool(self.state.moves or self.state.undone)


def save_game(database: Database, game: SavedGame) -> None:
    state, code = game.state, to_code(game.state.puzzle)
    write_setting(database, "last_board", code)
    if game.begun or game.assisted:
        day, on_time = (game.daily.day.isoformat(), game.daily.on_time) if game.daily else (None, False)
        routes = "".join(state.route), "".join(route_along((state.position, *state.undone)))
        marks = game.assisted, game.unwinnable, game.best, game.at_par
        # A win that is waiting to be written must not be replaced by the replay that follows it.
        database.write(
            (code, game.at_par), _SAVE, code, state.puzzle.mode, game.level, day, on_time, *routes, *marks
        )


def load_game(database: Database, puzzle: Puzzle) -> SavedGame | None:
    """The game on this board, replayed through the rules. Raises `BrokenSave`."""
    columns = "level, daily, on_time, moves, undone, assisted, unwinnable, best"
    if not (rows := database.read(f"SELECT {columns} FROM games WHERE code = ?", to_code(puzzle))):
        return None
    level, day, on_time, moves, undone, assisted, unwinnable, best = rows[0]
    try:
        return SavedGame(
            GameState.begin(puzzle).follow(moves + undone).rewind(len(moves)),
            Level(level) if level else None,
            Daily(date.fromisoformat(day), bool(on_time)) if day else None,
            bool(assisted),
            bool(unwinnable),
            None if best is None else int(best),
        )
    except (IllegalMove, TypeError, ValueError, OverflowError) as error:
        raise BrokenSave from error


def last_board(database: Database) -> Puzzle | None:
    try:
        return from_code(read_settings(database).get("last_board", ""))
    except ValueError:
        return None
