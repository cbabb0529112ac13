import subprocess
from dataclasses import replace
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from maze_tui.engine.bitboard import Position
from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.edges import Choices, Edges
from maze_tui.engine.search.fill import count_fills, fill_paths
from maze_tui.engine.search.frontier_dp import frontier_dp
from maze_tui.engine.search.gems import narrow
from maze_tui.engine.search.ida_star import IdaStar
from maze_tui.engine.solver import solve
from maze_tui.notation.writing import board_text
from maze_tui.rules.grid import Direction, Edge, Square, edges_along, route_along
from maze_tui.rules.puzzle import Mode, Puzzle
from maze_tui.rules.solution import Solution, Status
from maze_tui.rules.state import GameState
from tests.boards import (
    after,
    benchmark_boards,
    best_finish,
    empty,
    every_win,
    numbers_boards,
    positions,
    random_board,
    random_numbers_board,
)
from tests.terminal import MAZE


def assert_right(state, solution, par):
    assert solution.status is (Status.UNSOLVABLE if par is None else Status.SOLVED)
    assert solution.par == par
    assert par is None or state.follow(solution.route).won


def run_alone(search, state):
    edges = Edges(Position.of(state), Budget())
    if not (choices := narrow(edges)):
        return Solution(Status.UNSOLVABLE)
    turns = frontier_dp(edges, choices) if search == "frontier_dp" else IdaStar(edges, choices).search()
    try:
        # On a small board, a wide beam takes far longer than the sweep whose order it chooses.
        with patch("maze_tui.engine.search.frontier_dp.BEAM_WORK", 200):
            while True:
                next(turns)
    except StopIteration as finished:
        path = finished.value
    return Solution(Status.SOLVED, edges.position.grid.route(path)) if path else Solution(Status.UNSOLVABLE)


@pytest.mark.parametrize(("name", "count"), [("benchmark", 60), ("walled", 30)])
def test_every_benchmark_board(name, count):
    boards = benchmark_boards(name)
    assert len(boards) == count
    for puzzle, par in boards:
        assert_right(GameState.begin(puzzle), solve(GameState.begin(puzzle), Budget(nodes=10**6)), par)


@settings(max_examples=200)
@given(positions())
def test_equal_to_brute_force_from_any_position(state):
    assert_right(state, solve(state), best_finish(state))


@given(positions(modes=[Mode.GEMS]).filter(lambda state: state.remaining))
def test_either_gem_search_is_exact_alone(state):
    par = best_finish(state)
    assert_right(state, run_alone("ida_star", state), par)
    assert_right(state, run_alone("frontier_dp", state), par)


@given(st.integers(0, 10**6), st.integers(5, 8), st.integers(5, 8), st.integers(1, 14))
def test_the_gem_searches_agree_on_boards_too_large_for_brute_force(seed, height, width, gems):
    state = GameState.begin(random_board(Dice(str(seed)), Mode.GEMS, height, width, 0.12, gems))
    assert_right(state, run_alone("ida_star", state), run_alone("frontier_dp", state).par)


@pytest.mark.parametrize(("side", "routes"), [(3, 2), (4, 0), (5, 104)])
def test_fill_counts_on_empty_boards(side, routes):
    state = GameState.begin(empty(side, Mode.FILL))
    assert count_fills(Position.of(state), 1000) == routes
    assert count_fills(Position.of(state), 3) == min(routes, 3)


@given(st.integers(0, 10**6), st.sampled_from([0.05, 0.1, 0.15]))
@settings(max_examples=15)
def test_fill_counts_equal_brute_force(seed, density):
    state = GameState.begin(random_board(Dice(str(seed)), Mode.FILL, 4, 5, density))
    assert count_fills(Position.of(state), 1000) == len(list(every_win(state)))


@pytest.mark.parametrize("mode", [Mode.GEMS, Mode.FILL])
def test_fresh_large_boards_are_all_settled(mode):
    dice = Dice("fresh")
    states = [GameState.begin(random_board(dice, mode, 12, 12, 0.12)) for _ in range(40)]
    assert {solve(state, Budget(nodes=10**6)).status for state in states} == {
        Status.SOLVED,
        Status.UNSOLVABLE,
    }


def test_a_board_that_keeps_ida_star_busy_for_minutes_is_settled():
    state = GameState.begin(random_board(Dice("0.15235"), Mode.GEMS, 12, 12, 0.15))
    assert solve(state, Budget(nodes=10**6)).status is Status.UNSOLVABLE


@pytest.mark.parametrize("budget", [Budget(nodes=1), Budget(seconds=-1), Budget(cancelled=lambda: True)])
def test_a_search_that_is_stopped_says_unknown(budget):
    for puzzle, par in benchmark_boards():
        if par:
            assert solve(GameState.begin(puzzle), budget) == Solution(Status.UNKNOWN)


@pytest.mark.parametrize("mode", Mode)
def test_the_largest_board_gets_an_honest_answer_in_little_memory(mode, board_file):
    # With an even number of squares, one barrier is needed before the board can be filled.
    puzzle = replace(empty(200), barriers=frozenset({Square(0, 1)}))
    numbers = (puzzle.start, Square(150, 50), Square(50, 150), puzzle.exit) if mode == Mode.NUMBERS else ()
    puzzle = replace(puzzle, mode=mode, numbers=numbers)
    if mode == Mode.GEMS:
        puzzle = random_board(Dice("large"), mode, 200, 200, 0.02, gems=40)
    limited = ["sh", "-c", 'ulimit -v 300000 2>/dev/null; exec "$@"', "-", *MAZE]
    command = [*limited, "solve", board_file(board_text(puzzle)), "--timeout", "1"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert result.stderr == ""
    assert (result.returncode, result.stdout.splitlines()[-1][:3]) in [(0, "Par"), (3, "Unk")]


def test_a_budget_allows_exactly_its_nodes():
    budget = Budget(nodes=3)
    budget.spend(3)
    with pytest.raises(OutOfBudget):
        budget.spend()


def test_open_fill_boards_take_few_nodes():
    """They take about 150 in all, and 240 if loops that run side by side are not joined."""
    budget = Budget(nodes=200)
    for seed in range(10):
        state = GameState.begin(random_board(Dice(str(seed)), Mode.FILL, 15, 15, 0.03))
        assert solve(state, budget).status is Status.SOLVED


def moved(puzzle, path, place):
    """A numbers board and a path on it, with each square moved to `place(square)`."""

    def wall(edge):
        ends = [place(square) for square in edge.squares]
        return Edge.leaving(ends[0], route_along(ends)[0])

    numbers = tuple(map(place, puzzle.numbers))
    barriers, walls = frozenset(map(place, puzzle.barriers)), frozenset(map(wall, puzzle.walls))
    puzzle = replace(
        puzzle, start=numbers[0], exit=numbers[-1], numbers=numbers, barriers=barriers, walls=walls
    )
    return puzzle, tuple(map(place, path))


def variants(puzzle, route):
    """A board and its route: as they are and mirrored both ways, and each with its numbers reversed."""
    path = GameState.begin(puzzle).follow(route).path
    for board, squares in (
        (puzzle, path),
        moved(puzzle, path, lambda at: Square(at.row, puzzle.width - 1 - at.column)),
        moved(puzzle, path, lambda at: Square(puzzle.height - 1 - at.row, at.column)),
    ):
        yield board, route_along(squares)
        backwards = replace(board, start=board.exit, exit=board.start, numbers=board.numbers[::-1])
        yield backwards, route_along(squares[::-1])


def every_route(state, obeying=None):
    position = Position.of(state)
    return [position.grid.route(path) for path in fill_paths(position, Budget(nodes=10**5), obeying)]


@st.composite
def planted_games(draw):
    """A numbers game on a board laid round a winding path, so that it could be won before its few moves."""
    height, width = draw(st.integers(2, 5)), draw(st.integers(3, 5))
    dice = Dice(str(draw(st.integers(0, 10**6))))
    squares = [Square(row, column) for row in range(height) for column in range(width)]
    path = [dice.choice(squares)]
    for _ in range(draw(st.integers(20, 100))):
        step = dice.choice([to for to in map(path[-1].step, Direction) if to in squares])
        # A step onto the path closes a ring, which is opened at its next edge.
        kept = path.index(step) + 1 if step in path else None
        path = (path[:kept] + path[kept:][::-1] if kept else [*path, step])[::-1]
    chosen = dice.shuffled(path[1:-1])[: draw(st.integers(0, 5))]
    numbers = (path[0], *sorted(chosen, key=path.index), path[-1])
    beside = {Edge.leaving(at, way) for at in path for way in Direction if at.step(way) in path}
    spare = sorted(beside - set(edges_along(path[0], route_along(path))))
    walls = frozenset(dice.shuffled(spare)[: draw(st.integers(0, 3))])
    barriers = frozenset(squares) - set(path)
    puzzle = Puzzle(height, width, path[0], path[-1], barriers, frozenset(), Mode.NUMBERS, numbers, walls)
    state = GameState.begin(puzzle)
    for _ in range(draw(st.integers(0, 4))):
        if onward := [way for way in state.legal_moves if not state.move(way).won]:
            state = state.move(dice.choice(onward))
    return state


def test_every_numbers_board_has_just_its_route_also_mirrored_and_reversed():
    boards = list(numbers_boards())
    assert len(boards) == 40
    for original, record in boards:
        for puzzle, route in variants(original, record["route"]):
            assert every_route(GameState.begin(puzzle)) == [route]


def test_a_numbers_board_is_solved_from_every_square_of_its_route():
    for puzzle, record in list(numbers_boards())[::8]:
        route = tuple(map(Direction, record["route"]))
        for moves in range(len(route)):
            state = GameState.begin(puzzle).follow(route[:moves])
            assert solve(state, Budget(nodes=10**4)).route == route[moves:]


@settings(max_examples=150)
@given(planted_games(), st.randoms(use_true_random=False))
def test_every_numbers_route_is_found_once_as_by_brute_force(state, random):
    routes = sorted(won.route[state.moves :] for won in every_win(state))
    assert sorted(every_route(state)) == routes
    assert_right(state, solve(state), len(routes[0]) if routes else None)

    edges = Edges(Position.of(state), Budget())
    shuffled = random.sample(edges.listed(edges.every_edge), edges.every_edge.bit_count())
    used, unused = edges.bits(shuffled[:1]), edges.bits(shuffled[1:2])
    taken = {route: edges.bits(edges_along(state.position, route)) for route in routes}
    obedient = [route for route in routes if taken[route] & (used | unused) == used]
    obeying = Choices(used, edges.every_edge ^ unused)
    assert sorted(every_route(state, obeying)) == obedient

    # Such small boards seldom last until a restart, so bring it forward.
    with patch.multiple("maze_tui.engine.search.fill", HEAD_START=0, FIRST_TURN=1):
        assert sorted(every_route(state)) == routes
        assert sorted(every_route(state, obeying)) == obedient


def test_a_wall_before_the_exit_is_seen_when_nothing_else_is_left():
    assert solve(after("1 _|2", "r", Mode.NUMBERS)).status is Status.UNSOLVABLE
    assert solve(after("1 _ 2", "r", Mode.NUMBERS)).par == 1


def test_numbers_at_random_are_settled_in_few_nodes():
    dice, budget = Dice("fresh"), Budget(nodes=120_000)
    states = [GameState.begin(random_numbers_board(dice, 7, 7, 3 + board % 6)) for board in range(30)]
    assert {solve(state, budget).status for state in states} == {Status.SOLVED, Status.UNSOLVABLE}


@pytest.mark.parametrize(
    "places",
    [
        [(6, 0), (1, 6), (3, 6), (0, 6)],
        [(6, 4), (0, 6), (1, 0), (4, 6)],
        [(0, 0), (6, 3), (3, 3), (0, 3), (6, 0)],
    ],
)
def test_numbers_that_cross_on_the_rim_need_no_search(places):
    numbers = tuple(Square(*place) for place in places)
    puzzle = Puzzle(7, 7, numbers[0], numbers[-1], mode=Mode.NUMBERS, numbers=numbers)
    assert solve(GameState.begin(puzzle), Budget(nodes=0)).status is Status.UNSOLVABLE


def test_graded_numbers_boards_take_few_nodes():
    """They take about 2,400 in all, and many more if edges that clash are not ruled out in advance."""
    budget = Budget(nodes=2600)
    for puzzle, _ in numbers_boards():
        assert solve(GameState.begin(puzzle), budget).status is Status.SOLVED
