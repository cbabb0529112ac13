from itertools import chain

import pytest

from maze_tui.play.commands import Action, Draw, Press, Release, Run, Slide
from maze_tui.rules.grid import Direction, Edge, Square
from maze_tui.rules.pencil import Mark, Pencil, link_faults
from tests.boards import SAMPLE, SAMPLE_ROUTE, play, played
from tests.storage.visits import log, visit

DOWN, RIGHT = Direction.DOWN, Direction.RIGHT
FIRST, FORK = Edge(0, 0, DOWN), Edge(3, 0, RIGHT)


def test_marks_replace_each_other_rub_out_and_avoid_barriers():
    link, cross = (Draw(mark, (FIRST, Edge(1, 0, RIGHT), Edge(4, 0, DOWN))) for mark in Mark)
    assert played(SAMPLE, link).pencil == Pencil(links={FIRST})
    assert played(SAMPLE, link, cross).pencil == Pencil(crosses={FIRST})
    assert played(SAMPLE, link, link).pencil == Pencil()


def test_marks_change_nothing_that_is_legal_and_are_no_help():
    assert played(SAMPLE, Draw(Mark.CROSS, (FIRST,)), SAMPLE_ROUTE).win.stars == 3


def test_marks_are_saved_with_every_change():
    for command, links in [(Draw(Mark.LINK, (FIRST, FORK)), {FIRST, FORK}), (Action.CLEAR_MARKS, set())]:
        with visit(SAMPLE) as session:
            play(session, command)
            with visit(SAMPLE) as other:
                assert other.game.pencil.links == links


def test_clearing_twice_only_clears_and_one_undo_brings_the_marks_back():
    with visit(SAMPLE) as session:
        assert not play(session, Draw(Mark.LINK, (FORK,)), *[Action.CLEAR_MARKS] * 2).pencil.links
        assert play(session, Action.UNDO).pencil.links == {FORK}


@pytest.mark.parametrize(
    ("marks", "route"), [((), "ddd"), ((FORK,), "dddr"), ((FORK, Edge(3, 0, DOWN)), "ddd")]
)
def test_a_run_goes_on_while_there_is_one_move_or_one_link(marks, route):
    assert "".join(played(SAMPLE, Draw(Mark.LINK, marks), Run(DOWN)).state.route) == route


def test_a_run_can_be_illegal_and_can_win():
    assert "Illegal move" in log(played(SAMPLE, Run(Direction.UP)))
    assert played("*__/XX_", Run(RIGHT)).state.won


def test_a_saved_cross_comes_back_as_a_cross():
    with visit(SAMPLE) as session:
        play(session, Draw(Mark.LINK, (FIRST,)), Draw(Mark.CROSS, (FORK,)))
    with visit(SAMPLE) as session:
        pencil = session.game.pencil
    assert pencil.links == {FIRST}
    assert pencil.crosses == {FORK}


OPEN = "mode: fill/*__/___/___"
SNAKE = [(0, 0), (0, 2), (1, 2), (1, 0), (2, 0), (2, 2)]


def stroke(first, *others, right_button=False):
    slides = [Slide(Square(*square)) for square in others]
    return [Press(Square(*first), right_button), *slides, Release(Square(*(others or [first])[-1]))]


def texts(game):
    return [line.text for line in game.log.lines]


def test_a_click_acts_on_release_and_only_if_the_pointer_never_left_the_square():
    press, release = stroke((1, 0))
    assert played(OPEN, press).state.moves == 0
    assert played(OPEN, press, release).state.moves == 1
    assert played(OPEN, press, Release(None)).state.moves == 0
    wandered = played(OPEN, *stroke((1, 0), (2, 0), (1, 0)))
    assert wandered.state.moves == 0
    assert texts(played(OPEN, *stroke((1, 0), (2, 0), (1, 0)), Action.UNDO)) == ["Nothing to undo."]


def test_a_drag_beside_the_marker_pencils_and_one_from_the_trail_draws_the_route():
    beside = played(OPEN, *stroke((1, 0), (2, 0)))
    assert (beside.state.moves, beside.pencil.links) == (0, {Edge(1, 0, DOWN)})
    assert "".join(played(OPEN, "rrd", *stroke((0, 1), (1, 1))).state.route) == "rd"


def test_the_left_button_draws_crosses_while_the_pencil_is_set_to_them():
    game = played(OPEN, Action.PENCIL, Action.PEN_MARK, *stroke((1, 0), (1, 1)))
    assert game.pencil == Pencil(crosses={Edge(1, 0, RIGHT)})


def test_a_stroke_that_cuts_a_corner_goes_round_the_open_side():
    game = played("mode: fill/*___/__X_/____", *stroke((1, 1), (2, 2)))
    assert game.pencil.links == {Edge(1, 1, DOWN), Edge(2, 1, RIGHT)}


def test_undo_takes_back_the_last_thing_done_and_redo_makes_it_again():
    done = [["r"], stroke((2, 2), (2, 0), (1, 0)), ["r"], [Action.CLEAR_MARKS]]
    stages = [played(OPEN, *chain(*done[:number])) for number in range(5)]
    for undos in range(5):
        for redos in range(undos + 1):
            game = played(OPEN, *chain(*done), *[Action.UNDO] * undos, *[Action.REDO] * redos)
            expected = stages[4 - undos + redos]
            assert (game.state.path, game.pencil) == (expected.state.path, expected.pencil)


def test_a_stroke_by_keys_is_one_thing_to_undo():
    strokes = [Action.PENCIL, "d", Action.PEN_DOWN, "d", "r", Action.PEN_DOWN, Action.PEN_DOWN, "r", "u"]
    assert played(OPEN, *strokes, Action.UNDO).pencil.links == {Edge(1, 0, DOWN), Edge(2, 0, RIGHT)}


def test_try_again_takes_back_moves_alone_and_marks_never_throw_moves_away():
    game = played(
        OPEN, "r", *stroke((2, 2), (2, 1)), "r", Action.RESTART, *stroke((2, 0), (1, 0)), Action.REDO
    )
    assert (game.state.moves, len(game.state.undone), len(game.pencil.links)) == (1, 1, 2)


def test_the_plain_games_undo_takes_back_moves_alone():
    game = played(OPEN, "r", Draw(Mark.LINK, (Edge(2, 0, RIGHT),)), Action.UNDO_MOVE)
    assert (game.state.moves, len(game.pencil.links)) == (0, 1)


def test_a_stroke_that_makes_the_route_whole_wins_and_undo_takes_back_the_whole_walk():
    whole = stroke(*SNAKE[::-1])
    assert not played(OPEN, *whole[:-1]).state.won
    assert played(OPEN, *whole).win.stars == 3
    undone = played(OPEN, *whole, Action.UNDO)
    assert (undone.state.moves, len(undone.pencil.links)) == (0, 8)
    assert texts(undone) == ["The route is whole: f walks it."]
    assert played(OPEN, *whole, Action.UNDO, Action.FOLLOW).state.won
    assert played(OPEN, *whole, Action.UNDO, Action.REDO).state.won
    assert played(OPEN, *whole, Action.RESTART).pencil == Pencil()


def test_the_route_is_walked_from_the_marker_and_not_past_a_branch():
    rest, branch = stroke(*SNAKE[:1:-1]), stroke((2, 1), (1, 1))
    assert played(OPEN, "rrd", *rest).state.won
    assert not played(OPEN, *branch, "rrd", *rest).state.won
    assert played(OPEN, *branch, "rrd", *rest, *branch).state.won


def test_links_walk_nothing_where_squares_may_be_left_out():
    assert played("*__", *stroke((0, 2), (0, 0))).state.moves == 0


def test_a_route_that_a_move_makes_whole_waits_for_follow():
    game = played(OPEN, *stroke(*SNAKE[:0:-1]), "rr")
    assert game.state.moves == 2
    assert texts(game) == ["The route is whole: f walks it."]


def test_follow_says_why_it_does_not_move():
    assert texts(played(OPEN, Action.FOLLOW))[0].startswith("Nothing to follow")
    assert played(SAMPLE, "d", Action.FOLLOW).state.moves == 3


@pytest.mark.parametrize(
    ("route", "strokes", "fault", "wrong"),
    [
        ("", [[(1, 0), (1, 1), (2, 1), (2, 0), (1, 0)], [(0, 1), (0, 2)]], "close a loop", 4),
        ("", [[(1, 0), (1, 2)], [(1, 1), (0, 1)], [(1, 2), (0, 2)]], "too many", 3),
        ("", [[(2, 1), (2, 2), (1, 2)]], "too many", 2),
        ("r", [[(1, 1), (0, 1), (0, 2)]], "too many", 2),
        ("r", [[(1, 0), (0, 0), (0, 1), (1, 1), (1, 0)]], "", 0),
    ],
    ids=["ring", "three", "exit", "marker", "behind the marker"],
)
def test_links_that_break_a_rule_are_wrong_at_once_and_that_is_no_help(route, strokes, fault, wrong):
    game = played(OPEN, route, *chain(*(stroke(*squares) for squares in strokes)))
    assert len(link_faults(game.state, game.pencil.links)) == wrong
    assert fault in " ".join(texts(game))
    assert not game.record.assisted


def test_a_route_with_a_gap_is_not_whole_though_a_stray_link_makes_up_the_number():
    game = played(OPEN, *stroke((1, 0), (0, 0)), "r", *stroke((2, 1), *SNAKE[-2:0:-1], (0, 1)))
    assert (game.state.moves, game.whole_route) == (1, False)


def test_a_few_links_beside_a_long_trail_are_out_of_play():
    game = played(OPEN, *stroke((0, 1), (1, 1), (1, 0)), *stroke((1, 1), (2, 1)), "rr")
    assert not link_faults(game.state, game.pencil.links)


NUMBERED = "mode: numbers/1 _ 3/_ _ _/2|_ 4"


@pytest.mark.parametrize(
    ("route", "squares", "wrong"),
    [
        ("", [(0, 2), (0, 0)], 2),
        ("", [(2, 0), (1, 0), (1, 2), (2, 2)], 4),
        ("", [(2, 0), (1, 0), (1, 2), (0, 2)], 0),
        ("d", [(2, 2), (2, 1), (1, 1), (1, 0)], 3),
        ("", [(2, 1), (2, 0)], 0),
    ],
    ids=["1 to 3", "2 to 4", "2 to 3", "from the marker", "no link crosses a wall"],
)
def test_links_that_join_numbers_out_of_order_are_wrong(route, squares, wrong):
    game = played(NUMBERED, route, *stroke(*squares))
    assert len(link_faults(game.state, game.pencil.links)) == wrong
    assert ("Wrong, since the links join numbers out of order." in texts(game)) == bool(wrong)
    assert game.pencil.links.isdisjoint(game.state.puzzle.walls)
