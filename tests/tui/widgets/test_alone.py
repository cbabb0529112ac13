"""The main widgets need nothing of MazeApp."""

from textual.app import App
from textual.reactive import var

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.play.log import Line, Log
from maze_tui.rules.modes import Level, Mode
from maze_tui.tui.render.layout import Shapes
from maze_tui.tui.widgets.board import Board
from maze_tui.tui.widgets.cards import ModeCard
from maze_tui.tui.widgets.message_log import MessageLog
from maze_tui.tui.widgets.move_counter import MoveCounter
from tests.boards import after
from tests.tui.player import Player


class BareApp(App):
    CSS = "Board, MoveCounter, MessageLog { height: 1fr; }"

    state = var(after("*__/_X_"))
    messages = var(Log())

    def compose(self):
        yield Board(self.state).data_bind(BareApp.state)
        yield MoveCounter(self.state).data_bind(BareApp.state)
        yield MessageLog().data_bind(BareApp.messages)


async def test_the_widgets_follow_a_bare_apps_state():
    app = BareApp()
    async with app.run_test() as pilot:
        player = Player(pilot)
        assert player.sees_board() == "*•_/•XE"

        app.state = app.state.follow("rr")
        app.messages = Log().adding(Line("Nearly there."))
        await pilot.pause()
        assert player.sees_board() == "XX*/_XE"
        assert "Moves: 2" in player.sees("MoveCounter")
        assert player.sees("MessageLog") == "Nearly there."

        app.state, app.messages = app.state.follow("d"), Log()
        await pilot.pause()
        assert "Moves: 3" in player.sees("MoveCounter")
        assert player.sees("MessageLog") == ""


class CardApp(App):
    CSS = "Thumbnail, CardTitle { height: 1fr; }"

    def compose(self):
        yield ModeCard(BoardSpec.preset(Mode.GEMS, Level.EASY), Shapes.QUARTER_BLOCKS)

    def on_mode_card_chosen(self, message):
        self.exit(message.spec)


async def test_a_mode_card_is_drawn_and_chosen_in_a_bare_app():
    app = CardApp()
    async with app.run_test(size=(30, 16)) as pilot:
        player = Player(pilot)
        for part in ("$", "Gems", "‹ easy ›", "5x5"):
            assert part in player.sees()
        await pilot.click(offset=player.find("easy"))
        await pilot.press("enter")
    assert app.return_value == BoardSpec.preset(Mode.GEMS, Level.MEDIUM)
