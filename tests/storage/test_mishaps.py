"""What goes wrong with files and processes, done for real."""

import os
import resource
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import PureWindowsPath

import pytest

from maze_tui.controller import GameController
from maze_tui.play.commands import Action
from maze_tui.storage.database import Database
from maze_tui.storage.files import data_file, read_only_uri
from maze_tui.storage.schema import VERSION
from tests.boards import SAMPLE, SAMPLE_ROUTE, board, play
from tests.storage.visits import locked, log, visit, win
from tests.terminal import Terminal, maze

MANY_WINS = """
import sys
from tests.boards import board
from tests.storage.visits import log, visit, win
with visit() as controller:
    for length in range(1, 61):
        print(log(win(controller, controller.open(board("*" + "_" * length + "E" + "X" * int(sys.argv[1]))))))
"""


@pytest.fixture(autouse=True)
def _no_wait_for_locks(monkeypatch):
    """A lock that a test holds is not let go while the game waits, so waiting would only cost time."""
    monkeypatch.setattr("maze_tui.storage.database.PATIENCE", 0)


def saved_bytes():
    with visit() as controller:
        play(controller, controller.open(board(SAMPLE)), "dd")
    return data_file().read_bytes()


def test_a_killed_game_resumes_where_it_was(board_file):
    with Terminal("--board", board_file()) as terminal:
        terminal.wait_for("Moves: 0").send("dddrzh").wait_for("Moves: 3", "assisted")
        terminal.child.kill(signal.SIGKILL)
    with Terminal() as terminal:
        terminal.wait_for("Moves: 3", "Par: 10", "assisted").send("y").wait_for("Moves: 4")
    with visit() as controller:
        assert "".join(controller.resume_or_deal().state.route) == "dddr"


def test_games_at_once_lose_nothing_and_never_complain():
    def run_game(number):
        command = [sys.executable, "-c", MANY_WINS, str(number)]
        return subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=60).stdout

    with ThreadPoolExecutor(3) as pool:
        lines = b"".join(pool.map(run_game, range(3))).splitlines()
    assert len(lines) == 180
    for line in lines:
        assert line.startswith(b"You win")
        assert line.endswith(b"!")
    with visit() as controller:
        assert controller.records().total == (180, 180)


def test_what_waited_for_a_lock_is_written_once_it_is_gone():
    with visit() as controller:
        game = controller.open(board(SAMPLE))
        with closing(sqlite3.connect(data_file())) as other:
            other.execute("BEGIN IMMEDIATE")
            game = play(controller, game, "d", "d")
        assert log(game).count("another program is holding it") == 1
    with visit() as controller:
        assert controller.resume_or_deal().state.moves == 2


def test_a_waiting_save_keeps_its_moves_and_time_when_a_hint_is_saved_after_it():
    with visit("2026-12-25T12:00:00+00:00", "2026-12-25T12:00:07+00:00") as controller:
        game = controller.open(board(SAMPLE))
        controller.later()
        with closing(sqlite3.connect(data_file())) as other:
            other.execute("BEGIN IMMEDIATE")
            play(controller, game, "ddd", Action.HINT)
    with visit() as controller:
        game = controller.open(board(SAMPLE))
    assert "".join(game.state.route) == "ddd"
    assert controller.timekeeper.stopwatch.read().seconds == 7
    assert game.record.assisted


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: whole[:1],
        lambda whole: whole[:4096],
        lambda whole: whole[:-1],
        lambda whole: b"not a database" * 512,
        lambda whole: whole[:4096] + b"\xff" * 4096 + whole[8192:],
        lambda whole: whole.replace(b"dailies", b"dai1ies"),
        lambda whole: whole.replace(b"CREATE", b"CR\xffATE"),
        lambda whole: whole.replace(b"undone", b"undune"),
    ],
    ids=["one byte", "one page", "last byte", "text", "bad page", "other tables", "bad schema", "bad column"],
)
def test_a_damaged_file_is_set_aside_each_time_and_saving_goes_on(home, damage):
    damaged = damage(saved_bytes())
    for _ in range(2):
        data_file().write_bytes(damaged)
        with visit() as controller:
            game = play(controller, controller.open(board(SAMPLE)), "d")
        assert (home / log(game).rpartition("/")[2]).read_bytes() == damaged
    assert [file.read_bytes() for file in home.iterdir()].count(damaged) == 2
    with visit() as controller:
        assert controller.resume_or_deal().state.moves == 1


def test_damage_that_is_found_only_during_play_is_set_aside_too(home, monkeypatch):
    monkeypatch.setattr("maze_tui.storage.files.CHECKED_BYTES", 0)
    damaged = bytearray(saved_bytes())
    with closing(sqlite3.connect(data_file())) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'games'").fetchone()
    damaged[(page - 1) * 4096 : page * 4096] = b"\xff" * 4096
    data_file().write_bytes(damaged)
    with visit() as controller:
        game = play(controller, controller.open(board(SAMPLE)), "d")
    assert "was damaged" in log(game)
    assert "Not saving" not in log(game)
    with visit() as controller:
        assert controller.resume_or_deal().state.moves == 1


def test_a_file_from_a_newer_version_is_left_untouched(home):
    saved_bytes()
    with closing(sqlite3.connect(data_file())) as connection:
        connection.execute(f"PRAGMA user_version = {VERSION + 1}")
    before = {file: file.read_bytes() for file in home.iterdir()}
    with visit() as controller:
        game = play(controller, controller.open(board(SAMPLE)), SAMPLE_ROUTE)
    assert game.state.won
    assert log(game).count("newer version") == 1
    assert "newer version" in maze("stats").stderr
    assert {file: file.read_bytes() for file in home.iterdir()} == before


@pytest.mark.parametrize("limit", [0, 40_000, None], ids=["full disk", "fills up", "no folder"])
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
    assert not list(home.parent.glob("**/*damaged*"))


def test_a_win_that_waits_for_a_lock_outlasts_the_replay_after_it():
    with visit() as controller:
        game = controller.open(board(SAMPLE))
        with closing(sqlite3.connect(data_file())) as other:
            other.execute("BEGIN IMMEDIATE")
            play(controller, game, SAMPLE_ROUTE, Action.RESTART, "d")
    with visit() as controller:
        assert controller.records().total == (1, 1)


@pytest.mark.parametrize(("route", "kept"), [("d", "dd"), (SAMPLE_ROUTE, "")])
def test_a_game_that_could_not_be_read_is_overwritten_only_by_a_win(route, kept):
    saved_bytes()
    with ExitStack() as stack:
        with locked():
            controller = stack.enter_context(visit())
            game = controller.open(board(SAMPLE))
        assert game.state.moves == 0
        assert "Not saving" in log(game)
        play(controller, game, *route)
    with visit() as controller:
        assert "".join(controller.open(board(SAMPLE)).state.route) == kept


def test_a_new_game_begun_under_a_lock_is_saved_once_it_lifts():
    saved_bytes()
    with ExitStack() as stack:
        with locked():
            controller = stack.enter_context(visit())
            game = controller.open(board("*___/____"))
        play(controller, game, "r", "r")
    with visit() as controller:
        assert controller.resume_or_deal().state.moves == 2


def test_a_win_made_under_a_lock_survives_reopening_the_board():
    saved_bytes()
    with ExitStack() as stack, locked():
        controller = stack.enter_context(visit())
        game = win(controller, controller.daily())
        again = play(controller, controller.daily(), game.state.route[0], Action.SOLUTION)
        assert again.record.personal_best == game.state.moves
    with visit() as controller:
        assert controller.records().total == (1, 1)
        assert controller.records().streaks == (1, 1)


KILLED_IN_MID_WRITE = """
import os, sqlite3, sys
connection = sqlite3.connect(sys.argv[1], isolation_level=None)
connection.executescript("PRAGMA journal_mode = DELETE; PRAGMA cache_size = 1; BEGIN; DELETE FROM games")
connection.executemany("INSERT INTO settings VALUES (?, ?)", [(n, "x" * 999) for n in range(999)])
os._exit(0)
"""


def test_a_journal_left_by_a_kill_is_rolled_back(home):
    saved_bytes()
    subprocess.run([sys.executable, "-c", KILLED_IN_MID_WRITE, data_file()], check=True, timeout=60)
    assert (home / "maze.sqlite3-journal").stat().st_size
    for moves in (3, 4):
        with visit() as controller:
            assert play(controller, controller.resume_or_deal(), "d").state.moves == moves


@pytest.mark.parametrize("file_exists", [False, True])
def test_with_no_shared_memory_saving_goes_on(home, file_exists):
    home.mkdir()
    if file_exists:
        saved_bytes()
    # SQLite cannot make its shared memory where a folder has the name.
    (home / "maze.sqlite3-shm").mkdir()
    for moves in (1, 2):
        with visit() as controller:
            game = play(controller, controller.open(board(SAMPLE)), "d")
        assert game.state.moves == moves + 2 * file_exists
        assert "Not saving" not in log(game)


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [("a file", "Not a directory"), ("a loop", "Too many levels"), ("damage", "it is damaged")],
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
    game = GameController(Database.of_player()).resume_or_deal()
    assert log(game) == "Not saving: there is no home folder; set MAZE_TUI_HOME."


@pytest.mark.parametrize("folder", ["Library/Application Support", "xdg"])
def test_on_macos_the_file_is_found_wherever_an_earlier_release_put_it(monkeypatch, tmp_path, folder):
    monkeypatch.delenv("MAZE_TUI_HOME")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "xdg"))
    monkeypatch.setattr(sys, "platform", "darwin")
    (file := tmp_path / folder / "maze-tui" / "maze.sqlite3").parent.mkdir(parents=True)
    file.touch()
    assert data_file() == file


def test_a_windows_network_path_makes_a_uri_with_no_host():
    assert read_only_uri(PureWindowsPath(r"\\server\a b\m.db")) == "file:////server/a%20b/m.db?mode=ro"
    assert read_only_uri(PureWindowsPath(r"C:\m.db")) == "file:///C:/m.db?mode=ro"
