import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from maze_tui.engine.bitboard import Position
from maze_tui.engine.budget import Budget
from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.dealing.planted_route import PlantedRoute
from maze_tui.engine.edges import Edges
from maze_tui.engine.reasoning.deduction import Flaw, Rule
from maze_tui.engine.reasoning.ladder import grade
from maze_tui.engine.reasoning.next_move import check_marks, steps_towards
from maze_tui.engine.reasoning.steps import explain
from maze_tui.engine.search.fill import fill_paths
from maze_tui.notation.json_lines import from_json
from maze_tui.rules.grid import Direction, Edge, Square, edges_along, route_along
from maze_tui.rules.pencil import Pencil
from maze_tui.rules.puzzle import Mode, Puzzle
from maze_tui.rules.state import GameState
from tests.boards import after, empty, every_win, numbers_boards, positions
from tests.engine.corridor import corridor

GRADED = (Path(__file__).parent.parent / "data" / "graded.jsonl").read_text().splitlines()


def assert_true_of(routes, explanation):
    for route in routes:
        for step in explanation.steps:
            assert route >= set(step.used), step
            assert route.isdisjoint(step.unused), step
    assert not (routes and explanation.breach)
    assert not explanation.tier or len(routes) == 1


@pytest.mark.parametrize("line", GRADED, ids=range(len(GRADED)))
def test_every_graded_board_gets_its_tier_and_its_steps_decide_each_edge_once(line):
    puzzle, tier = from_json(line).puzzle, json.loads(line)["tier"]
    state = GameState.begin(puzzle)
    explanation = explain(state, Budget())
    assert explanation.tier == tier
    assert grade(Edges(Position.of(state), Budget())).tier == tier
    decided = [edge for step in explanation.steps for edge in step.used + step.unused]
    every_edge = list(filter(puzzle.has_edge, (Edge(*at, way) for at in puzzle.squares() for way in "dr")))
    assert (sorted(decided) == every_edge) == bool(tier)
    for number, step in enumerate(explanation.steps):
        earlier = [explanation.steps[other] for other in step.rests_on if other < number]
        assert set(step.premises) <= {edge for other in earlier for edge in other.used + other.unused}


@settings(max_examples=200)
@given(positions(modes=[Mode.FILL, Mode.NUMBERS]).filter(lambda state: not state.won))
def test_no_step_contradicts_any_solution_that_brute_force_finds(state):
    routes = [set(edges_along(state.position, won.route[state.moves :])) for won in every_win(state)]
    assert_true_of(routes, explain(state, Budget()))


@given(st.integers(0, 10**6), st.integers(5, 7), st.integers(5, 6))
def test_no_step_contradicts_a_solution_on_boards_large_enough_for_the_higher_rules(seed, height, width):
    position = PlantedRoute.random(height, width, 7, 4, Dice(str(seed))).position
    grid = position.grid
    barriers = grid.squares(grid.everywhere ^ position.free ^ position.head ^ position.exit)
    start = grid.square(position.head)
    puzzle = Puzzle(height, width, start, grid.square(position.exit), frozenset(barriers), mode=Mode.FILL)
    routes = [set(edges_along(start, grid.route(path))) for path in fill_paths(position, Budget())]
    assert_true_of(routes, explain(GameState.begin(puzzle), Budget()))


def test_the_graded_boards_need_every_rule():
    assert {json.loads(line)["tier"] for line in GRADED} == {*(rule.tier for rule in Rule), None}


@pytest.mark.parametrize(("side", "budget"), [(200, Budget()), (20, Budget(nodes=50))])
def test_it_gives_up_honestly(side, budget):
    puzzle = replace(empty(side, Mode.FILL), barriers=frozenset({Square(0, 1)}))
    explanation = explain(GameState.begin(puzzle), budget)
    assert explanation.gave_up
    assert explanation.tier is None
    assert explanation.breach is None


def test_a_corridor_of_2500_squares_is_explained_with_a_little_work_for_each():
    puzzle = corridor(81, 60)
    assert puzzle.height * puzzle.width - len(puzzle.barriers) == 2500
    explanation = explain(GameState.begin(puzzle), Budget(nodes=2600))
    assert explanation.tier == 1


def test_a_corridor_of_2501_squares_is_too_large():
    puzzle = corridor(35, 138)
    assert puzzle.height * puzzle.width - len(puzzle.barriers) == 2501
    assert explain(GameState.begin(puzzle), Budget()).gave_up


def test_a_hint_in_a_long_corridor_looks_no_further_than_the_next_square():
    state, first_move = GameState.begin(corridor(81, 60)), Edge(0, 0, Direction.RIGHT)
    steps = steps_towards(state, Pencil(), first_move, Budget(nodes=20))
    assert [step.squares for step in steps] == [(Square(0, 0),)]


@pytest.mark.parametrize(
    ("rows", "flaw", "steps"), [("__E_/__*_", Flaw.LOOP, 5), ("_*__/_E__", Flaw.EARLY_EXIT, 5)]
)
def test_the_steps_stop_as_soon_as_a_strand_breaks_the_board(rows, flaw, steps):
    explanation = explain(after(rows, mode=Mode.FILL), Budget())
    assert explanation.breach.flaw is flaw
    assert len(explanation.steps) == steps


@given(st.data())
def test_the_wrong_marks_are_those_that_no_route_agrees_with(data):
    state = after("*___/____/____/X__E", mode=Mode.FILL)
    wins = [won.route for won in every_win(state)]
    routes = [set(edges_along(state.position, route)) for route in wins]
    every_edge = [Edge(*at, Direction(way)) for at in state.puzzle.squares() for way in "dr"]
    marks = st.lists(st.sampled_from(list(filter(state.puzzle.has_edge, every_edge))), max_size=4)
    pencil = Pencil().adding(data.draw(marks)).adding(crosses=data.draw(marks))
    wrong, agreeing = check_marks(state, pencil, wins[0], Budget())
    assert wrong == pencil.links - set.union(*routes) | pencil.crosses & set.intersection(*routes)

    def agrees(route):
        kept = pencil.without(wrong)
        return kept.links <= route and route.isdisjoint(kept.crosses)

    assert agrees(set(edges_along(state.position, agreeing))) == any(map(agrees, routes))


NUMBERS = list(numbers_boards())


def mirrored_and_reversed(puzzle):
    def mirror(square):
        return Square(square.row, puzzle.width - 1 - square.column)

    numbers = tuple(map(mirror, puzzle.numbers[::-1]))
    pairs = (map(mirror, wall.squares) for wall in puzzle.walls)
    walls = frozenset(Edge.leaving(first, first.direction_to(second)) for first, second in pairs)
    return replace(
        puzzle,
        start=numbers[0],
        exit=numbers[-1],
        numbers=numbers,
        walls=walls,
        barriers=frozenset(map(mirror, puzzle.barriers)),
    )


@pytest.mark.parametrize(("puzzle", "record"), NUMBERS, ids=range(len(NUMBERS)))
def test_every_numbers_board_gets_its_tier_and_its_route(puzzle, record):
    explanation = explain(GameState.begin(puzzle), Budget())
    assert explanation.tier == record["tier"]
    used = {edge for step in explanation.steps for edge in step.used}
    assert used == set(edges_along(puzzle.start, record["route"]))
    for one in (puzzle, mirrored_and_reversed(puzzle)):
        assert grade(Edges(Position.of(GameState.begin(one)), Budget())).tier == record["tier"]


@given(st.integers(0, 10**6), st.integers(0, 4), st.integers(0, 4), st.integers(0, 6))
def test_no_step_contradicts_brute_force_on_a_planted_numbers_board(seed, inner_numbers, walls, moves):
    dice = Dice(str(seed))
    planted = PlantedRoute.random(4, 5, dice.below(3), 4, dice)
    path = [planted.grid.square(1 << square) for square in planted.path]
    inner = sorted(dice.shuffled(path[1:-1])[:inner_numbers], key=path.index)
    board = Puzzle(4, 5, path[0], path[-1], frozenset(planted.grid.squares(planted.barriers)))
    unused = set(
        filter(board.has_edge, (Edge(*at, way) for at in path for way in (Direction.RIGHT, Direction.DOWN)))
    )
    unused -= set(edges_along(path[0], route_along(path)))
    walled = frozenset(dice.shuffled(sorted(unused))[:walls])
    state = GameState.begin(
        replace(board, mode=Mode.NUMBERS, numbers=(path[0], *inner, path[-1]), walls=walled)
    )
    state = state.follow(route_along(path)[: min(moves, len(path) - 2)])
    routes = [set(edges_along(state.position, won.route[state.moves :])) for won in every_win(state)]
    assert routes
    assert_true_of(routes, explain(state, Budget()))
