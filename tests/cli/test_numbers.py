import json

import pytest

from maze_tui.cli.sheet import NUMBERS_RULE, RULE
from maze_tui.notation.codes import to_code
from maze_tui.notation.text import parse_board
from maze_tui.notation.writing import board_text
from tests.boards import SAMPLE, numbers_boards
from tests.terminal import maze

EXAMPLE = "mode: numbers\n1 _ _\n  -\n_ 3|_\n_ _ 2\n"


@pytest.mark.parametrize(
    ("route", "status", "words"),
    [("rrddllur", 0, "wins in 8 moves"), ("rd", 1, "wall"), ("dr", 1, "2"), ("rr", 1, "short of the exit")],
)
def test_check_knows_walls_and_order(route, status, words):
    result = maze("check", "-", route, typed=EXAMPLE)
    assert result.returncode == status
    assert words in result.stdout.split("is illegal")[-1]


def test_solve_explains_with_the_rule_of_order():
    puzzle, record = next(pair for pair in numbers_boards() if pair[1]["tier"] == 2)
    solved = json.loads(maze("solve", "-", "--explain", "--json", typed=board_text(puzzle)).stdout)
    assert solved["route"] == record["route"]
    assert solved["tier"] == 2
    assert "in order" in {step["rule"] for step in solved["steps"]}


@pytest.mark.parametrize(
    ("text", "option", "cause"),
    [
        (EXAMPLE, "--mode=fill", "its mode cannot be fill"),
        (EXAMPLE, "--start=2,1", "--start cannot move"),
        (SAMPLE, "--mode=numbers", "the board has none"),
    ],
)
def test_options_cannot_add_or_remove_the_numbers_of_a_code(text, option, cause):
    result = maze("solve", to_code(parse_board(text)), option)
    assert result.returncode == 2
    assert cause in result.stderr


def test_a_pasted_first_frame_loads(board_file):
    pasted = maze("--board", board_file(f"Day 12\n{EXAMPLE}")).stdout
    assert "Moves: 0\n* _ _\n  -\n_ 3|_\n_ _ 2\n" in pasted
    assert parse_board(pasted) == parse_board(EXAMPLE)


def test_a_sheet_has_the_numbers_the_walls_and_the_right_rule():
    sheet = maze("sheet", "-", typed=EXAMPLE).stdout
    assert NUMBERS_RULE in sheet
    assert RULE not in sheet
    assert sheet.count('<path d="M1 1h1M2 1v1"') == 2
    assert [sheet.count(f">{label}</text>") for label in "123SE"] == [2, 2, 2, 0, 0]
    mixed = maze("sheet", "-", typed=f"{SAMPLE}\n{EXAMPLE}").stdout
    assert RULE in mixed
    assert NUMBERS_RULE in mixed
