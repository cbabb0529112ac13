"""Boards that many tests use, and ways to make more."""

from hypothesis import strategies as st

from maze_tui.notation.text import parse_board
from maze_tui.rules.grid import Square
from maze_tui.rules.puzzle import Mode, Puzzle
from maze_tui.rules.state import GameState

SAMPLE = """\
* _ X _ _
_ X _ _ _
_ X _ _ _
_ _ _ X _
_ _ X _ _
"""
SAMPLE_ROUTE = "dddrrurrdd"


def board(rows, mode=None):
    """A puzzle from text in which a slash also ends a row."""
    return parse_board(rows.replace("/", "\n"), mode)


def after(rows, route="", mode=None):
    return GameState.begin(board(rows, mode)).follow(route)


def empty(side, mode=Mode.CLASSIC):
    return Puzzle(side, side, Square(0, 0), Square(side - 1, side - 1), mode=mode)


def every_win(state):
    """Brute force, through the rules alone."""
    if state.won:
        yield state
    for direction in state.legal_moves:
        yield from every_win(state.move(direction))


@st.composite
def puzzles(draw, max_side=6, modes=tuple(Mode)):
    height, width = draw(st.integers(1, max_side)), draw(st.integers(2, max_side))
    start, exit, *others = draw(st.permutations([Square(r, c) for r in range(height) for c in range(width)]))
    mode = draw(st.sampled_from(modes))
    walls = draw(st.integers(0, len(others) // 2))
    gems = others[walls : walls + draw(st.integers(0, 4))] if mode == Mode.GEMS else []
    return Puzzle(height, width, start, exit, frozenset(others[:walls]), frozenset(gems), mode)
