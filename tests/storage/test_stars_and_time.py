import json
import signal
import sys
from datetime import date

import pytest

from maze_tui.play.commands import Action, Move, Switch
from maze_tui.rules.records import Win
from tests.boards import LONG_WAY, SAMPLE, SAMPLE_ROUTE, board, play
from tests.storage.visits import use_format, visit, win
from tests.terminal import Terminal, maze


def at(*times):
    return visit(*(f"2026-12-25T12:{time}+00:00" for time in times))


@pytest.mark.parametrize(
    ("commands", "stars", "best"),
    [
        ([SAMPLE_ROUTE], 3, 3),
        (["u", SAMPLE_ROUTE], 3, 3),
        (["r", Action.UNDO, SAMPLE_ROUTE], 3, 3),
        (["dddd", Action.UNDO, SAMPLE_ROUTE[3:]], 3, 3),
        (["dddd", Action.RESTART, SAMPLE_ROUTE], 3, 3),
        (["ddddr", Action.RESTART, "ddd"] + [Action.REDO] * 2 + [Action.UNDO] * 2 + ["rrurrdd"], 2, 2),
        (["ddddr", Action.RESTART, SAMPLE_ROUTE], 2, 2),
        (["dddrr", Action.RESTART, Action.REDO, SAMPLE_ROUTE[1:]], 3, 3),
        ([LONG_WAY], 1, 1),
        ([LONG_WAY, Action.RESTART, SAMPLE_ROUTE], 3, 3),
        ([Action.HINT, SAMPLE_ROUTE], 1, 1),
        (["d", Action.HINT, SAMPLE_ROUTE[1:]], 3, 3),
        ([SAMPLE_ROUTE, Action.RESTART, LONG_WAY], 1, 3),
        ([SAMPLE_ROUTE, Action.RESTART, Action.HINT, SAMPLE_ROUTE], 1, 3),
    ],
)
def test_stars_for_the_win_just_made_and_in_the_record(commands, stars, best):
    with visit() as controller:
        game = play(controller, controller.open(board(SAMPLE)), *commands)
        assert game.win.stars == stars
        assert controller.records().stars == best


def test_a_change_of_mind_on_an_earlier_visit_still_costs_the_third_star():
    with visit() as controller:
        play(controller, controller.open(board(SAMPLE)), "ddddr", Action.UNDO, Action.UNDO, "r")
    with visit() as controller:
        assert win(controller, controller.open(board(SAMPLE))).win.stars == 2


def test_a_par_win_is_worth_three_stars_though_the_board_is_left_before_its_par_is_known():
    with visit() as controller:
        game = controller.play(controller.open(board("*_$/___")), Move("rrd"))
        assert "right at par" in game.log.lines[-1].spoken
    with visit() as controller:
        assert controller.records().stars == 3


def test_time_runs_across_visits_but_not_between_them_nor_on_another_board():
    with at("00:00", "00:10", "00:15", "01:00", "01:02") as controller:
        game = controller.open(board(SAMPLE))
        controller.later()
        game = play(controller, game, "d")
        controller.later()
        game = play(controller, game, Switch(controller.open(board("*__/___"))))
        controller.later()
        play(controller, game, Action.UNDO)
        controller.later()
    with at("30:00", "30:03", "40:00") as controller:
        game = controller.resume_or_deal()
        controller.later()
        game = win(controller, game)
        controller.later()
        assert play(controller, game, "d").win.seconds == 20
        assert game.record.win.seconds == 20


def test_undo_back_to_the_same_daily_takes_no_time_back():
    with at("00:00", "04:00") as controller:
        game = controller.daily()
        game = play(controller, game, game.board.solution.route[0], Switch(controller.daily()))
        controller.later()
        play(controller, game, Action.UNDO)
        assert controller.timekeeper.stopwatch.read().seconds == 240


def test_no_time_runs_while_a_win_is_on_show():
    with at("00:00", "00:30", "02:00") as controller:
        game = controller.open(board(SAMPLE))
        controller.later()
        game = play(controller, game, LONG_WAY)
        controller.later()
        play(controller, game, Action.UNDO)
        assert controller.timekeeper.stopwatch.read().seconds == 30


def test_closing_leaves_one_whole_file_to_back_up(home):
    with visit() as controller:
        play(controller, controller.open(board(SAMPLE)), "d")
    assert [file.name for file in home.iterdir()] == ["maze.sqlite3"]


def test_a_window_left_open_adds_nothing_to_a_replay():
    with at("00:00", "04:00") as forgotten:
        forgotten.open(board(SAMPLE))
        with at("00:00", "00:30") as controller:
            game = controller.open(board(SAMPLE))
            controller.later()
            play(controller, game, LONG_WAY, Action.RESTART)
        forgotten.later()
    with visit() as controller:
        assert win(controller, controller.open(board(SAMPLE))).record.win.seconds == 30


def test_undo_after_a_win_lets_the_clock_go_on_and_counts_no_second_twice():
    with at("00:00", "00:30", "00:40") as controller:
        game = controller.open(board(SAMPLE))
        controller.later()
        game = play(controller, game, LONG_WAY, *[Action.UNDO] * 9)
        controller.later()
        assert controller.timekeeper.stopwatch.read().seconds == 40
        assert win(controller, game).record.win == (3, 10, 40, False)


@pytest.mark.parametrize("ending", [signal.SIGHUP, signal.SIGTERM])
def test_a_hang_up_of_the_plain_game_keeps_the_time_since_the_last_move(board_file, tmp_path, ending):
    # Its timer jumps a minute once the file exists.
    script = (
        "import os, time; real = time.monotonic;"
        f"time.monotonic = lambda: real() + 60 * os.path.exists('{tmp_path}/late');"
        "import maze_tui.__main__"
    )
    with Terminal("--plain", "--board", board_file(), command=[sys.executable, "-c", script]) as terminal:
        terminal.wait_for("Type a move").send("d\n").wait_until(
            lambda: terminal.text.count("Type a move") == 2
        )
        (tmp_path / "late").touch()
        terminal.child.kill(ending)
        assert terminal.exit_status() == 128 + ending
    with visit() as controller:
        controller.resume_or_deal()
        assert controller.timekeeper.stopwatch.read().seconds > 60


def test_time_pauses_after_five_minutes_with_no_input():
    with at("00:00", "50:00") as controller:
        game = controller.open(board(SAMPLE))
        controller.later()
        assert win(controller, game).record.win.seconds == 300


def test_a_replay_changes_the_time_only_with_more_stars_and_then_both_times_count():
    for seconds, route, record in [
        (30, LONG_WAY, (1, 12, 30)),
        (10, LONG_WAY, (1, 12, 30)),
        (20, SAMPLE_ROUTE, (3, 10, 50)),
        (5, SAMPLE_ROUTE, (3, 10, 50)),
    ]:
        with at("00:00", f"00:{seconds:02}") as controller:
            game = controller.open(board(SAMPLE))
            controller.later()
            game = play(controller, game, route)
        assert game.win.seconds == seconds
        assert game.record.win[:3] == record


def test_more_stars_than_a_win_with_no_time_have_no_time():
    assert Win(1, 12, None, False).merged(Win(3, 10, 20, False)) == (3, 10, None, False)


def test_stats_gives_stars_and_results_also_for_wins_of_format_1():
    use_format(1)
    with at("00:00", "01:07") as controller:
        controller.configure(controller.settings._replace(coach=False))
        game = controller.daily(date(2026, 12, 7))
        controller.later()
        moves = win(controller, game).state.moves
    printed = json.loads(maze("stats", "--json").stdout)
    assert printed["stars"] == 8
    assert printed["dailies"] == ["2026-12-23", "2026-12-24"]
    assert printed["results"] == [
        {"date": "2026-12-07", "stars": 3, "moves": moves, "seconds": 67},
        {"date": "2026-12-23", "stars": 2, "moves": 14, "seconds": None},
        {"date": "2026-12-24", "stars": 2, "moves": 22, "seconds": None},
    ]
    rows = [" ".join(line.split()) for line in maze("stats").stdout.splitlines()]
    assert {"Stars: 8", "gems medium 1 2 - -", "numbers easy 1 3 1:07 1:07 ▆"} <= set(rows)


def test_the_typical_time_is_the_median_and_the_plot_is_in_order():
    for length, seconds in enumerate((50, 10, 20), 1):
        with at("00:00", f"00:{seconds}") as controller:
            game = controller.open(board("*" + "_" * length))
            controller.later()
            win(controller, game)
    assert "classic other 3 9 0:10 0:20 ▆▂▃" in " ".join(maze("stats").stdout.split())


def test_the_plain_game_prints_a_won_daily_above_the_replay():
    with at("00:00") as controller:
        win(controller, controller.daily(date(2026, 1, 5)))
    with Terminal("daily", "--date", "2026-01-05", "--plain") as terminal:
        text = terminal.wait_for("Type a move").text
    assert (
        0
        < text.index("Maze daily 2026-01-05: numbers easy, ★★★ in 0:00, played late")
        < text.index("Moves: 0")
    )


def test_a_win_that_is_undone_and_made_again_shows_and_shares_the_whole_time():
    with at("00:00", "04:00", "04:02") as controller:
        game = controller.open(board(SAMPLE))
        controller.later()
        game = play(controller, game, SAMPLE_ROUTE, Action.UNDO)
        controller.later()
        game = play(controller, game, Action.REDO)
        assert "★★★ in 4:02" in game.shared_result
        assert game.record.win.seconds == 240


def test_undo_on_a_reopened_daily_goes_on_from_the_time_on_its_card():
    with at("00:00", "04:00", "04:03") as controller:
        game = controller.daily()
        controller.later()
        play(controller, win(controller, game), Action.RESTART)
        controller.later()
    with at("10:00") as controller:
        game = controller.for_full_screen(controller.daily())
        assert play(controller, game, Action.UNDO, Action.REDO).win.seconds == 240
