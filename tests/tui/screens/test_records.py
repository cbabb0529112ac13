from contextlib import asynccontextmanager
from itertools import groupby

import pytest

from maze_tui.messages.records import trend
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
        await player.open("Records")
        yield player


def timed(*seconds, **columns):
    """Wins in one sitting, oldest first."""
    return [a_win(number, level="easy", seconds=time, **columns) for number, time in enumerate(seconds)]


def bars(player):
    """The height of each bar in the chart, in eighths of a line, from left to right."""
    region = player.app.screen.query_one("TimesChart").region
    rows = [line[region.x + 6 : region.right] for line in player.screen_lines()[region.y : region.bottom - 1]]
    heights = (
        sum(8 if c in "■▒░↑" else " ▁▂▃▄▅▆▇".index(c) for c in column) for column in zip(*rows, strict=True)
    )
    return [next(bar) for is_bar, bar in groupby(heights, bool) if is_bar]


@pytest.mark.parametrize("size", SIZES)
async def test_each_win_has_a_bar_of_its_own_and_one_long_game_hides_no_trend(size):
    async with records(timed(60, 50, 40, 30, 20, 900, 10), size) as player:
        *falling, freak, last = bars(player)
        assert [*falling, last] == sorted({*falling, last}, reverse=True)
        assert (len(falling), freak) == (5, falling[0])
        assert player.sees("TimesChart").startswith("1:00")
        assert "↑" in player.sees("TimesChart")
        assert "7 won · best 0:10 · usual 0:40" in player.sees()


async def test_thirty_wins_in_one_sitting_are_thirty_bars_and_a_narrow_chart_has_the_latest():
    async with records(timed(*range(100, 70, -1))) as player:
        assert len(bars(player)) == 30
        await player.pilot.resize_terminal(40, 12)
        await player.wait_until(lambda: len(bars(player)) == 16)
        assert player.sees("TimesChart").startswith("1:26")


async def test_under_five_wins_there_is_no_chart():
    async with records(timed(60, 50, 40, 30)) as player:
        assert player.sees("TimesChart") == ""
        assert "No chart yet. Win 1 more board at this level." in player.sees()


@pytest.mark.parametrize(
    ("times", "words"),
    [
        (
            [9] * 5 + [60] * 5 + [50] * 5,
            "Getting quicker. Your last 5 took about 0:50, and the 5 before 1:00.",
        ),
        ([9, 50, 50, 60, 60], "Slower lately. Your last 2 took about 1:00, and the 2 before 0:50."),
        ([60, 60, 60, 57, 57, 900], "Steady. Your last 3 took about 0:57, and the 3 before 1:00."),
        ([57, 57, 57, 60, 60, 60], "Steady. Your last 3 took about 1:00, and the 3 before 0:57."),
        ([12, 1, 1, 7, 5, 4, 3], "Up and down. Your last 3 took about 0:04, and the 3 before 0:01."),
        ([60, 50, 40, 30], "No trend yet. That takes 5 wins with ★★ or more."),
    ],
)
def test_the_trend_in_words(times, words):
    assert " ".join(trend(times)) == words


async def test_the_chart_has_a_key_only_for_the_kinds_of_bar_that_it_shows():
    helped = a_win(9, level="easy", seconds=50, stars=1, assisted=1)
    async with records([*timed(60, 50, 40, 30), helped]) as player:
        assert player.sees("TimesChart").endswith("▒ with help latest")
        assert " par " not in player.sees()
        assert "No trend yet." in player.sees()


async def test_it_opens_at_the_level_last_won_and_others_are_chosen_by_keys_and_by_mouse():
    async with records([*WINS, a_win(9, level="hard", won_at="2026-12-02T12:00+00:00")]) as player:
        assert "classic hard › 2 won" in player.sees()
        await player.press("right")
        assert "classic easy › 4 won" in player.sees()
        await player.click_text("‹")
        assert "classic hard" in player.sees()


@pytest.mark.parametrize("by_mouse", [False, True])
async def test_a_small_terminal_reaches_every_part_and_its_buttons_stay_put(by_mouse):
    practice = [{"id": "a", "rule": "room", "found": 1, "tried_at": "2026-12-01"}]
    parts = {"Past wins": "undated classic hard ★★☆ -", "Rules": "room 1 of 1 1 board", "Times": "usual 1:15"}
    async with records(size=(40, 12), practice=practice) as player:
        buttons = player.screen_lines()[-1]
        for part, shown in parts.items():
            assert shown not in player.sees()
            await (player.click_text(part) if by_mouse else player.press("tab"))
            assert shown in player.sees()
            assert player.screen_lines()[-1] == buttons
        await player.click_text("Back")
        assert "Moves: 0" in player.sees()


@pytest.mark.parametrize("by_mouse", [False, True])
async def test_a_past_win_reopens_solved(by_mouse):
    async with records() as player:
        await player.press("tab")
        assert "Boards won: 5, at par: 3" in player.sees()
        assert "2026-11-01 classic easy ★☆☆ 1:30 with help 2026-10-01" in player.sees()
        await (player.click_text("2026-11-01") if by_mouse else player.press("down", "down", "enter"))
        assert "★ ☆ ☆ Won with help" in player.sees("WinCard")
        assert "Hints used: room" in player.sees("WinCard")


async def test_a_win_whose_code_is_damaged_is_refused_in_words():
    async with records([a_win(0) | {"board": code(0)[:-3] + "[/x]"}]) as player:
        await player.press("tab", "enter")
        assert "board is damaged" in player.sees("MessageLog")


async def test_older_wins_are_listed_on_request():
    async with records([a_win(number, seconds=number) for number in range(100)]) as player:
        await player.press("tab", "end")
        assert "0:50 Show older wins" in player.sees("OptionList").translate(
            dict.fromkeys(range(0x2581, 0x2589))
        )
        await player.press("enter")
        assert "0:49" in player.sees("OptionList")
        await player.press("end")
        assert "0:00" in player.sees("OptionList")
        assert "older" not in player.sees()


async def test_with_no_wins_it_says_what_will_appear():
    async with records([]) as player:
        await player.press("right", "enter", "tab", "enter", "down", "shift+tab")
        assert "Win a board, and it will show here." in player.sees()


async def test_the_clock_stops_behind_it():
    async with playing(TODAY) as player:
        await player.open("Records")
        player.time.passes(60)
        await player.press("escape")
        assert "0:00" in player.sees("MoveCounter")


async def test_the_arrows_step_through_the_levels_that_were_won_in_order():
    wins = [a_win(number, level=level) for number, level in enumerate(["hard", "medium", "easy"])]
    async with records(wins) as player:
        assert "classic easy" in player.sees("Stepper")
        await player.press("right")
        assert "classic medium" in player.sees("Stepper")
        await player.press("left", "left")
        assert "classic hard" in player.sees("Stepper")
