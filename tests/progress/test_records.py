"""The quick ways of reading records, against the slow and plain one; and what is said of a win."""

import random
from collections import Counter
from contextlib import closing
from datetime import UTC, date, datetime

import pytest

from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.messages.records import progress_remarks
from maze_tui.progress.records import Times, board_records
from maze_tui.progress.wins import BoardRecord, Win
from maze_tui.rules.modes import Level
from maze_tui.storage import wins as wins_table
from maze_tui.storage.database import Database
from maze_tui.storage.player import load_records
from tests.storage.data_files import a_win, made

NOW = datetime(2026, 12, 25, 12, tzinfo=UTC)
WIN = Win("drr", 3, 50, NOW, stars=2)
OTHERS = Times(best=60, typical=80)


@pytest.mark.parametrize("seed", range(20))
def test_figures_and_best_times_follow_from_each_boards_record(seed):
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
        records, best_times = load_records(database, NOW), database.read(wins_table.best_times)
        needed = {(past.code, rule) for past in records.history for rule in past.win.rules}
        assert records.hints_needed == Counter(rule for _, rule in needed)
        assert records.latest_wins(None, 5) == records.history[-5:]
    for kind, wins in board_records(records.history).items():
        figures, times = records.by_kind[kind], Times.of(wins)
        if kind == ("gems", "easy"):
            times = None  # The boards are not of that level's own size and mode.
        assert figures.won == len(wins)
        assert figures.at_par == sum(win.at_par for win in wins)
        assert figures.stars == sum(win.stars for win in wins)
        assert figures.times == times
        assert best_times.get(kind) == (times and times.best)


@pytest.mark.parametrize(
    ("changes", "others", "remarks"),
    [
        ({}, OTHERS, ["New best"]),
        ({}, None, []),
        ({"seconds": 60}, OTHERS, ["0:20 under your usual 1:20"]),
        ({"seconds": 80.2}, OTHERS, ["Just your usual time"]),
        ({"seconds": 95}, OTHERS, ["0:15 over your usual 1:20"]),
        ({"seconds": None}, OTHERS, []),
        ({"stars": 1}, OTHERS, []),
        ({"won_at": None}, None, []),
        ({"won_at": NOW.replace(day=24)}, OTHERS, ["0:30 under your usual 1:20"]),
        ({"stars": 1, "rules": frozenset({Rule.ROOM, Rule.NO_LOOP})}, None, ["Hints used: no loop and room"]),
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
