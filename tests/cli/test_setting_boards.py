"""What `solve --explain` and `sheet` tell the person who set a board."""

import json

import pytest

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
        (NO_ROUTE, f"{ONLY_CAUSE}."),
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
