"""Hands games to a front end, and saves whatever becomes of them."""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from typing import NamedTuple

from maze_tui.engine.dealing.dealer import Deck, Order, daily_order
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.errors import InputError, printable
from maze_tui.messages import events
from maze_tui.notation.reader.symbols import LoadedBoard
from maze_tui.play.advice import Answer, Question, open_question
from maze_tui.play.commands import Action, Command, Switch
from maze_tui.play.game import BoardInfo, Game, Tone
from maze_tui.play.lessons import LESSONS, Lesson
from maze_tui.play.settings import Settings
from maze_tui.play.stopwatch import Stopwatch
from maze_tui.play.turn import apply, start
from maze_tui.rules.modes import Level
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.records import BoardRecord, Records, Standing
from maze_tui.rules.solution import Solution
from maze_tui.rules.state import GameState
from maze_tui.storage.dailies import DailyStore
from maze_tui.storage.database import Database
from maze_tui.storage.games import GameStore, Progress
from maze_tui.storage.player import (
    finish_lesson,
    finished_lessons,
    load_records,
    load_settings,
    load_standing,
    save_changes,
)

Destination = BoardSpec | Lesson | date | Puzzle | Sequence[LoadedBoard]
"""A game to go to: a new board of some kind, a lesson, a day's daily, a known board, or a file's boards."""


class GameSummary(NamedTuple):
    """A saved game, as a list shows it."""

    puzzle: Puzzle
    level: Level | None
    day: date | None
    moves: int


def local_time() -> datetime:
    return datetime.now().astimezone()


class GameController:
    """Opens games and applies commands to them, and keeps the data file up to date."""

    def __init__(
        self, database: Database, seed: str | None = None, clock: Callable[[], datetime] = local_time
    ) -> None:
        self._database, self.clock = database, clock
        self.games, self.dailies, self.deck = GameStore(database), DailyStore(database), Deck(seed)
        self.settings = load_settings(database)
        self._standing: Standing | None = None

    def configure(self, settings: Settings) -> None:
        if settings != self.settings:
            save_changes(self._database, self.settings, settings)
            self._database.commit()
            self.settings = settings

    def close(self) -> None:
        """Try once more to write whatever is waiting."""
        self._database.close()

    @property
    def standing(self) -> Standing:
        """The player's streak and first wins. It is read afresh after each win, and on a new date."""
        if self._standing is None or self._standing.today != self.clock().date():
            self._standing = load_standing(self._database, self.dailies, self.clock())
        return self._standing

    def records(self) -> Records:
        return load_records(self._database, self.clock())

    def lessons_finished(self) -> set[int]:
        return finished_lessons(self._database) & {lesson.number for lesson in LESSONS}

    def unfinished_games(self) -> list[GameSummary]:
        saved = {puzzle: self.games.load(puzzle) for puzzle in self.games.unfinished()}
        return [
            GameSummary(puzzle, game.record.level, self.dailies.day_of(puzzle), game.progress.state.moves)
            for puzzle, game in saved.items()
        ]

    def order_for(self, destination: Destination) -> Order | None:
        """The deal that going there would have to wait for, if any. A front end can run it on the side."""
        if isinstance(destination, BoardSpec):
            order = self.deck.next_order(destination)
        elif isinstance(destination, date) and not self.dailies.board_of(destination):
            order = daily_order(destination)
        else:
            return None
        return None if self.deck.has(order) else order

    def go_to(self, destination: Destination) -> Game:
        match destination:
            case BoardSpec():
                return self.new_game(destination)
            case Lesson():
                return self.lesson(destination.number)
            case date():
                return self.daily(destination)
            case Puzzle():
                return self.open(destination)
        return self.open_in_turn(destination)

    def with_daily_reminder(self, game: Game) -> Game:
        """The game with a word about today's daily, if the player has played before and has not won it."""
        standing, daily = self.standing, game.board.daily
        if standing.has_played and standing.daily_waits and not (daily and daily.day == standing.today):
            return game.saying(events.daily_waits(standing.streaks.current))
        return game

    def resume_or_deal(self) -> Game:
        last = next(self.games.unfinished(), None)
        return self.open(last) if last else self.new_game()

    def new_game(self, spec: BoardSpec | None = None) -> Game:
        """Deal a board to this spec, or else to the last one."""
        spec = spec or self.settings.spec
        self.configure(self.settings.choosing(spec))
        dealt = self.deck.draw(spec)
        return self.open(dealt.puzzle, dealt.solution, spec.level)

    def daily(self, day: date | None = None) -> Game:
        now = self.clock()
        if (day := day or now.date()) > now.date():
            raise InputError(f"{day} is in the future: today is {now.date()}")
        solution, level = None, None
        if not (puzzle := self.dailies.board_of(day)):
            dealt = self.deck.deal(daily_order(day))
            puzzle, solution, level = dealt.puzzle, dealt.solution, dealt.order.spec.level
        self.dailies.open(day, puzzle, now)
        self.games.save(puzzle, BoardRecord(level))
        return self.open(puzzle, solution, level, day)

    def lesson(self, number: int | None = None) -> Game:
        """This lesson, or else the first that is not finished. Its moves are not saved."""
        if number is None:
            finished = self.lessons_finished()
            number = next((lesson.number for lesson in LESSONS if lesson.number not in finished), 1)
        lesson = LESSONS[number - 1]
        return self._with_notices(self.resume(Game(GameState.begin(lesson.puzzle), BoardInfo(lesson=lesson))))

    def open(
        self,
        puzzle: Puzzle,
        solution: Solution | None = None,
        level: Level | None = None,
        day: date | None = None,
    ) -> Game:
        """The game on this board: where it was left, unless it was won."""
        saved = self.games.load(puzzle)
        if saved.progress.state.won:
            saved = saved._replace(progress=Progress(GameState.begin(puzzle)), seconds=0)
        day = day or self.dailies.day_of(puzzle)
        board = BoardInfo(solution, self.dailies.load(day) if day else None)
        record, (state, pencil) = saved.record.merged(BoardRecord(level)), saved.progress
        game = Game(state, board, record, pencil, Stopwatch(saved.seconds, self.clock()))
        greeting = events.BROKEN_SAVE if saved.broken else events.RESUMED if saved.progress.begun else ""
        self._database.commit()
        return self._with_notices(start(game, greeting))

    def open_in_turn(self, boards: Sequence[LoadedBoard]) -> Game:
        """The first of the boards from a file."""
        first, rest = boards[0], boards[1:]
        game = self.open(first.puzzle)
        game = game._replace(board=game.board._replace(title=printable(first.title), rest_of_file=rest))
        return game.saying(printable(first.note), Tone.NOTE) if first.note else game

    def play(self, game: Game, command: Command) -> Game:
        if command is Action.COACH:
            self.configure(self.settings._replace(coach=not self.settings.coach))
        if isinstance(command, Switch) or (command is Action.UNDO and game.left_behind):
            after = self.resume(self._refreshed(apply(self.pause(game), command, self.settings)))
        elif isinstance(command, Answer):
            after = self._saved(game, apply(game, command, self.settings))
        else:
            after = self._saved(game, self.resume(apply(self.resume(game), command, self.settings)))
        return self._with_notices(after)

    def resume(self, game: Game) -> Game:
        """There is input, or the board is back on the screen. Time runs, unless it is won."""
        watch, now = game.stopwatch, self.clock()
        return game._replace(stopwatch=watch.stopped(now) if game.state.won else watch.running(now))

    def pause(self, game: Game) -> Game:
        """The board leaves the screen. Its time is saved, if it is more than a glimpse."""
        was_running = game.stopwatch.last_input is not None
        game = game._replace(stopwatch=game.stopwatch.stopped(self.clock()))
        if was_running and game.stopwatch.seconds >= 1 and not game.board.lesson:
            self.games.save(game.state.puzzle, BoardRecord(game.record.level), seconds=game.stopwatch.seconds)
            self._database.commit()
        return game

    def question(self, game: Game) -> Question | None:
        """The search that the game is waiting for, if any. A front end runs it on the side."""
        return open_question(game, self.settings.coach)

    def _saved(self, before: Game, game: Game) -> Game:
        """Save what a turn has changed. After a win, the game takes its record back from the store."""
        puzzle, board = game.state.puzzle, game.board
        # A board may be won before its par is known. The win is then worth more once that arrives.
        won = game.state.won and (not before.state.won or board.par != before.board.par)
        moved = game.state is not before.state or game.pencil is not before.pencil
        if board.lesson:
            if won:
                finish_lesson(self._database, board.lesson.number)
        elif moved or won or game.record != before.record or board.unwinnable != before.board.unwinnable:
            news = game.record._replace(unwinnable=board.unwinnable, win=game.earned if won else None)
            progress = Progress(game.state, game.pencil) if moved else None
            self.games.save(puzzle, news, progress, game.stopwatch.seconds)
            if board.daily and won:
                self.dailies.win(board.daily.day, puzzle, self.clock())
        else:
            return game
        self._database.commit()
        return self._refreshed(game) if won else game

    def _refreshed(self, game: Game) -> Game:
        self._standing = None
        if game.board.lesson:
            return game
        daily = self.dailies.load(game.board.daily.day) if game.board.daily else None
        record = self.games.record(game.state.puzzle, game.record)
        return game._replace(board=game.board._replace(daily=daily), record=record)

    def _with_notices(self, game: Game) -> Game:
        while self._database.notices:
            game = game.saying(printable(self._database.notices.pop(0)), Tone.WARNING)
        return game
