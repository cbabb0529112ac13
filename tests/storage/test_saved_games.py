import json

import pytest

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.notation.codes import to_code
from maze_tui.play.commands import Action, Draw, Move, Switch
from maze_tui.play.settings import Settings
from maze_tui.rules.grid import Direction, Edge
from maze_tui.rules.modes import Level
from maze_tui.rules.pencil import Mark
from maze_tui.rules.puzzle import Mode
from tests.boards import LONG_WAY, SAMPLE, SAMPLE_ROUTE, after, board, play
from tests.storage.visits import log, tamper, visit, win
from tests.terminal import maze

SPEC = BoardSpec(Mode.FILL, Level.MEDIUM, 6, 7)


def test_a_game_resumes_with_its_undo_history_and_assisted_mark():
    with visit() as controller:
        left = play(controller, controller.open(board(SAMPLE)), "dddr", Action.UNDO, Action.HINT)
    with visit() as controller:
        game = controller.resume_or_deal()
    assert game.state == left.state
    assert game.state.undone == ((3, 1),)
    assert game.record.assisted
    assert "Resumed" in log(game)


@pytest.mark.parametrize(("rows", "route"), [(SAMPLE, ""), (SAMPLE, SAMPLE_ROUTE), ("*_X_", "r")])
def test_unless_begun_winnable_and_not_won_it_deals_the_last_kind(rows, route):
    with visit() as controller:
        controller.new_game(SPEC)
        play(controller, controller.open(board(rows)), route)
    with visit() as controller:
        game = controller.resume_or_deal()
    assert game.state.moves == 0
    assert game.state.puzzle.mode == Mode.FILL
    assert game.state.puzzle.width == 7


@pytest.mark.parametrize(
    "commands", [["d"], ["d", Action.UNDO], [Draw(Mark.LINK, (Edge(0, 0, Direction.DOWN),))]]
)
def test_a_move_an_undone_move_or_a_mark_makes_a_game_unfinished(commands):
    with visit() as controller:
        assert controller.games.count_unfinished() == 0
        play(controller, controller.open(board(SAMPLE)), *commands)
        assert controller.games.count_unfinished() == 1
        assert list(controller.games.unfinished()) == [board(SAMPLE)]


def test_each_board_keeps_its_own_game_and_undo_after_new_makes_it_the_last_again():
    with visit() as controller:
        play(controller, controller.open(board("*__/___")), "d")
        game = play(controller, controller.open(board(SAMPLE)), "dd")
        play(controller, game, Switch(controller.new_game()), Action.UNDO)
    with visit() as controller:
        assert controller.resume_or_deal().state == game.state
        assert controller.open(board("*__/___")).state.moves == 1


def test_a_personal_best_only_improves_and_replays_count_once():
    with visit() as controller:
        for route, best, at_par in [(LONG_WAY, 12, 0), (SAMPLE_ROUTE, 10, 1), (LONG_WAY, 10, 1)]:
            play(controller, controller.open(board(SAMPLE)), route)
            assert controller.open(board(SAMPLE)).record.personal_best == best
            assert controller.records().total == (1, at_par)


@pytest.mark.parametrize(
    "help", [[Action.HINT], [Action.COACH, "d", Action.COACH], [LONG_WAY, Action.SOLUTION]]
)
def test_help_on_an_earlier_visit_still_rules_out_at_par(help):
    with visit() as controller:
        play(controller, controller.open(board(SAMPLE)), *help, Action.RESTART)
    with visit() as controller:
        game = play(controller, controller.open(board(SAMPLE)), SAMPLE_ROUTE)
        assert not game.win.at_par
        assert "You win in 10 moves, with help" in log(game)
        assert controller.records().total == (1, 0)


def test_two_games_on_one_board_lose_no_record_or_setting():
    with visit() as first, visit() as second:
        slow = second.open(board(SAMPLE))
        win(first, first.open(board(SAMPLE)))
        first.configure(first.settings._replace(theme="nord"))
        play(second, slow, LONG_WAY)
        second.configure(second.settings._replace(keys="vi"))
    with visit() as controller:
        assert controller.open(board(SAMPLE)).record.personal_best == 10
        assert controller.records().total == (1, 1)
        assert controller.settings == Settings(keys="vi", theme="nord")


@pytest.mark.parametrize("change", ["moves = 'rr'", "undone = 'zz'", "moves = x'00'"])
def test_a_saved_game_is_not_trusted(change):
    with visit() as controller:
        play(controller, controller.open(board(SAMPLE)), "dd")
    tamper(f"UPDATE games SET {change}")
    tamper("INSERT INTO settings VALUES ('keys', 'emacs'), ('kind', 'fill hard 99 1')")
    with visit() as controller:
        game = controller.resume_or_deal()
        assert game.state == after(SAMPLE)
        assert controller.settings == Settings()
        assert "breaks the rules" in log(game)
    with visit() as controller:
        assert log(controller.open(board(SAMPLE))) == ""


@pytest.mark.parametrize("value", ["1e300", "'x'", "-1", "x'ff'"])
@pytest.mark.parametrize(
    "column", ["best", "stars", "level", "best_seconds", "seconds", "unfinished", "won_order"]
)
def test_a_damaged_value_costs_neither_the_game_nor_the_win(column, value):
    with visit() as controller:
        play(controller, controller.open(board(SAMPLE)), LONG_WAY, Action.RESTART, "dd")
    tamper(f"UPDATE games SET {column} = {value}")
    for moves in (2, 3):
        with visit() as controller:
            assert play(controller, controller.resume_or_deal(), "d").state.moves == moves + 1
            assert controller.records().total == (1, 0)


def test_a_game_whose_board_is_damaged_is_passed_over_with_a_word():
    with visit() as controller:
        play(controller, controller.open(board(SAMPLE)), "dd")
        play(controller, controller.open(board("*__/___")), "d")
    tamper("UPDATE games SET code = 'mz-' WHERE moves = 'd'")
    with visit() as controller:
        game = controller.resume_or_deal()
    assert game.state.moves == 2
    assert "board is damaged" in log(game)


def test_a_board_that_was_only_looked_at_displaces_no_game():
    with visit() as controller:
        play(controller, controller.open(board("*__/___")), "d")
        game = play(controller, controller.open(board(SAMPLE)), "dd")
        play(controller, game, Switch(controller.new_game()), Switch(controller.daily()), Action.HINT)
        play(controller, controller.open(board("*__/___")))
    with visit() as controller:
        assert controller.resume_or_deal().state == game.state
    unfinished = json.loads(maze("stats", "--json").stdout)["unfinished"]
    assert unfinished == [to_code(board(SAMPLE)), to_code(board("*__/___"))]


def test_to_open_a_begun_board_with_the_coach_on_is_no_help_and_the_coach_is_silent():
    with visit() as controller:
        play(controller, controller.open(board(SAMPLE)), "ddddr", Action.COACH)
    with visit() as controller:
        game = play(controller, controller.resume_or_deal(), Action.UNDO)
        assert not game.record.assisted
        assert "Coach" not in log(game)
        assert play(controller, game, Action.REDO).record.assisted


def test_a_win_made_before_par_is_known_is_at_par_once_it_is():
    with visit() as controller:
        game = controller.play(controller.open(board(SAMPLE)), Move(SAMPLE_ROUTE))
        assert play(controller, game, Action.UNDO, Action.HINT).record.win.at_par
        assert controller.records().total == (1, 1)


def test_the_coach_stays_on_through_a_change_of_board_and_back():
    with visit() as controller:
        game, other = controller.open(board("*__/___")), controller.open(board(SAMPLE))
        game = play(controller, game, Action.COACH, Switch(other))
        assert "Coach: you can no longer" in log(play(controller, game, "dddd"))
        game = play(controller, game, Switch(controller.new_game()), Action.COACH, Action.UNDO)
        assert "Coach: you can no longer" not in log(play(controller, game, "dddd"))


def test_after_a_move_undo_stays_on_the_new_board():
    with visit() as controller:
        game = play(
            controller,
            controller.open(board("*__/___")),
            Switch(controller.open(board(SAMPLE))),
            "d",
            Action.UNDO,
        )
        assert game.state == after(SAMPLE, "d").undo()


def test_a_hint_that_a_move_overtook_is_never_given():
    with visit() as controller:
        game = controller.play(
            controller.play(play(controller, controller.open(board(SAMPLE))), Action.HINT), Move("d")
        )
        assert "Hint" not in log(play(controller, game))


def test_a_dealt_board_keeps_its_level_when_another_game_saves_it_with_none():
    with visit() as first, visit() as second:
        dealt = first.new_game(SPEC)
        by_code = second.open(dealt.state.puzzle)
        win(first, dealt)
        win(second, by_code)
        assert second.records().tallies["fill", "medium"].won == 1


def test_another_game_cannot_take_the_assisted_mark_off():
    with visit() as first, visit() as second:
        unaware = second.open(board(SAMPLE))
        play(first, first.open(board(SAMPLE)), Action.HINT)
        play(second, unaware, "d", SAMPLE_ROUTE[1:])
        assert second.records().total == (1, 0)


def test_a_hint_in_a_stale_window_does_not_overwrite_the_other_windows_moves():
    with visit() as stale, visit() as other:
        game = stale.open(board(SAMPLE))
        play(other, other.open(board(SAMPLE)), "ddd")
        assert play(stale, game, Action.HINT).record.assisted
    with visit() as controller:
        assert controller.open(board(SAMPLE)).state.moves == 3


def test_a_hint_that_the_win_overtakes_is_no_help():
    with visit() as controller:
        game = play(controller, controller.open(board(SAMPLE)))
        waiting = controller.play(game, Action.HINT)
        won = controller.play(waiting, Move(tuple(map(Direction, SAMPLE_ROUTE))))
        assert won.win.stars == 3


def test_the_coach_says_nothing_of_moves_made_before_it_was_on():
    with visit() as controller:
        game = play(controller, controller.open(board(SAMPLE)), "r", Action.COACH)
        assert "Coach:" not in log(game)
        assert game.overlay.costly is None
        assert not game.record.assisted
