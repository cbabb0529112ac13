import pytest

from maze_tui.engine.budget import Budget
from maze_tui.play.advice import open_question
from maze_tui.play.commands import Action, Move, Switch
from maze_tui.play.game import Notes
from maze_tui.play.turn import apply, start
from tests.boards import SAMPLE, SAMPLE_ROUTE, after, played

FILL = "mode: fill/*__/___/___"


def last_line(game):
    return game.notes.log[-1].text


@pytest.mark.parametrize(
    ("rows", "route", "hint"),
    [
        (SAMPLE, "d", "go down. It is the only legal move."),
        (SAMPLE, "", "go down. Going right would cut off the exit."),
        (SAMPLE, "ddd", "go right. The best finish takes 7 moves."),
        (FILL, "r", "go right. That square has only one other way in or out."),
        ("_$__/____/X*XE/X___", "", "go up. Going down would cut off the gem at row 1, column 2."),
        (
            SAMPLE,
            "ddddr",
            "you can no longer win at par. Take back 2 moves. Or go up: the best finish takes 7 moves.",
        ),
        (SAMPLE, "r", "you can no longer win. Take back 1 move."),
        (SAMPLE, "dddrdl", "you can no longer win. Take back 2 moves."),
        (SAMPLE, "ddddrururru", "you can no longer win. Take back 1 move, or 8 for par."),
    ],
)
def test_hints(rows, route, hint):
    game = played(rows, route, Action.HINT)
    assert last_line(game) == f"Hint: {hint}"
    assert game.notes.assisted


def test_a_hint_marks_the_next_square_until_the_next_move():
    assert played(SAMPLE, "ddd", Action.HINT).notes.marks.hint == (3, 1)
    assert played(SAMPLE, "ddd", Action.HINT, "r").notes.marks.hint is None


def test_the_assisted_mark_outlasts_undo_and_try_again():
    assert played(SAMPLE, "d", Action.HINT, Action.RESTART).notes.assisted
    assert not played(SAMPLE, "d", Action.RESTART).notes.assisted


def test_the_coach_speaks_once_for_each_mistake_and_only_when_on():
    def warnings(*commands):
        return [line.text for line in played(SAMPLE, *commands).notes.log if line.text.startswith("Coach:")]

    assert warnings("ddd", "d") == warnings(Action.COACH, "ddd") == []
    assert warnings(Action.COACH, "ddd", "d", "r", "ururr", "u") == [
        "Coach: you can no longer win at par. Take back 1 move.",
        "Coach: you can no longer win. Take back 1 move, or 8 for par.",
    ]
    assert played(SAMPLE, Action.COACH, "dddd", Action.UNDO, "d").notes.current == 1


def test_the_coach_marks_a_game_that_it_has_watched():
    assert played(SAMPLE, Action.COACH, "d", Action.COACH).notes.assisted
    assert played(SAMPLE, Action.COACH, SAMPLE_ROUTE).notes.assisted
    assert not played(SAMPLE, Action.COACH, Action.COACH, "d").notes.assisted
    assert not played(SAMPLE, SAMPLE_ROUTE, Action.COACH, Action.SOLUTION).notes.assisted


def test_a_best_route_marks_the_first_costly_move():
    game = played(SAMPLE, "ddddrururrdd", Action.SOLUTION)
    assert game.notes.marks.costly == (4, 0)
    assert (game.notes.marks.best.moves, game.notes.marks.best.won, game.state.moves) == (10, True, 12)
    assert "Your move 4 (down, marked !)" in last_line(game)
    assert game.notes.assisted


def test_a_best_route_stays_while_it_is_followed():
    assert played(SAMPLE, Action.SOLUTION, "ddd").notes.marks.best
    assert not played(SAMPLE, Action.SOLUTION, "ddd", "d").notes.marks.best


@pytest.mark.parametrize("since", [Move("r"), Switch(start(after("*_E"), Notes()))])
def test_an_answer_to_a_position_since_left_is_dropped(since):
    asked = apply(played(SAMPLE, Action.COACH, "ddd"), Move("d"))
    answer, moved_on = open_question(asked).search(Budget()), apply(asked, since)
    assert apply(moved_on, answer) == moved_on
    assert apply(asked, answer) != asked


def test_with_par_unknown_the_game_goes_on_and_claims_nothing():
    game = played(FILL, Action.HINT, Action.SOLUTION, "rrdlldrr", nodes=0)
    assert [line.text.split(":")[0] for line in game.notes.log] == [
        "Par is unknown",
        "No hint",
        "No best route is known",
        "You win in 8 moves, par unknown!",
    ]
    assert not game.notes.assisted
