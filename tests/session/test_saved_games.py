"""What comes back when a board is opened again."""

import pytest

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.notation.codes import to_code
from maze_tui.play.commands import Action, Click, Draw
from maze_tui.play.settings import Settings
from maze_tui.rules.grid import Direction, Edge, Square
from maze_tui.rules.modes import Level, Mode
from maze_tui.rules.pencil import Mark
from tests.boards import LESSON, LONG_WAY, SAMPLE, SAMPLE_ROUTE, after, board, play
from tests.storage.visits import TODAY, log, records_of, stats, tamper, visit, win

SPEC = BoardSpec(Mode.FILL, Level.MEDIUM, 6, 7)
OTHER = "*__/___"
LINK = Draw(Mark.LINK, (Edge(3, 0, Direction.RIGHT),))
CROSS = Draw(Mark.CROSS, LINK.edges)


def test_a_game_resumes_with_its_moves_to_redo_and_its_help():
    with visit(SAMPLE) as session:
        left = play(session, "dddr", Action.UNDO, Action.HINT)
    with visit() as session:
        assert session.game.state == left.state
        assert session.game.record.assisted
        assert "Resumed" in log(session.game)


def test_the_history_is_saved_with_the_game_in_both_directions():
    commands = ["d", LINK, "d", CROSS, Click(Square(0, 0)), "r", Action.CLEAR_MARKS]
    with visit(SAMPLE) as session:
        shown = [session.game, *(play(session, command) for command in commands)]
        play(session, Action.UNDO, Action.UNDO)
    with visit() as session:
        play(session, Action.REDO, Action.REDO)
        for before in reversed(shown):
            assert (session.game.state.path, session.game.pencil) == (before.state.path, before.pencil)
            play(session, Action.UNDO)
        assert "Nothing to undo" in log(session.game)


def test_the_last_500_steps_are_saved_and_before_them_each_move_is_a_step():
    with visit(SAMPLE) as session:
        play(session, "dd", *[LINK] * 501)
    with visit() as session:
        assert play(session, *[Action.UNDO] * 499).pencil.links == frozenset()
        assert play(session, Action.UNDO).state.moves == 2
        game = play(session, Action.UNDO)
        assert (game.state.moves, game.pencil.links) == (1, set(LINK.edges))


def test_cleared_marks_can_be_brought_back_at_the_next_launch():
    with visit(SAMPLE) as session:
        play(session, LINK, Action.CLEAR_MARKS)
    with visit() as session:
        assert play(session, Action.UNDO).pencil.links == set(LINK.edges)


@pytest.mark.parametrize(
    ("rows", "commands", "seconds", "is_unfinished"),
    [
        (SAMPLE, [], 59, False),
        (SAMPLE, [], 60, True),
        (SAMPLE, ["u"], 0, False),
        (SAMPLE, ["d"], 0, True),
        (SAMPLE, ["d", Action.UNDO], 0, True),
        (SAMPLE, [LINK], 0, True),
        (SAMPLE, [Action.HINT], 0, True),
        (SAMPLE, [Action.SOLUTION, Action.HIDE_SOLUTION], 0, True),
        ("*X_/___", [Action.HINT], 0, True),
        ("*X_/___", [Action.HINT, Action.HIDE_SOLUTION], 0, True),
        ("*_X_", ["r"], 60, False),
        (SAMPLE, [SAMPLE_ROUTE], 60, False),
        (SAMPLE, [Action.HINT, SAMPLE_ROUTE, Action.RESTART], 60, False),
        (SAMPLE, [SAMPLE_ROUTE, Action.RESTART, "d"], 0, True),
        (SAMPLE, [SAMPLE_ROUTE, Action.RESTART, LINK], 0, True),
        (SAMPLE, [SAMPLE_ROUTE, Action.RESTART, "d", Action.UNDO], 0, False),
    ],
)
def test_a_bare_launch_resumes_an_unfinished_game_or_else_deals_the_last_kind(
    rows, commands, seconds, is_unfinished
):
    with visit(SPEC) as session:
        session.go_to(board(rows))
        play(session, *commands)
        session.time.passes(seconds)
    assert stats()["unfinished"] == [to_code(board(rows))] * is_unfinished
    with visit() as session:
        assert session.standing.unfinished == is_unfinished
        puzzle = session.game.state.puzzle
        assert (puzzle == board(rows)) == is_unfinished
        assert is_unfinished or (puzzle.mode, puzzle.height) == (SPEC.mode, SPEC.height)


def test_a_lesson_under_way_is_resumed_as_a_lesson_and_adds_no_record():
    with visit(LESSON[1]) as session:
        play(session, "d")
    with visit(LESSON[1].puzzle) as session:
        assert (session.game.board.lesson, session.game.state.moves) == (None, 0)
    with visit() as session:
        assert (session.game.board.lesson, session.game.state.moves) == (LESSON[1], 1)
        win(session)
        assert session.standing.lessons_finished == {1}
    with visit() as session:
        assert session.library.next_lesson() == LESSON[2]
        assert (session.standing.levels_won, session.standing.unfinished) == (set(), 0)
    assert stats().items() >= {"won": 0, "history": [], "unfinished": []}.items()


def test_the_game_that_was_last_played_comes_first_and_a_look_displaces_none():
    with visit(OTHER) as session:
        play(session, "d")
        session.go_to(board(SAMPLE))
        play(session, "dd")
        for destination in (BoardSpec(), TODAY, board(OTHER)):
            session.go_to(destination)
            session.time.passes(30)
    assert stats()["unfinished"] == [to_code(board(SAMPLE)), to_code(board(OTHER))]
    with visit(OTHER) as session:
        play(session, "r")
    assert stats()["unfinished"] == [to_code(board(OTHER)), to_code(board(SAMPLE))]


def test_undo_straight_after_a_change_of_board_returns_board_by_board():
    with visit(SAMPLE) as session:
        play(session, "dd")
        session.go_to(board(OTHER))
        session.go_to(board(OTHER))
        session.go_to(BoardSpec())
        assert "Undo returns" in str(play(session, Action.UNDO).log.lines)
        assert session.game.state == after(OTHER)
        assert play(session, Action.UNDO).state == after(SAMPLE, "dd")
        assert "Undo returns" not in str(session.game.log.lines)
        assert play(session, Action.UNDO).state.moves == 1


def test_after_a_move_undo_stays_on_the_new_board():
    with visit(OTHER) as session:
        session.go_to(board(SAMPLE))
        assert play(session, "d", Action.UNDO, Action.UNDO).state == after(SAMPLE, "d").undo()


def test_a_won_board_opens_at_the_start_without_its_marks_and_undo_shows_the_win():
    with visit(SAMPLE) as session:
        play(session, LINK, SAMPLE_ROUTE)
    with visit(SAMPLE) as session:
        assert (session.game.state.moves, session.game.pencil.edges) == (0, set())
        assert "Resumed" not in log(session.game)
        assert play(session, Action.UNDO).win.stars == 3
    assert len(stats()["history"]) == 1


@pytest.mark.parametrize(
    "change",
    [
        {"coach": True},
        {"keys": "vi"},
        {"theme": "nord"},
        {"step_back_undoes": True},
        {"hide_clock": True},
        {"whole_cells": True},
        {"whole_cells": False},
        {"spec": SPEC, "other_specs": frozenset([BoardSpec()])},
    ],
)
def test_every_setting_is_saved(change):
    with visit(SAMPLE) as session:
        session.configure(session.settings.replace(**change))
    with visit(SAMPLE) as session:
        assert session.settings == Settings(**change)


def test_with_no_seed_no_board_is_dealt_that_was_played():
    dealt = []
    for _ in range(40):
        with visit(BoardSpec()) as session:
            for _ in range(5):
                dealt.append(session.game.state.puzzle)
                session.go_to(BoardSpec())
    assert len(set(dealt)) == len(dealt)  # By chance alone, once in 600,000 runs.


def test_a_seed_deals_its_board_though_it_was_played():
    with visit(BoardSpec(), seed="1") as first, visit(BoardSpec(), seed="1") as second:
        assert first.game.state.puzzle == second.game.state.puzzle


@pytest.mark.parametrize("change", ["moves = 'rr'", "undone = 'zz'", "moves = x'00'"])
def test_a_saved_game_is_not_trusted(change):
    with visit(SAMPLE) as session:
        play(session, "dd")
    tamper(f"UPDATE games SET {change}")
    tamper("INSERT INTO settings VALUES ('keys', 'emacs'), ('kind', 'fill hard 99 1')")
    with visit() as session:
        assert session.game.state == after(SAMPLE)
        assert session.settings == Settings()
        assert "breaks the rules" in log(session.game)
    with visit(SAMPLE) as session:
        assert log(session.game) == ""


@pytest.mark.parametrize(
    ("steps", "moves"), [('[[0,"rrrr"]]', 1), ('[[0,"x"]]', 2), ("[[0,7]]", 2), ("[7]", 2), ("{", 2)]
)
def test_a_saved_history_is_not_trusted(steps, moves):
    with visit(SAMPLE) as session:
        play(session, "ddd")
    tamper(f"UPDATE games SET earlier = '{steps}'")
    with visit() as session:
        assert play(session, Action.UNDO).state.moves == moves


@pytest.mark.parametrize("value", ["1e300", "'x'", "-1", "x'ff'"])
def test_a_damaged_value_costs_neither_the_game_nor_the_win(value):
    with visit(SAMPLE) as session:
        play(session, LONG_WAY, Action.RESTART, "dd")
    for column in ("level", "marks", "earlier", "later", "seconds", "unfinished", "rules"):
        tamper(f"UPDATE games SET {column} = {value}")
    for column in ("route", "level", "won_at", "stars", "cap", "moves", "seconds", "rules"):
        tamper(f"UPDATE wins SET {column} = {value}")
    for moves in (3, 4):
        with visit() as session:
            assert play(session, "d").state.moves == moves
        assert stats().items() >= {"won": 1, "at_par": 0, "stars": 1}.items()
        assert stats()["history"][0]["seconds"] is None


def test_a_game_whose_board_is_damaged_is_passed_over_with_a_word():
    with visit(SAMPLE) as session:
        play(session, "dd")
        session.go_to(board(OTHER))
        play(session, "d")
    tamper("UPDATE games SET board = 'mz-' WHERE moves = 'd'")
    for says_so in (True, False):
        with visit() as session:
            assert session.game.state.moves == 2
            assert ("board is damaged" in log(session.game)) == says_so


def test_closing_leaves_one_whole_file_to_back_up(home):
    with visit(SAMPLE) as session:
        play(session, "d")
    assert [file.name for file in home.iterdir()] == ["maze.sqlite3"]


def test_a_past_win_reopens_solved_and_leaves_the_replay_saved():
    with visit(SAMPLE) as session:
        play(session, LONG_WAY, Action.RESTART, SAMPLE_ROUTE, Action.RESTART, "dd")
        first, _ = records_of(session).history
    with visit(first) as session:
        assert (session.game.win.route, session.game.win.stars) == (LONG_WAY, 1)
    with visit() as session:
        assert session.game.state.path == after(SAMPLE, "dd").path


@pytest.mark.parametrize("again", ["d", LINK])
def test_a_won_board_is_unfinished_again_with_a_move_or_a_mark(again):
    with visit(SAMPLE) as session:
        win(session)
    with visit(SAMPLE) as session:
        assert "Resumed" not in log(session.game)
        play(session, again)
    with visit(SAMPLE) as session:
        assert (session.standing.unfinished, "Resumed" in log(session.game)) == (1, True)
