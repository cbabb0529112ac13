import pytest

from maze_tui.notation.moves import parse_route
from maze_tui.play.commands import Action, Click, Drag, Move
from maze_tui.play.settings import Settings
from maze_tui.play.turn import apply
from maze_tui.rules.grid import Square
from tests.boards import SAMPLE, SAMPLE_ROUTE, board, play, played, unsaved_session

OPEN = "*___/____/____"


@pytest.mark.parametrize(
    ("rows", "before", "square", "route"),
    [
        (SAMPLE, "", (3, 0), "ddd"),
        (SAMPLE, "ddd", (3, 4), "dddrr"),
        (SAMPLE, "d", (1, 4), "d"),
        (SAMPLE, "d", (3, 1), "d"),
        (SAMPLE, "dddd", (1, 0), "d"),
        (SAMPLE, "dddrr", (2, 0), "dd"),
        (OPEN, "rrdl", (0, 1), "rrdl"),
    ],
    ids=["fills in", "stops", "wall", "no line", "back", "back round a corner", "older trail is a wall"],
)
def test_a_drag_is_silent(rows, before, square, route):
    game = played(rows, before, Drag(Square(*square)))
    assert "".join(game.state.route) == route
    assert game.log.lines == ()


def test_dragging_at_a_locked_exit_says_why_once():
    game = played("*_E_/$___", *(Drag(Square(0, column)) for column in (2, 3, 2, 3)))
    assert [line.text for line in game.log.lines] == ["Illegal move: the exit is locked, with 1 gem left."]


def test_a_click_on_the_trail_rewinds_and_redo_brings_it_back():
    rewound = (SAMPLE, "dddrr", Click(Square(2, 0)))
    assert "".join(played(*rewound).state.route) == "dd"
    assert "".join(played(*rewound, *[Action.REDO] * 3).state.route) == "dddrr"


def test_a_click_on_the_trail_says_what_it_took_back():
    assert played(SAMPLE, "dddrr", Click(Square(2, 0))).log.lines[-1].text.startswith("Took back 3 moves.")


def test_the_log_is_bounded():
    assert len(played(SAMPLE, *"ul" * 50).log.lines) == 1


def test_a_dead_end_is_announced_once():
    game = played(SAMPLE, "dddrrurru", "u", "l")
    assert [line.text for line in game.log.lines] == ["Dead end: the exit is cut off."]
    assert game.log.lines[0].spoken == ""
    assert played(SAMPLE, "dddrrurru", Action.UNDO).log.lines == ()


def test_commands_of_different_kinds_differ():
    assert Click(Square(0, 1)) != Drag(Square(0, 1))


def test_a_dead_end_is_news_to_the_plain_game_when_it_comes():
    before, after = played(SAMPLE, "dddrrurr"), played(SAMPLE, "dddrrurr", "u")
    assert [line.spoken for line in after.log.since(before.log)] == ["Dead end: the exit is cut off."]


@pytest.mark.parametrize(("route", "moves"), [("ddu", 1), ("u", 0), (SAMPLE_ROUTE + "u", 10)])
def test_with_its_setting_a_step_back_is_an_undo_until_the_game_is_won(route, moves):
    game = apply(played(SAMPLE), Move(parse_route(route)), Settings(step_back_undoes=True))
    assert game.state.moves == moves


def test_undo_goes_back_through_several_boards():
    session = unsaved_session(SAMPLE)
    first = play(session, "d")
    session.go_to(board("*__"))
    session.go_to(board("*___"))
    assert play(session, Action.UNDO, Action.UNDO).state == first.state
