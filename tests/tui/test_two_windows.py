"""What a window does about play in another, and about midnight."""

from datetime import date

import pytest
from textual.events import AppFocus

from maze_tui.play.commands import Action
from tests.boards import SAMPLE, SAMPLE_ROUTE, play
from tests.storage.visits import TODAY, log, visit, win
from tests.tui.player import playing, saved

YESTERDAY = date(2026, 12, 24)
BEFORE_MIDNIGHT = "2026-12-24T23:59+00:00"


@pytest.fixture(params=["at the next input", "by the timer"])
def catch_up(request, monkeypatch):
    """Gives a function that waits for some words, with only one of the two ways open to bring them."""
    by_timer = request.param == "by the timer"
    monkeypatch.setattr("maze_tui.tui.app.SAVE_EVERY", 0.05 if by_timer else 3600)

    async def until_it_shows(player, text, selector=None):
        if not by_timer:
            await player.press("f9")  # This key does nothing else.
        await player.wait_for(text, selector)

    return until_it_shows


@pytest.fixture
def _past_the_lessons(home):
    """After a win at gems expert, Enter offers Friday's daily and not a lesson."""
    with visit(date(2026, 12, 18), BEFORE_MIDNIGHT) as session:
        win(session)


def win_todays_daily_elsewhere():
    with visit(TODAY) as other:
        win(other)


@pytest.mark.parametrize("moves_here", ["", "u"])
async def test_an_arrow_takes_up_the_other_windows_game_and_undo_gives_what_was_shown(moves_here):
    async with playing(TODAY) as player:
        await player.press(*moves_here)
        shown, route = player.sees_board(), "".join(player.app.game.board.solution.route[:30])
        with visit(TODAY) as other:
            while other.game.state.moves:
                play(other, Action.UNDO)
            play(other, route)
            await player.press("left")
            assert "played in another window" in player.sees("MessageLog")
            assert "Moves: 30" in player.sees("MoveCounter")
            assert "".join(saved(player.app.state.puzzle).attempt.state.route) == route
        await player.press("z")
        assert player.sees_board() == shown
        assert f"Moves: {len(moves_here)}" in player.sees("MoveCounter")
        await player.press("y")
        assert "Moves: 30" in player.sees("MoveCounter")


async def test_thirty_moves_made_here_outlast_an_arrow_in_another_window():
    with visit(TODAY, full_screen=True) as other:
        async with playing(TODAY) as player:
            await player.press(*player.app.game.board.solution.route[:30])
            assert "played in another window" in log(play(other, "l"))
            assert saved(player.app.state.puzzle).attempt.state.moves == 30
            await player.press(player.app.game.board.solution.route[30])
            assert "Moves: 31" in player.sees("MoveCounter")
            assert "another window" not in player.sees()


async def test_home_follows_midnight(catch_up):
    async with playing(at=BEFORE_MIDNIGHT) as player:
        await player.press("m")
        assert "Thursday 24 December" in player.sees("DailyCard")
        player.time.passes(120)
        await catch_up(player, "Friday 25 December", "DailyCard")
        assert "gems expert" in player.sees("DailyCard")


async def test_home_follows_a_win_in_another_window(catch_up):
    async with playing() as player:
        await player.press("m")
        assert "not won yet" in player.sees("DailyCard")
        win_todays_daily_elsewhere()
        await catch_up(player, "streak 1, best 1", "DailyCard")
        assert "gems expert · ★★★" in player.sees("DailyCard")


@pytest.mark.usefixtures("_past_the_lessons")
async def test_the_card_follows_midnight(catch_up):
    async with playing(YESTERDAY, at=BEFORE_MIDNIGHT) as player:
        await player.press(*player.app.game.board.solution.route)
        assert "Tomorrow: gems expert" in player.sees("WinCard")
        assert "Enter New board" in player.sees("WinCard")
        player.time.passes(120)
        await catch_up(player, "Enter Today's daily", "WinCard")
        assert "Tomorrow" not in player.sees("WinCard")


@pytest.mark.usefixtures("_past_the_lessons")
async def test_the_card_follows_a_win_in_another_window(catch_up):
    async with playing() as player:
        await player.press(*SAMPLE_ROUTE)
        assert "Enter Today's daily" in player.sees("WinCard")
        win_todays_daily_elsewhere()
        await catch_up(player, "Enter New board", "WinCard")


@pytest.mark.usefixtures("_past_the_lessons")
async def test_enter_as_the_first_input_after_midnight_opens_the_new_daily():
    async with playing(YESTERDAY, at=BEFORE_MIDNIGHT) as player:
        await player.press(*player.app.game.board.solution.route)
        player.time.passes(120)
        await player.press("enter")
        assert "daily · Fri 25 Dec" in player.sees("TitleBar")


@pytest.mark.usefixtures("_past_the_lessons")
async def test_enter_as_the_first_input_after_a_win_elsewhere_passes_over_that_daily():
    async with playing() as player:
        await player.press(*SAMPLE_ROUTE)
        win_todays_daily_elsewhere()
        await player.press("enter")
        assert "classic · easy" in player.sees("TitleBar")
        assert "Moves: 0" in player.sees("MoveCounter")


async def test_a_window_catches_up_when_it_gets_the_focus():
    async with playing() as player:
        with visit(SAMPLE) as other:
            play(other, "ddd")
        player.app.post_message(AppFocus())
        await player.wait_for("Moves: 3")
        assert "played in another window" in player.sees("MessageLog")
