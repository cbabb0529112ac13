import subprocess
from dataclasses import replace
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from maze_tui.engine.bitboard import Position
from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.edges import Edges
from maze_tui.engine.search.fill import count_fills
from maze_tui.engine.search.frontier_dp import frontier_dp
from maze_tui.engine.search.gems import narrow
from maze_tui.engine.search.ida_star import IdaStar
from maze_tui.engine.solver import solve
from maze_tui.notation.writing import board_text
from maze_tui.rules.grid import Square
from maze_tui.rules.puzzle import Mode
from maze_tui.rules.solution import Solution, Status
from maze_tui.rules.state import GameState
from tests.boards import benchmark_boards, best_finish, empty, every_win, positions, random_board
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
    puzzle = replace(empty(200, mode), barriers=frozenset({Square(0, 1)}))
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
