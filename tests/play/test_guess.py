import pytest

from maze_tui.play.commands import Action, Draw
from maze_tui.rules.grid import Direction, Edge, edges_along
from maze_tui.rules.pencil import Mark, Pencil
from tests.boards import SAMPLE, board, play, played
from tests.storage.visits import log, visit
from tests.terminal import maze

FILL = "mode: fill/*__/___/__E"
SURE, DOUBTFUL = Edge(3, 0, Direction.RIGHT), Edge(3, 1, Direction.RIGHT)
GUESS = Draw(Mark.LINK, (SURE,)), Action.BEGIN_GUESS, Draw(Mark.CROSS, (SURE, DOUBTFUL))


def test_a_dropped_guess_puts_the_marks_back_and_leaves_the_moves():
    game = played(SAMPLE, *GUESS, "dd", Action.DROP_GUESS)
    assert (game.pencil, game.state.moves) == (Pencil(frozenset([SURE])), 2)


def test_a_kept_guess_makes_ordinary_marks():
    assert played(SAMPLE, *GUESS).pencil.tentative == {SURE, DOUBTFUL}
    assert played(SAMPLE, *GUESS, Action.KEEP_GUESS).pencil == Pencil(crosses=frozenset([SURE, DOUBTFUL]))


@pytest.mark.parametrize("ending", [Action.KEEP_GUESS, Action.DROP_GUESS])
def test_each_is_one_step_for_undo_and_all_of_it_is_saved(ending):
    with visit(SAMPLE) as session:
        shown = [session.game, *(play(session, command) for command in (*GUESS, ending))]
        play(session, Action.UNDO)
    with visit() as session:
        assert session.game.pencil == shown[-2].pencil
        play(session, Action.REDO)
        for game in reversed(shown):
            assert session.game.pencil == game.pencil
            play(session, Action.UNDO)


def test_clearing_during_a_guess_is_dropped_with_it():
    assert played(SAMPLE, *GUESS, Action.CLEAR_MARKS, Action.DROP_GUESS).pencil.links == {SURE}


def test_clear_never_brings_a_dropped_guess_back():
    assert not played(SAMPLE, *GUESS, Action.DROP_GUESS, *[Action.CLEAR_MARKS] * 2).pencil.edges


def test_a_hint_only_asks_to_keep_or_drop_and_is_no_help():
    game = played(SAMPLE, *GUESS, Action.HINT)
    assert log(game) == "Hint: keep or drop your guess first."
    assert not game.record.assisted


@pytest.mark.parametrize("commands", [[Action.BEGIN_GUESS], [Action.REDO]])
def test_a_hint_that_a_guess_overtakes_is_never_given(commands):
    with visit(SAMPLE) as session:
        play(session, Action.BEGIN_GUESS, Action.UNDO)
        session.play(Action.HINT)
        session.play(*commands)
        assert not play(session).record.assisted


def test_tentative_links_win_three_stars_and_the_win_keeps_the_guess():
    route = tuple(edges_along(board(FILL).start, map(Direction, "rrdlldrr")))
    dropped = Action.BEGIN_GUESS, Draw(Mark.CROSS, route), Action.DROP_GUESS
    game = played(FILL, *dropped, Action.BEGIN_GUESS, Draw(Mark.LINK, route), Action.FOLLOW)
    assert (game.win.stars, game.pencil) == (3, Pencil(frozenset(route)))


def test_the_plain_game_ends_a_tentative_marks_line_with_a_question_mark(board_file):
    typed = (
        "link 4 1 r\nguess\ncross 4 2 r\nguess\nmarks\ndrop\nmarks\nkeep\nguess\nlink 4 2 r\nkeep\nmarks\n"
    )
    printed = maze(board_file(), typed=typed).stdout
    listed = [line for line in printed.splitlines() if line.startswith(tuple(Mark))]
    assert listed == ["link 4 1 r", "cross 4 2 r?", "link 4 1 r", "link 4 1 r", "link 4 2 r"]
    assert "under way already" in printed
    assert "No guess is under way" in printed
