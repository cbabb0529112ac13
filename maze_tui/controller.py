"""Hands games to a front end, and saves whatever becomes of them."""

from collections.abc import Callable, Iterator
from datetime import date, datetime

from maze_tui.engine.dealing.daily import daily_order
from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.dealing.order import Dealt, Order
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.errors import InputError, printable
from maze_tui.messages import events
from maze_tui.play.advice import Question, open_question
from maze_tui.play.commands import Action, Command, Switch
from maze_tui.play.game import BoardInfo, Game
from maze_tui.play.lessons import LESSONS
from maze_tui.play.log import Tone
from maze_tui.play.turn import apply, start
from maze_tui.rules.modes import Level
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.solution import Solution
from maze_tui.rules.state import GameState
from maze_tui.settings import Settings
from maze_tui.storage.board_record import BoardRecord
from maze_tui.storage.dailies import DailyStore
from maze_tui.storage.database import Database
from maze_tui.storage.games import GameStore, Progress
from maze_tui.storage.lessons import finish_lesson, finished_lessons
from maze_tui.storage.records import Records, load_records
from maze_tui.storage.settings import load_settings, save_changes


def local_time() -> datetime:
    return datetime.now().astimezone()


class GameController:
    def __init__(
        self, database: Database, seed: str | None = None, clock: Callable[[], datetime] = local_time
    ) -> None:
        self._database, self._clock = database, clock
        self._dice_state = Dice(seed).state
        self._dealt_ahead: Dealt | None = None
        self._games, self._dailies = GameStore(database), DailyStore(database)
        self.settings = load_settings(database)

    def configure(self, settings: Settings) -> None:
        if settings != self.settings:
            save_changes(self._database, self.settings, settings)
            self._database.commit()
            self.settings = settings

    def close(self) -> None:
        """Try once more to write whatever is waiting."""
        self._database.close()

    def records(self) -> Records:
        return load_records(self._database, self._clock())

    def unfinished(self) -> Iterator[Puzzle]:
        return self._games.unfinished()

    def resume_or_deal(self) -> Game:
        last = next(self.unfinished(), None)
        return self.open(last) if last else self.new_game()

    def new_game(self, spec: BoardSpec | None = None) -> Game:
        """Deal a board to this spec, or else to the last one."""
        spec = spec or self.settings.spec
        self.configure(self.settings._replace(spec=spec))
        dealt = self._fill(Order(spec, self._dice_state))
        self._dice_state = dealt.next_dice_state
        return self.open(dealt.puzzle, dealt.solution, spec.level)

    def order_for_new(self, spec: BoardSpec | None = None) -> Order | None:
        """What `new_game` would have to deal. A front end that cannot wait deals it first, on the side."""
        return self._unless_dealt(Order(spec or self.settings.spec, self._dice_state))

    def order_for_daily(self, day: date) -> Order | None:
        return None if self._dailies.board_of(day) else self._unless_dealt(daily_order(day))

    def receive(self, dealt: Dealt) -> None:
        self._dealt_ahead = dealt

    def today(self) -> date:
        return self._clock().date()

    def lessons_finished(self) -> set[int]:
        return finished_lessons(self._database) & {lesson.number for lesson in LESSONS}

    def lesson(self, number: int | None = None) -> Game:
        """This lesson, or else the first that is not finished. Its moves are not saved."""
        if number is None:
            finished = self.lessons_finished()
            number = next((lesson.number for lesson in LESSONS if lesson.number not in finished), 1)
        lesson = LESSONS[number - 1]
        return self._with_notices(Game(GameState.begin(lesson.puzzle), BoardInfo(lesson=lesson)))

    def daily(self, day: date | None = None) -> Game:
        now = self._clock()
        if (day := day or now.date()) > now.date():
            raise InputError(f"{day} is in the future: today is {now.date()}")
        solution, level = None, None
        if not (puzzle := self._dailies.board_of(day)):
            dealt = self._fill(daily_order(day))
            puzzle, solution, level = dealt.puzzle, dealt.solution, dealt.order.spec.level
        self._dailies.open(day, puzzle, now)
        self._games.save(puzzle, BoardRecord(level))
        return self.open(puzzle, solution, level, day)

    def open(
        self,
        puzzle: Puzzle,
        solution: Solution | None = None,
        level: Level | None = None,
        day: date | None = None,
    ) -> Game:
        """The game on this board: where it was left, unless it was won."""
        saved = self._games.load(puzzle)
        progress = Progress(GameState.begin(puzzle)) if saved.progress.state.won else saved.progress
        day = day or self._dailies.day_of(puzzle)
        board = BoardInfo(solution, self._dailies.load(day) if day else None)
        game = Game(progress.state, board, saved.record.merged(BoardRecord(level)), progress.pencil)
        greeting = events.BROKEN_SAVE if saved.broken else events.RESUMED if progress.begun else ""
        self._database.commit()
        return self._with_notices(start(game, greeting))

    def play(self, game: Game, command: Command) -> Game:
        if command is Action.COACH:
            self.configure(self.settings._replace(coach=not self.settings.coach))
        after = apply(game, command, self.settings)
        if lesson := after.board.lesson:
            if after.state.won and not game.state.won:
                finish_lesson(self._database, lesson.number)
                self._database.commit()
        elif isinstance(command, Switch) or (command is Action.UNDO and game.left_behind):
            after = self._refreshed(after)
        elif _progressed(game, after) or (after.board, after.record) != (game.board, game.record):
            after = self._saved(game, after)
        return self._with_notices(after)

    def question(self, game: Game) -> Question | None:
        """What a front end should have searched, on the side."""
        return open_question(game, self.settings.coach)

    def _unless_dealt(self, order: Order) -> Order | None:
        return None if self._dealt_ahead and self._dealt_ahead.order == order else order

    def _fill(self, order: Order) -> Dealt:
        ahead = self._dealt_ahead
        return ahead if ahead and ahead.order == order else order.fill()

    def _saved(self, before: Game, game: Game) -> Game:
        """Tell the store what the turn has brought, and take the record back from it."""
        puzzle, daily = game.state.puzzle, game.board.daily
        # A board may be won before its par is known. The win is then worth more once that arrives.
        won = game.state.won and (not before.state.won or game.board.par != before.board.par)
        news = game.record._replace(unwinnable=game.board.unwinnable, win=game.earned if won else None)
        progress = Progress(game.state, game.pencil) if _progressed(before, game) else None
        if progress or won or news.assisted or news.unwinnable:
            self._games.save(puzzle, news, progress)
        if daily and won:
            self._dailies.win(daily.day, puzzle, self._clock())
        self._database.commit()
        return self._refreshed(game) if won else game

    def _refreshed(self, game: Game) -> Game:
        daily = self._dailies.load(game.board.daily.day) if game.board.daily else None
        record = self._games.record(game.state.puzzle, game.record)
        return game._replace(board=game.board._replace(daily=daily), record=record)

    def _with_notices(self, game: Game) -> Game:
        while self._database.notices:
            game = game.saying(printable(self._database.notices.pop(0)), Tone.WARNING)
        return game


def _progressed(before: Game, game: Game) -> bool:
    return game.state is not before.state or game.pencil is not before.pencil
