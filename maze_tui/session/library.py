"""Finds the game to open: a deal, a daily, a lesson, a saved game or a file's board."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date, datetime

from maze_tui.engine.budget import Budget
from maze_tui.engine.dealing.dealer import Dealt, Deck, Order, daily_order
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.engine.solver import solve
from maze_tui.errors import InputError, printable
from maze_tui.frozen import Frozen
from maze_tui.notation.codes import from_code, to_code
from maze_tui.notation.reader.symbols import LoadedBoard
from maze_tui.play.game import BoardInfo, Game, Hand, Pen
from maze_tui.play.lessons import LESSONS, Lesson, first_not_done
from maze_tui.play.practice.round import Practice, PracticeRound
from maze_tui.play.settings import Draft, Settings
from maze_tui.progress.dailies import Daily
from maze_tui.progress.records import PastWin, Records, Standing, Times, board_records, code_prefix
from maze_tui.progress.skills import RECENT_WINS, Score, rule_to_practise
from maze_tui.progress.wins import Kind, Win
from maze_tui.rules.modes import Level
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.state import GameState, IllegalMove
from maze_tui.storage import dailies, games, player, practice, wins
from maze_tui.storage.database import Database, Unreadable
from maze_tui.storage.values import lesson_key, lesson_of, puzzle_of

ROUTE_SECONDS = 1
"""The time allowed for finding a route to show, for a win whose own was never stored."""


class UnfinishedGame(Frozen):
    """A saved game, as a list shows it."""

    puzzle: Puzzle
    level: Level | None
    moves: int
    day: date | None = None
    lesson: Lesson | None = None


Destination = (
    BoardSpec
    | Lesson
    | date
    | Puzzle
    | UnfinishedGame
    | PastWin
    | PracticeRound
    | Game
    | Sequence[LoadedBoard]
)
"""A `BoardSpec` stands for a new board of that kind, a date for its daily, and a `Game` for practice."""


class Opening(Frozen):
    """A board that has been found, and all that is known of it but its saved game."""

    puzzle: Puzzle
    board: BoardInfo = BoardInfo()
    level: Level | None = None
    note: str = ""
    """What the reader assumed about the board's file."""
    win: Win | None = None
    """A past win to show."""
    practice: Game | None = None
    """A practice position, which has no saved game."""

    @property
    def key(self) -> str:
        """What its game is saved under."""
        lesson = self.board.lesson
        return lesson_key(lesson) if lesson else to_code(self.puzzle)


def local_time() -> datetime:
    return datetime.now().astimezone()


class Library:
    """Every board that can be opened, and what the data file says about the player.

    Finding a game works even if the file cannot be read. Asking about the player then raises `Unreadable`.
    """

    def __init__(
        self, database: Database, seed: str | None = None, now: Callable[[], datetime] = local_time
    ) -> None:
        self.database, self.now = database, now
        self.settings = player.load_settings(database)
        self._draft = Draft()
        self._deck = Deck(seed, self._was_played)

    def configure(self, settings: Settings) -> None:
        player.save_settings(self.database, self.settings, settings)
        self.settings = settings

    def draft(self) -> Draft:
        """Open's draft. It is read afresh, since another window may have changed it."""
        if not self.database.has_queued_writes:
            with suppress(Unreadable):
                self._draft = player.load_draft(self.database)
        return self._draft

    def save_draft(self, draft: Draft) -> None:
        self._draft = draft
        player.save_draft(self.database, draft)

    # Finding a game

    def find(self, destination: Destination) -> Opening:
        """The board for a destination. Raises `InputError` for a date to come, or a damaged code."""
        match destination:
            case BoardSpec():
                self.configure(self.settings.choosing(destination))
                dealt = self._deck.draw(destination)
                return Opening(dealt.puzzle, BoardInfo(dealt.solution), destination.level)
            case Lesson():
                return Opening(destination.puzzle, BoardInfo(lesson=destination))
            case date():
                return self._daily(destination)
            case UnfinishedGame(lesson=Lesson() as lesson):
                return self.find(lesson)
            case UnfinishedGame() | Puzzle():
                return self._known_board(destination)
            case PastWin():
                return self._known_board(_board_of(destination)).replace(win=destination.win)
            case PracticeRound():
                return self._practice(destination)
            case Game():
                return Opening(destination.state.puzzle, practice=destination)
        first, *rest = destination
        opening = self._known_board(first.puzzle)
        board = opening.board.replace(title=printable(first.title), rest_of_file=rest)
        return opening.replace(board=board, note=printable(first.note))

    def game_to_resume(self) -> Destination:
        """The unfinished game that was played last, or else a new board."""
        with suppress(Unreadable):
            if newest := self.unfinished(most=3):  # More than one, in case a board is damaged.
                return newest[0]
        return self.settings.spec

    def next_lesson(self) -> Lesson:
        finished: frozenset[int] = frozenset()
        with suppress(Unreadable):
            finished = self.finished_lessons()
        return first_not_done(finished) or LESSONS[0]

    def _daily(self, day: date) -> Opening:
        today = self.now().date()
        if day > today:
            raise InputError(f"{day} is in the future: today is {today}")
        if puzzle := dailies.board_of(self.database, day):
            opening = Opening(puzzle)
        else:
            dealt = self._deck.deal(daily_order(day))
            opening = Opening(dealt.puzzle, BoardInfo(dealt.solution), dealt.order.spec.level)
        daily = Daily(day)
        with suppress(Unreadable):
            daily = self.dailies(day, day).get(day, daily)
        daily = daily.replace(on_time=daily.on_time or day == today)
        dailies.save_opened(self.database, daily, opening.key)
        return opening.replace(board=opening.board.replace(daily=daily))

    def _known_board(self, known: Puzzle | UnfinishedGame) -> Opening:
        """A board is a daily however it is opened: today's, or one that was opened before."""
        puzzle, order = known if isinstance(known, Puzzle) else known.puzzle, self._order_for(known)
        if order and (dealt := self._deck.deal(order)).puzzle == puzzle:
            self.keep(dealt)
            return self._daily(self.now().date())
        day = dailies.day_of(self.database, to_code(puzzle))
        if day and day <= self.now().date():
            return self._daily(day)
        return Opening(puzzle)

    def _practice(self, round: PracticeRound) -> Opening:
        with suppress(Unreadable):
            if not round.outcomes:
                round = round.replace(before=self.practice_scores().get(round.rule, Score()))
        spec, wanted = round.next_deal
        dealt = self._deck.draw(spec, wanted)
        position, route = wanted.on(dealt.puzzle), dealt.solution.route
        assert position
        assert route
        practice = Practice(round, route, position.steps)
        board, hand = (
            BoardInfo(dealt.solution, practice=practice),
            Hand(Pen(dealt.puzzle.start, practice.first_mark)),
        )
        return self.find(Game(GameState.begin(dealt.puzzle), board, pencil=position.given, hand=hand))

    def _was_played(self, puzzle: Puzzle) -> bool:
        try:
            return games.has_game(self.database, to_code(puzzle))
        except Unreadable:
            return False

    def save_practice(self, rule: Rule, found: bool) -> None:
        practice.save_position(self.database, rule, found, self.now())

    def win_daily(self, daily: Daily, puzzle: Puzzle) -> None:
        dailies.save_won(self.database, daily, to_code(puzzle), self.now())

    # Dealing ahead

    def order_for(self, destination: Destination) -> Order | None:
        """The deal that `find` would have to wait for, if any. A front end can run it on the side."""
        order = self._order_for(destination)
        return None if order is None or self._deck.has(order) else order

    def deal(self, order: Order, budget: Budget) -> Dealt:
        """Deal a board for `keep`. This may run in any thread."""
        return self._deck.deal(order, budget)

    def keep(self, dealt: Dealt) -> None:
        self._deck.ahead = dealt

    def _order_for(self, destination: Destination) -> Order | None:
        match destination:
            case BoardSpec():
                return self._deck.next_order(destination)
            case PracticeRound():
                return self._deck.next_order(*destination.next_deal)
            case date():
                return None if dailies.board_of(self.database, destination) else daily_order(destination)
            case (
                (Puzzle() as puzzle)
                | UnfinishedGame(puzzle=puzzle, level=None, lesson=None)
                | [LoadedBoard(puzzle=puzzle), *_]
            ):
                # It may be today's daily, from a friend. Only dealing that can tell.
                today = self.now().date()
                return self._order_for(today) if daily_order(today).spec.fits(puzzle) else None
        return None

    # What the player has done

    def unfinished(self, most: int = -1) -> list[UnfinishedGame]:
        """The unfinished games, last played first."""
        found = []
        for key, level, moves, day in games.unfinished(self.database, most):
            try:
                found.append(UnfinishedGame(puzzle_of(key), level, moves, day, lesson_of(key)))
            except InputError:
                self.database.notices.append("A saved game's board is damaged, so it cannot be resumed.")
                games.abandon(self.database, key)
        return found

    def dailies(self, first: date = date.min, last: date = date.max) -> dict[date, Daily]:
        """The dailies that have been opened, in order of date."""
        return dailies.load_dailies(self.database, first, last)

    def best_times(self) -> dict[Kind, float]:
        return self.database.read(wins.best_times)

    def finished_lessons(self) -> frozenset[int]:
        return wins.finished_lessons(self.database)

    def practice_scores(self) -> dict[Rule, Score]:
        return practice.load_scores(self.database)

    def rule_to_practise(self) -> Rule:
        try:
            return rule_to_practise(wins.newest_wins(self.database, RECENT_WINS), self.practice_scores())
        except Unreadable:
            return rule_to_practise([], {})

    def records(self) -> Records:
        return player.load_records(self.database, self.now())

    def standing(self) -> Standing:
        return player.load_standing(self.database, self.now())

    def board_info(self, game: Game) -> BoardInfo:
        """What a game's board is, brought up to date with its daily's streak and the player's other times."""
        board, puzzle = game.board, game.state.puzzle
        daily = board.daily and self.dailies(board.daily.day, board.daily.day).get(board.daily.day)
        if daily and daily.won:
            # Without a file the earlier wins are unknown, so no streak is claimed.
            board = board.replace(daily=daily if self.database.path else daily.replace(streak=0))
        kind, code = (puzzle.mode, game.record.level), to_code(puzzle)
        if game.state.won and game.record.level and code.startswith(code_prefix(kind)):
            others = (past for past in wins.load_history(self.database, kind) if past.code != code)
            board = board.replace(other_times=Times.of(board_records(others)[kind]))
        return board


def _board_of(past: PastWin) -> Puzzle:
    try:
        return from_code(past.code)
    except InputError:
        raise InputError("That win's board is damaged, so it cannot be opened") from None


def winning_position(win: Win, saved: GameState) -> GameState | None:
    """A win as it stood. If its route was never stored, the saved game or a best route may be as short."""
    start = GameState.begin(saved.puzzle)
    route = win.route or (saved.route if saved.won else solve(start, Budget(ROUTE_SECONDS)).route)
    try:
        state = start.follow(route or ())
    except (IllegalMove, ValueError):
        return None
    return state if state.won and state.moves == win.moves else None
