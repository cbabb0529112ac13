from collections import Counter
from itertools import product

import pytest

from maze_tui.engine.dealing.dealer import deal
from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.engine.solver import solve
from maze_tui.notation.writing import symbol_rows
from maze_tui.rules.grid import Square
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.state import GameState

START, EXIT = Square(0, 0), Square(4, 4)


@pytest.fixture(scope="module")
def pars():
    """Every way to put one barrier on each row and none on the start."""
    layouts = (frozenset(map(Square, range(5), columns)) for columns in product(range(5), repeat=5))
    return {
        barriers: None
        if EXIT in barriers
        else solve(GameState.begin(Puzzle(5, 5, START, EXIT, barriers))).par
        for barriers in layouts
        if START not in barriers
    }


def test_the_counts_by_enumeration(pars):
    assert len(pars) == 2500
    assert Counter(pars.values()) == {8: 1518, 10: 47, None: 2500 - 1565}


def test_the_deal_is_uniform_over_the_winnable_boards(pars):
    dice, each = Dice("uniform"), 12
    dealt = Counter(deal(BoardSpec(), dice)[0].barriers for _ in range(1565 * each))
    assert set(dealt) == {barriers for barriers, par in pars.items() if par}
    # Chi-squared with 1,564 degrees of freedom has a standard deviation of 56.
    assert abs(sum((seen - each) ** 2 / each for seen in dealt.values()) - 1564) < 4 * 56


def test_a_seed_always_deals_the_same_board():
    assert symbol_rows(GameState.begin(deal(BoardSpec(), Dice("1"))[0])) == [
        "*X___",
        "_X___",
        "____X",
        "_X___",
        "__X_E",
    ]
