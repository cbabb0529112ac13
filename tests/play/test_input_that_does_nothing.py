"""Input that changes nothing on the board says why."""

import pytest

from maze_tui.play.commands import Action, Draw, Move, Press, Release, Slide
from maze_tui.rules.grid import Direction, Edge, Square
from maze_tui.rules.pencil import Mark
from tests.boards import SAMPLE, SAMPLE_ROUTE, played

WALLED = "1 _ _/_|_ _/_ 2 3"


def drag(*squares):
    first, *others = (Square(*square) for square in squares)
    return Press(first), *map(Slide, others), Release(others[-1])


def said(game):
    return [line.text for line in game.log.lines]


@pytest.mark.parametrize("square", [Square(0, 4), Square(4, 3), Square(0, 2)])
def test_a_click_after_a_win_is_no_illegal_move(square):
    game = played(SAMPLE, SAMPLE_ROUTE, Press(square), Release(square))
    assert said(game) == ["You win!", "This board is won. Enter goes on."]
    assert game.refusals == 0


@pytest.mark.parametrize(
    ("rows", "commands", "words"),
    [
        (WALLED, drag((1, 0), (1, 1)), "No link can go there: a wall is in the way."),
        (WALLED, drag((1, 0), (1, 1), (1, 2)), "No link can go there: a wall is in the way."),
        (SAMPLE, drag((0, 1), (0, 2)), "No link can go there: a barrier is in the way."),
        (
            WALLED,
            [Action.PENCIL, "d", Action.PEN_MARK, Action.PEN_DOWN, Move((Direction.RIGHT,))],
            "No cross can go there: a wall is in the way.",
        ),
        (SAMPLE, ["d", Action.PENCIL, *drag((0, 0), (0, 1))], "hidden until you go back"),
    ],
)
def test_a_mark_that_cannot_be_seen_says_why(rows, commands, words):
    assert words in " ".join(said(played(rows, *commands)))


def test_undo_passes_over_a_stroke_that_rubbed_itself_out():
    there_and_back = Action.PENCIL, Action.PEN_DOWN, "d", "u", Action.UNDO
    assert said(played(SAMPLE, *there_and_back)) == ["Nothing to undo."]
    assert played(SAMPLE, "d", *there_and_back).state.moves == 0


def test_a_mark_that_can_be_seen_needs_no_words():
    assert said(played(SAMPLE, "d", Action.PENCIL, *drag((1, 0), (2, 0)))) == []


@pytest.mark.parametrize("mark", list(Mark))
def test_a_hint_stays_while_marks_are_added_and_goes_when_one_is_rubbed_out(mark):
    draw = Draw(mark, (Edge(3, 0, Direction.RIGHT),))
    assert "Hint:" in said(played(SAMPLE, Action.HINT, draw))[0]
    assert said(played(SAMPLE, draw, Action.HINT, draw)) == []
