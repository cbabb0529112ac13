import re
from collections import Counter

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.messages.practice import summary
from maze_tui.notation.moves import mark_text
from maze_tui.play.commands import Action, Draw, Press, Release, Slide
from maze_tui.play.next_step import next_step
from maze_tui.play.practice.round import Outcome, PracticeRound
from maze_tui.play.settings import Settings
from maze_tui.play.turn import apply
from maze_tui.progress.skills import PRACTICE_RULES, Score, rule_to_practise
from maze_tui.progress.wins import Win
from maze_tui.rules.pencil import Mark
from tests.boards import LESSON, play
from tests.play.practice.slow_rules import SlowRules
from tests.storage.visits import log, stats, visit, win
from tests.terminal import Terminal, maze

ARGUMENTS = "loop|dead end|skipping|too soon|give|loose end|in and out|dark"
GLANCE = PracticeRound(Rule.GLANCE)


def only_route(puzzle):
    """The edges of the solution, by a search that knows only that no square may be left a dead end."""
    rules, routes = SlowRules(puzzle), []

    def go_on(path, numbers):
        at = path[-1]
        if at == puzzle.exit:
            routes.extend([path] * (len(path) == len(rules.squares)))
            return
        left = rules.squares - set(path[:-1])
        if all(
            sum(left.issuperset(edge.squares) for edge in rules.at[s]) > 1 for s in left - {at, puzzle.exit}
        ):
            for square in {end for edge in rules.at[at] for end in edge.squares} - set(path):
                if square not in numbers[1:]:
                    go_on([*path, square], numbers[square in numbers :])

    go_on([puzzle.start], puzzle.numbers[1:])
    (path,) = routes
    return {
        edge for edge in rules.edges if abs(path.index(edge.squares[0]) - path.index(edge.squares[1])) == 1
    }


def marks_by_answer(game):
    """Each mark that could be made, under the word that its answer should begin with."""
    rules, route = SlowRules(game.state.puzzle), only_route(game.state.puzzle)
    follows = rules.findings(game.board.practice.round.rule, game.pencil.links, game.pencil.crosses)
    marks = {"Right": [], "True, but": [], "Wrong": []}
    for edge in sorted(rules.edges - game.pencil.edges):
        true, false = (Mark.LINK, Mark.CROSS) if edge in route else (Mark.CROSS, Mark.LINK)
        marks["Right" if (edge, edge in route) in follows else "True, but"].append(Draw(true, (edge,)))
        marks["Wrong"].append(Draw(false, (edge,)))
    return marks


@pytest.mark.parametrize("rule", PRACTICE_RULES, ids=lambda rule: rule.slug)
@settings(max_examples=2, phases=[Phase.generate])
@given(seed=st.integers())
def test_positions_and_answers_agree_with_brute_force(rule, seed):
    with visit(PracticeRound(rule), seed=str(seed)) as session:
        game = session.game
    rules, route = SlowRules(game.state.puzzle), only_route(game.state.puzzle)
    assert game.pencil.links <= route
    assert game.pencil.crosses.isdisjoint(route)
    for easier in (one for one in Rule if one < rule):
        assert not rules.findings(easier, game.pencil.links, game.pencil.crosses)
    marks = marks_by_answer(game)
    assert marks["Right"]
    supposed = rules.findings(Rule.LOOK_AHEAD, game.pencil.links, game.pencil.crosses)
    for answer, draws in marks.items():
        for draw in draws:
            after = apply(game, draw, session.settings)
            assert log(after).startswith(answer)
            (edge,), overlay = draw.edges, after.overlay
            assert after.board.practice.outcome is {"Right": Outcome.FOUND, "Wrong": Outcome.MISSED}.get(
                answer
            )
            assert (draw.mark, edge) in after.pencil.marks() + overlay.shown.marks()
            assert (overlay.wrong if answer == "Wrong" else overlay.right) == {edge}
            assert edge not in overlay.supposed.edges
            assert bool(overlay.broken) == ("Wrong: that" in log(after))
            assert answer != "Right" or f"Rule: {rule.label}" in log(after)
            if (edge, edge in route) in supposed and answer == "Wrong":
                assert log(after).startswith(f"Wrong: that {draw.mark} would")


@pytest.mark.parametrize("rule", [Rule.GLANCE, Rule.ROOM, Rule.LOOK_AHEAD], ids=lambda rule: rule.slug)
def test_a_round_is_varied_and_no_large_room_is_counted_by_colours(rule):
    with visit(PracticeRound(rule), seed="varied") as session:
        for _ in range(2):
            arguments, modes = Counter(), set()
            for _ in range(5):
                game = play(session, Action.SOLUTION)
                arguments[re.search(ARGUMENTS, log(game).replace("no way", "dead end"))[0]] += 1
                modes.add(game.state.puzzle.mode)
                assert len(game.overlay.needs) <= 6
                session.go_to(session.likely_next)
            assert (arguments.total(), max(arguments.values()) <= 3) == (5, True)
            assert len(modes) == (1 if rule is Rule.LOOK_AHEAD else 2)


def test_after_a_wrong_mark_a_hint_shows_the_answer_and_after_a_hint_a_right_one_is_not_found():
    with visit(GLANCE, seed="1") as session:
        wrong = marks_by_answer(session.game)["Wrong"][0]
        game = play(session, wrong, Action.HINT)
        assert log(game).startswith("Answer: ")
        assert (wrong.mark, *wrong.edges) not in game.pencil.marks()
        session.go_to(session.likely_next)
        game = play(session, Action.HINT, marks_by_answer(session.game)["Right"][0])
        assert log(game).startswith("Right, but after a hint")
    assert stats()["practice"] == [{"rule": "glance", "tried": 2, "found": 0}]


def test_the_marks_given_stay_and_the_marker_does_not_move():
    with visit(GLANCE, seed="1") as session:
        before = session.game
        (mark, edge), route = before.pencil.marks()[0], "".join(before.board.solution.route)
        for command in (
            Draw(mark, (edge,)),
            Action.CLEAR_MARKS,
            Action.UNDO,
            Action.FOLLOW,
            Action.BEGIN_GUESS,
            route,
        ):
            game = play(session, command)
            assert (game.state, game.pencil, game.can_go_on) == (before.state, before.pencil, False)
            assert log(game)


def test_a_drag_marks_only_its_first_edge():
    with visit(GLANCE, seed="1", full_screen=True) as session:
        first, second = next(
            draw.edges[0].squares
            for draw in marks_by_answer(session.game)["True, but"]
            if draw.mark is Mark.LINK
        )
        onward = [Slide(square) for square in session.game.state.puzzle.squares()]
        game = play(session, Press(first), Slide(second), *onward, Release(None))
    assert log(game).startswith("True, but")
    assert not game.can_go_on


def test_a_round_keeps_what_was_found_with_no_hint_and_adds_no_win():
    with visit(GLANCE, seed="1") as session:
        for steps in (
            ["Right"],
            ["True, but", "Right"],
            [Action.HINT, "Right"],
            ["Wrong"],
            [Action.HINT] * 3,
        ):
            marks = marks_by_answer(session.game)
            game = play(session, *(marks[step][0] if step in marks else step for step in steps))
            session.go_to(next_step(game, session.standing, None).target)
        assert game.board.practice.summary == "You found 2 of 5. That was your first round of this rule."
        assert session.game.board.practice.round == GLANCE.replace(before=Score(tried=5, found=2))
    expected = {"practice": [{"rule": "glance", "tried": 5, "found": 2}], "history": [], "unfinished": []}
    assert stats().items() >= expected.items()


@pytest.mark.parametrize(("found", "words"), [(3, "better than"), (4, "the same as"), (5, "worse than")])
def test_a_round_is_compared_with_all_before_it(found, words):
    assert f"{words} before, when you found {found} of 10" in summary(2, 5, Score(10, found))


def test_the_next_position_is_the_one_that_can_be_dealt_ahead():
    with visit(GLANCE, seed="1") as session:
        dealt = session.library.order_for(session.likely_next).deal()
        session.go_to(session.likely_next)
        assert session.game.state.puzzle == dealt.puzzle


@pytest.mark.parametrize(
    ("hints", "scores", "rule"),
    [
        ([], {}, Rule.NO_LOOP),
        ([{Rule.COUNT}], {Rule.NO_LOOP: Score(5, 0)}, Rule.IN_ORDER),
        ([{Rule.GLANCE, Rule.ROOM}, {Rule.GLANCE}], {}, Rule.GLANCE),
        ([{Rule.GLANCE, Rule.ROOM}], {}, Rule.ROOM),
        ([], dict.fromkeys(PRACTICE_RULES, Score(5, 4)) | {Rule.ROOM: Score(10, 5)}, Rule.ROOM),
    ],
)
def test_the_rule_that_is_chosen_for_the_player(hints, scores, rule):
    assert rule_to_practise([Win(rules=frozenset(rules)) for rules in hints], scores) == rule


@pytest.mark.parametrize(("lesson", "rule"), [(LESSON[4], None), (LESSON[6], Rule.GLANCE)])
def test_after_hints_enter_offers_practice_on_the_hardest_unless_that_is_count(lesson, rule):
    with visit(lesson.puzzle) as session:
        play(session, *[Action.HINT] * 12)
        target = next_step(win(session), session.standing, None).target
        assert (target.rule if isinstance(target, PracticeRound) else None) == rule
    with Terminal("practice", "--plain") as terminal:
        terminal.wait_for(f"Practice 1 of 5: {rule.label if rule else 'no loop'}")


def test_a_round_in_the_plain_game():
    typed = []
    with visit(GLANCE, seed="1") as session:
        given_marks = [mark_text(*mark) for mark in session.game.pencil.marks()]
        for answers in (["True, but", "Right"], ["Wrong"], [], ["Right"], ["Right"]):
            marks = marks_by_answer(session.game)
            typed += [*(mark_text(marks[word][0].mark, *marks[word][0].edges) for word in answers), "next"]
            session.go_to(session.likely_next)
    run = maze("practice", "glance", "--seed", "1", typed="\n".join(["marks", *typed]))
    lines = run.stdout.splitlines()
    assert [line for line in lines if line.startswith(tuple(Mark))] == given_marks
    answers = [line[:5] for line in lines if line.startswith(("Right", "True, but", "Wrong", "Answer"))]
    assert answers == ["True,", "Right", "Wrong", "Answe", "Right", "Right"]
    assert lines[lines.index("Right.") + 1].startswith(("Linking", "Not linking"))
    assert lines[-1].startswith("You found 3 of 5.")


@pytest.mark.parametrize("rule", ["count", "glimpse"])
def test_an_unknown_rule_is_refused_with_the_known_ones(rule):
    run = maze("practice", rule)
    assert run.returncode == 2
    assert "no-loop, in-order, glance, room, look-ahead" in run.stderr


def test_a_position_that_is_left_unanswered_counts_as_missed():
    with visit(PracticeRound(Rule.NO_LOOP), seed="left") as session:
        session.go_to(session.likely_next)
        assert session.game.board.practice.outcomes == (Outcome.MISSED,)


def test_a_wrong_mark_is_said_to_have_no_short_argument_only_if_none_follows():
    verdicts = set()
    for seed in "ab":
        with visit(PracticeRound(Rule.ROOM), seed=seed) as session:
            for draw in marks_by_answer(session.game)["Wrong"]:
                said = log(apply(session.game, draw, Settings()))
                verdicts.add(("no short argument" in said, "Rule:" in said or "would" in said))
    assert verdicts == {(False, True), (True, False)}
