"""What players stored with a release opens whole in every later one."""

import sqlite3
from contextlib import closing
from datetime import date

import pytest

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.notation.codes import from_code
from maze_tui.play.commands import Action
from maze_tui.play.settings import Settings
from maze_tui.rules.modes import Level, Mode
from maze_tui.rules.state import GameState
from maze_tui.storage.schema import VERSION
from tests.boards import SAMPLE, after, play
from tests.storage.data_files import code, contents, kill_after, made, released, rows
from tests.storage.visits import records_of, stats, visit
from tests.terminal import maze

WON = {"stars": 2, "best": 3}
LOGGED_MOVE = "PRAGMA journal_mode = WAL; UPDATE games SET moves = 'dddr', undone = '' WHERE moves = 'ddd'"


def old_game(number=0, **columns):
    return {"code": code(number), "mode": "classic"} | columns


def store_in_format_1(moves, daily="NULL", on_time=0, best="NULL"):
    values = f"'{code(0)}', 'classic', 'hard', {daily}, {on_time}, '{moves}', '', 0, 0, {best}, 0"
    kill_after(f"INSERT INTO games VALUES ({values})", released(1))


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_file_of_every_released_format_opens_whole(home, version):
    released(version)
    with visit() as session:
        game, records = session.game, records_of(session)
        spec = BoardSpec(Mode.FILL, Level.MEDIUM, 6, 7)
        assert session.settings == Settings(spec, coach=True, keys="vi", theme="nord")
    assert game.state == after(SAMPLE, "dddr").undo()
    assert game.record.assisted
    assert (records.streaks.current, records.streaks.best) == (2, 2)
    wins = sorted((win["mode"], win["moves"], win["stars"], win["assisted"]) for win in stats()["history"])
    assert wins == [("classic", 12, 1, True), ("classic", 14, 2, False), ("gems", 22, 2, False)]
    assert rows("PRAGMA journal_mode") == [("delete",)]
    assert list(contents(home)) == ["maze.sqlite3"]


@pytest.mark.parametrize(("version", "seconds"), [(1, None), (2, 42), (3, 20), (4, 20)])
def test_marks_time_and_lessons_are_kept_since_format_2(version, seconds):
    released(version)
    with visit() as session:
        assert session.clock.read() == seconds
        assert session.game.pencil.links == ({(3, 1, "r")} if version > 1 else set())
        assert session.game.pencil.crosses == ({(3, 0, "d")} if version > 1 else set())
        assert session.standing.lessons_finished == ({1} if version > 1 else set())


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_move_that_a_kill_left_in_the_write_ahead_log_is_kept(home, version):
    kill_after(LOGGED_MOVE, released(version))
    (home / "maze.sqlite3.no-wal").touch()
    assert (home / "maze.sqlite3-wal").stat().st_size
    with visit() as session:
        assert session.game.state.moves == 4
    assert list(contents(home)) == ["maze.sqlite3"]


def test_a_file_is_not_migrated_under_a_release_that_is_still_running(monkeypatch):
    monkeypatch.setattr("maze_tui.storage.database.LOCK_WAIT_MS", 0)
    with closing(sqlite3.connect(released(3))) as release:
        release.executescript(LOGGED_MOVE)
        assert "another program is holding the data file" in maze("stats").stderr
        release.executescript("INSERT INTO lessons VALUES (2)")
    with visit() as session:
        assert (session.game.state.moves, session.standing.lessons_finished) == (4, {1, 2})


@pytest.mark.parametrize(("moves", "best", "unfinished"), [("d", "NULL", 1), ("drr", 3, 0), ("dr", 3, 1)])
def test_the_unfinished_games_of_format_1_follow_its_last_board(moves, best, unfinished):
    store_in_format_1(moves, best=best)
    assert stats()["unfinished"][1:] == [code(0)] * unfinished


@pytest.mark.parametrize(
    ("columns", "place"),
    [
        ({"moves": "d", "unfinished": 9}, 0),
        ({"pencil": "link 1 1 r", "unfinished": 9, **WON}, 0),
        ({"assisted": 1}, 1),
        ({"seconds": 60}, 1),
        ({"moves": "d", "unfinished": "junk"}, 1),
        ({"seconds": 59}, None),
        ({"undone": "d", "unfinished": 9}, None),
        ({"undone": "drr", "assisted": 1, "unfinished": 9, **WON}, None),
        ({"moves": "drr", "unfinished": 9}, None),
        ({"moves": "d", "unfinished": 9, "unwinnable": 1}, None),
    ],
)
def test_the_migration_settles_which_games_are_unfinished(columns, place):
    made(version=3, games=[old_game(1, moves="d", unfinished=0), old_game(0, **columns)])
    unfinished = stats()["unfinished"]
    assert (unfinished.index(code(0)) if code(0) in unfinished else None) == place


@pytest.mark.parametrize(
    ("columns", "clock"),
    [
        ({"seconds": 30}, 30),
        ({"best_seconds": 100, "seconds": 30, "counted": 25, **WON}, 105),
        ({"best_seconds": "junk", "seconds": 30, "counted": 99, **WON}, 0),
        ({"seconds": 30, "untimed": 1}, None),
    ],
)
def test_a_clock_goes_on_from_the_record(columns, clock):
    made(version=3, games=[old_game(**columns)])
    with visit(from_code(code(0))) as session:
        assert session.clock.read() == clock


def test_records_become_wins_in_their_order_whose_stars_never_rise():
    games = [old_game(n, stars=n, best=3, best_seconds=n * 10, won_order=n % 3) for n in (1, 2, 3)]
    made(version=3, games=games)
    with visit(from_code(code(1))) as session:
        assert play(session).board.par == 3
    history = [(win["code"], win["stars"], win["seconds"], win["date"]) for win in stats()["history"]]
    assert history == [(code(n), n, n * 10, None) for n in (2, 1, 3)]


def test_only_the_dailies_that_counted_for_the_streak_still_count():
    boards = [
        {"day": f"2026-01-0{day}", "code": code(day), "on_time": on_time, "won": won}
        for day, on_time, won in [(1, 1, 1), (2, 0, 1), (3, 1, 1), (4, 1, 0)]
    ]
    counted = [{"day": "2026-01-01", "utc_offset": 3600}, {"day": "2026-01-05", "utc_offset": "junk"}]
    made(version=3, daily_boards=boards, dailies=counted, games=[old_game(n, **WON) for n in (1, 2, 3)])
    report = stats()
    assert report["dailies"] == ["2026-01-01", "2026-01-05"]
    assert [(day["date"][-1], day["stars"]) for day in report["results"]] == [
        ("1", 2),
        ("2", 2),
        ("3", 2),
        ("5", 1),
    ]
    assert rows("SELECT utc_offset FROM dailies ORDER BY day") == [(3600,), (0,), (0,), (None,), (0,)]


@pytest.mark.parametrize("on_time", [0, 1])
def test_a_daily_begun_in_format_1_stays_the_board_that_it_was(on_time):
    store_in_format_1("d", "'2026-11-02'", on_time)
    with visit(date(2026, 11, 2)) as session:
        assert session.game.state == GameState.begin(from_code(code(0))).follow("d")
        assert session.game.record.level == "hard"
        assert play(session, Action.RESTART, "drr").board.daily.streak == on_time


def test_a_daily_of_an_earlier_week_keeps_its_board_and_its_kind():
    """A Thursday's daily is now fill hard."""
    released(2)
    thursday = date(2026, 12, 24)
    with visit(thursday, "2026-12-24T12:00+00") as session:
        assert session.game.state.puzzle == from_code("mz-1g-a4dqaaagayaaaayaefjaaieaaqkaaaaapv2un2y")
        assert session.game.daily_result.startswith("Maze daily 2026-12-24: gems medium")


def test_a_damaged_value_in_format_1_is_no_obstacle():
    store_in_format_1("d", "x'ff'", best="1e300")
    with visit(from_code(code(0))) as session:
        assert session.game.state.moves == 1
    assert stats()["won"] == 4
