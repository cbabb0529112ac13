import json
import re
from html.parser import HTMLParser

import pytest

from maze_tui.notation.codes import from_code
from tests.boards import LONG_WAY, SAMPLE_ROUTE
from tests.terminal import maze


@pytest.mark.parametrize(
    ("route", "status", "words"),
    [
        ([SAMPLE_ROUTE], 0, "The route wins in 10 moves, right at par 10."),
        (["DOWN, down,Down", "rightRightup", "r r DD"], 0, "The route wins in 10 moves, right at par 10."),
        ([LONG_WAY], 0, "The route wins in 12 moves, 2 over par 10."),
        (["ddr"], 1, "Move 3, from row 3, column 1, is illegal: right is a barrier."),
        (["dd"], 1, "The route ends after 2 moves at row 3, column 1, short of the exit."),
        ([SAMPLE_ROUTE + "l"], 1, "Move 11, from row 5, column 5, is illegal: the game is already won."),
    ],
)
def test_check(board_file, route, status, words):
    result = maze("check", board_file(), *route)
    assert (result.returncode, result.stdout) == (status, f"{words}\n")


def test_check_as_json_marks_every_board_of_a_file():
    result = maze("check", "-", "r", "--json", typed="*E\n\n*_$E\n")
    fault = "The route ends after 1 move at row 1, column 2, short of the exit, with 1 gem left."
    assert list(map(json.loads, result.stdout.splitlines())) == [
        {"wins": True, "moves": 1, "par": 1, "fault": None},
        {"wins": False, "moves": 1, "par": 3, "fault": fault},
    ]
    assert result.returncode == 1


def test_a_route_that_cannot_be_read_is_bad_input(board_file):
    result = maze("check", board_file(), "dd north")
    assert result.returncode == 2
    assert "'n' at character 4" in result.stderr


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def test_twelve_boards_make_two_pages_and_two_of_answers():
    dealt = maze("generate", "--count", "12", "--json", "--mode", "gems").stdout
    sheet = maze("sheet", "-", typed=dealt).stdout
    sections = sheet.split("<section>")[1:]
    assert [(page.count("<svg"), page.count("<polyline")) for page in sections] == [(6, 0)] * 2 + [(6, 6)] * 2
    assert not re.search("http|src=|href=|url\\(|@import", sheet)
    routes = re.findall('points="(.*?)"', sheet)
    for number, record in enumerate(map(json.loads, dealt.splitlines()), 1):
        caption = rf"\b{number}\. +Take every \$.{{40,60}}Par {record['par']}\."
        assert re.search(rf"{caption}[$SE]+Moves \(l r u d\)", Page(sheet).text)
        assert [record["code"] in page for page in sections] == [False, False, number <= 6, number > 6]
        points = [
            tuple(int(float(part)) for part in reversed(point.split(",")))
            for point in routes[number - 1].split()
        ]
        assert len(points) == record["par"] + 1
        assert set(points) >= from_code(record["code"]).gems


def test_titles_stay_text_and_the_answer_to_a_board_with_no_route_says_so(board_file):
    page = Page(maze("sheet", board_file("<i>Café</i> one\n*X_\n"), "--title", "<script>&\x1b").stdout)
    assert {"script", "i"}.isdisjoint(page.tags)
    for words in ("<script>&\\x1b", "<i>Café</i> one", "No route exists."):
        assert words in page.text


def test_a_large_board_gets_a_page_of_its_own(board_file):
    sheet = maze("sheet", board_file(), board_file(("_" * 40 + "\n") * 40, "large"), board_file()).stdout
    assert [page.count("<svg") for page in sheet.split("<section>")[1:]] == [1] * 6


@pytest.mark.parametrize(
    ("mode", "has_moves"), [("classic", True), ("gems", True), ("fill", False), ("numbers", False)]
)
def test_a_sheet_has_moves_and_par_only_where_routes_differ_in_length(mode, has_moves):
    boards = maze("generate", "--mode", mode, "--seed", "1", "--json").stdout
    questions, _, answers = maze("sheet", "-", typed=boards).stdout.partition(": answers")
    moves = " ".join(json.loads(boards)["route"])
    found = ["Moves (l r u d)" in questions, "Par " in questions, "Par " in answers, moves in answers]
    assert found == [has_moves] * 4
    assert moves not in questions


def winding_board(side):
    """A classic board whose only route runs along every other row."""
    turns = ["X" * (side - 1) + "_", "_" + "X" * (side - 1)]
    return "".join((turns[row // 2 % 2] if row % 2 else "_" * side) + "\n" for row in range(side))


@pytest.mark.parametrize(
    ("side", "par", "places", "lines"),
    [(5, 16, 1, 4), (9, 48, 1, 8), (13, 96, 4, 4), (21, 240, 6, 7), (33, 576, 6, 0)],
)
def test_a_long_route_gets_more_lines_and_then_more_of_the_page(side, par, places, lines):
    questions = maze("sheet", "-", typed=winding_board(side)).stdout.split("<section>")[1]
    assert f"Par {par}." in questions
    assert f'class="places-{places}"' in questions
    assert questions.count("<hr>") == lines
    assert ("write them on the back" in questions) == (par > 500)


def test_the_answers_leave_out_moves_that_would_crowd_out_the_drawing():
    answers = maze("sheet", "-", typed=winding_board(81)).stdout.split("<section>")[2]
    assert "<polyline" in answers
    assert "too many to print" in answers
    assert "r r r" not in answers


def test_six_expert_boards_share_a_page():
    boards = maze("generate", "--count", "6", "--level", "expert", "--seed", "1").stdout
    assert [
        page.count("<svg") for page in maze("sheet", "-", typed=boards).stdout.split("<section>")[1:]
    ] == [6, 6]
