"""Put games in a data file without playing them."""

from maze_tui.notation.codes import to_code
from maze_tui.play.history import Attempt
from maze_tui.rules.state import GameState
from maze_tui.storage.games import SavedGame, load_game, save_game


def store(database, puzzle, record, progress=None):
    """Save a game on a board that has none. It is unfinished if it has progress and no win."""
    blank = load_game(database, SavedGame(to_code(puzzle), Attempt(GameState.begin(puzzle))))
    game = SavedGame(
        blank.key, progress or blank.attempt, record, unfinished=bool(progress and not record.wins)
    )
    was_written, _ = database.write(lambda file: save_game(file, game, blank)).result()
    assert was_written
