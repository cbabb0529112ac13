import pytest

from maze_tui.play.commands import Action, Draw, Run
from maze_tui.rules.grid import Direction, Edge
from maze_tui.rules.pencil import Mark, Pencil
from tests.boards import SAMPLE, SAMPLE_ROUTE, board, play, played
from tests.storage.visits import log, visit

DOWN, RIGHT = Direction.DOWN, Direction.RIGHT
FIRST, FORK = Edge(0, 0, DOWN), Edge(3, 0, RIGHT)


def test_marks_replace_each_other_rub_out_and_avoid_barriers():
    link, cross = (Draw(mark, (FIRST, Edge(1, 0, RIGHT), Edge(4, 0, DOWN))) for mark in Mark)
    assert played(SAMPLE, link).pencil == ({FIRST}, set())
    assert played(SAMPLE, link, cross).pencil == (set(), {FIRST})
    assert played(SAMPLE, link, link).pencil == Pencil()


def test_marks_change_nothing_that_is_legal_and_are_no_help():
    assert played(SAMPLE, Draw(Mark.CROSS, (FIRST,)), SAMPLE_ROUTE).record.win.stars == 3


def test_marks_are_saved_with_every_change():
    for command, links in [(Draw(Mark.LINK, (FIRST, FORK)), {FIRST, FORK}), (Action.CLEAR_MARKS, set())]:
        with visit() as controller, visit() as other:
            play(controller, controller.open(board(SAMPLE)), command)
            assert other.open(board(SAMPLE)).pencil.links == links


def test_clearing_twice_brings_the_marks_back():
    assert played(SAMPLE, Draw(Mark.LINK, (FORK,)), *[Action.CLEAR_MARKS] * 2).pencil.links == {FORK}


@pytest.mark.parametrize(
    ("marks", "route"), [((), "ddd"), ((FORK,), "dddr"), ((FORK, Edge(3, 0, DOWN)), "ddd")]
)
def test_a_run_goes_on_while_there_is_one_move_or_one_link(marks, route):
    assert "".join(played(SAMPLE, Draw(Mark.LINK, marks), Run(DOWN)).state.route) == route


def test_a_run_can_be_illegal_and_can_win():
    assert "Illegal move" in log(played(SAMPLE, Run(Direction.UP)))
    assert played("*__/XX_", Run(RIGHT)).state.won


def test_a_saved_cross_comes_back_as_a_cross():
    with visit() as controller:
        play(controller, controller.open(board(SAMPLE)), Draw(Mark.LINK, (FIRST,)), Draw(Mark.CROSS, (FORK,)))
    with visit() as controller:
        pencil = controller.open(board(SAMPLE)).pencil
    assert pencil.links == {FIRST}
    assert pencil.crosses == {FORK}
