import json
from datetime import date

import pytest

from maze_tui.play.commands import Action, Switch
from tests.boards import LONG_WAY, SAMPLE, SAMPLE_ROUTE, board, play
from tests.storage.visits import use_format, visit, win
from tests.terminal import Terminal, maze


def at(*times):
    return visit(*(f"2026-12-25T12:{time}+00:00" for time in times))


@pytest.mark.parametrize(
    ("commands", "stars"),
    [
        ([SAMPLE_ROUTE], 3),
        (["u", SAMPLE_ROUTE], 3),
        (["d", Action.UNDO, SAMPLE_ROUTE], 2),
        (["d", Action.RESTART, SAMPLE_ROUTE], 2),
        ([LONG_WAY], 1),
        ([Action.HINT, SAMPLE_ROUTE], 1),
        (["d", Action.HINT, SAMPLE_ROUTE[1:]], 3),
        ([SAMPLE_ROUTE, Action.RESTART, Action.HINT, LONG_WAY], 3),
    ],
)
def test_stars(commands, stars):
    with visit() as controller:
        game = play(controller, controller.open(board(SAMPLE)), *commands)
        assert game.shown_win.stars == stars
        assert controller.records().stars == stars


def test_a_move_taken_back_on_an_earlier_visit_still_costs_the_third_star():
    with visit() as controller:
        play(controller, controller.open(board(SAMPLE)), "d", Action.UNDO)
    with visit() as controller:
        assert win(controller, controller.open(board(SAMPLE))).shown_win.stars == 2


def test_time_runs_across_visits_but_not_between_them_nor_on_another_board():
    with at("00:00", "00:10", "00:15", "01:00", "01:02") as controller:
        game = controller.open(board(SAMPLE))
        for command in ("d", Switch(controller.open(board("*__/___"))), Action.UNDO):
            controller.later()
            game = play(controller, game, command)
        controller.later()
        controller.pause(game)
    with at("30:00", "30:03", "40:00") as controller:
        game = controller.resume_or_deal()
        controller.later()
        game = win(controller, game)
        controller.later()
        assert play(controller, game, "d").shown_win.seconds == 20
        assert game.record.win.seconds == 20


def test_time_pauses_after_five_minutes_with_no_input():
    with at("00:00", "50:00") as controller:
        game = controller.open(board(SAMPLE))
        controller.later()
        assert win(controller, game).record.win.seconds == 300


def test_only_a_faster_replay_without_help_improves_the_time():
    for seconds, commands, best in [(30, [], 30), (40, [], 30), (20, [], 20), (10, [Action.HINT], 20)]:
        with at("00:00", f"00:{seconds}") as controller:
            game = controller.open(board(SAMPLE))
            controller.later()
            assert play(controller, game, *commands, SAMPLE_ROUTE).record.win.seconds == best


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
    assert {"Stars: 8", "gems medium 1 2 - -", "fill easy 1 3 1:07 1:07 ▆"} <= set(rows)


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
        0 < text.index("Maze daily 2026-01-05: fill easy, ★★★ in 0:00, played late") < text.index("Moves: 0")
    )
