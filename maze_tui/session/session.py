"""The session takes commands, keeps the time, and decides when to save."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import partial
from time import monotonic
from typing import Any

from maze_tui.errors import printable
from maze_tui.messages import events
from maze_tui.play.advice import Answer, Question, open_question
from maze_tui.play.commands import Action, Command, Tell, is_move_or_mark
from maze_tui.play.game import Game, Hand
from maze_tui.play.log import Tone, Until
from maze_tui.play.next_step import lesson_to_take
from maze_tui.play.practice.round import Outcome
from maze_tui.play.settings import Settings
from maze_tui.play.turn import apply, record_win
from maze_tui.progress.records import Standing
from maze_tui.session.clock import PAUSE_SECONDS, PLAIN_PAUSE_SECONDS, Clock
from maze_tui.session.library import Destination, Library, Opening, winning_position
from maze_tui.session.saver import Saver
from maze_tui.session.visit import Visit
from maze_tui.storage.dailies import save_won
from maze_tui.storage.database import Unreadable
from maze_tui.storage.player import load_standing, save_practice

BOARDS_REMEMBERED = 10
LAST_SAVE_SECONDS = 10
"""How long quitting and suspending wait for a locked data file."""
STALE_INPUT_SECONDS = 1
"""After a move finds that another window has changed the game, moves and marks are dropped for this long."""
NOTICE_SECONDS = 10
"""How long the notice of another window's game stays, at least."""


class Session:
    """The one owner of the game in play. A front end sends it input, and draws `game`.

    With no destination it resumes the last unfinished game, or deals a new one. `full_screen` has a won daily
    open solved. `timer` measures play.
    """

    def __init__(
        self,
        library: Library,
        destination: Destination | None = None,
        full_screen: bool = False,
        timer: Callable[[], float] = monotonic,
    ) -> None:
        self.library = library
        self.save_timeout: float | None = None
        """The most seconds to wait for a save. `None` waits for as long as it takes."""
        self._database, self._full_screen, self._timer = library.database, full_screen, timer
        self._new_clock = partial(Clock, timer, PAUSE_SECONDS if full_screen else PLAIN_PAUSE_SECONDS)
        self._saver = Saver(library.database, self._new_clock)
        self._left_behind: list[Visit] = []
        """The boards that undo returns to, until something is done on this one."""
        self._trouble = ""
        self._drop_moves_until = self._keep_notice_until = -math.inf
        self._standing_key: object = None
        self.standing = Standing(library.now().date())
        self._visit = self._open(library.find(destination or library.game_to_resume()))
        self._begin_visit(board_shows=True)
        standing, board = self.standing, self.game.board
        is_todays = board.daily and board.daily.day == standing.today
        has_played = standing.levels_won or standing.unfinished
        if has_played and standing.daily_waits and not (is_todays or board.practice or board.lesson):
            self._remark(events.daily_waits(standing.streaks.current))

    @property
    def game(self) -> Game:
        return self._visit.game

    @property
    def clock(self) -> Clock:
        return self._visit.clock

    @property
    def settings(self) -> Settings:
        return self.library.settings

    @property
    def can_undo(self) -> bool:
        return self.game.can_undo or bool(self._left_behind)

    @property
    def question(self) -> Question | None:
        """The search that the game is waiting for, if any. A front end runs it on the side."""
        return open_question(self.game, self.settings.coach)

    @property
    def likely_next(self) -> Destination:
        """Where the player will probably go next. A front end can have its board dealt ahead."""
        return self.game.board.practice.onward if self.game.board.practice else self.settings.spec

    @property
    def saving(self) -> Future[Any] | None:
        """A save that has outlasted `save_timeout`. Call `continue_saving` once it is done."""
        return self._saver.under_way

    # Input

    def play(self, command: Command) -> None:
        if command is Action.UNDO and self._left_behind:
            self._go_back()
            return
        if is_move_or_mark(command) and self._timer() < self._drop_moves_until:
            self._say_replaced()
            return
        if command is Action.COACH:
            self.library.configure(self.settings.replace(coach=not self.settings.coach))
        visit, before = self._visit, self.game
        is_input = not isinstance(command, Answer | Tell)
        visit.game = apply(before, command, self.settings)
        if is_input:
            self.note_input()
        if visit.game.state.won and visit.game.state is not before.state:
            self._record_win()
        practice = visit.game.board.practice
        if practice and practice.outcome and not before.can_go_on:
            found = practice.outcome is Outcome.FOUND
            save_practice(self._database, practice.round.rule, found, self.library.now())
        if not visit.game.attempt.looks_like(before.attempt):
            self._left_behind.clear()
            if self._timer() >= self._keep_notice_until:
                visit.game = visit.game.replace(log=visit.game.log.without(events.OTHER_WINDOW))
        self.save(before if is_input else None)

    def go_to(self, destination: Destination) -> None:
        """Leave this board for another. Raises `InputError`, as `Library.find` does."""
        left, board_shows = self._visit, self._visit.shows
        self._visit = self._open(self.library.find(destination))
        if self._visit is not left and not (left.game.board.practice and self.game.board.practice):
            left.show(False)
            left.game = left.game.replace(hand=left.game.hand.replace(grip=None)).ending_stroke()
            self._left_behind = [*self._left_behind, left][-BOARDS_REMEMBERED:]
        if left.game.board.practice and self.game.board.lesson:
            self._visit.game = self.game.replace(board=self.game.board.replace(practice_left=left.game))
        # After a win nothing was lost, and practice has no undo.
        elif self._left_behind and not self._left_behind[-1].game.state.won and not self.game.board.practice:
            self._remark(events.WAY_BACK)
        self._begin_visit(board_shows)

    def configure(self, settings: Settings) -> None:
        self.library.configure(settings)
        self.save()

    def show_board(self, shows: bool) -> None:
        """Say whether the player can read the board, which is when its clock runs. This counts as input."""
        self._visit.show(shows)

    def note_input(self) -> None:
        """Put off the idle pause. `play` does this itself, so it is for other input."""
        self._visit.run_clock()

    @contextmanager
    def suspended(self) -> Iterator[None]:
        """Stop the clock and finish saving. The file stays unlocked in the block, so the process may stop."""
        self._finish_saving()
        with self._database.in_use:
            yield

    def close(self) -> None:
        """Stop the clock and finish saving. `why_unsaved` then says whether that failed."""
        self._finish_saving()
        self._database.close()

    def _record_win(self) -> None:
        self._visit.game = record_win(self.game, self.clock.read(), self.library.now())
        if daily := self.game.board.daily:
            save_won(self._database, daily, self._visit.seen.key, self.library.now())

    def _remark(self, text: str) -> None:
        self._visit.game = self.game.saying(text, spoken="", until=Until.NEXT_CHANGE)

    # Changing boards

    def _open(self, opening: Opening) -> Visit:
        if game := opening.practice:  # A practice position is not saved, only its result.
            visit = Visit(opening.key, opening.puzzle, self._new_clock())
            visit.game = game if self._full_screen else game.replace(hand=Hand())
            return visit
        visit, daily = self._saver.load(opening.key, opening.puzzle), opening.board.daily
        shows_record = self._full_screen and daily and daily.won and not visit.seen.unfinished
        win = opening.win or (visit.game.record.best if shows_record else None)
        solved = winning_position(win, visit.seen.attempt.state) if win else None
        visit.open(opening.board, opening.level, solved)
        if opening.note:
            visit.game = visit.game.saying(opening.note, Tone.NOTE, until=Until.NEXT_CHANGE)
        return visit

    def _begin_visit(self, board_shows: bool) -> None:
        self._visit.show(board_shows)
        self._standing_key = None
        self._update_standing()
        mode, level = self.game.state.puzzle.mode, self.game.record.level
        lesson = lesson_to_take(self.standing, mode, level) if level else None
        if lesson and not self.game.state.moves and not self.standing.unreadable:
            self._remark(f'New to this? The lesson "{lesson.title}" is under Learn on the home screen.')
        self.save()

    def _go_back(self) -> None:
        left, self._visit = self._visit, self._left_behind.pop()
        board_shows = left.shows
        left.show(False)
        self._visit.show(board_shows)
        log = self.game.log.after(Until.NEXT_COMMAND).without(events.OTHER_WINDOW)
        log = log if self._left_behind else log.without(events.WAY_BACK)
        self._visit.game = self.game.replace(log=log).saying("Back to the board you left.")
        self.save(self.game)

    # Saving

    @property
    def why_unsaved(self) -> str:
        """The cause, if there is play that the data file does not have. Otherwise it is empty."""
        is_unsaved = self._saver.has_unsaved_play or self._database.path is None
        return self._database.trouble if is_unsaved else ""

    def save(self, shown: Game | None = None) -> None:
        """Start a save, and wait up to `save_timeout` for it.

        `shown` is the game before the input that is being saved. That input is dropped if another window has
        changed the board.
        """
        self._saver.is_due = True
        self.continue_saving(shown)

    def continue_saving(self, shown: Game | None = None) -> None:
        has_ended = self._saver.save(self._visit, shown, self.save_timeout)
        if self._notice_other_window():
            self._drop_moves_until = self._timer() + STALE_INPUT_SECONDS
        if has_ended:
            self._update_standing()
            self._saver.forget_all_but([self._visit, *self._left_behind])
            self._report_trouble()

    def _finish_saving(self) -> None:
        self.show_board(False)
        self._saver.save(self._visit, None, timeout=None)
        if self._saver.has_unsaved_play:
            self._database.wait_for_locks_until = monotonic() + LAST_SAVE_SECONDS
            self._saver.is_due = True
            self._saver.save(self._visit, None, timeout=None)
            self._database.wait_for_locks_until = 0

    def _report_trouble(self) -> None:
        game, trouble, notices = self.game, self._database.trouble, self._database.notices
        warning = printable(f"Not saving: {trouble}.") if trouble else ""
        if warning != self._trouble:
            game = game.replace(log=game.log.without(self._trouble))
            self._trouble = warning
        if warning and all(line.text != warning for line in game.log.lines):
            game = game.saying(warning, Tone.WARNING, until=Until.BOARD_IS_LEFT)
        while notices:
            game = game.saying(printable(notices.pop(0)), Tone.WARNING, until=Until.BOARD_IS_LEFT)
        self._visit.game = game

    # Other windows, other boards and the date

    def refresh(self) -> None:
        """Bring the standing up to date. This only reads. A save under way will do the same when it ends."""
        if not self.saving:
            with suppress(Unreadable):
                self._database.read(lambda _: None)  # Any read updates `data_version`.
            self._update_standing()
            self._report_trouble()

    def catch_up(self) -> None:
        """Load what another window has played on this board, and save."""
        if not self.game.board.practice:
            self._saver.load(self._visit.seen.key, self.game.state.puzzle).resolve_conflict(self.game)
            self._notice_other_window()
        self.save()

    def _notice_other_window(self) -> bool:
        """Tell the player if another window's game has just replaced this one. Returns whether it has."""
        if not self._visit.was_replaced:
            return False
        self._visit.was_replaced = False
        self._keep_notice_until = self._timer() + NOTICE_SECONDS
        self._say_replaced()
        return True

    def _say_replaced(self) -> None:
        spoken = "This board has been played in another window, so here is that game."
        self._visit.game = self.game.saying(events.OTHER_WINDOW, Tone.WARNING, spoken, Until.BOARD_IS_LEFT)

    def _update_standing(self) -> None:
        """Load the standing again, unless nothing that it depends on has changed."""
        seen, database, now = self._visit.seen, self._database, self.library.now()
        this_board = seen.key, seen.unfinished, seen.record.wins, self.game.record.wins, self.game.state.won
        cache_key = this_board, database.data_version, database.trouble, now.date()
        if cache_key == self._standing_key and not self.standing.unreadable:
            return
        self._standing_key = cache_key
        try:
            standing = load_standing(database, now)
            self._visit.game = self.game.replace(board=self.library.board_info(self.game))
        except Unreadable:
            standing = self.standing.replace(today=now.date(), unreadable=True)
        for visit in self._saver.visits.values():  # Their wins count even if they could not be saved.
            standing = _with_wins_of(visit.game, standing)
        self.standing = standing


def _with_wins_of(game: Game, standing: Standing) -> Standing:
    lesson, daily = game.board.lesson, game.board.daily
    if not game.record.wins:
        return standing
    if lesson:
        return standing.replace(lessons_finished=standing.lessons_finished | {lesson.number})
    if daily and daily.won and daily.day == standing.today and standing.daily_waits:
        standing = standing.replace(week={**standing.week, daily.day: daily.replace(record=game.record)})
    return standing.replace(levels_won=standing.levels_won | {(game.state.puzzle.mode, game.record.level)})
