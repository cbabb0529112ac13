"""What `solve --explain` and `sheet` tell the person who set a board."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from maze_tui.engine.budget import Budget
from maze_tui.engine.grading import grade_board
from maze_tui.engine.solver import solve
from maze_tui.messages.events import why_no_route
from maze_tui.notation.codes import to_code
from maze_tui.rules.grid import Direction, Edge
from maze_tui.rules.modes import Mode
from maze_tui.rules.state import GameState
from tests.boards import board, every_win, passes_parity, puzzles
from tests.terminal import maze

ONE_ROUTE = "mode: fill\n*_\nE_\n"
TWO_ROUTES = "mode: fill\n*_____\nXX____\nXX___E\n"
NO_ROUTE = "mode: fill\n*_\n_E\n"
GEM_IN_A_DEAD_END = "*_$\n_XX\n__E\n"
BEYOND_THE_RULES = """\
mode: numbers
_ _|_ _ _ 5
4 _ _ 6 _ _
        -
_ _ _ _ _ _
1|_ _ _ _ _
      - -
_ _ _ 3 2 _
_ _ _ _ _ _
"""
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
    assert (record["conclusion"] is None) == (routes is None)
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
        (NO_ROUTE, "needs 3 of the other, and the board has 2."),
        ("1 _ 3\n_ _ _\n4 _ 2\n", f"{ONLY_CAUSE}."),
        ("*X$\n_X_\n__E\n", "no route exists."),
        ("*$_XE", "no route exists."),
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
    boards = [ONE_ROUTE, TWO_ROUTES, f"Trap\n\n{GEM_IN_A_DEAD_END}", "*_\n_E\n"]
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


def test_where_the_rules_do_not_find_the_one_route_it_marks_the_squares_with_an_undecided_edge():
    puzzle, record = board(BEYOND_THE_RULES), json.loads(explained(BEYOND_THE_RULES, "--json"))
    decided = {tuple(edge) for step in record["steps"] for edge in step["used"] + step["unused"]}
    edges = {Edge.leaving(square, way) for square in puzzle.squares() for way in Direction}
    stuck = {square for edge in edges - decided if puzzle.has_edge(edge) for square in edge.squares}
    drawing, _, rest = (
        explained(BEYOND_THE_RULES).partition("has no level.\n")[2].partition("The rules stick")
    )
    rows = drawing.splitlines()[::2]
    assert rest.startswith(" at the squares marked !.")
    assert {(r, c // 4) for r, row in enumerate(rows) for c, sign in enumerate(row) if sign == "!"} == stuck
    assert len(stuck) == 18


@pytest.mark.parametrize("rows", [ONE_ROUTE, TWO_ROUTES])
def test_grading_stops_when_its_budget_is_cancelled(rows):
    puzzle = board(rows)
    grading = grade_board(puzzle, solve(GameState.begin(puzzle)), 10, budget=Budget(cancelled=lambda: True))
    assert grading.explanation.gave_up
    assert grading.routes is None


@pytest.mark.parametrize(
    ("rows", "to_visit", "needed", "free"),
    [
        ("mode: fill/*_/_E", 2, 3, 2),
        ("mode: fill/*E_/___/___", 5, 5, 4),
        ("mode: fill/_*_/___/_E_", 5, 6, 4),
        ("mode: numbers/1 _ _ X/_ _|2 _/_ _ _ 3", 6, 6, 5),
        ("*$/$E", 2, 3, 2),
        ("*E$/_$_/$_$", 5, 5, 4),
    ],
)
def test_colours_that_rule_out_every_route_are_named(rows, to_visit, needed, free):
    report = maze("solve", "-", typed=rows.replace("/", "\n")).stdout
    assert (
        f"{to_visit} squares of one colour needs {needed} of the other, and the board has {free}." in report
    )
    assert ONLY_CAUSE not in report


@st.composite
def boards_with_squares_to_visit(draw):
    """In `gems`, any of the free squares may have a gem, since a few gems seldom upset the colours."""
    puzzle = draw(puzzles(4, (Mode.GEMS, Mode.FILL, Mode.NUMBERS)))
    if puzzle.mode != Mode.GEMS:
        return puzzle
    free = sorted(replace(puzzle, mode=Mode.FILL, gems=frozenset()).required)
    return replace(puzzle, gems=frozenset(square for square in free if draw(st.integers(0, 3))))


@settings(max_examples=300)
@given(boards_with_squares_to_visit())
def test_the_colours_are_never_blamed_for_a_board_that_has_a_route(puzzle):
    assert not ("chequerboard" in why_no_route(puzzle) and any(every_win(GameState.begin(puzzle))))


@given(puzzles(6, (Mode.FILL, Mode.NUMBERS)).filter(lambda puzzle: puzzle.required))
def test_the_colours_are_blamed_whenever_a_route_through_every_square_cannot_alternate(puzzle):
    assert ("chequerboard" in why_no_route(puzzle)) != passes_parity(puzzle)


def a_walk_wins(puzzle):
    """Whether the board can be won by a player who may visit squares again, found by trying every walk."""
    waiting, seen = [(puzzle.start, frozenset({puzzle.start}))], set()
    while waiting:
        square, visited = waiting.pop()
        if square == puzzle.exit and puzzle.required <= visited:
            return True
        if square == puzzle.exit or (square, visited) in seen:
            continue
        seen.add((square, visited))
        for way in Direction:
            target = square.step(way)
            earlier = puzzle.numbers[: puzzle.number_at.get(target, 1) - 1]
            if puzzle.has_edge(Edge.leaving(square, way)) and visited.issuperset(earlier):
                waiting.append((target, visited | {target}))
    return False


@settings(max_examples=300)
@given(boards_with_squares_to_visit())
def test_unless_the_colours_fail_revisiting_is_blamed_just_when_it_would_win(puzzle):
    reason = why_no_route(puzzle)
    has_no_route = not any(every_win(GameState.begin(puzzle)))
    if "chequerboard" in reason:
        assert has_no_route
    elif has_no_route:
        assert (ONLY_CAUSE in reason) == a_walk_wins(puzzle)
