"""What players stored with a release opens whole in every later one."""

from datetime import date

import pytest

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.messages.records import daily_kind
from maze_tui.notation.codes import from_code, to_code
from maze_tui.play.commands import Action
from maze_tui.play.settings import Settings
from maze_tui.rules.modes import Level, Mode
from maze_tui.storage.schema import VERSION
from tests.boards import SAMPLE, after, board, play
from tests.storage.visits import tamper, use_format, visit, win

OTHER = board("*__/___")


def store_in_format_1(moves, daily="NULL", on_time=0, best="NULL"):
    use_format(1)
    tamper(
        f"INSERT INTO games VALUES ('{to_code(OTHER)}', 'classic', 'hard', {daily}, {on_time},"
        f" '{moves}', '', 0, 0, {best}, 0)"
    )


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_file_of_every_released_format_opens_whole(version):
    use_format(version)
    with visit() as controller:
        game, records = controller.resume_or_deal(), controller.records()
        spec = BoardSpec(Mode.FILL, Level.MEDIUM, 6, 7)
        assert controller.settings == Settings(spec, coach=True, keys="vi", theme="nord")
    assert game.state == after(SAMPLE, "dddr").undo()
    assert game.record.personal_best == 12
    assert game.record.assisted
    assert records.total == (3, 2)
    assert records.streaks == (2, 2)
    assert records.tallies["gems", "medium"] == (1, 1)


@pytest.mark.parametrize(("moves", "best", "unfinished"), [("d", "NULL", 2), ("drr", 3, 1), ("dr", 3, 2)])
def test_the_unfinished_games_of_format_1_follow_its_last_board(moves, best, unfinished):
    store_in_format_1(moves, best=best)
    with visit() as controller:
        assert list(controller.games.unfinished()) == [board(SAMPLE), OTHER][:unfinished]


@pytest.mark.parametrize("on_time", [0, 1])
def test_a_daily_begun_in_format_1_stays_the_board_that_it_was(on_time):
    store_in_format_1("d", "'2026-11-02'", on_time)
    with visit() as controller:
        game = controller.daily(date(2026, 11, 2))
        assert game.state == after("*__/___", "d")
        assert game.record.level == "hard"
        assert win(controller, controller.play(game, Action.RESTART)).board.daily.streak == on_time


def test_a_daily_of_an_earlier_week_keeps_its_board_and_its_kind():
    """A Thursday's daily is now fill hard."""
    use_format(2)
    thursday = date(2026, 12, 24)
    with visit("2026-12-24T12:00+00") as controller:
        assert controller.order_for(thursday) is None
        game = controller.daily()
        assert game.state.puzzle == from_code("mz-1g-a4dqaaagayaaaayaefjaaieaaqkaaaaapv2un2y")
        assert game.daily_result.startswith("Maze daily 2026-12-24: gems medium")
        assert daily_kind(thursday, controller.records().opened[thursday]) == "gems medium"
        assert daily_kind(thursday, controller.standing.opened_today) == "gems medium"
    assert daily_kind(thursday) == "fill hard"


def test_a_damaged_value_in_format_1_is_no_obstacle():
    store_in_format_1("d", "x'ff'", best="1e300")
    with visit() as controller:
        assert controller.open(OTHER).state.moves == 1
        assert controller.records().total.won == 4


def test_format_2_keeps_its_marks_time_and_lessons():
    use_format(2)
    with visit() as controller:
        game = controller.resume_or_deal()
        assert game.pencil == ({(3, 1, "r")}, {(3, 0, "d")})
        assert controller.timekeeper.stopwatch.read().seconds == 42
        assert controller.lessons_finished() == {1}


def test_a_game_begun_in_format_1_has_no_time():
    store_in_format_1("d")
    with visit("2026-12-25T12:00+00", "2026-12-25T12:01+00") as controller:
        game = controller.open(OTHER)
        controller.later()
        game = play(controller, game, "rr")
    assert game.win.seconds is None
    assert game.record.win == (1, 3, None, True)  # The file has the coach on.


def test_format_3_keeps_a_clock_that_goes_on_from_a_win():
    use_format(3)
    with visit() as controller:
        game = controller.resume_or_deal()
        assert controller.timekeeper.stopwatch.read() == (1, 92, 72, False)
        assert game.state.moves == 3
