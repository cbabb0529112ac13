import signal
import sys

import pytest

from maze_tui.engine.budget import Budget
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.play.commands import Action, Move
from maze_tui.rules.modes import Level, Mode
from tests.boards import LESSON, LONG_WAY, SAMPLE, SAMPLE_ROUTE, board, play
from tests.storage.visits import TODAY, Time, log, records_of, stats, tamper, visit, win
from tests.terminal import Terminal

OPEN = "*__/___/___"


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
        (["ddd", Action.RESTART, "r", Action.UNDO, Action.UNDO, SAMPLE_ROUTE[3:]], 2, 2),
        (["dddrr", Action.RESTART, Action.REDO, SAMPLE_ROUTE[1:]], 3, 3),
        ([LONG_WAY], 1, 1),
        ([LONG_WAY, Action.RESTART, SAMPLE_ROUTE], 2, 2),
        ([Action.HINT, SAMPLE_ROUTE], 1, 1),
        (["d", Action.HINT, SAMPLE_ROUTE[1:]], 3, 3),
        ([SAMPLE_ROUTE, Action.RESTART, LONG_WAY], 1, 3),
        ([SAMPLE_ROUTE, Action.RESTART, Action.HINT, SAMPLE_ROUTE], 3, 3),
    ],
)
def test_stars_for_the_win_on_show_and_in_the_record(commands, stars, best):
    with visit(SAMPLE) as session:
        assert play(session, *commands).win.stars == stars
    assert stats()["stars"] == best


@pytest.mark.parametrize(
    ("routes", "stars"),
    [
        (["rrdd", "ddrr"], [3, 3]),
        (["rrdd", "rrdldr", "ddrr"], [3, 1, 3]),
        (["rrdldr", "ddrr", "rrdd"], [1, 2, 2]),
    ],
)
def test_three_stars_need_a_first_win_or_one_with_three_before_it(routes, stars):
    for route in routes:
        with visit(OPEN) as session:
            play(session, route)
    assert [past["stars"] for past in reversed(stats()["history"])] == stars


@pytest.mark.parametrize(
    ("earlier", "stars", "assisted"),
    [
        (["ddddr", Action.UNDO, Action.UNDO, "r"], 2, False),
        ([Action.HINT], 1, True),
        ([Action.COACH, "d", Action.COACH], 1, True),
        ([LONG_WAY, Action.SOLUTION], 1, True),
    ],
)
def test_help_and_a_change_of_mind_on_an_earlier_visit_still_count(earlier, stars, assisted):
    with visit(SAMPLE) as session:
        play(session, *earlier, Action.RESTART)
    with visit(SAMPLE) as session:
        won = play(session, SAMPLE_ROUTE).win
    assert (won.stars, won.assisted) == (stars, assisted)
    assert stats()["at_par"] == (stars > 1)


def test_a_win_is_kept_with_all_its_facts():
    with visit(LESSON[6].puzzle) as session:
        play(session, *[Action.HINT] * 12)
        session.time.passes(42)
        route = win(session).state.route
    with visit() as session:
        (past,) = records_of(session).history
    assert (past.win.route, past.win.moves, past.win.seconds) == ("".join(route), len(route), 42)
    assert (past.win.won_at.isoformat(), past.win.assisted) == ("2026-12-25T12:00:42+00:00", True)
    assert past.win.rules == {Rule.COUNT, Rule.GLANCE}


def test_to_open_a_begun_board_with_the_coach_on_is_no_help_and_the_coach_is_silent():
    with visit(SAMPLE) as session:
        assert "Coach:" not in log(play(session, "ddddr", Action.COACH))
    with visit() as session:
        game = play(session, Action.UNDO)
        assert not game.record.assisted
        assert "Coach" not in log(game)
        assert "Coach: you can no longer" in log(play(session, Action.REDO))


def test_a_hint_that_the_win_overtakes_is_never_given():
    with visit(SAMPLE) as session:
        play(session)
        session.play(Action.HINT)
        asked = session.question
        session.play(Move(SAMPLE_ROUTE))
        assert "Hint" not in log(play(session, asked.search(Budget())))
        assert session.game.win.stars == 3


# Par that comes late


def test_a_win_is_saved_before_par_is_known_and_its_stars_rise_when_it_is():
    with visit(SAMPLE) as session:
        session.play(Move(SAMPLE_ROUTE))
        assert session.game.win.stars == stats()["stars"] == 1
        assert play(session).win.stars == stats()["stars"] == 3


@pytest.mark.parametrize(
    ("route", "stars"), [([SAMPLE_ROUTE], 3), (["ddddr", None, SAMPLE_ROUTE], 2), ([LONG_WAY], 1)]
)
def test_stars_rise_at_the_next_opening_up_to_the_cap_that_the_win_had(route, stars):
    with visit(SAMPLE) as session:
        for moves in route:
            session.play(Move(moves) if moves else Action.RESTART)
        for command in (Action.RESTART, Action.COACH, Move("d")):  # Help after the win does not count.
            session.play(command)
    with visit(SAMPLE) as session:
        play(session)
    assert stats()["stars"] == stars


def test_where_every_square_is_visited_a_win_is_at_par_with_no_search():
    with visit(LESSON[9].puzzle) as solver:
        route = "".join(play(solver).board.solution.route)
    with visit(LESSON[9].puzzle) as session:
        assert "Par is unknown" in log(play(session, nodes=0))
        assert play(session, route, nodes=0).win.stars == 3


# The clock


def test_time_runs_across_visits_but_not_between_them_nor_on_another_board():
    time = Time()
    with visit(SAMPLE, time) as session:
        time.passes(10)
        play(session, "d")
        time.passes(5)
        session.go_to(board(OPEN))
        time.passes(45)
        play(session, Action.UNDO)
        time.passes(2)
    time.passes(1000)
    with visit(OPEN, time) as session:
        assert session.clock.read() == 45
    with visit(SAMPLE, time) as session:
        time.passes(3)
        assert win(session).win.seconds == 20


@pytest.mark.parametrize(("full_screen", "counted"), [(True, 5 * 60), (False, 30 * 60)])
def test_time_pauses_after_long_with_no_input_and_while_the_board_is_hidden(full_screen, counted):
    with visit(SAMPLE, full_screen=full_screen) as session:
        for _ in range(100):
            session.time.passes(20)
            session.save()
        session.show_board(False)
        session.time.passes(60)
        session.show_board(True)
        session.time.passes(7)
        assert win(session).win.seconds == counted + 7


def test_a_win_has_one_time_however_often_it_is_made_and_a_replay_goes_on_from_there():
    with visit(SAMPLE) as session:
        session.time.passes(23)
        play(session, LONG_WAY)
        session.time.passes(100)
        play(session, Action.UNDO)
        session.time.passes(2)
        assert "in 0:23" in play(session, Action.REDO).shared_result
    with visit(SAMPLE, session.time) as session:
        session.time.passes(5)
        assert "in 0:30" in play(session, SAMPLE_ROUTE).shared_result
        assert session.game.record.fewest_moves == 10
    assert [past["seconds"] for past in stats()["history"]] == [30, 23]


def test_best_and_typical_times_come_from_each_boards_record_of_two_stars_or_more():
    with visit(BoardSpec(), seed="1") as session:
        for seconds, help in [(50, []), (10, []), (1, [Action.SOLUTION]), (20, []), (90, [])]:
            session.go_to(BoardSpec())
            play(session, *help)
            session.time.passes(seconds)
            game = win(session)
        assert sorted(game.board.other_times) == [10, 20, 50]
    easy = stats()["boards"][0]
    assert (easy["won"], easy["at_par"], easy["best_seconds"], easy["typical_seconds"]) == (5, 4, 10, 35)


def test_only_boards_of_a_levels_own_size_count_for_its_times():
    with visit(BoardSpec(), seed="1") as session:
        for size, seconds, others in [
            ((40, 40), 200, []),
            ((5, 5), 20, []),
            ((5, 6), 2, []),
            ((5, 5), 30, [20]),
        ]:
            session.go_to(BoardSpec(Mode.CLASSIC, Level.EASY, *size))
            session.time.passes(seconds)
            assert list(win(session).board.other_times) == others
        kind = Mode.CLASSIC, Level.EASY
        assert records_of(session).by_kind[kind].best == 20
        assert [past.win.seconds for past in records_of(session).latest_wins(kind, 9)] == [20, 30]
    easy = stats()["boards"][0]
    assert (easy["won"], easy["best_seconds"], easy["typical_seconds"]) == (4, 20, 25)


def test_a_win_with_no_stored_route_stands_for_every_route_of_its_length():
    with visit(TODAY) as session:
        win(session)
    tamper("UPDATE wins SET route = NULL, won_at = NULL")
    with visit(TODAY, full_screen=True) as session:
        assert play(session, Action.UNDO, Action.REDO).win.won_at is None
    with visit(OPEN) as session:
        play(session, "rrdd")
    tamper("UPDATE wins SET route = NULL, won_at = NULL")
    for route in ("ddrr", "rrdldr"):
        with visit(OPEN) as session:
            play(session, route)
    assert [past["moves"] for past in stats()["history"] if past["date"]] == [6]


def test_a_boards_record_is_its_earliest_win_with_the_most_stars():
    for route in ("rrdldr", "ddrr", "rrdd"):
        with visit(OPEN) as session:
            session.time.passes(10)
            play(session, route)
    assert [kind["best_seconds"] for kind in stats()["boards"] if kind["won"]] == [20]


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
    with visit() as session:
        assert session.clock.read() > 60


def test_ten_boards_won_end_being_a_newcomer():
    for length in range(1, 11):
        with visit("*" + "_" * length) as session:
            assert session.standing.is_newcomer
            win(session)
    assert not session.standing.is_newcomer
