import json

from tests.boards import SAMPLE_ROUTE
from tests.terminal import maze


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


def test_a_bad_json_line_stops_solve_and_earlier_output_stands():
    result = maze(
        "solve", "-", "--json", typed='{"rows": ["*E"], "other": 1}\n{"rows": 3}\n{"rows": ["*E"]}\n'
    )
    assert (result.returncode, len(result.stdout.splitlines())) == (2, 1)
    assert "line 2" in result.stderr
