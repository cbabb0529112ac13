"""A damaged file is set aside, and every row that can still be read goes into the new one."""

import random
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from maze_tui.storage.database import Database
from maze_tui.storage.files import data_file
from maze_tui.storage.schema import VERSION
from tests.boards import SAMPLE
from tests.storage.data_files import PAGE, a_game, a_win, code, kill_after, made, released, rows
from tests.storage.visits import log, stats, visit
from tests.terminal import maze

EVERYTHING = [
    "SELECT * FROM wins ORDER BY rowid",
    "SELECT board, level, moves, undone, marks, seconds, assisted, changed_mind FROM games ORDER BY board",
    "SELECT board FROM games WHERE unfinished IS NOT NULL ORDER BY unfinished",
    "SELECT * FROM dailies ORDER BY day",
    "SELECT * FROM practice",
    "SELECT * FROM settings ORDER BY name",
]
KILLED_AT = """
import os, sys
from maze_tui.storage import database, files
owner = files if hasattr(files, sys.argv[1]) else database
real = getattr(owner, sys.argv[1])
setattr(owner, sys.argv[1], lambda *arguments: (sys.argv[2] == "after" and real(*arguments), os._exit(9)))
database.Database.of_player().rows("SELECT 1")
"""


@pytest.fixture(params=["ON", "OFF"])
def secure_delete(request, monkeypatch):
    """Builds of SQLite differ in whether they wipe what is deleted, such as a dropped table's entry."""
    connect = sqlite3.connect

    def with_the_setting(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute(f"PRAGMA secure_delete = {request.param}")
        return connection

    monkeypatch.setattr(sqlite3, "connect", with_the_setting)


def launch():
    """All that a launch finds in the file, which it must be able to write to, and its notices."""
    with closing(Database(data_file())) as database:
        found = database.write(lambda file: [file.execute(query).fetchall() for query in EVERYTHING]).result()
    assert database.trouble == ""
    return found, database.notices


def changed(whole, place, value=None):
    return whole[:place] + bytes([whole[place] ^ 1 if value is None else value]) + whole[place + 1 :]


def start_of(name):
    ((page,),) = rows(f"SELECT rootpage FROM sqlite_master WHERE name GLOB '{name}' LIMIT 1")
    return (page - 1) * PAGE


def append_a_newline():
    data_file().write_bytes(data_file().read_bytes() + b"\n")


def many_rows():
    return made(wins=map(a_win, range(300)), games=[a_game(n, unfinished=n * 7 % 300) for n in range(300)])


DAMAGE = {
    "a newline": lambda whole: whole + b"\n",
    "the magic words": lambda whole: changed(whole, 0),
    "the page size": lambda whole: changed(whole, 16),
    "the write version": lambda whole: changed(whole, 18, 9),
    "the schema format": lambda whole: changed(whole, 47, 9),
    "the data version": lambda whole: changed(whole, 63, 0),
    "a keyword": lambda whole: whole.replace(b"CREATE", b"CR\xffATE"),
    "a column's name": lambda whole: whole.replace(b"undone", b"undune"),
    "a table's name": lambda whole: whole.replace(b"tablegames", b"tablegam3s"),
    "a table's first page": lambda whole: changed(whole, whole.rindex(b"CREATE TABLE settings") - 1, 99),
}


@pytest.mark.usefixtures("secure_delete")
@pytest.mark.parametrize("version", range(1, VERSION + 1))
@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_outside_the_rows_loses_nothing(home, version, damage):
    whole = released(version).read_bytes()
    expected, _ = launch()
    data_file().write_bytes(damaged := DAMAGE[damage](whole))
    found, (notice,) = launch()
    assert found == expected
    (aside,) = home.glob("maze.sqlite3.damaged-*[0-9]")
    assert aside.read_bytes() == damaged
    assert notice.endswith(str(aside))
    assert launch() == (expected, [])


@pytest.mark.parametrize(
    ("name", "place"),
    [("wins_by_route", 0), ("*autoindex_games*", PAGE - 9), ("practice", 0), ("practice", 4)],
)
def test_a_damaged_index_or_empty_table_loses_nothing(name, place):
    whole = many_rows().read_bytes()
    expected, _ = launch()
    data_file().write_bytes(changed(whole, start_of(name) + place))
    found, notices = launch()
    assert (found, len(notices)) == (expected, 1)


@pytest.mark.usefixtures("secure_delete")
def test_a_file_that_was_migrated_is_rescued_with_no_schema_at_all():
    made(version=3, games=[{"code": code(n), "mode": "classic", "stars": 2} for n in range(300)])
    expected, _ = launch()
    whole = data_file().read_bytes()
    data_file().write_bytes(whole[:100] + bytes(PAGE - 100) + whole[PAGE:])
    assert launch()[0] == expected


@pytest.mark.usefixtures("secure_delete")
@pytest.mark.parametrize("place", [100, 103, 104, 113])
def test_an_old_file_that_has_moved_its_tables_is_rescued_when_its_schema_cannot_be_listed(place):
    days = [{"day": f"day {number}", "utc_offset": 0} for number in range(900)]
    made(version=1, dailies=days)
    whole = made(version=3, games=[{"code": code(1), "mode": "classic", "stars": 2}]).read_bytes()
    expected, _ = launch()
    data_file().write_bytes(changed(whole, place, 100))
    assert launch()[0] == expected


@pytest.mark.parametrize("lost", [[0], [-1], [1, 3], [0, -1]])
def test_only_the_rows_of_lost_pages_are_lost(lost):
    made(wins=[a_win(number, rowid=1 + number * 1000) for number in range(300)])
    whole = data_file().read_bytes()
    pages = [whole[start : start + PAGE] for start in range(0, len(whole), PAGE)]
    leaves = [page for page in pages if page[0] == 13 and b"classic" in page]
    for number in lost:
        whole = whole.replace(leaves[number], b"\xff" * PAGE)
    data_file().write_bytes(whole)
    gone = b"".join(leaves[number] for number in lost)
    kept = [code(number) for number in range(300) if f"{code(number)}drr".encode() not in gone]
    assert 100 < len(kept) < 300
    assert [win[0] for win in launch()[0][0]] == kept


def test_a_table_with_no_rowids_is_read_from_both_ends():
    made(settings=[{"name": f"name {number:03}", "value": "x" * 90} for number in range(200)])
    whole = data_file().read_bytes()
    start = whole.rindex(b"name 100") // PAGE * PAGE
    data_file().write_bytes(changed(whole, start))
    assert len(launch()[0][-1]) == 200 - whole[start + 4]


def test_whichever_byte_changes_saving_goes_on():
    whole, dice = released(VERSION).read_bytes(), random.Random(1)
    places = [place for place, byte in enumerate(whole) if byte and place not in range(60, 64)]
    for place in dice.sample(places, 25):
        data_file().write_bytes(changed(whole, place, dice.randrange(256)))
        assert len(launch()[0][0]) >= 3


def test_rows_in_the_log_of_a_damaged_file_are_rescued():
    kill_after("PRAGMA journal_mode = WAL; INSERT INTO lessons VALUES (5)", released(3))
    data_file().write_bytes(changed(data_file().read_bytes(), 18, 9))
    assert "lesson 5" in [win[0] for win in launch()[0][0]]


@pytest.mark.usefixtures("secure_delete")
@pytest.mark.parametrize(("first", "last"), [(1, 2), (1, 3), (1, VERSION), (2, VERSION), (3, VERSION)])
@pytest.mark.parametrize("damage", ["a newline", "a keyword", "a table's name", "the list of tables"])
def test_the_entries_that_migrations_left_behind_mislead_no_rescue(first, last, damage):
    released(first)
    whole = made(version=last).read_bytes()
    expected, _ = launch()
    data_file().write_bytes(DAMAGE.get(damage, lambda whole: changed(whole, 100, 100))(whole))
    assert launch()[0] == expected


def test_a_large_file_is_checked_whole_and_stats_says_what_mends_it():
    made(wins=map(a_win, range(300)), settings=[{"name": "padding", "value": "x" * 600_000}])
    data_file().write_bytes(changed(data_file().read_bytes(), start_of("practice")))
    assert "damaged, and starting the game rescues it" in maze("stats").stderr
    with visit(SAMPLE) as session:
        assert "all that could be read is rescued" in log(session.game)
    assert stats()["won"] == 300


def test_damage_that_is_done_during_play_is_rescued_too():
    many_rows()
    with closing(Database(data_file())) as database:
        assert database.rows("SELECT count(*) FROM games") == [(300,)]
        # Byte 27 is of the counter by which SQLite knows that the pages that it has cached are stale.
        data_file().write_bytes(changed(changed(data_file().read_bytes(), 27), start_of("wins_by_kind")))
        assert not database.notices
        assert database.rows("SELECT count(*) FROM wins WHERE mode = 'classic'") == [(300,)]
        assert len(database.notices) == 1


@pytest.mark.parametrize(
    "moment", ["mark_for_rescue after", "merge_with_settings after", "set_aside before", "set_aside after"]
)
def test_a_rescue_that_is_killed_is_finished_by_the_next_launch(home, moment):
    released(VERSION)
    expected, _ = launch()
    append_a_newline()
    assert subprocess.run([sys.executable, "-c", KILLED_AT, *moment.split()], timeout=60).returncode == 9
    assert launch()[0] == expected
    assert len(list(home.iterdir())) == 2


def test_windows_that_meet_the_same_damage_lose_nothing(monkeypatch):
    monkeypatch.setattr("maze_tui.storage.database.LOCK_WAIT_MS", 30_000)
    many_rows()
    append_a_newline()

    def window(number):
        with closing(Database(data_file())) as database:
            database.write(lambda file: file.execute("INSERT INTO settings VALUES (?, '')", [number]))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(window, range(4)))
    assert len(rows("SELECT * FROM settings")) == 4
    assert stats()["won"] == len(stats()["unfinished"]) == 300


@pytest.mark.parametrize("mishap", ["rescued", "deleted"])
def test_a_window_whose_file_is_replaced_saves_into_the_new_one(mishap):
    with closing(Database(data_file())) as database:
        database.write(lambda _: None).result()
        version = database.data_version
        if mishap == "rescued":
            append_a_newline()
            launch()
        else:
            data_file().unlink()
        database.write(lambda file: file.execute("INSERT INTO settings VALUES ('a', 'b')").rowcount).result()
        assert database.data_version != version
        assert (database.trouble, database.notices) == ("", [])
    assert rows("SELECT * FROM settings") == [("a", "b")]
