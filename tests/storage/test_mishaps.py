"""What goes wrong with files and processes, done for real."""

import os
import resource
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

from maze_tui.play.commands import Action
from maze_tui.session.library import Library
from maze_tui.session.session import Session
from maze_tui.storage.database import Database
from maze_tui.storage.files import data_file
from maze_tui.storage.schema import VERSION
from tests.boards import SAMPLE, SAMPLE_ROUTE, play
from tests.storage.data_files import contents, kill_after
from tests.storage.visits import TODAY, locked, log, stats, tamper, visit, win, window
from tests.terminal import Terminal, maze

MANY_WINS = """
import sys
from tests.boards import board
from tests.storage.visits import log, visit, win
with visit() as session:
    for length in range(1, 21):
        session.go_to(board("*" + "_" * length + "E" + "X" * int(sys.argv[1])))
        print(log(win(session)))
"""
HALF_A_WRITE = """
    PRAGMA cache_size = 1; BEGIN; DELETE FROM games;
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 999)
    INSERT INTO settings SELECT i, zeroblob(999) FROM n
"""


@pytest.fixture(autouse=True)
def _no_wait_for_locks(monkeypatch):
    """A lock that a test holds is not let go while the game waits, so waiting would only cost time."""
    monkeypatch.setattr("maze_tui.storage.database.LOCK_WAIT_MS", 0)


def saved_bytes():
    with visit(SAMPLE) as session:
        play(session, "dd")
    return data_file().read_bytes()


def saved_route():
    with visit() as session:
        return "".join(session.game.state.route)


@contextmanager
def another_write():
    with closing(sqlite3.connect(data_file())) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def test_a_killed_game_resumes_where_it_was(board_file):
    with Terminal("--board", board_file()) as terminal:
        terminal.wait_for("Moves: 0").send("dddrzh").wait_for("Moves: 3", "with help")
        terminal.child.kill(signal.SIGKILL)
    with Terminal() as terminal:
        terminal.wait_for("Moves: 3", "Par: 10", "with help").send("y").wait_for("Moves: 4")
    assert saved_route() == "dddr"


def test_games_at_once_lose_nothing():
    def run_game(number):
        command = [sys.executable, "-c", MANY_WINS, str(number)]
        return subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=60).stdout

    with ThreadPoolExecutor(3) as pool:
        assert b"".join(pool.map(run_game, range(3))).count(b"You win") == 60
    assert (stats()["won"], stats()["at_par"]) == (60, 60)


def test_what_waited_for_a_lock_is_written_once_it_is_gone():
    with visit(SAMPLE) as session:
        session.time.passes(7)
        with another_write():
            game = play(session, "d", "dd", Action.HINT)
        assert log(game).count("another program is holding the data file") == 1
    with visit() as session:
        assert "".join(session.game.state.route) == "ddd"
        assert session.clock.read() == 7
        assert session.game.record.assisted


def test_a_win_that_waits_for_a_lock_outlasts_the_replay_after_it():
    with visit(SAMPLE) as session, another_write():
        play(session, SAMPLE_ROUTE, Action.RESTART, "d")
    assert stats()["at_par"] == 1


def test_a_new_game_begun_under_a_lock_is_saved_once_it_lifts():
    saved_bytes()
    with locked():
        session = window("*___/____")
    with closing(session):
        assert "Not saving" in log(session.game)
        play(session, "r", "r")
    assert saved_route() == "rr"


def test_a_daily_won_under_a_lock_survives_reopening_the_board():
    saved_bytes()
    with locked():
        session = window(TODAY)
        win(session)
        session.go_to(TODAY)
    session.close()
    assert (stats()["at_par"], stats()["dailies"]) == (1, [str(TODAY)])


@pytest.mark.parametrize(
    "damage",
    [lambda whole: whole[:1], lambda whole: whole[:4096], lambda whole: b"not a database" * 512],
    ids=["one byte", "one page", "text"],
)
def test_a_file_with_nothing_to_rescue_is_set_aside_each_time_and_saving_goes_on(home, damage):
    damaged = damage(saved_bytes())
    for _ in range(2):
        data_file().write_bytes(damaged)
        with visit(SAMPLE) as session:
            game = play(session, "d")
        assert (home / log(game).rpartition("/")[2]).read_bytes() == damaged
    assert list(contents(home).values()).count(damaged) == 2
    assert saved_route() == "d"


@pytest.mark.parametrize("mishap", ["damaged", "deleted"])
def test_a_game_goes_on_being_saved_when_its_file_is_replaced(mishap):
    with visit(SAMPLE) as session:
        play(session, "d")
        if mishap == "damaged":
            data_file().write_bytes(data_file().read_bytes() + b"\n")
            assert saved_route() == "d"
        else:
            data_file().unlink()
        play(session, "d", "d")
    assert saved_route() == "ddd"


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_a_file_from_a_newer_version_is_left_untouched(home, journal):
    saved_bytes()
    kill_after(f"PRAGMA journal_mode = {journal}; PRAGMA user_version = {VERSION + 1}")
    before = contents(home)
    with visit(SAMPLE) as session:
        game = play(session, SAMPLE_ROUTE)
    assert game.state.won
    assert log(game).count("newer version") == 1
    assert "newer version" in maze("stats").stderr
    assert contents(home) == before


def test_a_file_that_a_newer_version_takes_over_during_play_is_left_untouched(home):
    with visit(SAMPLE) as session:
        tamper(f"PRAGMA user_version = {VERSION + 1}")
        before = contents(home)
        assert "newer version" in log(play(session, "d"))
    assert contents(home) == before


@pytest.mark.parametrize("limit", [0, 20_000, None], ids=["full disk", "fills up", "no folder"])
def test_when_saving_fails_there_is_one_warning_and_play_goes_on(home, board_file, limit):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    if limit is None:
        home.write_text("a file in the folder's place")
    with Terminal(
        "--plain", "--board", board_file(), preexec_fn=None if limit is None else limit_files
    ) as terminal:
        terminal.wait_for("Type a move").send("".join(f"{move}\n" for move in SAMPLE_ROUTE))
        assert terminal.exit_status() == 0
    assert terminal.output.count(b"Not saving") == 1
    assert terminal.output.count(b"You win") == 1
    assert not list(home.parent.glob("**/maze.sqlite3.*"))


def test_a_journal_left_by_a_kill_is_rolled_back(home):
    saved_bytes()
    kill_after(HALF_A_WRITE)
    assert (home / "maze.sqlite3-journal").stat().st_size
    with visit() as session:
        assert play(session, "d").state.moves == 3
    assert list(contents(home)) == ["maze.sqlite3"]


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [("a file", "Not a directory"), ("a loop", "Too many levels"), ("damage", "is damaged")],
)
def test_stats_never_passes_off_zeros_for_records(home, mishap, cause):
    if mishap == "a file":
        home.write_text("")
    elif mishap == "a loop":
        home.symlink_to(home)
    else:
        data_file().write_bytes(saved_bytes()[:5000])
    for _ in range(2):
        result = maze("stats")
        assert result.returncode == 2
        assert result.stdout == ""
        assert cause in result.stderr


def test_with_no_home_folder_play_goes_on(monkeypatch):
    for name in ("MAZE_TUI_HOME", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(os.path, "expanduser", lambda path: path)
    game = Session(Library(Database.of_player())).game
    assert log(game) == "Not saving: there is no home folder; set MAZE_TUI_HOME."


def test_help_names_the_real_place_of_the_file(home, tmp_path):
    home.symlink_to(tmp_path / "elsewhere")
    assert f"saved in {tmp_path.resolve() / 'elsewhere' / 'maze.sqlite3'}\n" in maze("--help").stdout


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have another folder")
def test_a_relative_xdg_data_home_is_ignored(monkeypatch, tmp_path):
    monkeypatch.delenv("MAZE_TUI_HOME")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", "relative")
    assert data_file() == tmp_path / ".local/share/maze-tui/maze.sqlite3"
