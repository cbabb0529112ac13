import pytest
from hypothesis import given, settings

from maze_tui.engine.budget import Budget
from maze_tui.engine.coach import Cost, Verdict, assess, cost_of_taking_first, cut_off, nearer_gem, other_ways
from maze_tui.engine.solver import solve
from maze_tui.rules.grid import Direction, Square
from maze_tui.rules.modes import Mode
from maze_tui.rules.solution import Solution, Status
from maze_tui.rules.state import GameState
from tests.boards import after, best_finish, every_win, numbers_boards, positions


@settings(max_examples=200)
@given(positions(max_side=4))
def test_the_verdict_and_dead_ends_agree_with_brute_force(state):
    start = state.restart()
    verdict, par = assess(state, solve(start), Budget()), best_finish(start)
    finishes = {moves: best_finish(state.rewind(moves)) for moves in range(state.moves + 1)}
    winnable = [moves for moves, rest in finishes.items() if rest is not None]
    sound = [moves for moves in winnable if moves + finishes[moves] == par]
    assert not cut_off(state) or finishes[state.moves] is None
    assert verdict.finish.par == finishes[state.moves]
    assert verdict.winnable_moves == max(winnable, default=None)
    assert verdict.sound_moves == max(sound, default=None)
    if par:
        assert start.follow(verdict.best).won
        assert len(verdict.best) == par
        assert verdict.best[: max(sound)] == state.route[: max(sound)]


@given(positions(max_side=4, modes=[Mode.GEMS]).filter(lambda state: state.remaining and solve(state).route))
def test_the_cost_of_taking_a_gem_first_equals_brute_force(state):
    wins = list(every_win(state))
    best = min(won.moves for won in wins) - state.moves
    for gem in state.remaining:
        first = [won for won in wins if next(at for at in won.path if at in state.remaining) == gem]
        extra = min((won.moves - state.moves - best for won in first), default=None)
        assert cost_of_taking_first(state, gem, best, Budget()).extra_moves == extra


def test_nothing_is_claimed_that_was_not_proven():
    state, unknown = after("*_$/___/$__", "d"), Solution(Status.UNKNOWN)
    assert assess(state, unknown, Budget(nodes=0)) == Verdict(unknown)


def test_a_gem_is_only_called_nearer_if_it_beats_the_target():
    state = after("*_$/$__/__$/___")
    assert nearer_gem(state, Square(0, 2)) == Square(1, 0)
    assert nearer_gem(state, Square(1, 0)) is None
    assert nearer_gem(after("*$_/$__/___"), Square(1, 0)) is None


@pytest.mark.parametrize(
    ("rows", "route", "square"),
    [
        pytest.param("1 _ 2 _ 3", "", None, id="numbers in turn open the way"),
        pytest.param("1 _|2 _ 3", "", Square(0, 2), id="a number behind a wall"),
        pytest.param("1 3 2 _ 4", "", Square(0, 2), id="a number behind a later one"),
        pytest.param("1 2 4 3 5", "r", Square(0, 3), id="the same after a number is passed"),
        pytest.param("1 _ 3 2", "", Square(0, 3), id="a number behind the exit"),
        pytest.param("_ _ _ _/1 _ _ 3/_ 2|_ _", "ur", None, id="a wall with a way round"),
        pytest.param("_ 1 _ _/2 _ _ 3", "dr", Square(1, 0), id="a number before the squares cut off with it"),
        pytest.param("1 2 _|3", "", Square(0, 3), id="the exit behind a wall"),
        pytest.param("_|1 _ 2", "", Square(0, 0), id="a plain square behind a wall"),
        pytest.param("_ 1 2", "", Square(0, 2), id="the exit beside the marker alone, with squares left"),
    ],
)
def test_what_is_cut_off_on_a_numbers_board(rows, route, square):
    assert cut_off(after(rows, route, Mode.NUMBERS)) == square


def test_nothing_is_cut_off_along_a_winning_route():
    for puzzle, record in numbers_boards():
        won = GameState.begin(puzzle).follow(record["route"])
        assert not any(cut_off(won.rewind(moves)) for moves in range(won.moves + 1))


def test_a_move_that_spoils_the_order_is_found_and_costed():
    state = after("1 _ _/3 _ 2/_ _ 4", "r", Mode.NUMBERS)
    best = solve(state).route
    assert "".join(best) == "rdlldrr"
    assert other_ways(state, best, Budget()) == {Direction.DOWN: Cost(None)}
    assert assess(state.follow("dr"), solve(state.restart()), Budget()).winnable_moves == 1
