import re
from datetime import date, timedelta

import pytest
from textual.events import AppBlur
from textual.widgets import Digits

from tests.boards import LONG_WAY, SAMPLE, SAMPLE_ROUTE
from tests.storage.visits import TODAY, tamper, visit, win
from tests.tui.player import playing, saved


@pytest.mark.parametrize(
    ("keys", "shown"),
    [(["b"], "1:00"), (["c"], "1:00"), (["ctrl+p"], "1:00"), (["m"], "0:00"), (["?"], "0:00")],
)
async def test_the_clock_runs_behind_whatever_leaves_the_board_readable(keys, shown):
    async with playing(TODAY) as player:
        await player.press(*keys)
        player.time.passes(60)
        await player.press("escape")
        assert shown in player.sees("MoveCounter")


async def test_the_clock_stays_stopped_behind_home_and_in_a_terminal_that_is_too_small():
    async with playing(TODAY) as player:
        await player.press("m")
        await player.command("Coach")
        player.time.passes(60)
        await player.press("escape")
        await player.pilot.resize_terminal(30, 10)
        await player.settle()
        player.time.passes(60)
        await player.pilot.resize_terminal(80, 24)
        await player.settle()
        player.time.passes(5)
        await player.press("z")
        assert "0:05" in player.sees("MoveCounter")


async def test_a_day_that_the_clock_has_gone_back_from_is_refused_in_words():
    async with playing() as player:
        await player.open("Calendar")
        player.time.now -= timedelta(days=1)
        await player.press("enter")
        assert "2026-12-25 is in the future" in player.sees("MessageLog")


@pytest.mark.parametrize(("replay", "title"), [(LONG_WAY, "Won"), ("h" + LONG_WAY, "Won with help")])
async def test_the_card_describes_the_replay_and_gives_the_record_as_the_best(replay, title):
    async with playing() as player:
        await player.press(*SAMPLE_ROUTE, "t", replay[0])
        await player.press(*replay[1:])
        assert f"★ ☆ ☆ {title}" in player.sees("WinCard")
        assert "Best: ★★★" in player.sees("WinCard")
        assert "Perfect" not in player.sees()


async def test_the_same_route_again_is_the_same_win_even_after_a_hint():
    async with playing() as player:
        await player.press(*SAMPLE_ROUTE, "t", "h")
        player.time.passes(30)
        await player.press(*SAMPLE_ROUTE)
        assert "★ ★ ★ Perfect" in player.sees("WinCard")
        assert player.app.query_one(Digits).value == "0:00"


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
    async with playing() as player:
        player.time.passes(42)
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
    [(67, "New best"), (95, "0:15 over your usual 1:20"), (80, "Just your usual time")],
)
async def test_a_daily_sets_its_time_against_the_other_wins_at_its_level(seconds, remark):
    with visit(date(2026, 12, 18)) as session:
        session.show_board(True)
        session.time.passes(80)
        win(session)
    async with playing(TODAY) as player:
        player.time.passes(seconds)
        await player.press(*player.app.game.board.solution.route)
        await player.wait_for(remark, "WinCard")
        assert not re.search(r"\d:\d", player.sees("MoveCounter"))


async def test_a_win_with_no_time_has_no_large_figure():
    with visit(TODAY) as session:
        win(session)
    tamper("UPDATE wins SET seconds = NULL")
    async with playing(TODAY) as player:
        assert "Perfect ▄" in player.sees("WinCard")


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
    async with playing() as player:
        player.time.passes(97)
        player.app.post_message(AppBlur())
        await player.settle()
        with visit(SAMPLE) as second:
            assert win(second).win.seconds == 97


async def test_a_second_window_counts_a_dailys_thinking_though_the_first_never_lost_the_focus(monkeypatch):
    monkeypatch.setattr("maze_tui.tui.app.SAVE_EVERY", 0.05)
    async with playing(TODAY) as player:
        player.time.passes(95)
        await player.wait_for("1:35")
        await player.wait_until(lambda: saved(player.app.state.puzzle).seconds == 95)
        with visit(TODAY) as second:
            assert win(second).win.seconds == 95


async def test_a_win_by_the_pencil_keeps_its_time_through_undo_and_redo():
    async with playing("mode: fill/*__/___/___") as player:
        player.time.passes(23)
        await player.drag((2, 2), (2, 0), (1, 0), (1, 2), (0, 2), (0, 0))
        assert player.app.query_one(Digits).value == "0:23"
        await player.press("z")
        assert "Moves: 0" in player.sees("MoveCounter")
        player.time.passes(1)
        await player.press("y")
        assert "Perfect" in player.sees("WinCard")
        assert player.app.query_one(Digits).value == "0:23"
        await player.press("p")
        assert "★★★ in 0:23" in player.app.clipboard
        assert [won.seconds for won in saved(player.app.state.puzzle).record.wins] == [23]


async def test_a_replay_goes_on_from_the_first_wins_time_on_the_card_in_the_shared_line_and_in_the_file():
    async with playing() as player:
        player.time.passes(200)
        await player.press(*LONG_WAY)
        player.time.passes(30)
        await player.press("t")
        player.time.passes(5)
        await player.press(*SAMPLE_ROUTE)
        assert player.app.query_one(Digits).value == "3:25"
        await player.press("p")
        assert "★★☆ in 3:25" in player.app.clipboard
        assert saved(player.app.state.puzzle).record.best.seconds == 205


async def test_a_won_daily_that_is_opened_again_is_a_new_best_only_on_that_day():
    for day, seconds in ((date(2026, 12, 18), 80), (TODAY, 67)):
        with visit(day) as session:
            session.show_board(True)
            session.time.passes(seconds)
            win(session)
    async with playing(TODAY) as player:
        assert "New best" in player.sees("WinCard")
    async with playing(TODAY, at="2026-12-26T12:00+00") as player:
        assert "0:13 under your usual 1:20" in player.sees("WinCard")


@pytest.mark.parametrize("day", [TODAY, date(2026, 12, 21), date(2026, 12, 19)])
async def test_a_dailys_card_has_room_to_name_every_rule_that_its_hints_used(day):
    with visit(day) as session:
        win(session)
    rules = "count no-loop in-order glance room look-ahead"
    tamper(f"UPDATE wins SET stars = 1, cap = 1, assisted = 1, rules = '{rules}'")
    async with playing(day) as player:
        assert "Hints used: count, no loop, in order, glance, room and look ahead" in player.sees("WinCard")
