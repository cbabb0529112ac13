"""The one history of moves and marks."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from maze_tui.play.commands import Action, Draw, Press, Release, Run, Slide
from maze_tui.play.history import LONGEST_HISTORY
from maze_tui.rules.grid import Direction, Edge, Square
from maze_tui.rules.pencil import Mark, Pencil
from tests.boards import play, played, unsaved_session
from tests.play.test_pencil import OPEN, stroke, texts

UNDO, REDO = Action.UNDO, Action.REDO
MARK = Draw(Mark.CROSS, (Edge(2, 0, Direction.RIGHT),))

SQUARES = st.builds(Square, st.integers(0, 2), st.integers(0, 2))
NAMES = ["RESTART", "FOLLOW", "CLEAR_MARKS", "PENCIL", "PEN_DOWN", "PEN_MARK", "HINT", "UNDO_MOVE"]
KEYS = st.sampled_from([*"lrud", *map(Run, Direction), *(Action[name] for name in NAMES)])
ANY_INPUT = st.one_of(
    KEYS,
    st.sampled_from([UNDO, REDO]),
    *(st.builds(gesture, SQUARES) for gesture in (Press, Slide, Release)),
)
WHOLE_GESTURES = st.one_of(
    KEYS.map(lambda key: [key]),
    st.builds(
        lambda squares, right_button: stroke(*squares, right_button=right_button),
        st.lists(SQUARES, min_size=1, max_size=3),
        st.booleans(),
    ),
)


def look(game):
    return "".join(game.state.route), game.pencil


def undo_everything(session):
    """How the board looks now, and after each step back."""
    looks = [look(session.game)]
    while "Nothing to undo." not in texts(play(session, UNDO)):
        looks.append(look(session.game))
        assert len(looks) < LONGEST_HISTORY
    return looks


@given(st.lists(ANY_INPUT, max_size=40))
def test_after_any_input_undo_leads_back_to_an_empty_board_and_redo_returns_by_the_same_steps(inputs):
    session = unsaved_session(OPEN)
    play(session, *inputs)
    *looks, first = undo_everything(session)
    assert first == ("", Pencil())
    assert [look(play(session, REDO)) for _ in looks] == looks[::-1]


@given(st.lists(ANY_INPUT, max_size=10), st.lists(WHOLE_GESTURES, min_size=4, max_size=25))
def test_undo_passes_through_every_earlier_position_and_its_marks_in_order(opening, gestures):
    session, shown = unsaved_session(OPEN), []
    for inputs in (opening, *gestures):
        now = look(play(session, *inputs, Action.END_STROKE))
        if [now] != shown[-1:]:
            shown.append(now)
    way_back = iter(undo_everything(session))
    assert all(earlier in way_back for earlier in reversed(shown))


@pytest.mark.parametrize(
    ("slip", "left"),
    [([Action.RESTART], ""), (stroke((0, 1)), "r"), (stroke((0, 1), (0, 1)), "r")],
    ids=["try again", "a click on the trail", "a drag from the trail"],
)
def test_a_slip_that_takes_many_moves_is_one_step(slip, left):
    session = unsaved_session(OPEN)
    before = play(session, "rrdll", MARK)
    assert look(play(session, *slip)) == (left, before.pencil)
    assert look(play(session, UNDO)) == look(before)
    assert look(play(session, REDO)) == (left, before.pencil)


def test_the_moves_of_a_drag_from_the_trail_come_back_one_by_one_and_then_all_that_it_took():
    session = unsaved_session(OPEN)
    play(session, "rrd", *stroke((0, 1), (2, 1)))
    assert [route for route, _ in undo_everything(session)] == ["rdd", "rd", "r", "rrd", "rr", "r", ""]


def test_with_the_pencil_in_hand_the_mouse_leaves_the_trail_alone():
    game = played(OPEN, "rrd", Action.PENCIL, *stroke((0, 1), (1, 1)), *stroke((0, 0)))
    assert look(game) == ("rrd", Pencil(links={Edge(0, 1, Direction.DOWN)}))
    assert game.hand.pen.square == Square(0, 0)


@pytest.mark.parametrize(
    "marking", [[MARK], [MARK, UNDO], [MARK, Action.CLEAR_MARKS], stroke((2, 2), (2, 0))]
)
def test_marks_never_clear_the_moves_that_were_undone(marking):
    game = played(OPEN, "rrd", UNDO, UNDO, *marking)
    assert game.state.undone == (Square(0, 2), Square(1, 2))
    assert not game.record.changed_mind


def test_with_no_step_ahead_redo_makes_one_undone_move_and_keeps_the_marks():
    session = unsaved_session(OPEN)
    marks = play(session, "rrd", UNDO, UNDO, MARK).pencil
    assert [look(play(session, REDO)) for _ in range(2)] == [("rr", marks), ("rrd", marks)]
    assert texts(play(session, REDO)) == ["Nothing to redo."]


def test_undo_takes_back_neither_help_nor_a_change_of_mind():
    game = played(OPEN, "rr", UNDO, UNDO, "d", Action.HINT, *[UNDO] * 5)
    assert look(game) == ("", Pencil())
    assert game.record.changed_mind
    assert game.record.assisted
