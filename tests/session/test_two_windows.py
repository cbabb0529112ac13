"""A window never overwrites a game that it has not seen."""

from threading import Event

import pytest

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.play.commands import Action, Draw, Move
from maze_tui.play.settings import Settings
from maze_tui.rules.grid import Direction, Edge
from maze_tui.rules.pencil import Mark
from tests.boards import LESSON, LONG_WAY, SAMPLE, SAMPLE_ROUTE, after, board, play
from tests.storage.visits import Time, locked, log, stats, tamper, visit, win

LINK = Draw(Mark.LINK, (Edge(3, 0, Direction.RIGHT),))
REPLACED = "This board has been played in another window, so here is that game."


def stored():
    with visit(SAMPLE) as session:
        return session.game


@pytest.mark.parametrize("command", ["r", "u", LINK, Action.HINT, Action.UNDO])
def test_a_stale_window_takes_up_the_stored_game_and_drops_the_input_that_found_it_out(command):
    with visit(SAMPLE) as stale:
        play(stale, "d")
        with visit(SAMPLE) as other:
            play(other, "ddr")
        stale.save()
        assert stale.game.state.moves == 1
        game = play(stale, command)
        assert log(game) == REPLACED
        assert game.state == stored().state == after(SAMPLE, "dddr")
        assert not game.pencil.edges
        assert not game.record.assisted
        assert play(stale, Action.UNDO).state.moves == 1
        assert play(stale, Action.REDO).state.moves == 4


def test_a_dropped_move_is_no_change_of_mind():
    with visit(SAMPLE) as stale:
        play(stale, "ddd", Action.RESTART)
        with visit(SAMPLE) as other:
            play(other, "dd")
        play(stale, "r")
        stale.time.passes(1)
        assert play(stale, SAMPLE_ROUTE[2:]).win.stars == 3


def test_the_moves_and_marks_of_the_next_second_are_dropped_too_and_the_notice_stays_for_ten():
    with visit(SAMPLE) as stale, visit(SAMPLE) as other:
        play(other, "dd")
        play(stale, "d")
        stale.time.passes(0.9)
        game = play(stale, "d", LINK, Action.RESTART, Action.FOLLOW, "d")
        assert (game.state.moves, game.pencil.edges, log(game)) == (2, set(), REPLACED)
        stale.time.passes(0.1)
        assert play(stale, "d").state.moves == 3
        stale.time.passes(8.9)
        assert log(play(stale, "r")) == REPLACED
        stale.time.passes(0.2)
        assert log(play(stale, "r")) == ""


def test_a_window_that_catches_up_drops_no_move():
    with visit(SAMPLE) as stale, visit(SAMPLE) as other:
        play(other, "dd")
        stale.catch_up()
        assert (stale.game.state.moves, log(stale.game)) == (2, REPLACED)
        assert play(stale, "d").state.moves == stored().state.moves == 3


def test_the_window_that_is_ahead_goes_on_without_a_word():
    with visit(SAMPLE) as stale, visit(SAMPLE) as ahead:
        play(ahead, "ddd")
        play(stale, "r")
        assert log(play(ahead, "r")) == ""
        assert play(ahead, Action.UNDO, Action.UNDO).state.moves == 2
    assert stored().state.moves == 2


def test_marks_made_in_another_window_are_taken_up_too():
    with visit(SAMPLE) as stale, visit(SAMPLE) as other:
        play(other, LINK)
        game = play(stale, "d")
    assert (game.state.moves, game.pencil.links) == (0, set(LINK.edges))


def test_a_stale_windows_win_is_shown_and_saved_with_all_the_help_and_the_other_game_stays():
    time = Time()
    with visit(SAMPLE, time) as stale:
        play(stale, SAMPLE_ROUTE[:-1])
        stale.show_board(False)
        with visit(SAMPLE, time) as other:
            time.passes(40)
            play(other, Action.RESTART, Action.HINT, "dd")
        won = play(stale, "d").win
    assert (won.stars, won.assisted, won.seconds) == (1, True, 40)
    assert stats()["won"] == 1
    assert stored().state.moves == 2


def test_a_game_won_in_another_window_is_taken_up_with_its_win_and_stops_the_clock():
    with visit(SAMPLE) as stale, visit(SAMPLE) as other:
        other.time.passes(30)
        play(other, LONG_WAY)
        assert play(stale, "d").win.seconds == 30
        assert not stale.clock.running
    assert len(stats()["history"]) == 1


def test_clocks_and_help_merge_without_a_word():
    with visit(SAMPLE) as first, visit(SAMPLE) as second:
        second.time.passes(50)
        play(second, Action.HINT)
        first.time.passes(10)
        game = play(first, "d")
        assert (game.state.moves, game.record.assisted, first.clock.read(), log(game)) == (1, True, 50, "")


def test_neither_window_loses_a_level_or_a_setting():
    with visit(SAMPLE) as by_code, visit(BoardSpec()) as dealt:
        by_code.go_to(dealt.game.state.puzzle)
        by_code.configure(by_code.settings.replace(theme="nord"))
        dealt.configure(dealt.settings.replace(keys="vi"))
        assert win(by_code).record.level == "easy"
    with visit(SAMPLE) as session:
        assert session.settings == Settings(keys="vi", theme="nord")


def test_undo_back_to_a_board_takes_up_what_was_played_on_it_meanwhile():
    with visit(SAMPLE) as session, visit(SAMPLE) as other:
        session.go_to(BoardSpec())
        play(other, "dd")
        assert play(session, Action.UNDO).state.moves == 2


# Locks and slow disks


def test_a_board_opened_while_the_file_is_locked_is_saved_once_it_is_free():
    with visit(BoardSpec()) as session:
        with locked():
            session.go_to(board(SAMPLE))
            assert "Not saving" in log(play(session, "dd"))
        assert log(play(session, "d")) == ""
        assert stored().state.moves == 3


def test_a_game_found_in_a_file_that_could_not_be_read_is_taken_up():
    with visit(SAMPLE) as session:
        play(session, "ddd")
    with visit(BoardSpec()) as session:
        with locked():
            session.go_to(board(SAMPLE))
            play(session, "r")
        assert log(play(session, LINK)) == REPLACED
        assert session.game.state == after(SAMPLE, "ddd")
    with visit(SAMPLE) as session:
        assert play(session, Action.UNDO).state.path == after(SAMPLE, "r").path


def test_boards_that_were_left_while_the_file_was_locked_are_not_lost():
    with visit(SAMPLE) as session, locked():
        play(session, "dd")
        session.go_to(LESSON[1])
        win(session)
        session.go_to(board("*_E"))
        play(session, "rr")
        assert (session.standing.lessons_finished, session.standing.has_won("classic")) == ({1}, True)
        session.go_to(board(SAMPLE))
        assert session.game.state.moves == 2
        session.go_to(board("*_E"))
    assert stored().state.moves == 2
    assert stats()["won"] == 1


def test_a_game_that_the_file_has_lost_is_saved_again():
    with visit(SAMPLE) as session:
        play(session, "dd")
        tamper("DELETE FROM games")
        assert play(session, "u").state.moves == stored().state.moves == 2


def test_a_slow_disk_keeps_no_move_waiting():
    with visit(SAMPLE) as session:
        session.save_timeout, disk = 0, Event()
        session.library.database.write(lambda _: disk.wait())
        for letter in "ddd":
            session.play(Move(letter))
        moves, saving = session.game.state.moves, session.saving
        disk.set()
        assert moves == 3
        saving.result()
        session.save_timeout = None
        session.continue_saving()
        assert stored().state.moves == 3


def test_help_and_time_on_a_board_that_was_left_while_the_file_was_locked_are_not_lost():
    with visit(SAMPLE) as session, locked():
        play(session, Action.HINT)
        session.go_to(LESSON[1])
        session.time.passes(40)
        session.go_to(BoardSpec())
    assert stored().record.assisted
    with visit(LESSON[1]) as session:
        assert session.clock.read() == 40


def test_a_board_found_unwinnable_stays_so_when_another_window_has_saved_meanwhile():
    with visit("*_X_") as session, visit("*_X_") as other:
        other.play(Move("r"))
        play(session)
    assert stats()["unfinished"] == []
