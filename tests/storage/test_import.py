"""`maze import`, and the import of the other folder on macOS."""

import os
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from maze_tui.play.commands import Action, Draw
from maze_tui.rules.grid import Direction, Edge
from maze_tui.rules.pencil import Mark
from maze_tui.storage.database import Database
from maze_tui.storage.files import data_file
from maze_tui.storage.schema import VERSION
from tests.boards import SAMPLE, play
from tests.storage.data_files import PAGE, a_game, a_win, code, contents, kill_after, made, released, rows
from tests.storage.visits import stats, visit
from tests.terminal import maze

NOTHING = "Added nothing.\n"
LESSON = {"board": "lesson 2", "stars": 1, "cap": 1, "assisted": 0}
POSITION = {"id": "a1", "rule": "glance", "found": 1, "tried_at": "2026-12-01T12:00:00+00:00"}


@pytest.fixture
def theirs(tmp_path):
    return tmp_path / "laptop" / "maze.sqlite3"


def imported(path):
    result = maze("import", path)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def a_daily(**columns):
    return {"day": "2026-12-01", "board": code(1), "on_time": 1, "utc_offset": 3600} | columns


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_file_of_any_version_gives_what_opening_it_gives_and_is_only_read(theirs, version):
    released(version)
    expected = stats()
    data_file().unlink()
    before = contents(released(version, theirs).parent)
    assert imported(theirs.parent).startswith("Added 3 wins, 2 dailies, ")
    assert stats() == expected
    assert contents(theirs.parent) == before
    assert rows("SELECT * FROM settings") == []


def test_it_says_what_it_added_and_adds_nothing_twice(theirs, monkeypatch):
    ours = made(wins=[a_win(0)], games=[a_game(4)])
    wins = [a_win(1), a_win(1, route="rrd"), LESSON]
    made(theirs, wins=wins, games=[a_game(2), a_game(3)], dailies=[a_daily()], practice=[POSITION])
    assert imported(theirs) == "Added 2 wins, 1 daily, 1 lesson, 1 practice position, 2 unfinished games.\n"
    merged = stats()
    assert imported(theirs) == imported(ours) == NOTHING
    with monkeypatch.context() as laptop:
        laptop.setenv("MAZE_TUI_HOME", str(theirs.parent))
        assert imported(ours) == "Added 1 win, 1 unfinished game.\n"
    assert imported(theirs) == NOTHING
    assert stats() == merged


@pytest.mark.parametrize(
    ("other", "stays"),
    [
        ({"stars": 3, "won_at": "2026-12-02T12:00:00+00:00"}, (2, 10)),
        ({"stars": 1, "won_at": "2026-11-01T12:00:00+00:00"}, (1, 99)),
        ({"won_at": "2026-12-01T13:00:00+02:00"}, (2, 99)),
        ({"won_at": "2026-12-01T11:00:00-02:00"}, (2, 10)),
        ({"stars": 3}, (3, 99)),
        ({"stars": 1}, (2, 10)),
        ({}, (2, 10)),
        ({"won_at": "damaged"}, (2, 10)),
        ({"stars": 1, "route": None, "won_at": None}, (1, 99)),
    ],
)
def test_of_two_copies_of_a_win_the_earlier_stays_or_else_the_one_with_more_stars(theirs, other, stays):
    made(wins=[a_win(1, seconds=10)])
    imported(made(theirs, wins=[a_win(1, cap=3, seconds=99, **other)]))
    assert [(win["stars"], win["seconds"]) for win in stats()["history"]] == [stays]
    assert imported(theirs) == NOTHING


def test_our_win_with_no_route_stands_for_their_routes_of_its_length_only(theirs):
    made(wins=[a_win(1, route=None, won_at=None, stars=1)])
    assert imported(made(theirs, wins=[a_win(1), a_win(1, route="rdrud", moves=5)])) == "Added 1 win.\n"
    assert [(win["moves"], win["stars"]) for win in stats()["history"]] == [(5, 2), (3, 1)]


def test_a_file_that_has_a_win_with_no_route_and_one_as_long_keeps_both(theirs):
    assert imported(made(theirs, wins=[a_win(1, route=None, won_at=None), a_win(1)])) == "Added 2 wins.\n"
    assert imported(theirs) == NOTHING


LINK = Draw(Mark.LINK, (Edge(3, 0, Direction.RIGHT),))


@pytest.mark.parametrize(
    ("ours", "other", "is_taken"),
    [
        (["r"], ["dddrr"], True),
        (["r"], ["d", LINK], True),
        (["r"], ["d"], False),
        (["r", LINK], ["dd"], False),
        (["dddrr", Action.RESTART, "r"], ["ddd"], False),
        (["ddd", Action.UNDO, Action.UNDO], ["ddd"], False),
    ],
)
def test_their_game_replaces_ours_if_it_has_got_further_and_is_not_in_our_history(
    theirs, ours, other, is_taken
):
    with visit(SAMPLE) as here, visit(SAMPLE, path=theirs) as laptop:
        our_game, their_game = play(here, *ours).attempt, play(laptop, *other).attempt
    assert imported(theirs) == ("Added 1 unfinished game.\n" if is_taken else NOTHING)
    with visit() as session:
        if is_taken:
            assert session.game.attempt.looks_like(their_game)
            play(session, Action.UNDO)
        assert (session.game.state.path, session.game.pencil) == (our_game.state.path, our_game.pencil)
    assert imported(theirs) == NOTHING


@pytest.mark.parametrize("cut", [1, PAGE, 3 * PAGE + 100])
def test_a_file_that_is_cut_short_adds_what_can_be_read_and_is_called_damaged(theirs, cut):
    theirs.write_bytes(made(theirs, wins=map(a_win, range(300))).read_bytes()[:-cut])
    result = maze("import", theirs)
    assert (result.returncode, result.stdout) == (0, f"Added {stats()['won']} wins.\n")
    assert stats()["won"] > 100
    assert result.stderr.startswith("maze: the file is damaged")


def test_imported_games_come_after_ours_in_their_own_order(theirs):
    made(games=[a_game(1, unfinished=-1), a_game(2, unfinished=5)])
    imported(made(theirs, games=[a_game(3, unfinished=8), a_game(4, unfinished=9), a_game(5, unfinished=0)]))
    assert stats()["unfinished"] == [code(number) for number in (2, 1, 4, 3, 5)]


@pytest.mark.parametrize(
    ("ours", "taken"),
    [
        ({"games": [a_game(1, moves="rr")]}, False),
        ({"games": [a_game(1, moves="drr", unfinished=None)], "wins": [a_win(1)]}, False),
        ({"games": [a_game(1, moves="", unfinished=None)]}, True),
    ],
    ids=["under way", "won", "only opened"],
)
@pytest.mark.parametrize("their_clock", [7, None])
def test_a_game_travels_whole_unless_we_have_won_it_or_got_as_far(theirs, ours, taken, their_clock):
    game = {"moves": "d", "undone": "r", "marks": "link 1 2 r", "guess": "", "earlier": "[1]", "later": "[2]"}
    query = f"SELECT {', '.join(game)}, seconds FROM games"
    before = rows(query, made(**ours))[0][:-1]
    imported(made(theirs, games=[a_game(1, seconds=their_clock, **game)]))
    assert rows(query) == [(*game.values(), their_clock) if taken else (*before, their_clock or 0)]


def test_their_replay_comes_with_their_win(theirs):
    imported(made(theirs, games=[a_game(1)], wins=[a_win(1)]))
    assert stats()["unfinished"] == [code(1)]


@pytest.mark.parametrize(("ours", "other", "merged"), [(5, 9, 9), (9, 5, 9), (None, 5, None), (5, "junk", 5)])
def test_help_counts_if_either_has_it_and_the_clock_is_the_greater(theirs, ours, other, merged):
    made(games=[a_game(1, seconds=ours, assisted=1, rules="count room"), a_game(2, changed_mind=1)])
    first = a_game(1, seconds=other, changed_mind=1, level="hard", rules="room glance")
    imported(made(theirs, games=[first, a_game(2, assisted=1)]))
    assert rows("SELECT assisted, changed_mind, seconds, level, rules FROM games ORDER BY rowid") == [
        (1, 1, merged, "hard", "count room glance"),
        (1, 1, 0, None, ""),
    ]


def test_a_game_that_their_file_shows_to_be_over_is_no_longer_unfinished(theirs):
    made(games=[a_game(1, moves="", seconds=90), a_game(2), a_game(3)])
    hopeless = a_game(2, unwinnable=1, unfinished=None)
    imported(made(theirs, games=[hopeless], wins=[a_win(1), a_win(3)]))
    assert stats()["unfinished"] == [code(3)]


@pytest.mark.parametrize(
    ("ours", "other", "merged"),
    [
        ((1, None), (0, 60), (code(2), 1, 60)),
        ((0, 0), (1, 60), (code(1), 1, 0)),
        ((0, None), (1, None), (code(1), 1, None)),
    ],
)
def test_our_daily_stays_unless_only_theirs_is_won(theirs, ours, other, merged):
    made(dailies=[a_daily(on_time=ours[0], utc_offset=ours[1])])
    imported(made(theirs, dailies=[a_daily(board=code(2), on_time=other[0], utc_offset=other[1])]))
    assert rows("SELECT board, on_time, utc_offset FROM dailies") == [merged]


def test_rows_that_a_kill_left_in_a_log_are_read_from_a_copy(theirs):
    kill_after("PRAGMA journal_mode = WAL; INSERT INTO lessons VALUES (5)", released(3, theirs))
    before = contents(theirs.parent)
    assert "2 lessons" in imported(theirs)
    assert contents(theirs.parent) == before


def test_a_newer_version_that_is_only_in_the_log_is_refused(theirs):
    kill_after(f"PRAGMA journal_mode = WAL; PRAGMA user_version = {VERSION + 1}", released(3, theirs))
    assert "newer version" in maze("import", theirs).stderr


def test_nothing_in_their_schema_is_run(theirs):
    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n"
    script = f"""
        CREATE TRIGGER wipe AFTER UPDATE ON games BEGIN DELETE FROM games; END;
        DROP TABLE lessons; CREATE VIEW lessons (number) AS {endless}
    """
    kill_after(script, released(3, theirs))
    assert maze("import", theirs).stdout == "Added 3 wins, 2 dailies, 1 unfinished game.\n"


def another_programs_file(path):
    kill_after("CREATE TABLE games (code, level); CREATE TABLE settings (name, value)", path)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.mkdir(), "No such file"),
        (lambda path: path.touch(), "not a Maze data file"),
        (lambda path: path.write_text("* _ _\n" * 999), "not a Maze data file"),
        (lambda path: path.write_bytes(b"SQLite format 3\0"), "not a Maze data file"),
        (os.mkfifo, "not a Maze data file"),
        (another_programs_file, "not a Maze data file"),
        (lambda path: kill_after(f"PRAGMA user_version = {VERSION + 1}", made(path)), "newer version"),
    ],
    ids=["missing", "empty folder", "empty", "text", "only a header", "pipe", "other tables", "too new"],
)
def test_anything_else_is_refused_and_changes_nothing(home, tmp_path, make, cause):
    make(tmp_path / "thing")
    result = maze("import", tmp_path / "thing")
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr
    assert not home.exists()


@pytest.mark.parametrize(
    ("script", "cause"),
    [("BEGIN IMMEDIATE", "holding the data file"), (f"PRAGMA user_version = {VERSION + 1}", "newer")],
)
def test_it_fails_if_our_file_cannot_be_written(home, theirs, monkeypatch, script, cause):
    monkeypatch.setattr("maze_tui.storage.database.LOCK_WAIT_MS", 0)
    with closing(sqlite3.connect(made())) as other:
        other.executescript(script)
        before = contents(home)
        result = maze("import", released(3, theirs))
        assert contents(home) == before
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.mark.parametrize("in_use", [0, 1])
def test_on_macos_the_other_folder_is_imported_once(monkeypatch, tmp_path, in_use):
    folders = [tmp_path / "Library/Application Support/maze-tui", tmp_path / "xdg/maze-tui"]
    monkeypatch.delenv("MAZE_TUI_HOME")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "xdg"))
    monkeypatch.setattr("maze_tui.storage.files.sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr("maze_tui.storage.files.user_data_path", lambda *_, **__: folders[in_use])
    other = released(3, folders[1 - in_use] / "maze.sqlite3")
    for _ in range(2):
        with closing(Database.of_player()) as database:
            assert database.rows("SELECT count(*) FROM wins") == [(4,)]
            assert database.rows("SELECT value FROM settings WHERE name = 'theme'") == [("nord",)]
        kill_after("INSERT OR IGNORE INTO lessons VALUES (5)", other)


def test_a_copy_that_replaces_a_win_is_not_called_a_new_win(theirs):
    made(wins=[a_win(1, seconds=4)])
    earlier = a_win(1, seconds=10, won_at="2026-11-01T12:00:00+00:00")
    assert imported(made(theirs, wins=[earlier])) == "Added 1 earlier copy of a win.\n"
    assert [win["seconds"] for win in stats()["history"]] == [10]
