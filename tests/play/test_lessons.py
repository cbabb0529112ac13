import re

import pytest

from maze_tui.engine.budget import Budget
from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.engine.reasoning.steps import explain
from maze_tui.engine.solver import solve
from maze_tui.play.commands import Action
from maze_tui.play.lessons import LESSONS
from maze_tui.rules.grid import edges_along
from maze_tui.rules.pencil import Pencil
from maze_tui.rules.state import GameState
from tests.boards import LESSON, play, played
from tests.engine.test_dealer import nearest_first_wins, shortest_walk
from tests.storage.visits import records_of, visit, win
from tests.terminal import maze

STARTS = [GameState.begin(LESSON[number].puzzle) for number in sorted(LESSON)]


@pytest.mark.parametrize("name", ["look-ahead", "Look ahead", "8"])
def test_a_lesson_is_chosen_by_its_title_or_its_number(name):
    assert maze("learn", name).stdout.startswith("Lesson: look ahead\n")


def test_the_next_lesson_is_the_first_not_done_in_the_menus_order():
    with visit() as session:
        for number in (1, 2, 4, 5, 9, 10, 6, 3, 7, 8):
            session.go_to(session.library.next_lesson())
            assert win(session).board.lesson.number == number


def test_the_dead_end_of_the_first_lesson_is_shaded_and_not_lit():
    overlay = played(LESSON[1]).overlay
    assert (len(overlay.shaded), overlay.lit) == (6, set())


@pytest.mark.parametrize("rule", Rule)
def test_each_rules_lesson_has_that_rule_as_its_hardest(rule):
    (lesson,) = (lesson for lesson in LESSONS if lesson.rule is rule)
    assert lesson.title == rule.label
    assert explain(STARTS[lesson.number - 1], Budget()).hardest is rule


def test_the_first_three_need_their_ideas():
    trail, order, in_the_way = STARTS[:3]
    assert solve(trail.follow("r")).par is None
    assert solve(trail).par == 8
    assert not nearest_first_wins(order, solve(order).par)
    assert solve(order).par == shortest_walk(order.puzzle)
    assert solve(in_the_way).par > shortest_walk(in_the_way.puzzle)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.title)
def test_free_squares_are_lit_and_spoken_of_until_the_player_is_past_them(lesson):
    start = STARTS[lesson.number - 1]
    first, last = (lesson.guide(state, Pencil()) for state in (start, start.follow(solve(start).route[:-1])))
    assert first.lit
    assert first.lit.isdisjoint(start.puzzle.barriers)
    assert (" shaded " if lesson.shades else " lit ") in first.text
    assert not last.lit
    assert not re.search(" (lit|shaded) ", last.text + first.spoken + last.spoken)


def test_lesson_4_asks_for_two_links_of_the_route_and_then_says_how_links_win():
    lesson, start = LESSON[4], STARTS[3]
    first, second = lesson.first_links
    assert {first, second} <= set(edges_along(start.position, solve(start).route))
    guides = [lesson.guide(start, Pencil().adding(links)) for links in ([], [first], [first, second])]
    assert [guide.lit for guide in guides] == [set(first.squares), set(second.squares), set()]
    assert "drag" in guides[0].text
    assert "walks itself" in guides[2].text
    assert [guide.spoken.split("type")[-1] for guide in guides] == [
        ": link 1 4 r",
        ": link 1 5 d",
        " follow.",
    ]


def test_progress_is_saved_and_adds_nothing_to_the_records():
    with visit(LESSON[1]) as session:
        win(session)
        session.go_to(LESSON[3])
        win(session)
        session.go_to(session.library.next_lesson())
        play(session, Action.HINT, "d")
    with visit() as session:
        assert session.standing.lessons_finished == {1, 3}
        assert session.library.next_lesson().number == 2
        assert list(records_of(session).history) == []
        assert [game.lesson.number for game in session.library.unfinished()] == [2]


def test_a_lesson_in_the_plain_game():
    output = maze("learn", "1", "--plain", typed="ddrrddrr\n").stdout
    assert output.startswith(f"Lesson: the trail\n{LESSON[1].text}\nMoves: 0\n")
    assert output.endswith("Next: maze learn the-order-of-gems\n")
