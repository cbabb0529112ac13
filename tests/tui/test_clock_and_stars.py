from datetime import timedelta

import pytest

from tests.boards import LONG_WAY, SAMPLE_ROUTE
from tests.tui.player import NOON, playing


@pytest.mark.parametrize(
    ("keys", "shown"),
    [(["b"], "1:00"), (["c"], "1:00"), (["ctrl+p"], "1:00"), (["m"], "0:00"), (["?"], "0:00")],
)
async def test_the_clock_runs_behind_whatever_leaves_the_board_readable(keys, shown):
    now = [NOON]
    async with playing(lambda controller: controller.daily(), clock=lambda: now[0]) as player:
        await player.press(*keys)
        now[0] += timedelta(minutes=1)
        await player.press("escape")
        assert shown in player.sees("MoveCounter")


async def test_the_clock_stays_stopped_behind_home_and_in_a_terminal_that_is_too_small():
    now = [NOON]
    async with playing(lambda controller: controller.daily(), clock=lambda: now[0]) as player:
        await player.press("m")
        await player.command("Coach")
        now[0] += timedelta(minutes=1)
        await player.press("escape")
        await player.pilot.resize_terminal(30, 10)
        await player.settle()
        now[0] += timedelta(minutes=1)
        await player.pilot.resize_terminal(80, 24)
        await player.settle()
        now[0] += timedelta(seconds=5)
        await player.press("z")
        assert "0:05" in player.sees("MoveCounter")


async def test_a_day_that_the_clock_has_gone_back_from_is_refused_in_words():
    now = [NOON]
    async with playing(clock=lambda: now[0]) as player:
        await player.command("Calendar")
        now[0] -= timedelta(days=1)
        await player.press("enter")
        assert "2026-12-25 is in the future" in player.sees("MessageLog")


@pytest.mark.parametrize(("replay", "title"), [(LONG_WAY, "Won"), ("h" + SAMPLE_ROUTE, "Won with help")])
async def test_the_card_describes_the_replay_and_gives_the_record_as_the_best(replay, title):
    async with playing() as player:
        await player.press(*SAMPLE_ROUTE, "t", replay[0])
        await player.press(*replay[1:])
        assert f"★ · · {title}" in player.sees("WinCard")
        assert "Best: ★★★" in player.sees("WinCard")
        assert "Perfect" not in player.sees()


@pytest.mark.parametrize("size", [(40, 12), (80, 24)])
async def test_the_footer_shows_redo_whenever_there_is_something_to_redo(size):
    async with playing(size=size) as player:
        await player.press("d")
        assert "Redo" not in player.sees("ActionBar")
        await player.click_square(0, 0)
        await player.click_text("y Redo")
        assert "Moves: 1" in player.sees()


@pytest.mark.parametrize("size", [(40, 12), (40, 24), (50, 16), (80, 12), (80, 20), (80, 24)])
async def test_the_card_leaves_room_for_its_button_and_the_log(size):
    async with playing(size=size) as player:
        await player.press(*LONG_WAY)
        assert "Enter" in player.sees("WinCard")
        assert "You win" in player.sees("MessageLog")
