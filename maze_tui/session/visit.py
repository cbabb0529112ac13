"""One board in one window, kept in step with what the data file holds for it."""

from maze_tui.play.game import BoardInfo, Game, Hand
from maze_tui.play.history import Attempt
from maze_tui.play.log import Until
from maze_tui.play.overlay import Advice, Stage
from maze_tui.play.turn import announce
from maze_tui.progress.wins import Win
from maze_tui.rules.modes import Level
from maze_tui.rules.pencil import Pencil
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.state import GameState
from maze_tui.session.clock import Clock
from maze_tui.storage.games import SavedGame

STUDY_SECONDS = 60
"""A board that has been looked at for this long is unfinished, though nothing has been done on it."""


class Visit:
    """A game, its clock, and its row of the data file as that was last seen.

    A save succeeds only if the row is still as it was seen. If not, `merge` takes in what is there now, and
    the save is tried again. So a window never overwrites what it has not seen.
    """

    def __init__(self, key: str, puzzle: Puzzle, clock: Clock) -> None:
        self.game = Game(GameState.begin(puzzle))
        self.clock = clock
        self.shows = False
        """Whether the player can read the board."""
        self.was_replaced = False
        """Set when another window's game has replaced this one. The session clears it."""
        self.seen = SavedGame(key, self.game.attempt)
        self._source = self.seen.attempt
        """The stored moves and marks that this game is based on."""
        self._saved = self.seen.attempt
        """This game's moves and marks as of its last save, or of its opening."""

    @property
    def has_unsaved_steps(self) -> bool:
        return self.game.attempt != self._saved

    @property
    def is_saved(self) -> bool:
        same_record = self.game.record == self.seen.record and self.clock.read() == self.seen.seconds
        return same_record and not self.has_unsaved_steps

    def show(self, shows: bool) -> None:
        self.shows = shows
        self.run_clock()

    def run_clock(self) -> None:
        self.clock.run(self.shows and not self.game.state.won)

    def open(self, board: BoardInfo, level: Level | None, solved: GameState | None) -> None:
        """Begin with the saved game, or with the win `solved`. Otherwise a won board starts afresh."""
        is_unsaved = self.has_unsaved_steps
        attempt = self.game.attempt if is_unsaved else self.seen.attempt
        greeting = "" if attempt.is_blank or attempt.state.won or solved else "Resumed where you left off."
        if solved and attempt.state.path != solved.path:
            attempt = attempt.stepping_to(solved, Pencil())
        elif attempt.state.won and not solved:
            attempt = attempt.stepping_to(GameState.begin(attempt.state.puzzle), Pencil())
        if not is_unsaved:
            self._source, self._saved = self.seen.attempt, attempt  # Opening a board changes no saved game.

        record = self.game.record.replace(level=self.game.record.level or level)
        game = Game(attempt.state, board, record.with_par(board.par)).with_attempt(attempt)
        if self.seen.broken:
            greeting = "The game saved for this board breaks the rules, so it starts afresh."
        self.game = announce(game.saying(greeting, until=Until.NEXT_CHANGE) if greeting else game)

    def to_save(self) -> SavedGame:
        """The row as it should be. Call `resolve_conflict` first."""
        game, seconds = self.game, self.clock.read()
        attempt = game.attempt if self.has_unsaved_steps else self.seen.attempt
        if game.record.wins:
            is_begun = bool(attempt.state.moves or attempt.pencil.edges)
        else:
            has_hint = game.record.assisted or game.advice.overlay.stage is not Stage.NONE
            is_studied = has_hint or (seconds or 0) >= STUDY_SECONDS
            is_begun = self.seen.unfinished or is_studied or not attempt.is_blank
        unfinished = is_begun and not attempt.state.won and not game.record.unwinnable
        return SavedGame(self.seen.key, attempt, game.record, seconds, unfinished)

    def saved(self, row: SavedGame) -> None:
        """Note that this row, from `to_save`, has been written."""
        if row.attempt is not self.seen.attempt:
            self._source = self._saved = row.attempt
        self.seen = row

    def merge(self, stored: SavedGame) -> None:
        """Merge the clock, the help and the wins of a row that someone else has written."""
        self.seen = stored
        self.clock.catch_up(stored.seconds)
        self.game = self._with_stored_record(self.game)

    def resolve_conflict(self, shown: Game) -> None:
        """If another window has changed the moves or marks, choose which game goes on. Neither is lost.

        `shown` is the game as the player last saw it.
        """
        theirs, ours = self.seen.attempt, self.game.attempt
        if theirs is self._source:
            return
        if theirs.is_blank:  # The file has lost this game, so all of it is saved again.
            self._source = self._saved = theirs
        elif theirs.looks_like(self._source):
            merged = ours.including(theirs)
            self._source, self._saved = theirs, self._saved if self.has_unsaved_steps else merged
            self.game = self.game.with_attempt(merged)
        elif ours.state.won:
            self._saved = ours  # The win stays on show and in the record, and the other game stays saved.
        else:
            self._replace_with(theirs, shown)

    def _replace_with(self, theirs: Attempt, shown: Game) -> None:
        self._source = self._saved = theirs
        game = self._with_stored_record(shown).with_attempt(theirs.in_place_of(shown.attempt))
        log = game.log.after(Until.NEXT_COMMAND, Until.NEXT_CHANGE, Until.NEW_OVERLAY)
        pen = game.hand.pen and game.hand.pen.replace(lowered=False)
        game = game.replace(log=log, advice=Advice(), hand=Hand(pen))
        self.game, self.was_replaced = announce(game), True
        self.run_clock()

    def _with_stored_record(self, game: Game) -> Game:
        # A win that is not stored yet was timed by a clock that may have been behind.
        wins = tuple(_no_earlier_than(win, self.seen.seconds) for win in game.record.wins)
        record = self.seen.record.joined(game.record.replace(wins=wins))
        return game.replace(record=record.with_par(game.board.par))


def _no_earlier_than(win: Win, seconds: float | None) -> Win:
    return win.replace(seconds=None if win.seconds is None or seconds is None else max(win.seconds, seconds))
