"""Hands games to a front end, and saves whatever becomes of them."""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from time import monotonic
from typing import NamedTuple

from maze_tui.engine.budget import Budget
from maze_tui.engine.dealing.dealer import Deck, Order, daily_order
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.engine.solver import solve
from maze_tui.errors import InputError, printable
from maze_tui.messages import events
from maze_tui.notation.reader.symbols import LoadedBoard
from maze_tui.play.advice import SEARCH_SECONDS, Answer, Question, open_question
from maze_tui.play.commands import Action, Command
from maze_tui.play.game import BoardInfo, Game
from maze_tui.play.lessons import LESSONS, Lesson
from maze_tui.play.log import Tone, Until
from maze_tui.play.next_step import lesson_to_take
from maze_tui.play.settings import Settings
from maze_tui.play.turn import apply, leaves_board, start
from maze_tui.rules.modes import Level
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.records import BoardRecord, Daily, Records, Standing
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
from maze_tui.timekeeper import Timekeeper

Destination = BoardSpec | Lesson | date | Puzzle | Sequence[LoadedBoard]
"""A game to go to: a new board of some kind, a lesson, a day's daily, a known board, or a file's boards."""


class GameSummary(NamedTuple):
    """A saved game, as a list shows it."""

    puzzle: Puzzle
    day: date | None
    level: Level | None
    moves: int


def local_time() -> datetime:
    return datetime.now().astimezone()


class GameController:
    """Opens games and applies commands to them, and keeps the data file up to date."""

    def __init__(
        self,
        database: Database,
        seed: str | None = None,
        clock: Callable[[], datetime] = local_time,
        timer: Callable[[], float] = monotonic,
    ) -> None:
        """`clock` gives the date. `timer` measures play, since the clock can be set to anything."""
        self._database, self.clock = database, clock
        self.games, self.dailies, self.deck = GameStore(database), DailyStore(database), Deck(seed)
        self.timekeeper = Timekeeper(database, self.games, timer)
        self.settings = load_settings(database)
        self._standing: Standing | None = None
        self._lessons_won: set[int] = set()
        """The lessons finished since launch. The file lacks them for as long as writes fail."""

    def configure(self, settings: Settings) -> None:
        if settings != self.settings:
            save_changes(self._database, self.settings, settings)
            self._database.commit()
            self.settings = settings

    def close(self) -> None:
        """Save the time, and try once more to write whatever is waiting."""
        self.timekeeper.show_board(False)
        self._database.close()

    @property
    def standing(self) -> Standing:
        """The player's streak, wins and lessons. It is read afresh after each win, and on a new date."""
        if self._standing is None or self._standing.today != self.clock().date():
            self._standing = load_standing(
                self._database, self.dailies, self.lessons_finished(), self.clock()
            )
        return self._standing

    def records(self) -> Records:
        return load_records(self._database, self.clock())

    def lessons_finished(self) -> set[int]:
        finished = finished_lessons(self._database) | self._lessons_won
        return finished & {lesson.number for lesson in LESSONS}

    def unfinished_games(self) -> list[GameSummary]:
        boards = self.games.unfinished()
        return [
            GameSummary(puzzle, self.dailies.day_of(puzzle), *self.games.summary(puzzle)) for puzzle in boards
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

    def for_full_screen(self, game: Game) -> Game:
        """A game just opened, as the full-screen game shows it.

        A won daily is solved, unless a replay is under way. A level that is new names its lesson.
        """
        daily, level = game.board.daily, game.record.level
        if daily and daily.won and not game.state.moves and not game.pencil.edges:
            return self._solved(game)
        lesson = lesson_to_take(self.standing, game.state.puzzle.mode, level) if level else None
        if lesson and not game.state.moves:
            advice = (
                f"New to this? Lesson {lesson.number}, {lesson.title}, is under Learn on the home screen."
            )
            return game.saying(advice, until=Until.NEXT_CHANGE)
        return game

    def _solved(self, game: Game) -> Game:
        """A won board with a winning route on it, and its record as the win. This records nothing."""
        win, (state, pencil) = game.record.win, self.games.load(game.state.puzzle).progress
        if not win:
            return game
        while state.undone:
            state = state.redo()
        if not (state.won and state.moves == win.moves):
            # A replay has overwritten the record's route. A best route may stand in only for one as short.
            best = solve(game.state, Budget().part(SEARCH_SECONDS))
            if best.route and best.par == win.moves:
                state = game.state.follow(best.route)
        if not state.won:
            return game
        game = start(game._replace(state=state, pencil=pencil, log=game.log.after(Until.NEXT_CHANGE)))
        game = game._replace(win=win)
        self.timekeeper.follow(game)
        return game

    def with_daily_reminder(self, game: Game) -> Game:
        """The game with a word about today's daily, if the player has played before and has not won it."""
        standing, daily = self.standing, game.board.daily
        if standing.has_played and standing.daily_waits and not (daily and daily.day == standing.today):
            return game.saying(events.daily_waits(standing.streaks.current), until=Until.NEXT_CHANGE)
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
        day = day or now.date()
        if day > now.date():
            raise InputError(f"{day} is in the future: today is {now.date()}")
        solution, level = None, None
        puzzle = self.dailies.board_of(day)
        if not puzzle:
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
        game = Game(GameState.begin(lesson.puzzle), BoardInfo(lesson=lesson))
        self.timekeeper.follow(game)
        return self._with_notices(game)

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
            saved = saved._replace(progress=Progress(GameState.begin(puzzle)))
        day = day or self.dailies.day_of(puzzle)
        record, (state, pencil) = saved.record.merged(BoardRecord(level)), saved.progress
        board = BoardInfo(solution, self._daily_of(day, puzzle, record) if day else None)
        game = Game(state, board, record, pencil)
        self.timekeeper.follow(game)
        greeting = events.BROKEN_SAVE if saved.broken else events.RESUMED if saved.progress.begun else ""
        self._database.commit()
        return self._with_notices(start(game, greeting))

    def open_in_turn(self, boards: Sequence[LoadedBoard]) -> Game:
        """The first of the boards from a file."""
        first, rest = boards[0], boards[1:]
        game = self.open(first.puzzle)
        game = game._replace(board=game.board._replace(title=printable(first.title), rest_of_file=rest))
        return game.saying(printable(first.note), Tone.NOTE, until=Until.NEXT_CHANGE) if first.note else game

    def play(self, game: Game, command: Command) -> Game:
        """The game after a command, which has been saved."""
        if command is Action.COACH:
            self.configure(self.settings._replace(coach=not self.settings.coach))
        if not isinstance(command, Answer):
            self.timekeeper.follow(game)
        after = apply(game, command, self.settings)
        if leaves_board(game, command):
            self.timekeeper.follow(after)
            return self._with_notices(self._refreshed(after))
        if after.state.won and not game.state.won:
            after = self._won(game, command)
        elif after.state.won != game.state.won:
            self.timekeeper.follow(after)
        return self._with_notices(self._saved(game, after))

    def question(self, game: Game) -> Question | None:
        """The search that the game is waiting for, if any. A front end runs it on the side."""
        return open_question(game, self.settings.coach)

    def _won(self, game: Game, winning_command: Command) -> Game:
        """Judge a win with all that bears on it: par, and any help that was taken in another window."""
        seconds = self.timekeeper.stopwatch.finish()
        question = self.question(game)
        if question and game.board.solution is None:
            game = apply(game, question.search(Budget()), self.settings)
        game = apply(self._refreshed(game), winning_command, self.settings)
        self.timekeeper.stop_at(game)
        return game._replace(win=game.win and game.win._replace(seconds=seconds))

    def _saved(self, before: Game, game: Game) -> Game:
        """Save what a turn has changed. After a win, the game takes its record back from the store."""
        puzzle, board = game.state.puzzle, game.board
        win = None if before.state.won else game.win
        moved = game.state is not before.state or game.pencil is not before.pencil
        if board.lesson:
            if win:
                self._lessons_won.add(board.lesson.number)
                finish_lesson(self._database, board.lesson.number)
        elif moved or game.record != before.record or board.unwinnable != before.board.unwinnable:
            news = game.record._replace(unwinnable=board.unwinnable, win=win)
            progress = Progress(game.state, game.pencil) if moved else None
            self.games.save(puzzle, news, progress, self.timekeeper.stopwatch.read())
            if board.daily and win:
                self.dailies.win(board.daily.day, puzzle, self.clock())
        self._database.commit()
        if win and win.seconds is not None:
            # The record took only the seconds since any win that was undone. The player is told them all.
            game = game._replace(win=win._replace(seconds=self.timekeeper.stopwatch.read().seconds))
        return self._refreshed(game) if win else game

    def _refreshed(self, game: Game) -> Game:
        self._standing = None
        if game.board.lesson:
            return game
        puzzle, daily = game.state.puzzle, game.board.daily
        record = self.games.record(puzzle, game.record)
        daily = self._daily_of(daily.day, puzzle, record) if daily else None
        return game._replace(board=game.board._replace(daily=daily), record=record)

    def _daily_of(self, day: date, puzzle: Puzzle, record: BoardRecord) -> Daily:
        usual = self.games.usual_seconds(puzzle, record.level) if record.win else None
        return self.dailies.load(day)._replace(usual_seconds=usual)

    def _with_notices(self, game: Game) -> Game:
        while self._database.notices:
            game = game.saying(
                printable(self._database.notices.pop(0)), Tone.WARNING, until=Until.BOARD_IS_LEFT
            )
        return game
