import pytest

from maze_tui.engine.budget import Budget
from maze_tui.play.advice import open_question
from maze_tui.play.commands import Action, Move
from maze_tui.play.settings import Settings
from maze_tui.play.turn import apply
from tests.boards import SAMPLE, SAMPLE_ROUTE, board, play, played, unsaved_session

FILL = "mode: fill/*__/___/___"


def last_line(game):
    return game.log.lines[-1].text


def test_a_hint_marks_the_next_square_until_the_next_move():
    assert played(SAMPLE, "ddd", Action.HINT).advice.overlay.next_square == (3, 1)
    assert played(SAMPLE, "ddd", Action.HINT, "r").advice.overlay.next_square is None


def test_the_assisted_mark_outlasts_undo_and_try_again():
    assert played(SAMPLE, "ddd", Action.HINT, Action.RESTART).record.assisted
    assert not played(SAMPLE, "d", Action.RESTART).record.assisted


def test_the_coach_speaks_once_for_each_mistake_and_only_when_on():
    def warnings(*commands):
        logs = (played(SAMPLE, *commands[:made]).log for made in range(1, len(commands) + 1))
        return [log.lines[-1].text for log in logs if log.lines and "Coach:" in log.lines[-1].text]

    assert warnings("ddd", "d") == warnings(Action.COACH, "ddd") == []
    assert warnings(Action.COACH, "ddd", "d", "r", "ururr", "u") == [
        "Coach: you can no longer win at par. Take back 1 move.",
        "Coach: you can no longer win. Take back 1 move, or 8 for par.",
    ]
    assert len(played(SAMPLE, Action.COACH, "dddd", Action.UNDO, "d").log.lines) == 1


def test_the_coach_marks_a_game_that_it_has_watched():
    assert played(SAMPLE, Action.COACH, "d", Action.COACH).record.assisted
    assert played(SAMPLE, Action.COACH, SAMPLE_ROUTE).record.assisted
    assert not played(SAMPLE, Action.COACH, Action.COACH, "d").record.assisted
    assert not played(SAMPLE, SAMPLE_ROUTE, Action.COACH, Action.SOLUTION).record.assisted


def test_a_best_route_marks_the_first_costly_move():
    game = played(SAMPLE, "ddddrururrdd", Action.SOLUTION)
    assert game.advice.overlay.costly == (4, 0)
    assert game.advice.overlay.best_route.moves == 10
    assert game.advice.overlay.best_route.won
    assert game.state.moves == 12
    assert "Your move 4 (down, marked !)" in last_line(game)
    assert game.record.assisted


def test_a_best_route_stays_while_it_is_followed():
    assert played(SAMPLE, Action.SOLUTION, "ddd").advice.overlay.best_route
    assert not played(SAMPLE, Action.SOLUTION, "ddd", "d").advice.overlay.best_route


def test_an_answer_to_a_position_since_left_is_dropped():
    coached = Settings(coach=True)
    asked = apply(played(SAMPLE, Action.COACH, "ddd"), Move("d"), coached)
    answer, moved_on = open_question(asked, coach_on=True).search(Budget()), apply(asked, Move("r"), coached)
    assert apply(moved_on, answer, coached) == moved_on
    assert apply(asked, answer, coached) != asked


def test_an_answer_about_a_board_since_left_is_dropped():
    session = unsaved_session(SAMPLE)
    answer = session.question.search(Budget())
    session.go_to(board("*_E"))
    before = session.game
    session.play(answer)
    assert session.game == before
    assert play(session).board.par == 2


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("", "Par is unknown"),
        (Action.HINT, "No hint"),
        (Action.SOLUTION, "No best route is known"),
    ],
)
def test_with_par_unknown_the_game_goes_on_and_claims_nothing(command, said):
    game = played(FILL, command, nodes=0)
    assert game.log.lines[-1].spoken.startswith(said)
    assert not game.record.assisted


@pytest.mark.parametrize("rows", [FILL, "mode: numbers/1 _ 2/_ _ _/3 _ 4"], ids=["fill", "numbers"])
def test_a_perfect_win_through_every_square_has_three_stars_though_par_was_unknown(rows):
    assert played(rows, nodes=0).board.par is None
    game = played(rows, "rrdlldrr", nodes=0)
    assert (game.win.stars, game.board.par) == (3, 8)


def test_a_win_with_gems_claims_no_par_that_is_unknown():
    game = played("*_$_/____/$__E", "rrdlldrrr", nodes=0)
    assert (game.win.stars, game.board.par) == (1, None)
