import re

import pytest

from maze_tui.engine.budget import Budget
from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.engine.reasoning.steps import explain
from maze_tui.engine.solver import solve
from maze_tui.play.commands import Action
from maze_tui.play.lessons import LESSONS
from maze_tui.rules.state import GameState
from tests.boards import play
from tests.engine.test_dealer import nearest_first_wins, shortest_walk
from tests.storage.visits import visit, win
from tests.terminal import maze

STARTS = [GameState.begin(lesson.puzzle) for lesson in LESSONS]


def test_there_are_eight_of_two_sentences():
    assert [(lesson.number, len(re.findall(r"\.( |$)", lesson.text))) for lesson in LESSONS] == [
        (number, 2) for number in range(1, 9)
    ]


@pytest.mark.parametrize("rule", Rule)
def test_each_rules_lesson_has_that_rules_tier(rule):
    assert LESSONS[2 + rule].title == rule.label
    assert explain(STARTS[2 + rule], Budget()).tier == rule


def test_the_first_three_need_their_ideas():
    trail, order, in_the_way = STARTS[:3]
    assert solve(trail.follow("r")).par is None
    assert solve(trail).par == 8
    assert not nearest_first_wins(order, solve(order).par)
    assert solve(order).par == shortest_walk(order.puzzle)
    assert solve(in_the_way).par > shortest_walk(in_the_way.puzzle)


def test_progress_is_saved_and_adds_nothing_to_the_records():
    with visit() as controller:
        win(controller, controller.lesson())
        win(controller, controller.lesson(3))
        play(controller, controller.lesson(), Action.HINT, "d")
    with visit() as controller:
        assert controller.lessons_finished() == {1, 3}
        assert controller.lesson().board.lesson.number == 2
        assert controller.records().total == (0, 0)
        assert list(controller.games.unfinished()) == []


def test_a_lesson_in_the_plain_game():
    output = maze("learn", "1", "--plain", typed="ddrrddrr\n").stdout
    assert output.startswith(f"Lesson 1 of 8: the trail\n{LESSONS[0].text}\nMoves: 0\n")
    assert output.endswith("Next: maze learn 2\n")
