"""The figures that are read from the data file, against a plain count; and what is said of a win."""

import random
from collections import Counter
from contextlib import closing
from datetime import UTC, date, datetime

import pytest

from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.messages.records import progress_remarks
from maze_tui.progress.records import Figures
from maze_tui.progress.wins import BoardRecord, Win
from maze_tui.rules.modes import Level
from maze_tui.storage.database import Database
from maze_tui.storage.player import load_records
from tests.storage.data_files import a_win, made

NOW = datetime(2026, 12, 25, 12, tzinfo=UTC)
WIN = Win("drr", 3, 50, NOW, stars=2)
OTHERS = [100, 60, 80]


@pytest.mark.parametrize("seed", range(20))
def test_figures_follow_from_each_boards_record(seed):
    choice = random.Random(seed).choice
    rows = [
        a_win(
            board := choice(range(12)),
            route=f"route {number}",
            mode=("classic", "gems", None)[board % 3],
            level=("easy", None)[board % 2],
            won_at=choice([None, "damaged", *(f"2026-12-0{day}T12:00+00:00" for day in range(1, 5))]),
            stars=choice([1, 2, 2, 3, 7, "damaged"]),
            seconds=choice([None, -1, "damaged", *range(10)]),
            rules=choice(["", "room", "count room"]),
        )
        for number in range(40)
    ]
    with closing(Database(made(wins=rows))) as database:
        records = load_records(database, NOW)
        needed = {(past.code, rule) for past in records.history for rule in past.win.rules}
        assert records.hints_needed == Counter(rule for _, rule in needed)
        history = records.history
        assert records.latest_wins(None, 5) == history[-5:]
    for kind, figures in records.by_kind.items():
        codes = dict.fromkeys(past.code for past in history if past.kind == kind)
        wins = [BoardRecord(wins=[past.win for past in history if past.code == code]).best for code in codes]
        at_par = [win for win in wins if win.at_par]
        # The gems boards are not of that level's own size and mode.
        times = [win.seconds for win in at_par if win.seconds is not None and kind != ("gems", "easy")]
        assert figures == Figures(len(wins), len(at_par), sum(win.stars for win in wins), times)


@pytest.mark.parametrize(
    ("changes", "others", "remarks"),
    [
        ({}, OTHERS, ["New best"]),
        ({}, [], []),
        ({"seconds": 60}, OTHERS, ["0:20 under your usual 1:20"]),
        ({"seconds": 80.2}, OTHERS, ["Just your usual time"]),
        ({"seconds": 95}, OTHERS, ["0:15 over your usual 1:20"]),
        ({"seconds": None}, OTHERS, []),
        ({"stars": 1}, OTHERS, []),
        ({"won_at": None}, [], []),
        ({"won_at": NOW.replace(day=24)}, OTHERS, ["0:30 under your usual 1:20"]),
        ({"stars": 1, "rules": frozenset({Rule.ROOM, Rule.NO_LOOP})}, [], ["Hints used: no loop and room"]),
    ],
)
def test_what_is_said_of_a_boards_only_win(changes, others, remarks):
    win = WIN.replace(**changes)
    assert progress_remarks(win, BoardRecord(Level.EASY, wins=(win,)), others, NOW.date()) == remarks


def test_a_replay_is_no_new_best():
    today, replay = date(2026, 12, 25), WIN.replace(route="rrd")
    assert progress_remarks(replay, BoardRecord(Level.EASY, wins=(WIN, replay)), OTHERS, today) == [
        "0:30 under your usual 1:20"
    ]
