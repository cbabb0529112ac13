"""Hands games to a front end, and saves whatever becomes of them."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime

from maze_tui.engine.dealing.daily import Daily, daily_board
from maze_tui.engine.dealing.dealer import deal
from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.errors import InputError, printable
from maze_tui.messages import events
from maze_tui.play.advice import Question, open_question
from maze_tui.play.commands import Action, Command
from maze_tui.play.game import BoardInfo, BoardRecord, Game
from maze_tui.play.log import Tone
from maze_tui.play.turn import apply, start
from maze_tui.rules.modes import Level
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.solution import Solution
from maze_tui.rules.state import GameState
from maze_tui.settings import Settings
from maze_tui.storage.database import Database
from maze_tui.storage.games import BrokenSave, SavedGame, last_board, load_game, save_game
from maze_tui.storage.records import Records, load_days, load_records, record_daily, streaks
from maze_tui.storage.settings import load_settings, save_changes


def local_time() -> datetime:
    return datetime.now().astimezone()


class GameController:
    def __init__(
        self, database: Database, seed: str | None = None, clock: Callable[[], datetime] = local_time
    ) -> None:
        self._database, self._dice, self._clock = database, Dice(seed), clock
        self.settings = load_settings(database)

    def configure(self, settings: Settings) -> None:
        if settings != self.settings:
            save_changes(self._database, self.settings, settings)
            self._database.commit()
            self.settings = settings

    def records(self) -> Records:
        return load_records(self._database, self._clock())

    def resume_or_deal(self) -> Game:
        with suppress(BrokenSave):
            puzzle = last_board(self._database)
            saved = load_game(self._database, puzzle) if puzzle else None
            if saved and saved.begun and not (saved.state.won or saved.unwinnable):
                return self.open(saved.state.puzzle)
        return self.new_game()

    def new_game(self, spec: BoardSpec | None = None) -> Game:
        """Deal a board to this spec, or else of the last one."""
        spec = spec or self.settings.spec
        self.configure(self.settings._replace(spec=spec))
        return self.open(*deal(spec, self._dice), spec.level)

    def daily(self, day: date | None = None) -> Game:
        today = self._clock().date()
        if (day := day or today) > today:
            raise InputError(f"{day} is in the future: today is {today}")
        return self.open(*daily_board(day), Daily(day, on_time=day == today))

    def open(
        self,
        puzzle: Puzzle,
        solution: Solution | None = None,
        level: Level | None = None,
        daily: Daily | None = None,
    ) -> Game:
        """The game on this board: where it was left, unless it was won."""
        fresh, news = SavedGame(GameState.begin(puzzle)), ""
        try:
            saved = load_game(self._database, puzzle) or fresh
        except BrokenSave:
            saved, news = fresh, events.BROKEN_SAVE
        if saved.state.won:
            saved = saved._replace(state=fresh.state, daily=None)
        board = BoardInfo(solution, level or saved.level, daily or saved.daily)
        game = Game(saved.state, board, BoardRecord(saved.best, saved.assisted))
        return self._keep(start(game, events.RESUMED if saved.begun else news))

    def play(self, game: Game, command: Command) -> Game:
        if command is Action.COACH:
            self.configure(self.settings._replace(coach=not self.settings.coach))
        after = apply(game, command, self.settings)
        return after if _to_save(after) == _to_save(game) else self._keep(after)

    def question(self, game: Game) -> Question | None:
        """What a front end should have searched, on the side."""
        return open_question(game, self.settings.coach)

    def _keep(self, game: Game) -> Game:
        database, daily = self._database, game.board.daily
        save_game(database, _to_save(game))
        if daily and daily.on_time and game.state.won:
            record_daily(database, daily.day, self._clock())
        database.commit()
        if daily and daily.on_time and database.path and (game.state.won or not game.state.moves):
            streak = streaks(load_days(database), self._clock()).current
            game = game._replace(record=game.record._replace(streak=streak))
        while database.notices:
            game = game.saying(printable(database.notices.pop(0)), Tone.WARNING)
        return game


def _to_save(game: Game) -> SavedGame:
    board, record = game.board, game.record
    at_par = game.won_at_par and not record.assisted
    return SavedGame(
        game.state, board.level, board.daily, record.assisted, board.unwinnable, record.personal_best, at_par
    )
