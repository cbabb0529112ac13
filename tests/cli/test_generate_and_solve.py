import json
import subprocess
from itertools import cycle
from unittest.mock import patch

import pytest

from maze_tui.engine.dealing import dealer
from maze_tui.engine.dealing.dealer import deal
from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.dealing.spec import BoardSpec
from tests.boards import SAMPLE_ROUTE
from tests.terminal import MAZE, Terminal, maze, running


def test_solve_as_json(board_file):
    result = maze("solve", board_file(), "--json")
    assert result.returncode == 0
    assert (
        json.loads(result.stdout).items()
        >= {
            "rows": ["*_X__", "_X___", "_X___", "___X_", "__X_E"],
            "mode": "classic",
            "status": "solved",
            "par": 10,
            "route": SAMPLE_ROUTE,
        }.items()
    )


def test_a_board_with_no_route_gives_status_1(board_file):
    result = maze("solve", "-", board_file(), "--json", typed="*X_")
    first, second = map(json.loads, result.stdout.splitlines())
    assert (first["status"], first["par"], first["route"], second["par"]) == ("unsolvable", None, None, 10)
    assert result.returncode == 1


def test_what_generate_prints_reads_back():
    text, lines = (
        maze("generate", "--seed", "a").stdout,
        maze("generate", "--seed", "a", "--json", "--count", "5").stdout,
    )
    assert maze("solve", "-", "--json", typed=lines).stdout == lines
    assert maze("solve", "-", "--json", typed=text).stdout == lines.splitlines(keepends=True)[0]
    assert len(set(lines.splitlines())) == 5


def codes(*options):
    return [json.loads(line)["code"] for line in maze("generate", "--json", *options).stdout.splitlines()]


def test_without_a_seed_no_board_is_printed_twice():
    assert len(set(codes("--count", "300"))) == 300


def test_when_fresh_boards_run_out_generate_looks_for_one_only_once():
    two_boards = cycle([deal(BoardSpec(), Dice(seed)) for seed in "ab"])

    def quick_deal(_, dice, __):
        dice.below(2)
        return next(two_boards)

    with patch.object(dealer, "deal", side_effect=quick_deal) as deals:
        assert len(codes("--count", "100")) == 100
    assert deals.call_count == 100 + dealer.MOST_REDEALS


@pytest.mark.parametrize(
    ("kind", "third"),
    [
        ("--mode classic", "mz-1c-aucqaaaeariaqsaagbdzf6q"),
        ("--mode gems", "mz-1g-aucqaaaeaqmaaayaeaacqabkx6gky"),
        ("--mode fill --level medium", "mz-1f-a4dqaaaga2caeeaqamqaadsb4r2q"),
        ("--mode numbers", "mz-1n-aydacaicamaaaaaaaaabaqaaaapaeea6aabacaieamcaibaeaebakayaambcmzepje"),
    ],
)
def test_a_seed_deals_what_version_1_2_dealt(kind, third):
    assert codes(*kind.split(), "--seed", "release", "--count", "3")[2] == third


@pytest.mark.parametrize(("seed", "count"), [("z", 12), ("release", 1000)])
def test_a_seed_deals_no_board_twice_and_always_the_same(seed, count):
    dealt = codes("--seed", seed, "--count", str(count))
    assert len(set(dealt)) == count
    assert codes("--seed", seed, "--count", "12") == dealt[:12]


def test_a_bad_json_line_stops_solve_and_earlier_output_stands():
    result = maze(
        "solve", "-", "--json", typed='{"rows": ["*E"], "other": 1}\n{"rows": 3}\n{"rows": ["*E"]}\n'
    )
    assert (result.returncode, len(result.stdout.splitlines())) == (2, 1)
    assert "line 2" in result.stderr


def test_solve_draws_the_route_for_people():
    assert maze("solve", "-", typed="*X_\n_$E").stdout == "*   X   _\nv\no > $ > E\nPar 3: drr\n"


def test_a_code_is_a_board_and_mode_overrides_it():
    dealt = json.loads(maze("generate", "--mode", "fill", "--size", "5x7", "--seed", "a", "--json").stdout)
    assert json.loads(maze("solve", dealt["code"], "--json").stdout) == dealt
    assert (
        json.loads(maze("solve", dealt["code"], "--mode", "classic", "--json").stdout)["par"] < dealt["par"]
    )
    gems = json.loads(maze("generate", "--mode", "gems", "--json").stdout)["code"]
    assert "cannot have gems" in maze("solve", gems, "--mode", "fill").stderr


def test_an_existing_file_wins_over_a_code(board_file, tmp_path):
    code = json.loads(maze("generate", "--json").stdout)["code"]
    board_file("*E", code)
    assert "Par 1" in maze("solve", code, cwd=tmp_path).stdout


def test_running_out_of_time_gives_status_3_which_wins_over_1():
    lines = '{"rows": ["*XE"]}\n{"rows": ["*__", "___", "___"], "mode": "fill"}\n'
    result = maze("solve", "-", "--json", "--timeout", "1e-9", typed=lines)
    assert [json.loads(line)["status"] for line in result.stdout.splitlines()] == ["unsolvable", "unknown"]
    assert result.returncode == 3


def test_each_answer_comes_before_the_next_line_is_read():
    with running("solve", "-", "--json", stdin=subprocess.PIPE, stdout=subprocess.PIPE) as solver:
        for par in (1, 2):
            solver.stdin.write(json.dumps({"rows": ["*" + "_" * par]}).encode() + b"\n")
            solver.stdin.flush()
            assert json.loads(solver.stdout.readline())["par"] == par


def test_generate_shows_progress_on_a_terminal_only(tmp_path):
    command = ["sh", "-c", '"$@" > boards', "-", *MAZE]
    with Terminal("generate", "--count", "3", "--json", command=command, cwd=tmp_path) as terminal:
        assert terminal.exit_status() == 0
    assert b"Dealing board 1 of 3" in terminal.output
    assert terminal.text.strip() == ""
    assert len((tmp_path / "boards").read_text().splitlines()) == 3
    assert maze("generate", "--count", "3").stderr == ""


def test_explain_as_json():
    lines = '{"rows": ["*X", "_E"], "mode": "fill"}\n{"rows": ["*E"]}\n'
    fill, classic = map(
        json.loads, maze("solve", "-", "--explain", "--json", typed=lines).stdout.splitlines()
    )
    text = "The start has only one way, so link it."
    assert (fill["tier"], fill["steps"][0]) == (
        1,
        {"rule": "count", "used": [[0, 0, "d"]], "unused": [], "text": text},
    )
    assert (classic["tier"], classic["steps"]) == (None, [])


@pytest.mark.parametrize(
    ("rows", "ending"),
    [
        ("*XX__ _____ _____ __XXE", "The highest rule was no loop: tier 2."),
        ("*__ ___ ___", "this board has no tier."),
        (
            "*___ ____ ____ ____",
            "8 dark squares and 8 light around the start, too uneven for a route.",
        ),
        ("*_X_ ____ ___E", "No route: any would leave (row 1, column 4) a dead end."),
    ],
)
def test_explain_in_words(rows, ending):
    output = maze("solve", "-", "--explain", "--mode", "fill", typed=rows.replace(" ", "\n")).stdout
    assert output.endswith(f"{ending}\n")
