"""Saves the boards that a window has open, without keeping the player waiting for the disk."""

from collections.abc import Callable, Collection
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from sqlite3 import Connection
from typing import Any

from maze_tui.play.game import Game
from maze_tui.rules.puzzle import Puzzle
from maze_tui.session.clock import Clock
from maze_tui.session.visit import Visit
from maze_tui.storage.database import Database, Unreadable
from maze_tui.storage.games import SavedGame, load_game, save_game

Outcomes = list[tuple[Visit, bool, SavedGame]]
"""For each board in a save: its visit, whether it was written, and what the file now holds for it."""


class Saver:
    """Holds one `Visit` for each board, until it has been saved and is no longer wanted.

    One save is under way at a time. What it cannot write is tried again with the next.
    """

    def __init__(self, database: Database, new_clock: Callable[[], Clock]) -> None:
        self.visits: dict[str, Visit] = {}
        self.under_way: Future[Outcomes | None] | None = None
        self.is_due = False
        self._database, self._new_clock = database, new_clock
        self._accepted: Future[None] = Future()
        """Resolves once the current save has found no conflict and only has to commit."""

    @property
    def has_unsaved_play(self) -> bool:
        return self._database.has_queued_writes or not all(visit.is_saved for visit in self.visits.values())

    def load(self, key: str, puzzle: Puzzle) -> Visit:
        """The visit to a board, with what the file now holds for it if that can be read."""
        self._finish()
        if key not in self.visits:
            self.visits[key] = Visit(key, puzzle, self._new_clock())
        visit = self.visits[key]
        with suppress(Unreadable):
            visit.merge(load_game(self._database, visit.seen))
        return visit

    def save(self, in_play: Visit, shown: Game | None, timeout: float | None) -> bool:
        """Make any save that is due, and return whether it has ended.

        With a `timeout`, this waits at most that many seconds, and never for the commit.
        `shown` is the game before the input that is being saved, if there was one.
        """
        while self.under_way or self.is_due:
            self.under_way = self.under_way or self._begin(in_play, shown)
            awaited: list[Future[Any]] = [self.under_way]
            if timeout is not None:
                awaited.append(self._accepted)
            if self.under_way not in wait(awaited, timeout, FIRST_COMPLETED).done:
                return False
            self._finish()
        return True

    def forget_all_but(self, wanted: Collection[Visit]) -> None:
        self.visits = {key: one for key, one in self.visits.items() if one in wanted or not one.is_saved}

    def _begin(self, in_play: Visit, shown: Game | None) -> Future[Outcomes | None]:
        self.is_due = False
        rows = []
        for visit in self.visits.values():
            if visit is in_play and shown:
                visit.resolve_conflict(shown)
            elif visit.has_unsaved_steps:
                visit.resolve_conflict(visit.game)
            if visit is in_play or not visit.is_saved:
                rows.append((visit, visit.to_save(), visit.seen))
        accepted = self._accepted = Future()

        def write(file: Connection) -> Outcomes:
            outcomes = [(visit, *save_game(file, row, seen)) for visit, row, seen in rows]
            if all(was_written for _, was_written, _ in outcomes) and not accepted.done():
                accepted.set_result(None)
            return outcomes

        return self._database.write(write)

    def _finish(self) -> None:
        outcomes = self.under_way.result() if self.under_way else None
        self.under_way = None
        for visit, was_written, row in outcomes or ():
            if was_written:
                visit.saved(row)
            else:
                visit.merge(row)
                self.is_due = True
