"""The time on the board in play: when its stopwatch runs, and when that is saved."""

from collections.abc import Callable

from maze_tui.play.game import Game
from maze_tui.play.stopwatch import BoardTime, Stopwatch
from maze_tui.rules.records import BoardRecord
from maze_tui.storage.database import Database
from maze_tui.storage.games import GameStore


class Timekeeper:
    """Keeps one stopwatch for whichever game it was last shown, in step with that board's stored time."""

    def __init__(self, database: Database, games: GameStore, timer: Callable[[], float]) -> None:
        self._database, self._games, self._timer = database, games, timer
        self.stopwatch = Stopwatch(BoardTime(), timer)
        self._game: Game | None = None
        self._board_shows = True

    def follow(self, game: Game) -> None:
        """Time this game, which has just been opened or has just had input."""
        puzzle, before = game.state.puzzle, self._game
        same_board = before is not None and before.state.puzzle is puzzle
        same_position = before is not None and before.state is game.state
        if not same_board:
            self.save()
        stored = BoardTime() if game.board.lesson else self._games.time(puzzle)
        if game.win and not same_position:
            # It comes already solved. An undo goes on from the win's time, and a replay starts from 0.
            spent = max(stored.seconds, game.win.seconds or 0)
            self.stopwatch = Stopwatch(stored._replace(seconds=spent, counted=spent), self._timer)
        elif same_board:
            self.stopwatch.catch_up(stored)
        else:
            self.stopwatch = Stopwatch(stored, self._timer)
        time = self.stopwatch.read()
        if not game.state.moves and time.counted == time.seconds > 0:
            # Back at the start, straight after a win.
            self.stopwatch.start_replay()
        self._game = game
        self.stopwatch.run(self._board_shows and not game.state.won)

    def show_board(self, shows: bool) -> None:
        """Say whether the player can read the board, which is when its time runs."""
        self._board_shows = shows
        if self._game:
            self.follow(self._game)
            self.save()

    def stop_at(self, won: Game) -> None:
        """Take note of a win that was just played, for which the stopwatch has been finished."""
        self._game = won

    def save(self) -> None:
        """Store the time so far, where another window can see it."""
        # A board that was only glimpsed gets no row in the file, and a win has saved its own time.
        game, time = self._game, self.stopwatch.read()
        if game and time.seconds >= 1 and not game.board.lesson and not game.state.won:
            self._games.save(game.state.puzzle, BoardRecord(game.record.level), time=time)
            self._database.commit()
