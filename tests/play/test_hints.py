import re

import pytest

from maze_tui.controller import GameController
from maze_tui.engine.dealing.dealer import deal
from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.notation.writing import board_text
from maze_tui.play.commands import Action, Draw
from maze_tui.play.lessons import LESSONS
from maze_tui.rules.grid import Direction, Edge, edges_along
from maze_tui.rules.modes import Level, Mode
from maze_tui.rules.pencil import Mark
from maze_tui.storage.database import Database
from tests.boards import SAMPLE, play, played

GEMS, TRAIL, COUNT, NO_LOOP, GLANCE, ROOM, LOOK_AHEAD = (board_text(lesson.puzzle) for lesson in LESSONS[1:])
RULES = "count|no loop|glance|room|look ahead"


def hint(game):
    return game.log.lines[-1].text.removeprefix("Hint: ")


def following_hints(rows):
    """The game at each hint, until they have won it."""
    controller, game = GameController(Database()), played(rows)
    for _ in range(300):
        yield (game := play(controller, game, Action.HINT))
        if ways := re.findall("go (left|right|up|down)", hint(game)):
            (way,) = ways
            game = play(controller, game, way[0])
        if game.state.won:
            assert game.on_a_best_route
            return
    pytest.fail("the hints go round in circles")


@pytest.mark.parametrize(
    ("rows", "route", "text"),
    [
        (SAMPLE, "d", "go down. It is the only legal move."),
        (SAMPLE, "", "go down. Going right would cut off the exit."),
        (SAMPLE, "ddd", "go right. Going down would cost 2 more moves."),
        ("*_/__", "", "go right. Going down would be just as good."),
        (SAMPLE, "r", "you can no longer win. Take back 1 move. Move 1 (right, marked !) cut off the exit."),
        (
            SAMPLE,
            "ddddr",
            "you can no longer win at par. Take back 2 moves. Move 4 (down, marked !) cost 2 moves:"
            " a best route heads right there, for the exit. Or go up, to win over par.",
        ),
        (
            GEMS,
            "",
            "go down, making for gem 1. The numbers show one best order."
            " Gem 2 is nearer, but taking it first would cost 2 more moves.",
        ),
        (
            "mode: fill/*__/___/___",
            "r",
            "count. A has only two ways in and out, so the route uses both. That gives your move: go right.",
        ),
        (
            "mode: fill/*__/___/___",
            "rd",
            "you can no longer win. Take back 1 move."
            " Move 2 (down, marked !) was the slip: after it, A is a dead end."
            " The rule that shows it is count.",
        ),
    ],
)
def test_what_a_hint_says(rows, route, text):
    game = played(rows, route, Action.HINT)
    assert game.log.lines[-1].text == f"Hint: {text}"
    assert game.record.assisted == ("only legal" not in text)


def test_a_gem_hint_numbers_one_best_order():
    game = played(GEMS, Action.HINT)
    assert game.advice.overlay.labels == {(3, 1): "1", (0, 3): "2", (2, 4): "3"}
    assert "1 at row 4, column 2; 2 at row 1, column 4" in game.log.lines[-1].spoken


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("mode", Mode)
def test_following_only_hints_wins_at_par(mode, level):
    puzzle, solution = deal(BoardSpec.preset(mode, level), Dice("hints"))
    route = set(edges_along(puzzle.start, solution.route))
    for game in following_hints(board_text(puzzle)):
        text, overlay = hint(game), game.advice.overlay
        if "only legal move" in text:
            continue
        if mode == Mode.GEMS:
            assert re.search("making for (gem 1|the last gem|the exit)", text)
        elif mode == Mode.FILL:
            assert re.match(RULES, text)
            assert len(text) < 330
            assert set(re.findall(r"\b[A-K]\b(?! link)", text)) == set(overlay.labels.values())
            assert game.pencil.links <= route
            assert game.pencil.crosses & route == set()


@pytest.mark.parametrize(("rows", "rule"), [(GLANCE, "glance"), (LOOK_AHEAD, "look ahead")])
def test_a_supposition_is_shown_with_where_it_breaks(rows, rule):
    game = next(game for game in following_hints(rows) if rule in hint(game))
    overlay = game.advice.overlay
    assert overlay.supposed.edges & overlay.new_marks
    assert overlay.broken


def test_a_room_is_shaded():
    game = next(game for game in following_hints(ROOM) if hint(game).startswith("room"))
    assert "has only two doors, and the route must go both in and out" in hint(game)
    assert (0, 5) in game.advice.overlay.room


@pytest.mark.parametrize("mark", Mark)
def test_a_wrong_mark_is_named_first_and_never_reasoned_from(mark):
    way = played(COUNT).board.solution.route[0]
    (other,) = set(played(COUNT).state.legal_moves) - {way}
    game = played(COUNT, Draw(mark, (Edge(0, 0, other if mark is Mark.LINK else way),)), Action.HINT)
    clean = played(COUNT, Action.HINT)
    assert hint(game).startswith(f"your {mark} between your square and A was wrong")
    assert game.pencil == clean.pencil
    assert game.advice.overlay.next_square == clean.advice.overlay.next_square


def test_a_right_mark_is_built_on():
    way = played(GLANCE).board.solution.route[0]
    assert "already pencilled in" in hint(played(GLANCE, Draw(Mark.LINK, (Edge(0, 0, way),)), Action.HINT))


def test_with_several_solutions_a_hint_claims_no_deduction_and_no_mark_is_wrong():
    game = played("mode: fill/*__/___/___", Draw(Mark.LINK, (Edge(0, 0, Direction.DOWN),)), Action.HINT)
    assert "one way on, not a deduction" in hint(game)
    assert "wrong" not in hint(game)


def test_a_hint_leaves_when_it_is_no_longer_true():
    assert played(SAMPLE, "ddd", Action.HINT, "r").log.lines == ()
    hinted = played(COUNT, Action.HINT)
    game = played(COUNT, Action.HINT, Draw(Mark.LINK, tuple(hinted.pencil.links)))
    assert game.log.lines == ()
    assert game.advice.overlay.labels == {}


def test_the_only_legal_move_names_its_gem_only_on_a_board_that_is_already_assisted():
    corridor = "*__$/XX__/XX_E"
    assert hint(played(corridor, Action.HINT)) == "go right. It is the only legal move."
    assert "making for the last gem" in hint(played(corridor, Action.SOLUTION, Action.HINT))
    assert hint(played(SAMPLE, Action.HINT, "d", Action.HINT)) == "go down. It is the only legal move."


def test_a_fill_hint_lights_a_next_square_only_when_it_names_the_move():
    named = set()
    for game in following_hints(LOOK_AHEAD):
        ways = re.findall("go (left|right|up|down)", hint(game))
        expected = game.state.position.step(Direction(ways[0][0])) if ways else None
        assert game.advice.overlay.next_square == expected
        named.add(bool(ways))
    assert named == {True, False}
