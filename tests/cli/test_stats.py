import json

import pytest

from maze_tui.cli.stats import stats
from tests.storage.data_files import a_win, code, made

WINS = [
    a_win(0, level="easy", won_at=None, route=None, moves=None),
    a_win(1, level="easy", seconds=30.4, stars=3, cap=3),
    a_win(2, level="easy", seconds=50),
    a_win(3, level="easy", seconds=100),
    a_win(3, level="easy", seconds=2, route="rrd"),
    a_win(4, level="easy", seconds=1, stars=1, assisted=1, rules="room", won_at="2026-12-02T23:30:00-08:00"),
]
PRACTICE = [
    {"id": str(number), "rule": rule, "found": found, "tried_at": "2026-12-01T12:00:00+00:00"}
    for number, (rule, found) in enumerate([("room", 1), ("no-loop", 1), ("no-loop", 0)])
]


@pytest.fixture
def printed(capsys):
    def run(as_json, **tables):
        made(**tables)
        assert stats(as_json) == 0
        output = capsys.readouterr().out
        return json.loads(output) if as_json else " ".join(output.split())

    return run


def test_times_come_from_records_of_two_stars_or_more(printed):
    easy, *others = printed(True, wins=WINS)["boards"]
    assert (easy["won"], easy["at_par"], easy["best_seconds"], easy["typical_seconds"]) == (5, 4, 30, 50)
    assert {(kind["best_seconds"], kind["typical_seconds"]) for kind in others} == {(None, None)}


def test_the_history_has_every_win_newest_first_with_nulls_for_what_was_never_stored(printed):
    history, kind = printed(True, wins=WINS)["history"], {"mode": "classic", "level": "easy"}
    newest = {"code": code(4), "date": "2026-12-02", "stars": 1, "moves": 3, "seconds": 1, "assisted": True}
    oldest = {"code": code(0), "date": None, "stars": 2, "moves": None, "seconds": None, "assisted": False}
    assert [win["seconds"] for win in history] == [1, 2, 100, 50, 30, None]
    assert (history[0], history[-1]) == (kind | newest, kind | oldest)


def test_practice_is_listed_by_the_names_that_are_typed(printed):
    assert printed(True, practice=PRACTICE)["practice"] == [
        {"rule": "no-loop", "tried": 2, "found": 1},
        {"rule": "room", "tried": 1, "found": 1},
    ]


@pytest.mark.parametrize(
    ("tables", "row"), [({"practice": PRACTICE}, "no loop 1 of 2 -"), ({"wins": WINS}, "room - 1 board")]
)
def test_the_rules_are_printed_once_one_is_practised_or_hinted(printed, tables, row):
    assert row in printed(False, **tables)


def test_an_empty_table_of_rules_is_left_out(printed):
    assert "look ahead" not in printed(False, wins=WINS[:-1])


def test_a_rule_that_two_wins_of_one_board_needed_counts_one_board(printed):
    wins = [a_win(1, rules="room"), a_win(1, rules="room", route="rdrud"), a_win(2, rules="room")]
    assert "room - 2 boards" in printed(False, wins=wins)


@pytest.mark.parametrize(("times", "plot"), [((60, 50, 40, 30, 20, 900), "▅▄▃▂▁▆"), ((7, 7), "▁▁")])
def test_one_long_game_does_not_hide_the_trend(printed, monkeypatch, times, plot):
    monkeypatch.setattr("maze_tui.cli.stats.output_is_utf8", lambda: True)
    wins = [a_win(number, level="easy", seconds=seconds) for number, seconds in enumerate(times)]
    assert f" {plot} " in printed(False, wins=wins)
