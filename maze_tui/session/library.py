"""Finds the game to open: a deal, a daily, a lesson, a saved game or a file's board."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime

from maze_tui.engine.budget import Budget
from maze_tui.engine.dealing.dealer import Deck, Order, daily_order
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.engine.solver import solve
from maze_tui.errors import InputError, printable
from maze_tui.frozen import Frozen
from maze_tui.notation.codes import from_code, to_code
from maze_tui.notation.reader.symbols import LoadedBoard
from maze_tui.play.game import BoardInfo, Game, Hand, Pen
from maze_tui.play.lessons import LESSONS, Lesson, first_not_done
from maze_tui.play.next_step import Offer
from maze_tui.play.practice.round import Practice, PracticeRound
from maze_tui.play.settings import Settings
from maze_tui.progress.dailies import Daily
from maze_tui.progress.records import PastWin, code_prefix
from maze_tui.progress.skills import Score
from maze_tui.progress.wins import Win
from maze_tui.rules.modes import Level
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.state import GameState, IllegalMove
from maze_tui.storage import dailies, games, player, wins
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


Destination = Offer | Puzzle | UnfinishedGame | PastWin
"""Whatever the player can ask to open."""


class Opening(Frozen):
    """A board that has been found, with what is known of it before its saved game is loaded."""

    puzzle: Puzzle
    board: BoardInfo = BoardInfo()
    level: Level | None = None
    note: str = ""
    """What the reader assumed about the board's file."""
    win: Win | None = None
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
    """Finds the board for each `Destination`. That works even if the data file cannot be read."""

    def __init__(
        self, database: Database, seed: str | None = None, now: Callable[[], datetime] = local_time
    ) -> None:
        self.database, self.now = database, now
        self.settings = player.load_settings(database)
        self.deck = Deck(seed, self._was_played)

    def configure(self, settings: Settings) -> None:
        player.save_settings(self.database, self.settings, settings)
        self.settings = settings

    def find(self, destination: Destination) -> Opening:
        """The board for a destination. Raises `InputError` for a date to come, or a damaged code."""
        match destination:
            case BoardSpec():
                self.configure(self.settings.choosing(destination))
                dealt = self.deck.draw(destination)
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
            finished = wins.finished_lessons(self.database)
        return first_not_done(finished) or LESSONS[0]

    def _daily(self, day: date) -> Opening:
        today = self.now().date()
        if day > today:
            raise InputError(f"{day} is in the future: today is {today}")
        if puzzle := dailies.board_of(self.database, day):
            opening = Opening(puzzle)
        else:
            dealt = self.deck.deal(daily_order(day))
            opening = Opening(dealt.puzzle, BoardInfo(dealt.solution), dealt.order.spec.level)
        daily = Daily(day)
        with suppress(Unreadable):
            daily = dailies.load_dailies(self.database, day, day).get(day, daily)
        daily = daily.replace(on_time=daily.on_time or day == today)
        dailies.save_opened(self.database, daily, opening.key)
        return opening.replace(board=opening.board.replace(daily=daily))

    def _known_board(self, known: Puzzle | UnfinishedGame) -> Opening:
        """A board from a file, a code or a saved game. If it is or was a daily, it opens as that daily."""
        puzzle, order = known if isinstance(known, Puzzle) else known.puzzle, self._order_for(known)
        if order and (dealt := self.deck.deal(order)).puzzle == puzzle:
            self.deck.ahead = dealt
            return self._daily(self.now().date())
        day = dailies.day_of(self.database, to_code(puzzle))
        if day and day <= self.now().date():
            return self._daily(day)
        return Opening(puzzle)

    def _practice(self, round: PracticeRound) -> Opening:
        with suppress(Unreadable):
            if not round.outcomes:
                round = round.replace(before=player.load_scores(self.database).get(round.rule, Score()))
        spec, wanted = round.next_deal
        dealt = self.deck.draw(spec, wanted)
        position, route = wanted.on(dealt.puzzle), dealt.solution.route
        assert position
        assert route
        given, steps = position
        practice = Practice(round, route, steps)
        board = BoardInfo(dealt.solution, practice=practice)
        hand = Hand(Pen(dealt.puzzle.start, practice.first_mark))
        return self.find(Game(GameState.begin(dealt.puzzle), board, pencil=given, hand=hand))

    def _was_played(self, puzzle: Puzzle) -> bool:
        try:
            return games.has_game(self.database, to_code(puzzle))
        except Unreadable:
            return False

    def order_for(self, destination: Destination) -> Order | None:
        """The deal that `find` would wait for, if any. A front end can deal it ahead, in a thread."""
        order, ahead = self._order_for(destination), self.deck.ahead
        return None if ahead and ahead.order == order else order

    def _order_for(self, destination: Destination) -> Order | None:
        match destination:
            case BoardSpec():
                return self.deck.next_order(destination)
            case PracticeRound():
                return self.deck.next_order(*destination.next_deal)
            case date():
                return None if dailies.board_of(self.database, destination) else daily_order(destination)
            case UnfinishedGame(puzzle=puzzle, level=None, lesson=None) | [LoadedBoard(puzzle=puzzle), *_]:
                return self._order_for(puzzle)
            case Puzzle(mode=mode, height=height, width=width):
                # It may be today's daily, from a friend. Only dealing that can tell.
                today = self.now().date()
                spec = daily_order(today).spec
                if (mode, height, width) == (spec.mode, spec.height, spec.width):
                    return self._order_for(today)
        return None

    def unfinished(self, most: int = -1) -> list[UnfinishedGame]:
        found = []
        for key, level, moves, day in games.unfinished(self.database, most):
            try:
                found.append(UnfinishedGame(puzzle_of(key), level, moves, day, lesson_of(key)))
            except InputError:
                self.database.notices.append("A saved game's board is damaged, so it cannot be resumed.")
                games.abandon(self.database, key)
        return found

    def board_info(self, game: Game) -> BoardInfo:
        """The game's `BoardInfo`, with its daily's streak and the player's other times read afresh."""
        board, puzzle = game.board, game.state.puzzle
        day = board.daily.day if board.daily else None
        daily = dailies.load_dailies(self.database, day, day).get(day) if day else None
        if daily and daily.won:
            # Without a file the earlier wins are unknown, so no streak is claimed.
            board = board.replace(daily=daily if self.database.path else daily.replace(streak=0))
        kind, code = (puzzle.mode, game.record.level), to_code(puzzle)
        if game.state.won and game.record.level and code.startswith(code_prefix(kind)):
            others = wins.load_figures(self.database, leaving_out=code)[kind]
            board = board.replace(other_times=others.fair_times)
        return board


def _board_of(past: PastWin) -> Puzzle:
    try:
        return from_code(past.code)
    except InputError:
        raise InputError("That win's board is damaged, so it cannot be opened") from None


def winning_position(win: Win, saved: GameState) -> GameState | None:
    """The final position of a win. With no stored route, the saved game's or a best one stands in."""
    start = GameState.begin(saved.puzzle)
    route = win.route or (saved.route if saved.won else solve(start, Budget(ROUTE_SECONDS)).route)
    try:
        state = start.follow(route or ())
    except (IllegalMove, ValueError):
        return None
    return state if state.won and state.moves == win.moves else None
