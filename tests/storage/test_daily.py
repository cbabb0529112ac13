import json
from datetime import date, datetime, timedelta
from pathlib import Path

import pytest

from maze_tui.engine.dealing.dealer import daily_order
from maze_tui.notation.codes import to_code
from maze_tui.play.commands import Action, Switch
from tests.boards import play
from tests.storage.visits import log, tamper, visit, win
from tests.terminal import maze

PINNED = (Path(__file__).parent.parent / "data" / "dailies.txt").read_text().splitlines()


@pytest.mark.parametrize("week", range(8))
def test_eight_pinned_weeks(week):
    """Everyone must get the same board, so no change to a search or a dealer may alter these."""
    pinned = PINNED[7 * week : 7 * week + 7]
    days = [date(2026, 12, 21) + timedelta(day, weeks=week) for day in range(7)]
    dealt = {day: daily_order(day).deal() for day in days}
    assert [
        f"{day} {it.puzzle.mode} {it.order.spec.level} {to_code(it.puzzle)}" for day, it in dealt.items()
    ] == pinned


@pytest.mark.parametrize(
    ("wins", "now", "streaks"),
    [
        ([], "03-01T09:00+00", (0, 0)),
        (["02-27T00:01+00", "02-28T23:59+00"], "03-01T23:59+00", (2, 2)),
        (["02-27T09:00+00", "02-28T09:00+00"], "03-02T00:01+00", (0, 2)),
        (["02-25T09:00+00", "02-26T09:00+00", "02-28T09:00+00"], "02-28T10:00+00", (1, 2)),
        (["03-28T00:01+01", "03-29T23:59+02", "03-30T00:01+02"], "03-30T09:00+02", (3, 3)),
        (["03-28T09:00+01", "03-30T09:00+02"], "03-30T10:00+02", (1, 1)),
        (["06-01T22:00-07", "06-03T08:00+12"], "06-03T09:00+12", (2, 2)),
        (["06-01T22:00-07"], "06-03T08:00+12", (1, 1)),
        (["06-02T09:00+12", "06-03T09:00+12", "06-02T20:00-07"], "06-02T21:00-07", (2, 2)),
        (["12-01T09:00+00", "03-01T09:00+00", "03-02T09:00+00"], "03-02T10:00+00", (2, 2)),
        (["12-01T09:00+00"], "03-02T10:00+00", (0, 0)),
    ],
    ids=[
        "none",
        "alive",
        "missed",
        "gap",
        "summer time",
        "no free day",
        "east",
        "just landed",
        "west",
        "future",
        "only future",
    ],
)
def test_streaks(wins, now, streaks):
    for time in wins:
        with visit(f"2026-{time}") as controller:
            win(controller, controller.daily())
    with visit(f"2026-{now}") as controller:
        assert controller.records().streaks == streaks


@pytest.mark.parametrize("quit_between", [False, True])
def test_finishing_after_midnight_counts_for_the_day_it_was_opened(quit_between):
    with visit("2026-12-24T23:59+00", "2026-12-25T00:01+00") as controller:
        game = controller.daily()
        game = play(controller, game, game.board.solution.route[0])
        controller.later()
        game = win(controller, controller.resume_or_deal() if quit_between else game)
        assert controller.records().days == {date(2026, 12, 24)}
    assert game.daily_result.startswith("Maze daily 2026-12-24: fill hard, ★★★ in ")
    assert game.daily_result.endswith(", streak 1")


def test_a_damaged_utc_offset_does_not_break_the_streak():
    with visit() as controller:
        win(controller, controller.daily())
        tamper("UPDATE dailies SET utc_offset = 'x'")
        assert controller.records().streaks == (1, 1)


def test_an_earlier_date_adds_to_no_streak():
    with visit() as controller:
        game = controller.daily(date(2026, 12, 24))
        play(controller, game, game.board.solution.route[0])
        assert "streak" not in win(controller, controller.resume_or_deal()).daily_result
        assert controller.records().total == (1, 1)
        assert controller.records().streaks == (0, 0)


def test_stats_for_scripts_and_for_people():
    assert json.loads(maze("stats", "--json").stdout)["won"] == 0
    with visit(datetime.now().astimezone().isoformat()) as controller:
        win(controller, controller.daily())
    printed = json.loads(maze("stats", "--json").stdout)
    assert printed.items() >= {"won": 1, "at_par": 1, "streak": 1, "best_streak": 1}.items()
    for words in (
        "Boards won: 1, at par: 1",
        "Daily streak: 1 day",
        f"{int(printed['dailies'][0][-2:]):2}★★★",
    ):
        assert words in maze("stats").stdout


def test_piped_play_neither_reads_nor_writes_saved_data(home):
    first = maze("daily", "--date", "2026-01-05", typed="d\nr\n").stdout
    assert not home.exists()
    with visit() as controller:
        play(controller, controller.daily(date(2026, 1, 5)), "d", "r")
    assert maze("daily", "--date", "2026-01-05", typed="d\nr\n").stdout == first


@pytest.mark.parametrize("first_move", [False, True])
@pytest.mark.parametrize("reopened", ["by date", "by code"])
def test_a_daily_counts_for_the_date_it_was_first_opened_however_it_is_reopened(first_move, reopened):
    with visit("2026-12-24T23:59+00") as controller:
        game = controller.daily()
        play(controller, game, game.board.solution.route[0] if first_move else "")
    with visit("2026-12-25T00:01+00") as controller:
        game = (
            controller.daily(date(2026, 12, 24))
            if reopened == "by date"
            else controller.open(game.state.puzzle)
        )
        assert "streak 1" in win(controller, game).daily_result
        assert controller.records().streaks == (1, 1)


def test_the_shared_result_says_assisted_after_an_undo_back_to_the_board():
    with visit() as controller:
        first = controller.daily()
        game = play(controller, first, Switch(controller.daily()), Action.SOLUTION, Action.UNDO)
        assert game.record.assisted
        assert "assisted" in win(controller, game).daily_result


def test_no_replay_worsens_the_shared_result():
    with visit() as controller:
        game = win(controller, controller.daily())
        result, route = game.daily_result, game.state.route
        assert "streak 1" in result
        assert play(controller, controller.daily(), Action.SOLUTION, route[0]).daily_result == result
    with visit("2026-12-28T12:00+00") as controller:
        assert controller.resume_or_deal().daily_result == result
        assert win(controller, controller.resume_or_deal()).daily_result == result


def test_an_earlier_daily_comes_with_a_reminder_of_todays():
    with visit() as controller:
        play(controller, controller.daily(date(2026, 12, 21)), Action.HINT, Action.HINT)
        assert "daily waits" in log(controller.with_daily_reminder(controller.daily(date(2026, 12, 21))))
        assert "daily waits" not in log(controller.with_daily_reminder(controller.daily()))


def test_a_daily_won_while_the_clock_was_fast_is_not_among_the_days_won():
    with visit("2026-12-28T12:00+00:00") as controller:
        win(controller, controller.daily())
        assert controller.records().days == {date(2026, 12, 28)}
    with visit() as controller:
        assert controller.records().days == set()
