"""The promises are checked here a second way: slowly, through the rules, as they are worded."""

from itertools import pairwise, permutations, product
from unittest.mock import patch

import pytest

from maze_tui.engine.bitboard import Position
from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.engine.dealing import numbers
from maze_tui.engine.dealing.dealer import deal
from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.engine.edges import Edges
from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.engine.reasoning.ladder import sticking_points
from maze_tui.engine.reasoning.steps import explain
from maze_tui.engine.search.fill import count_fills
from maze_tui.engine.solver import solve
from maze_tui.errors import InputError
from maze_tui.rules.grid import Direction
from maze_tui.rules.modes import MODES, Level
from maze_tui.rules.puzzle import Mode
from maze_tui.rules.state import GameState
from tests.boards import numbers_boards

SPECS = list(product(Mode, Level))
NUMBERS_PROMISES = {
    # The tier, the depths, the most numbers and the least walls.
    Level.EASY: (2, [0], 10, 8),
    Level.MEDIUM: (3, [1, 2], 12, 6),
    Level.HARD: (4, [2, 3, 4], 12, 4),
    Level.EXPERT: (5, [3, 4, 5, 6, 7], 16, 4),
}


def nearest_first_wins(state, par):
    if state.won:
        return state.moves == par
    goals, plays, seen = state.remaining or {state.puzzle.exit}, [state], set()
    while plays and plays[0].moves + len(state.remaining) <= par:
        if arrived := [play for play in plays if play.position in goals]:
            return any(nearest_first_wins(play, par) for play in arrived)
        seen |= {play.position for play in plays}
        plays = [
            play.move(way)
            for play in plays
            for way in play.legal_moves
            if play.position.step(way) not in seen
        ]
    return False


def shortest_walk(puzzle):
    layer, seen, moves = {(puzzle.start, puzzle.gems)}, set(), 0
    while (puzzle.exit, frozenset()) not in layer:
        seen |= layer
        steps = (
            (square.step(way), gems) for square, gems in layer if square != puzzle.exit for way in Direction
        )
        layer = {
            (to, gems - {to}) for to, gems in steps if puzzle.contains(to) and to not in puzzle.barriers
        } - seen
        moves += 1
    return moves


def tightest_first_wins(state, order):
    def room(way):
        return sum(state.position.step(way).step(other) in state.remaining for other in Direction)

    while state.legal_moves:
        state = state.move(min((way for way in order if way in state.legal_moves), key=room))
    return state.won


def edges_of(puzzle):
    return Edges(Position.of(GameState.begin(puzzle)), Budget())


def assert_numbers_promise_kept(spec, puzzle):
    def turned(squares):
        return frozenset((spec.height - 1 - row, spec.width - 1 - column) for row, column in squares)

    tier, depths, most_numbers, least_walls = NUMBERS_PROMISES[spec.level]
    walls = {frozenset(wall.squares) for wall in puzzle.walls}
    assert turned(puzzle.numbers) == set(puzzle.numbers)
    assert set(map(turned, walls)) == walls
    assert len(puzzle.numbers) >= 6
    assert count_fills(edges_of(puzzle).position, 2) == 1
    assert explain(GameState.begin(puzzle), Budget()).tier == tier
    if spec == BoardSpec.preset(spec.mode, spec.level):
        assert len(sticking_points(edges_of(puzzle))) in depths
        assert len(puzzle.numbers) <= most_numbers
        assert len(walls) >= least_walls


def assert_promise_kept(spec, puzzle, solution):
    state, level, area = GameState.begin(puzzle), list(Level).index(spec.level), spec.height * spec.width
    easy, corners = spec.level == Level.EASY, ((0, 0), (spec.height - 1, spec.width - 1))
    assert (puzzle.mode, puzzle.height, puzzle.width) == (spec.mode, spec.height, spec.width)
    has_free_ends = spec.mode == Mode.NUMBERS or (spec.mode == Mode.FILL and easy)
    has_free_ends |= spec.level == Level.EXPERT and spec.mode != Mode.CLASSIC
    assert has_free_ends or (puzzle.start, puzzle.exit) == corners
    assert state.follow(solution.route).won
    assert solution.par == solve(state).par
    if spec.mode == Mode.CLASSIC:
        straight = spec.height + spec.width - 2
        assert solution.par >= (straight, straight + 2, 1.5 * straight, 2 * straight)[level]
        assert not easy or sorted(row for row, _ in puzzle.barriers) == list(range(spec.height))
    elif spec.mode == Mode.GEMS:
        assert len(puzzle.gems) == (spec.height + spec.width) // 2 - 2
        assert easy or not nearest_first_wins(state, solution.par)
        assert solution.par - shortest_walk(puzzle) >= (0, 0, 1, 6)[level]
    elif spec.mode == Mode.NUMBERS:
        assert_numbers_promise_kept(spec, puzzle)
    else:
        own_size = spec == BoardSpec.preset(spec.mode, spec.level)
        assert len(puzzle.barriers) <= ((6, 8, 11, 14)[level] if own_size else area / 4)
        assert easy or not any(tightest_first_wins(state, order) for order in permutations(Direction))
        assert count_fills(Position.of(state), 2) == 1
        hard = [3] if 5 in (spec.height, spec.width) else [4]
        assert explain(state, Budget()).tier in ([1, 2], [3], hard, [5])[level]


@pytest.mark.parametrize(("mode", "level"), SPECS)
def test_presets_keep_their_promise_and_vary(mode, level):
    spec, dice = BoardSpec.preset(mode, level), Dice("presets")
    dealt = [deal(spec, dice) for _ in range(2 if level in (Level.HARD, Level.EXPERT) else 5)]
    assert len(set(dealt)) >= 0.8 * len(dealt)
    for puzzle, solution in dealt:
        assert_promise_kept(spec, puzzle, solution)


@pytest.mark.parametrize(("mode", "level"), SPECS)
def test_other_sizes_keep_the_promise(mode, level):
    shortest, *_, longest = MODES[mode].levels[level].sides
    for size in [
        (shortest, shortest),
        (shortest + 1, shortest),
        (shortest, longest),
        (longest, shortest + 1),
    ]:
        spec = BoardSpec(mode, level, *size)
        assert_promise_kept(spec, *deal(spec, Dice("sizes")))


def test_no_easy_gems_board_is_a_straight_walk():
    dice = Dice("straight")
    assert min(deal(BoardSpec.preset(Mode.GEMS, Level.EASY), dice)[1].par for _ in range(200)) == 10


def test_a_thousand_easy_fill_boards_seldom_repeat():
    dice = Dice("variety")
    assert len({deal(BoardSpec.preset(Mode.FILL, Level.EASY), dice)[0] for _ in range(1000)}) >= 950


def test_the_presets_sizes():
    sides = [[BoardSpec.preset(mode, level).height for level in Level] for mode in Mode]
    assert sides == [[5, 7, 9, 15], [5, 7, 9, 10], [5, 7, 8, 9], [6, 7, 7, 8]]


@pytest.mark.parametrize(
    ("mode", "level", "size", "allowed"),
    [
        ("classic", "easy", (4, 5), "5 to 40"),
        ("gems", "easy", (5, 13), "5 to 12"),
        ("fill", "hard", (10, 9), "5 to 9"),
        ("classic", "expert", (8, 9), "9 to 40"),
        ("gems", "expert", (7, 9), "8 to 12"),
        ("fill", "expert", (11, 9), "7 to 10"),
        ("numbers", "easy", (5, 6), "6 to 9"),
        ("numbers", "expert", (9, 10), "6 to 9"),
    ],
)
def test_a_size_out_of_range_is_refused_with_the_range(mode, level, size, allowed):
    with pytest.raises(InputError, match=allowed):
        BoardSpec(Mode(mode), Level(level), *size)


def test_a_fill_deal_can_be_stopped_before_it_has_a_board_to_grade():
    with (
        patch("maze_tui.engine.dealing.fill.grade", side_effect=AssertionError("it went on")),
        pytest.raises(OutOfBudget),
    ):
        deal(BoardSpec.preset(Mode.FILL, Level.EXPERT), Dice("stopped"), Budget(nodes=1))


def test_the_routes_of_numbers_have_long_straights_both_ways():
    spec, dice = BoardSpec(Mode.NUMBERS, Level.EASY, 8, 8), Dice("straights")
    moves = "".join("".join(deal(spec, dice)[1].route) for _ in range(20))
    assert 0.3 < sum(move != following for move, following in pairwise(moves)) / len(moves) < 0.4
    assert 0.45 < (moves.count("l") + moves.count("r")) / len(moves) < 0.55


def test_a_numbers_deal_can_be_stopped():
    with pytest.raises(OutOfBudget):
        deal(BoardSpec.preset(Mode.NUMBERS, Level.EXPERT), Dice("stopped"), Budget(nodes=5))


@pytest.mark.parametrize(("puzzle", "record"), list(numbers_boards()))
def test_depth_is_that_of_an_independent_program(puzzle, record):
    edges, depth = edges_of(puzzle), record["depth"]
    needed = sticking_points(edges, deepest=depth)
    assert len(needed) == depth
    if depth:
        assert max(needed).tier == record["tier"]
        assert sticking_points(edges, deepest=depth - 1) is None
        assert sticking_points(edges, top=Rule(max(needed) - 1)) is None


@pytest.mark.parametrize("level", Level)
def test_the_promise_of_numbers_is_judged_on_boards_from_elsewhere(level):
    spec = BoardSpec.preset(Mode.NUMBERS, level)
    tier, depths, most_numbers, least_walls = NUMBERS_PROMISES[level]
    for puzzle, record in numbers_boards():
        is_as_hard = record["tier"] == tier and record["depth"] in depths
        has_the_clues = len(puzzle.numbers) <= most_numbers and len(puzzle.walls) >= least_walls
        assert numbers.keeps_promise(spec, puzzle, len(record["route"])) == (is_as_hard and has_the_clues)
