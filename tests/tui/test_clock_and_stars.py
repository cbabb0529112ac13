import re
from datetime import date, timedelta

import pytest
from textual.events import AppBlur
from textual.widgets import Digits

from tests.boards import LONG_WAY, SAMPLE, SAMPLE_ROUTE, board
from tests.storage.visits import tamper, visit, win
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
        assert f"★ ☆ ☆ {title}" in player.sees("WinCard")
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


@pytest.mark.parametrize(
    ("route", "figure"), [(SAMPLE_ROUTE, "0:42"), (LONG_WAY, f"+{len(LONG_WAY) - len(SAMPLE_ROUTE)}")]
)
async def test_the_large_figure_is_the_moves_over_par_or_else_the_time(route, figure):
    now = [NOON]
    async with playing(clock=lambda: now[0]) as player:
        now[0] += timedelta(seconds=42)
        await player.press(*route)
        assert player.app.query_one(Digits).value == figure
        assert player.sees("WinCard").count("0:42") == (route == LONG_WAY)
        assert "Share" in player.sees("WinCard")
        assert player.sees("MoveCounter").startswith(f"Moves: {len(route)} Par: {len(SAMPLE_ROUTE)}")


async def test_a_longer_replay_gives_the_best_once():
    async with playing() as player:
        await player.press("h")
        await player.press(*SAMPLE_ROUTE, "t", *LONG_WAY)
        assert f"Best: {len(SAMPLE_ROUTE)} moves" in player.sees("WinCard")
        assert "Best" not in player.sees("MoveCounter")


@pytest.mark.parametrize(
    ("seconds", "remark"),
    [(67, "0:13 under your usual 1:20"), (95, "0:15 over your usual 1:20"), (80, "Just your usual time")],
)
async def test_a_daily_sets_its_time_against_the_other_wins_at_its_level(seconds, remark):
    with visit() as controller:
        win(controller, controller.daily(date(2026, 12, 18)))
    tamper("UPDATE games SET best_seconds = 80")
    now = [NOON]
    async with playing(lambda controller: controller.daily(), clock=lambda: now[0]) as player:
        now[0] += timedelta(seconds=seconds)
        await player.press(*player.app.game.board.solution.route)
        await player.wait_for(remark, "WinCard")
        assert not re.search(r"\d:\d", player.sees("MoveCounter"))


async def test_a_win_with_no_time_has_no_large_figure():
    with visit() as controller:
        win(controller, controller.daily())
    tamper("UPDATE games SET best_seconds = NULL")
    async with playing(lambda controller: controller.daily()) as player:
        assert "Perfect Tomorrow" in player.sees("WinCard")


@pytest.mark.parametrize(
    ("before", "route", "remark"),
    [
        ("h", SAMPLE_ROUTE, "Help limits a board to ★."),
        ("", LONG_WAY, "★★ is a win at par."),
        ("ddddrzz", SAMPLE_ROUTE[3:], "★★★ takes no change of mind."),
    ],
)
async def test_the_card_says_what_stood_between_the_win_and_the_next_star(before, route, remark):
    async with playing() as player:
        await player.press(*before)
        await player.press(*route)
        assert remark in player.sees("WinCard")


async def test_a_second_window_counts_the_thinking_done_in_the_one_that_lost_the_focus():
    now = [NOON]
    async with playing(clock=lambda: now[0]) as player:
        now[0] += timedelta(seconds=97)
        player.app.post_message(AppBlur())
        await player.settle()
        with visit() as second:
            assert win(second, second.open(board(SAMPLE))).record.win.seconds == 97


async def test_a_second_window_counts_a_dailys_thinking_though_the_first_never_lost_the_focus():
    now = [NOON]
    async with playing(lambda controller: controller.daily(), clock=lambda: now[0]) as player:
        now[0] += timedelta(seconds=95)
        await player.wait_for("1:35")
        with visit() as second:
            assert win(second, second.daily()).record.win.seconds == 95
