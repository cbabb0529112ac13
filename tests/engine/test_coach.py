from hypothesis import given, settings

from maze_tui.engine.budget import Budget
from maze_tui.engine.coach import Verdict, assess, cost_of_taking_first, cut_off, nearer_gem
from maze_tui.engine.solver import solve
from maze_tui.rules.grid import Square
from maze_tui.rules.modes import Mode
from maze_tui.rules.solution import Solution, Status
from tests.boards import after, best_finish, every_win, positions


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
