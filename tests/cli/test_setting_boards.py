"""What `solve --explain` and `sheet` tell the person who set a board."""

import json

import pytest
from hypothesis import given

from maze_tui.messages.events import why_no_route
from maze_tui.notation.codes import to_code
from maze_tui.play.lessons import LESSONS
from maze_tui.rules.modes import Mode
from maze_tui.rules.state import GameState
from tests.boards import board, every_win, puzzles
from tests.terminal import maze

ONE_ROUTE = "mode: fill\n*_\nE_\n"
TWO_ROUTES = "mode: fill\n*_____\nXX____\nXX___E\n"
NO_ROUTE = "mode: fill\n*_\n_E\n"
GEM_IN_A_DEAD_END = "*_$\n_XX\n__E\n"
ONLY_CAUSE = "only because no square may be visited twice"


def explained(board, *options):
    return maze("solve", "-", "--explain", *options, typed=board).stdout


@pytest.mark.parametrize(
    ("board", "routes", "level", "verdict"),
    [
        (ONE_ROUTE, 1, "easy", "Verdict: one route, level easy."),
        (TWO_ROUTES, 2, None, "Verdict: several routes"),
        ("mode: numbers\n1 _ _\n_ _ _\n_ _ 2\n", 2, None, "Verdict: several routes"),
        (NO_ROUTE, 0, None, "Verdict: no route."),
        ("1 _ _ _ 3\n" + "_ _ _ _ _\n" * 3 + "4 _ _ _ 2\n", 0, None, "Verdict: no route."),
        ("*$E", None, None, "Only fill and numbers boards are explained"),
    ],
)
def test_the_verdict_counts_the_routes(board, routes, level, verdict):
    record = json.loads(explained(board, "--json"))
    assert record["routes"] == routes
    assert record["level"] == level
    assert verdict in explained(board)


def test_the_steps_do_not_scroll_the_verdict_away():
    *_, last_step, verdict, _ = explained(ONE_ROUTE).splitlines()
    assert last_step[0].isdigit()
    assert verdict.startswith("Verdict:")


@pytest.mark.parametrize("mode", ["fill", "numbers"])
def test_a_dealt_board_is_graded_at_the_level_that_it_was_dealt_at(mode):
    levels = ["easy", "medium", "hard", "expert"]
    dealt = "".join(
        maze("generate", "--json", "--seed=1", f"--mode={mode}", f"--level={level}").stdout
        for level in levels
    )
    records = map(json.loads, explained(dealt, "--json").splitlines())
    assert [(record["routes"], record["level"]) for record in records] == [(1, level) for level in levels]


def test_a_second_route_is_drawn_and_marked_only_where_it_differs():
    report = explained(TWO_ROUTES)
    first = report.partition("Par 13: ")[2].split()[0]
    drawing, _, ending = report.partition("no level.\n")[2].partition("A second route: ")
    second = ending.split()[0]
    assert second != first
    assert maze("check", "-", second, typed=TWO_ROUTES).returncode == 0
    assert drawing.startswith("* > o > o")
    assert drawing.count("!") >= 4


def test_the_place_where_two_routes_part_is_named():
    report = explained("mode: fill\n*__\n___\n__E\n")
    assert "A second route: ddruurdd" in report
    assert "first by going from row 1, column 1 to row 2, column 1." in report


def test_routes_that_could_not_be_counted_in_time_are_unknown():
    record = json.loads(explained(TWO_ROUTES, "--json", "--timeout", "1e-9"))
    assert record["routes"] is None
    assert "could not be counted" in explained(TWO_ROUTES, "--timeout", "1e-9")


def test_one_route_that_the_rules_cannot_reach_has_no_level():
    rows = ["*" + "_" * 99]
    for turn in range(25):
        rows += ["_" + "X" * 99 if turn % 2 else "X" * 99 + "_", "_" * 100]
    rows[-1] = "E" + "_" * 99
    assert "Verdict: one route, but the rules did not find it" in explained("\n".join(["mode: fill", *rows]))


@pytest.mark.parametrize(
    ("board", "ending"),
    [
        (GEM_IN_A_DEAD_END, f"{ONLY_CAUSE}: the gem at row 1, column 3 is in a dead end."),
        (NO_ROUTE, "This board has 2 and 2."),
        ("1 _ 3\n_ _ _\n4 _ 2\n", f"{ONLY_CAUSE}."),
        ("*X$\n_X_\n__E\n", "no route exists."),
        ("*$XE", "no route exists."),
        ("mode: numbers\n1 3 2 4", "no route exists."),
        ("mode: numbers\n1 _|2", "no route exists."),
        ("*XE", "no route exists."),
    ],
    ids=["dead end", "colours", "numbers", "gem behind the exit", "exit cut off", "order", "wall", "classic"],
)
def test_the_rule_against_revisiting_is_blamed_only_when_it_is_the_one_cause(board, ending):
    assert maze("solve", "-", typed=board).stdout.endswith(f"{ending}\n")


def test_the_game_says_so_too(board_file):
    assert ONLY_CAUSE in maze(board_file(GEM_IN_A_DEAD_END), typed="quit\n").stdout


@pytest.mark.parametrize(("board", "remark"), [(ONE_ROUTE, "the only route"), (TWO_ROUTES, "Other routes")])
def test_the_answers_say_whether_other_routes_may_do(board, remark):
    assert remark in maze("sheet", "-", typed=board).stdout


def test_a_sheet_warns_the_teacher_and_not_the_pupil(board_file):
    boards = [ONE_ROUTE, TWO_ROUTES, f"Trap\n{GEM_IN_A_DEAD_END}", "*_\n_E\n"]
    result = maze("sheet", *(board_file(board, f"{number}.txt") for number, board in enumerate(boards)))
    several, none = result.stderr.splitlines()
    assert result.returncode == 0
    assert several.startswith("maze: board 2 has several routes")
    assert none.startswith(f"maze: board 3 (Trap) has no route. That is {ONLY_CAUSE}")
    questions, answers = result.stdout.split("<section>")[1:]
    assert "route" not in questions.lower()
    assert questions.count("Level: ") == questions.count("Level: easy.") == 1
    assert "Name " in questions
    assert "Name " not in answers


def test_a_sheet_warns_of_a_board_that_it_could_not_solve_in_time():
    result = maze("sheet", "-", "--timeout", "1e-9", typed=TWO_ROUTES)
    assert "board 1 may have no route" in result.stderr


@pytest.mark.parametrize("rows", ["*_/_E", "mode: fill/*__/___/__E"])
def test_explain_prints_the_boards_code(rows):
    assert (
        f"Code: {to_code(board(rows))}"
        in maze("solve", "-", "--explain", typed=rows.replace("/", "\n")).stdout
    )


def test_where_the_rules_do_not_find_the_one_route_it_shows_where_they_stick(monkeypatch):
    """The rules above count are withheld here. Count alone finishes the first row of lesson 5."""
    monkeypatch.setattr("maze_tui.engine.reasoning.ladder.lowest_deductions", lambda *_: [])
    report = maze("solve", to_code(LESSONS[4].puzzle), "--explain").stdout
    drawing, _, rest = report.partition("has no level.\n")[2].partition(
        "The rules stick at the squares marked !."
    )
    assert rest
    assert "!" in drawing
    assert "!" not in drawing.splitlines()[0]


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("*_/_E", "one more of the start's colour than of the other. This board has 2 and 2."),
        ("*E_/___/___", "as many of the start's colour as of the other. This board has 5 and 4."),
    ],
)
def test_colours_that_rule_out_every_route_are_named(rows, words):
    report = maze("solve", "-", "--mode", "fill", typed=rows.replace("/", "\n")).stdout
    assert words in report
    assert ONLY_CAUSE not in report


@given(puzzles(4, (Mode.FILL, Mode.NUMBERS)))
def test_the_colours_are_never_blamed_for_a_board_that_has_a_route(puzzle):
    assert not ("chequerboard" in why_no_route(puzzle) and any(every_win(GameState.begin(puzzle))))
