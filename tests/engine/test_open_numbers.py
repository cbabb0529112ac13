"""The search on open `numbers` boards, where it needs its restarts. Every limit is in nodes."""

from itertools import islice

import pytest

from maze_tui.engine.bitboard import Position, each_bit
from maze_tui.engine.budget import Budget
from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.edges import Choices, Edges
from maze_tui.engine.search.fill import fill_paths
from maze_tui.engine.solver import solve
from maze_tui.rules.grid import Square, edges_along
from maze_tui.rules.puzzle import Mode, Puzzle
from maze_tui.rules.solution import Status
from maze_tui.rules.state import GameState
from tests.boards import every_win
from tests.engine.open_boards import hard_boards, planted_board

PLANTED = [GameState.begin(puzzle) for puzzle, record in hard_boards() if record["planted"]]


def open_game(side, *places):
    numbers = tuple(Square(*place) for place in places)
    return GameState.begin(Puzzle(side, side, numbers[0], numbers[-1], mode=Mode.NUMBERS, numbers=numbers))


def routes(state, budget, obeying=None):
    position = Position.of(state)
    return map(position.grid.route, fill_paths(position, budget, obeying))


@pytest.mark.parametrize("state", PLANTED)
def test_a_hard_planted_board_gives_three_routes_in_few_nodes(state):
    found = set(islice(routes(state, Budget(nodes=20_000)), 3))
    assert [state.follow(route).won for route in found] == [True] * 3


def test_fresh_planted_boards_are_solved_in_few_nodes():
    """They take about 62,000 in all."""
    dice, budget = Dice("fresh"), Budget(nodes=75_000)
    for _ in range(100):
        state = GameState.begin(planted_board(dice))
        assert state.follow(solve(state, budget).route).won


@pytest.mark.parametrize("state", PLANTED)
def test_restarts_keep_to_the_players_marks(state):
    edges = Edges(Position.of(state), Budget())
    first = edges.bits(edges_along(state.position, solve(state, Budget(nodes=20_000)).route))
    links = sum(islice(each_bit(first), 0, None, 40))
    crosses = sum(islice(each_bit(edges.every_edge ^ first), 0, None, 40))
    route = next(routes(state, Budget(nodes=20_000), Choices(links, edges.every_edge ^ crosses)))
    assert edges.bits(edges_along(state.position, route)) & (links | crosses) == links


def test_the_same_board_always_gets_the_same_route():
    assert solve(PLANTED[0], Budget(nodes=20_000)) == solve(PLANTED[0], Budget(nodes=20_000))


def test_a_board_with_many_routes_lists_each_once_across_restarts(monkeypatch):
    monkeypatch.setattr("maze_tui.engine.search.fill.HEAD_START", 10)
    state = open_game(5, (0, 0), (2, 2), (3, 1), (4, 4))
    assert sorted(routes(state, Budget(nodes=20_000))) == sorted(won.route for won in every_win(state))


def test_lines_that_carry_numbers_to_the_rim_may_not_cross():
    """It takes about 2,300 nodes, and 15,000 if only the numbers on the rim itself are checked."""
    state = open_game(7, (1, 5), (2, 4), (3, 0), (0, 2), (1, 1), (0, 6))
    assert solve(state, Budget(nodes=4000)).status is Status.UNSOLVABLE
