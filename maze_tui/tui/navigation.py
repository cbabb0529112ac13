"""The app's actions that lead somewhere: to another game, or to another screen.

Screens are imported when they first open, to keep the launch short.
"""

from collections.abc import Callable, Sequence
from datetime import date

from textual.app import App

from maze_tui.controller import GameController
from maze_tui.engine.dealing.dealer import Order, daily_order
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.notation.reader.symbols import LoadedBoard
from maze_tui.play.game import Game


class Navigation(App[None]):
    controller: GameController

    def switch_to(self, opener: Callable[[], Game], order: Order | None = None) -> None:
        raise NotImplementedError

    def open_new(self, spec: BoardSpec) -> None:
        self.switch_to(lambda: self.controller.new_game(spec), self.controller.deck.next_order(spec))

    def open_daily(self, day: date) -> None:
        order = None if self.controller.dailies.board_of(day) else daily_order(day)
        self.switch_to(lambda: self.controller.daily(day), order)

    def open_lesson(self, number: int) -> None:
        self.switch_to(lambda: self.controller.lesson(number))

    def open_in_turn(self, boards: Sequence[LoadedBoard]) -> None:
        self.switch_to(lambda: self.controller.open_in_turn(boards))

    def action_daily(self) -> None:
        self.open_daily(self.controller.standing.today)

    async def action_lessons(self) -> None:
        from maze_tui.tui.screens.lists import LessonsScreen

        await self.push_screen(LessonsScreen(self.controller.lessons_finished()))

    async def action_unfinished(self) -> None:
        from maze_tui.tui.screens.lists import UnfinishedScreen

        await self.push_screen(UnfinishedScreen(self.controller.games))

    async def action_calendar(self) -> None:
        from maze_tui.tui.screens.calendar import CalendarScreen

        await self.push_screen(
            CalendarScreen(self.controller.dailies.results(), self.controller.standing.today)
        )

    async def action_records(self) -> None:
        from maze_tui.tui.screens.records import RecordsScreen

        await self.push_screen(RecordsScreen(self.controller.records()))

    async def action_open_board(self) -> None:
        from maze_tui.tui.screens.open_board import OpenBoardScreen

        await self.push_screen(OpenBoardScreen())

    async def action_help(self) -> None:
        from maze_tui.tui.screens.help import HelpScreen

        await self.push_screen(HelpScreen())
