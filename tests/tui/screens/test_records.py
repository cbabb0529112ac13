from contextlib import asynccontextmanager

import pytest

from tests.storage.data_files import a_win, code, made
from tests.storage.visits import TODAY
from tests.tui.player import playing

SIZES = [(40, 12), (80, 24), (200, 55)]
WINS = [
    a_win(0, level="hard", won_at=None, route=None, moves=None),
    a_win(1, level="easy", seconds=120, won_at="2026-10-01T12:00+00:00"),
    a_win(
        2, level="easy", seconds=90, won_at="2026-11-01T12:00+00:00", stars=1, cap=1, assisted=1, rules="room"
    ),
    a_win(3, level="easy", seconds=10, won_at="2026-11-15T12:00+00:00", stars=1),
    a_win(4, level="easy", seconds=30, won_at="2026-12-01T12:00+00:00"),
]


@asynccontextmanager
async def records(wins=WINS, size=(80, 24), **tables):
    made(wins=wins, **tables)
    async with playing(size=size) as player:
        await player.command("Records")
        yield player


def plotted(player):
    """Each mark in the chart and its row, from left to right."""
    region = player.app.screen.query_one("TimesChart").region
    rows = [line[region.x : region.right] for line in player.screen_lines()[region.y : region.bottom - 1]]
    marks = sorted((x, mark, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in "●•×")
    return [(mark, y) for _, mark, y in marks]


@pytest.mark.parametrize("size", SIZES)
async def test_the_chart_has_dates_across_and_times_up_with_help_marked(size):
    async with records(size=size) as player:
        marks, (slowest, helped, quickest, last) = zip(*plotted(player), strict=True)
        assert marks == ("●", "×", "•", "●")
        assert 0 == slowest < helped < last <= quickest
        chart = player.sees("TimesChart")
        assert all(text in chart for text in ("2:00┤", "1:15┤", "0:00┤", "2026-10-01 2026-12-01"))
        assert "Boards won: 5, at par: 3" in player.sees()


async def test_one_long_game_does_not_flatten_the_chart():
    async with records([a_win(n, seconds=seconds) for n, seconds in enumerate((10, 10, 9000))]) as player:
        assert "0:40+┤" in player.sees("TimesChart")


async def test_the_level_is_chosen_by_keys_and_by_mouse():
    async with records() as player:
        assert "Times: classic easy" in player.sees()
        await player.press("right")
        assert "Times: classic hard" in player.sees()
        assert plotted(player) == []
        x, y = player.find("usual")
        await player.click((x, y + 1))
        assert len(plotted(player)) == 4


@pytest.mark.parametrize("by_mouse", [False, True])
async def test_a_small_terminal_reaches_every_part_and_its_buttons_stay_put(by_mouse):
    practice = [{"id": "a", "rule": "room", "found": 1, "tried_at": "2026-12-01"}]
    async with records(size=(40, 12), practice=practice) as player:
        buttons = player.screen_lines()[-1]
        for shown in (
            "classic easy 4 6 0:30 1:15",
            "undated classic hard ★★☆ -",
            "room 1 of 1 1 time",
            "2:00",
        ):
            assert shown not in player.sees()
            await (player.click_text("Tab Next") if by_mouse else player.press("tab"))
            assert shown in player.sees()
            assert player.screen_lines()[-1] == buttons
        await player.click_text("Back")
        assert "Moves: 0" in player.sees()


@pytest.mark.parametrize("by_mouse", [False, True])
async def test_a_past_win_reopens_solved(by_mouse):
    async with records() as player:
        await (player.click_text("2026-11-01 classic") if by_mouse else player.press("down", "down", "enter"))
        assert "★ ☆ ☆ Won with help" in player.sees("WinCard")
        assert "Hints used: room" in player.sees("WinCard")


async def test_a_win_whose_code_is_damaged_is_refused_in_words():
    async with records([a_win(0) | {"board": code(0)[:-3] + "[/x]"}]) as player:
        await player.press("enter")
        assert "board is damaged" in player.sees("MessageLog")


async def test_older_wins_are_listed_on_request():
    async with records([a_win(number, seconds=number) for number in range(100)]) as player:
        await player.press("end")
        assert "0:50 Show older wins" in player.sees("#past").translate(dict.fromkeys(range(0x2581, 0x2589)))
        await player.press("enter")
        assert "0:49" in player.sees("#past")
        await player.press("end")
        assert "0:00" in player.sees("#past")
        assert "older" not in player.sees()


async def test_with_no_wins_it_says_what_will_appear():
    async with records([]) as player:
        await player.press("right", "enter", "tab", "tab", "enter", "down")
        assert all(text in player.sees() for text in ("will be charted", "will be listed", "will show here"))


async def test_the_clock_stops_behind_it():
    async with playing(TODAY) as player:
        await player.command("Records")
        player.time.passes(60)
        await player.press("escape")
        assert "0:00" in player.sees("MoveCounter")
