import re
from dataclasses import FrozenInstanceError, replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from maze_tui.messages.events import refusal, surroundings
from maze_tui.rules.grid import Direction, Edge, Square
from maze_tui.rules.puzzle import Mode, Puzzle
from maze_tui.rules.state import GameState, IllegalMove, Refusal
from tests.boards import SAMPLE, SAMPLE_ROUTE, after, empty, every_win, puzzles


@pytest.mark.parametrize(("side", "routes"), [(2, 2), (3, 12), (4, 184), (5, 8512)])
def test_corner_to_corner_routes_match_oeis_a007764(side, routes):
    # The routes that start down are the mirror images of those that start right.
    assert 2 * sum(1 for _ in every_win(GameState.begin(empty(side)).move(Direction.RIGHT))) == routes


@pytest.mark.parametrize(
    ("rows", "legal", "refused", "reason"),
    [
        (SAMPLE, "", "u", Refusal.EDGE),
        (SAMPLE, "r", "r", Refusal.BARRIER),
        (SAMPLE, "d", "u", Refusal.TRAIL),
        (SAMPLE, SAMPLE_ROUTE, "l", Refusal.WON),
        ("*E/$_", "", "r", Refusal.LOCKED),
    ],
)
def test_an_illegal_move_gives_its_reason_and_where_it_happened(rows, legal, refused, reason):
    with pytest.raises(IllegalMove) as caught:
        after(rows, legal + refused + "d")
    assert (caught.value.reason, caught.value.direction) == (reason, refused)
    assert caught.value.state == after(rows, legal)


def test_winning_and_losing():
    at_the_exit, stuck = after(SAMPLE, SAMPLE_ROUTE), after(SAMPLE, "r")
    assert at_the_exit.won
    assert not at_the_exit.lost
    assert stuck.lost
    assert not stuck.won


def test_a_state_is_frozen():
    with pytest.raises(FrozenInstanceError):
        after(SAMPLE).path = ()


def test_redo_brings_a_restart_back_one_move_at_a_time():
    state = after(SAMPLE, "ddd").restart()
    for moves in ("d", "dd", "ddd", "ddd"):
        state = state.redo()
        assert state.path == after(SAMPLE, moves).path


def test_only_a_different_move_forgets_the_undone_ones():
    state = after(SAMPLE, "ddd").restart()
    assert len(state.follow("d").undone) == 2
    assert state.follow("r").undone == ()


@given(puzzles(), st.lists(st.sampled_from([*Direction, "undo", "redo", "restart"]), max_size=60))
def test_no_commands_visit_a_square_twice_or_leave_the_board(puzzle, commands):
    state = GameState.begin(puzzle)
    for command in commands:
        if command in state.legal_moves:
            moved = state.move(command)
            assert moved.undo().path == state.path
            assert moved.undo().redo() == moved
            state = moved
        elif isinstance(command, Direction):
            with pytest.raises(IllegalMove):
                state.move(command)
        else:
            state = getattr(state, command)()
        assert len(set(state.path)) == len(state.path) == len(state.route) + 1
        assert set(state.path) <= set(puzzle.squares()) - puzzle.barriers


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"height": 201}, "1 to 200"),
        ({"exit": Square(3, 0)}, "off the board"),
        ({"barriers": frozenset({Square(0, 0)})}, "square of their own"),
        ({"gems": frozenset({Square(1, 1)}), "mode": Mode.FILL}, "cannot have gems"),
    ],
)
def test_a_senseless_puzzle_is_refused(changes, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        Puzzle(**{"height": 3, "width": 3, "start": Square(0, 0), "exit": Square(2, 2), **changes})


def test_each_square_of_the_path_has_the_number_of_its_move():
    state = GameState.begin(Puzzle(2, 3, Square(0, 0), Square(1, 2))).follow("dru")
    assert state.move_numbers == {(0, 0): 0, (1, 0): 1, (1, 1): 2, (0, 1): 3}
    assert state.rewind(1).move_numbers == {(0, 0): 0, (1, 0): 1}


def numbered(**changes):
    """The board of docs/formats.md, which `rrddllur` wins."""
    numbers = Square(0, 0), Square(2, 2), Square(1, 1)
    walls = frozenset({Edge(0, 1, Direction.DOWN), Edge(1, 1, Direction.RIGHT)})
    return replace(
        Puzzle(3, 3, numbers[0], numbers[-1], mode=Mode.NUMBERS, numbers=numbers, walls=walls), **changes
    )


@pytest.mark.parametrize(
    ("route", "reason", "words"),
    [
        ("rd", Refusal.WALL, "there is a wall on the way down"),
        ("rrdl", Refusal.WALL, "there is a wall on the way left"),
        ("dr", Refusal.OUT_OF_ORDER, "right is number 3, but 2 comes next"),
        ("rrddlu", Refusal.LOCKED, "number 3 is locked, with 2 squares left"),
    ],
)
def test_a_move_through_a_wall_or_out_of_order_is_refused_in_words(route, reason, words):
    with pytest.raises(IllegalMove) as caught:
        GameState.begin(numbered()).follow(route)
    assert caught.value.reason is reason
    assert refusal(caught.value) == words


def test_numbers_and_walls_leave_one_route():
    assert ["".join(won.route) for won in every_win(GameState.begin(numbered()))] == ["rrddllur"]


def test_the_position_in_words_has_walls_and_numbers():
    words = surroundings(GameState.begin(numbered()).follow("rrd"))
    assert "Left: a wall. Right: the edge. Up: your trail. Down: number 2." in words
    assert "Numbers left: 2 at row 3, column 3; 3 at row 2, column 2." in words


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"numbers": ()}, "2 to 99 numbers"),
        ({"exit": Square(2, 2)}, "the last the exit"),
        ({"numbers": (Square(0, 0), Square(3, 3), Square(1, 1))}, "off the board"),
        ({"numbers": (Square(0, 0), Square(0, 0), Square(1, 1))}, "square of its own"),
        ({"barriers": frozenset({Square(2, 2)})}, "square of its own"),
        ({"walls": frozenset({Edge(2, 0, Direction.DOWN)})}, "between two squares"),
        ({"walls": frozenset({Edge(1, 1, Direction.UP)})}, "to the right of a square or below"),
        ({"mode": Mode.FILL}, "cannot have numbers or walls"),
    ],
)
def test_senseless_numbers_and_walls_are_refused(changes, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        numbered(**changes)
