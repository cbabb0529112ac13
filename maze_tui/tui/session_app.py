"""The session as reactive values, with the workers that search and deal."""

import asyncio
from concurrent.futures import Future
from contextlib import AbstractContextManager, suppress
from typing import Any

from textual import work
from textual.reactive import var
from textual.worker import get_current_worker

from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.engine.dealing.dealer import Dealt, Order
from maze_tui.errors import InputError
from maze_tui.play.advice import Question
from maze_tui.play.commands import Command, Tell
from maze_tui.play.next_step import next_step
from maze_tui.play.settings import Settings
from maze_tui.progress.records import Standing
from maze_tui.session.library import Destination
from maze_tui.session.session import Session
from maze_tui.tui.render.layout import Shapes
from maze_tui.tui.terminal.app import TerminalApp
from maze_tui.tui.terminal.characters import blocks_leave_seams
from maze_tui.tui.widgets.game_view import NO_GAME

SAVE_TIMEOUT = 0.025
"""How long a frame waits, in seconds, for a save to show that it has no conflict."""


class SessionApp(TerminalApp):
    """Passes commands to a `Session`, and keeps its reactives in step with it. It knows no screen."""

    game = var(NO_GAME, init=False)
    """The state with all that goes with it, such as the pencil marks and the log."""
    state = var(NO_GAME.state, init=False)
    settings = var(Settings(), init=False)
    standing = var(Standing(), init=False)
    shapes = var(Shapes.QUARTER_BLOCKS, init=False)
    """What boards are drawn with, which follows from the settings and the terminal."""
    can_undo = var(False)
    seconds: var[int | None] = var(None)
    """What the clock shows, on a board that has one."""
    question: var[Question | None] = var(None, init=False)
    """What a worker is searching for."""
    order: var[Order | None] = var(None, init=False)
    """The board that a worker is dealing."""
    awaited: var[Destination | None] = var(None)
    """Where the player is going, while its board is still being dealt."""
    saving: var[Future[Any] | None] = var(None, init=False)
    """The save that is waiting for the disk."""

    def __init__(self, session: Session, ascii_only: bool) -> None:
        super().__init__(ascii_only)
        self.session, self.library = session, session.library
        session.save_timeout = SAVE_TIMEOUT
        self.set_reactive(SessionApp.settings, session.settings)
        self.set_reactive(SessionApp.shapes, self._choose_shapes())
        self.game, self.state, self.standing = session.game, session.game.state, session.standing

    def on_mount(self) -> None:
        self._ticker = self.set_interval(1, self._show_time, pause=True)
        self._show_session()
        self.call_after_refresh(self._deal_ahead)

    # Playing

    def play(self, command: Command) -> None:
        self.session.play(command)
        self._show_session()

    def _show_session(self) -> None:
        session = self.session
        self.game, self.state = session.game, session.game.state
        self.settings, self.standing = session.settings, session.standing
        self.can_undo = session.can_undo
        self.question, self.saving = session.question, session.saving
        self._show_time()

    def watch_question(self, question: Question | None) -> None:
        self.workers.cancel_group(self, "search")
        if question:
            self._search(question)

    @work(thread=True, group="search")
    def _search(self, question: Question) -> None:
        answer = question.search(_until_cancelled())
        if not get_current_worker().is_cancelled:
            self.call_later(self.play, answer)

    # Saving

    def save(self) -> None:
        self.session.save()
        self._show_session()

    def refresh_standing(self) -> None:
        """Read what other windows and the date have changed."""
        self.session.refresh()
        self._show_session()

    def while_suspended(self) -> AbstractContextManager[None]:
        return self.session.suspended()

    def on_app_focus(self) -> None:
        self.session.catch_up()
        self._show_session()

    def on_app_blur(self) -> None:
        self.save()  # The player may go on in another window.

    def watch_saving(self, saving: Future[Any] | None) -> None:
        if saving:
            saving.add_done_callback(lambda _: self.call_later(self._continue_saving))

    def _continue_saving(self) -> None:
        self.session.continue_saving()
        self._show_session()

    # The clock

    def show_board(self, shows: bool) -> None:
        self.session.show_board(shows)
        self.save()

    def _show_time(self) -> None:
        seconds = self.session.clock.read() if self.game.board.daily else None
        self.seconds = None if seconds is None else round(seconds)
        if seconds is not None and self.session.clock.running:
            self._ticker.resume()
        else:
            self._ticker.pause()

    # Changing boards

    def input_must_wait(self) -> bool:
        """Keys typed while a board is being dealt belong to that board."""
        return self.awaited is not None

    def subject(self) -> object:
        """A double-click ends where the board changes."""
        return self.state.puzzle

    def go_to(self, destination: Destination) -> None:
        """Open another game, once its board has been dealt."""
        if order := self.library.order_for(destination):
            self.awaited, self.order = destination, order
        else:
            self.awaited = None
            try:
                self.session.go_to(destination)
            except InputError as error:  # The system's clock has gone back, or a stored code is damaged.
                self.session.play(Tell(f"{error}."))
            self._show_session()
            self._deal_ahead()

    async def take_next_step(self) -> None:
        """Do what Enter offers. The standing is current only once a slow save has ended, so wait for that."""
        while self.saving:
            # Without the shield, cancelling this wait would cancel a save that has not begun.
            await asyncio.shield(asyncio.wrap_future(self.saving))
            self._continue_saving()
        if self.game.can_go_on:
            self.go_to(next_step(self.game, self.standing, self.settings.spec).target)

    def _deal_ahead(self) -> None:
        if self.awaited is None:
            self.order = self.library.order_for(self.session.likely_next)

    def watch_order(self, order: Order | None) -> None:
        if order:
            self._deal(order)

    @work(thread=True, group="deal", exclusive=True)
    def _deal(self, order: Order) -> None:
        with suppress(OutOfBudget):
            self.call_later(self._take_deal, self.library.deck.deal(order, _until_cancelled()))

    def _take_deal(self, dealt: Dealt) -> None:
        if dealt.order == self.order:
            self.library.deck.ahead = dealt
            self.order = None
            if self.awaited:
                self.go_to(self.awaited)

    # The settings

    def configure(self, settings: Settings) -> None:
        self.session.configure(settings)
        self._show_session()

    def _choose_shapes(self) -> Shapes:
        if self.ascii_only or self.no_color:
            return Shapes.LINES
        chosen = self.settings.whole_cells
        whole_cells = blocks_leave_seams() if chosen is None else chosen
        return Shapes.WHOLE_CELLS if whole_cells else Shapes.QUARTER_BLOCKS

    def watch_settings(self, settings: Settings) -> None:
        self.shapes = self._choose_shapes()
        if settings.theme in self.available_themes:
            self.theme = settings.theme


def _until_cancelled() -> Budget:
    """A budget that ends when this thread's worker is cancelled. A thread cannot be stopped from outside."""
    worker = get_current_worker()
    return Budget(cancelled=lambda: worker.is_cancelled)
