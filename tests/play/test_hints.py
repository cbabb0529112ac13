import re
import textwrap

import pytest

from maze_tui.engine.budget import Budget
from maze_tui.engine.dealing.dealer import deal
from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.notation.codes import from_code
from maze_tui.notation.writing import board_text
from maze_tui.play.advice import hint_would_help, open_question
from maze_tui.play.commands import Action, Draw
from maze_tui.play.lessons import LESSONS
from maze_tui.play.overlay import Request, Stage
from maze_tui.rules.grid import Direction, Edge, edges_along
from maze_tui.rules.modes import Level, Mode
from maze_tui.rules.pencil import Mark
from maze_tui.tui.render.layout import GOOD_PANEL
from tests.boards import SAMPLE, after, every_win, play, played, unsaved_session
from tests.play.practice.slow_rules import SlowRules

GEMS = "*__$_/_____/____$/_$XXE"
COUNT = "mode: fill/*_X__/_____/_X_X_/___XE"
GLANCE = "mode: fill/*____/_____/__XX_/_____/XX__E"
ROOM = "mode: fill/*_X___/X_____/___X__/______/XX__XX/XX___E"
LOOK_AHEAD = "mode: fill/*X____/______/X__X__/___X__/______/__XEXX"
OPEN = "mode: fill/*__/___/___"
RULES = "count|no loop|glance|room|look ahead"
HIGHER = "Rule: (glance|room|look ahead)"
HARD_BOARDS = [(Level.HARD, "b"), (Level.HARD, "c"), (Level.HARD, "d"), (Level.EXPERT, "p1")]
HINT = Action.HINT


def hint(game):
    return next(line.text for line in game.log.lines if line.text.startswith("Hint: ")).removeprefix("Hint: ")


def spoken(game):
    return next(line.spoken for line in game.log.lines if line.text.startswith("Hint: "))


def ways_named(game):
    return [way[0] for way in re.findall("go (left|right|up|down)", spoken(game))]


def dealt(mode, level, seed):
    puzzle, _ = deal(BoardSpec.preset(mode, level), Dice(seed))
    return board_text(puzzle)


def asking_on(rows):
    """The game at each hint, with no move made, until the whole route is pencilled."""
    session = unsaved_session(rows)
    while "all the way" not in hint(game := play(session, HINT)):
        yield game


def links_at(square, links):
    return sum(square in edge.squares for edge in links)


def need(game, square):
    return 1 if square in (game.state.position, game.state.puzzle.exit) else 2


def following_hints(rows_or_lesson):
    """The game at each hint, until they have won it."""
    session = unsaved_session(rows_or_lesson)
    for _ in range(300):
        yield (game := play(session, HINT))
        if ways := ways_named(game):
            (way,) = ways
            game = play(session, way)
        if game.state.won:
            assert game.on_a_best_route
            return
    pytest.fail("the hints go round in circles")


def link(row, column, way):
    return Draw(Mark.LINK, (Edge(row, column, Direction(way)),))


@pytest.mark.parametrize(
    ("rows", "route", "steps"),
    [
        (
            SAMPLE,
            "d",
            [
                "go down. It is the only legal move. Ask again to see further.",
                "go down. At your next choice, A, head right. From A, going down would cost 2 more moves.",
            ],
        ),
        (SAMPLE, "", ["go down. Going right would cut off the exit."]),
        (
            "*_/__",
            "",
            [
                "go right. Going down would be just as good.",
                "go right. There is no other choice to make before the exit.",
            ],
        ),
        (
            SAMPLE,
            "r",
            ["you can no longer win. Take back 1 move. Move 1 (right, marked !) cut off the exit."],
        ),
        (
            SAMPLE,
            "ddddr",
            [
                "go up. It is the only legal move. Ask again to see further.",
                "you can no longer win at par. Take back 2 moves. Move 4 (down, marked !) cost 2 moves:"
                " from A, a best route heads right. Or go up now, to win over par.",
            ],
        ),
        (
            GEMS,
            "",
            [
                "go down, making for the lit gem.",
                "go down, making for gem 1. The numbers show one best order."
                " Gem 2 is nearer, but taking it first would cost 2 more moves.",
            ],
        ),
        (
            "*___/XX_$/XX_E",
            "",
            [
                "go right. It is the only legal move. Ask again to see further.",
                "go right. At your next choice, A, head right, making for the lit gem.",
                "go right, making for gem 1. The numbers show one best order.",
            ],
        ),
        (
            OPEN,
            "r",
            [
                "look at the lit square. Which ways must it use? Rule: count.",
                "A has only two ways, so link both. Rule: count. Now go right.",
            ],
        ),
        (
            OPEN,
            "rd",
            [
                "you can no longer win. Take back 1 move."
                " Move 2 (down, marked !) would leave A a dead end. Rule: count."
            ],
        ),
    ],
)
def test_what_each_step_says_and_whether_it_is_help(rows, route, steps):
    for asked, text in enumerate(steps):
        before = played(rows, route, *[HINT] * asked)
        game = played(rows, route, *[HINT] * (asked + 1))
        assert hint(game) == text
        assert game.record.assisted == ("only legal" not in text)
        assert hint_would_help(before) == game.record.assisted


def test_an_assisted_player_hears_of_a_mistake_before_an_only_legal_move():
    assert hint(played(SAMPLE, HINT, "ddddr", HINT)).startswith("you can no longer win at par")
    assert "only legal move" in hint(played(SAMPLE, HINT, "d", HINT))


def test_a_dead_end_that_is_announced_is_not_walked_into():
    assert "Take back 1 move" in hint(played("*___/_XXX/___E", "r", HINT))


def test_asking_after_a_win_is_no_help():
    assert not hint_would_help(played("*_E", "rr"))


def test_a_gem_hint_lights_the_next_gem_and_only_then_numbers_them_all():
    first, second = played(GEMS, HINT), played(GEMS, HINT, HINT)
    assert first.overlay.lit == {(3, 1)}
    assert first.overlay.labels == {}
    assert first.log.lines[-1].spoken == "Hint: go down, making for the gem at row 4, column 2."
    assert second.overlay.labels == {(3, 1): "1", (0, 3): "2", (2, 4): "3"}
    assert "1 at row 4, column 2; 2 at row 1, column 4" in second.log.lines[-1].spoken


def test_a_gem_that_is_cut_off_is_named_by_its_label_or_else_by_its_place():
    game = played("*__/_X_/$_E", "r", HINT)
    assert hint(game).endswith("cut off gem A.")
    assert game.overlay.labels == {(2, 0): "A"}
    assert game.log.lines[-1].spoken.endswith("cut off the gem at row 3, column 1.")


@pytest.mark.parametrize("level", [Level.EASY, Level.HARD])
@pytest.mark.parametrize("mode", Mode)
def test_following_only_hints_wins_at_par(mode, level):
    puzzle, solution = deal(BoardSpec.preset(mode, level), Dice("hints"))
    route = set(edges_along(puzzle.start, solution.route))
    for game in following_hints(board_text(puzzle)):
        text, overlay = hint(game), game.overlay
        assert len(textwrap.wrap(f"Hint: {text}", GOOD_PANEL)) <= 15
        assert "column" not in text
        assert "Meanwhile" not in text
        assert set(re.findall(r"\b[A-W]\b(?! link inside)", text)) == set(overlay.labels.values())
        if overlay.next_square:
            assert [game.state.position.direction_to(overlay.next_square)] == ways_named(game)
        assert not ("lit square" in text and overlay.next_square)
        if "only legal move" in text:
            continue
        if mode == Mode.GEMS:
            assert re.search("making for the (lit gem|exit)", text)
        elif mode == Mode.FILL:
            assert re.search(f"Rule: ({RULES})", text)
            assert bool(overlay.needs) == ("■" in text)
            assert game.pencil.links <= route
            assert game.pencil.crosses & route == set()


def test_the_first_step_in_fill_lights_squares_and_gives_no_mark_or_move():
    game = played(GLANCE, HINT)
    assert game.overlay.lit
    assert not game.pencil.edges
    assert not ways_named(game)
    assert played(GLANCE, HINT, HINT).pencil.links


def test_a_player_who_takes_the_nudge_is_nudged_on_and_not_told_what_they_marked():
    found = Draw(Mark.LINK, tuple(played(GLANCE, HINT, HINT).pencil.links))
    game = played(GLANCE, HINT, found, HINT)
    assert hint(game).startswith("look")
    assert game.overlay.lit != played(GLANCE, HINT).overlay.lit


def test_a_pencilled_move_is_named_and_the_hint_goes_on_to_what_is_not_pencilled():
    before = played(COUNT, link(0, 0, "r"))
    first, second = (played(COUNT, link(0, 0, "r"), *[HINT] * asked) for asked in (1, 2))
    assert ways_named(first) == ways_named(second) == ["r"]
    assert first.overlay.lit
    assert second.pencil.edges > before.pencil.edges


def test_with_no_choice_in_fill_the_second_step_turns_to_the_next_choice():
    game = played(ROOM, HINT, HINT)
    assert "Forced moves are drawn in." in hint(game)
    assert spoken(game).endswith("Meanwhile, go right.")
    assert game.pencil.links == {Edge(0, 0, "r"), Edge(0, 1, "d")}
    assert game.overlay.lit


def test_asking_alone_pencils_the_whole_route():
    game = played(GLANCE, *[HINT] * 80)
    assert "The links lead all the way" in hint(game)
    assert game.pencil.links == set(edges_along(game.state.position, game.board.solution.route))


@pytest.mark.parametrize(("rows", "rule"), [(GLANCE, "glance"), (LOOK_AHEAD, "look ahead")])
def test_a_supposition_is_shown_with_where_it_breaks_only_in_the_second_step(rows, rule):
    nudge, answer, *_ = (game.overlay for game in following_hints(rows) if rule in hint(game))
    assert (len(nudge.asked), nudge.supposed.edges, nudge.new_marks) == (1, set(), set())
    assert answer.new_marks == nudge.asked
    assert answer.supposed.edges
    assert answer.supposed.edges.isdisjoint(answer.new_marks)
    assert not answer.broken  # Nothing that the player did is wrong.


@pytest.fixture(scope="module")
def hard_hints():
    """Each nudge and its answer, on boards that need every kind of room."""
    boards = [dealt(mode, level, seed) for mode in (Mode.FILL, Mode.NUMBERS) for level, seed in HARD_BOARDS]
    boards.append(from_code("mz-1n-a4dqgaygayaaaaaaaaaaaacaaaaaeaaacqcabafaaaaakbicaqcaeaibaaaeac3fge"))
    games = [game for rows in boards for game in asking_on(rows) if "only legal" not in hint(game)]
    return [pair for pair in zip(games[::2], games[1::2], strict=True) if re.search(HIGHER, hint(pair[0]))]


def known_marks(game):
    """The links, and the crosses together with the other ways of full squares."""
    rules, links = SlowRules(game.state.puzzle), game.pencil.links
    full = [at for at in rules.squares if links_at(at, links) == need(game, at)]
    return (
        rules,
        set(links),
        set(game.pencil.crosses) | {edge for at in full for edge in rules.at[at]} - links,
    )


def test_no_higher_rule_is_used_while_the_easy_ones_can_draw_a_link(hard_hints):
    for nudge, _ in hard_hints:
        rules, links, crosses = known_marks(nudge)
        easy = (Rule.COUNT, Rule.NO_LOOP, Rule.IN_ORDER)
        while found := {one for rule in easy for one in rules.findings(rule, links, crosses)}:
            assert not any(is_used for _, is_used in found)
            crosses |= {edge for edge, _ in found}


def test_a_room_shows_just_what_it_counts_and_takes_fifty_words_at_most(hard_hints):
    arguments, lesson = set(), (game for game in following_hints(ROOM) if "Rule: room" in hint(game))
    pairs = [*hard_hints, (next(lesson), next(lesson))]
    for nudge, answer in (pair for pair in pairs if "Rule: room" in hint(pair[0])):
        rules, links, crosses = known_marks(nudge)
        room, text = answer.overlay.shaded, hint(answer)
        needs = {at: need(nudge, at) - links_at(at, links) for at in room}
        ways_out = {edge for at in room for edge in rules.at[at] if not room.issuperset(edge.squares)}
        ways_out = {edge for edge in ways_out if set(nudge.state.path[:-1]).isdisjoint(edge.squares)}
        assert min(needs.values()) > 0
        assert ways_out - links - crosses == nudge.overlay.asked == answer.overlay.new_marks
        assert not answer.overlay.labels
        loose_ends = {at for at in room if needs[at] == 1}
        if "loose end" in text:
            assert answer.overlay.lit == loose_ends
            assert f"one unmarked door and {len(loose_ends)} loose end" in text
            assert ("link the door" in text) == (len(loose_ends) % 2 == 1)
        elif "■" in text:
            dark, light = (sum(needs[at] for at in room if sum(at) % 2 == colour) for colour in (0, 1))
            assert (answer.overlay.needs, f"needs {dark} ■ and {light} □" in text) == (needs, True)
            assert len(room) <= 6 or not rules.findings(Rule.LOOK_AHEAD, links, crosses)
        else:
            assert not answer.overlay.lit
        arguments.update(re.findall("loose end|■|in and out", text))
        for words in (hint(nudge), text, spoken(nudge), spoken(answer)):
            assert len(re.sub(r"row \d+, column \d+", "place", words).split()) <= 50
    assert arguments == {"loose end", "■", "in and out"}


def test_a_player_reads_one_word_for_each_thing(hard_hints):
    texts = [say(game) for pair in hard_hints for game in pair for say in (hint, spoken)]
    texts += [f"{lesson.text} {lesson.pointer}" for lesson in LESSONS]
    assert not re.search(r"\b(edge|opening|ring|assisted)", " ".join(texts))


def test_the_plain_game_lists_the_squares_of_a_small_room_and_its_doors():
    game = next(game for game in following_hints(ROOM) if "Rule: room" in hint(game))
    assert len(re.findall(r"\(row \d, column \d\)|your square", spoken(game))) == len(game.overlay.shaded) + 4


@pytest.mark.parametrize(
    "lesson", [lesson for lesson in LESSONS if lesson.rule], ids=lambda lesson: lesson.title
)
def test_a_lesson_hint_goes_straight_to_its_rule_and_then_on_to_the_win(lesson):
    session = unsaved_session(lesson)
    first = play(session, HINT)
    second = play(session, HINT)
    assert f"Rule: {lesson.rule.label}." in hint(first)
    assert f"Rule: {lesson.rule.label}." in hint(second)
    assert second.overlay.new_marks == second.pencil.edges - first.pencil.edges != set()
    assert play(session, HINT).overlay.stage is Stage.NUDGE
    assert list(following_hints(lesson))


@pytest.mark.parametrize("mark", Mark)
def test_a_wrong_mark_is_named_first_and_never_reasoned_from(mark):
    way = played(COUNT).board.solution.route[0]
    (other,) = set(played(COUNT).state.legal_moves) - {way}
    wrong = Draw(mark, (Edge(0, 0, other if mark is Mark.LINK else way),))
    assert hint(played(COUNT, wrong, HINT)).startswith(f"your {mark} between your square and A was wrong")
    assert played(COUNT, wrong, HINT, HINT).pencil == played(COUNT, HINT, HINT).pencil


@pytest.mark.parametrize("way", "rd")
def test_with_several_routes_a_hint_follows_the_marks_and_claims_no_deduction(way):
    game = played(OPEN, link(0, 0, way), HINT)
    assert ways_named(game) == [way]
    assert "wrong" not in hint(game)
    assert "That is one way on, not a deduction" in hint(played(OPEN, HINT))
    assert list(following_hints(OPEN))


def test_with_several_routes_a_mark_that_suits_none_is_rubbed_out():
    rows = "mode: fill/*___/____/____/X__E"
    wins = [set(edges_along(won.puzzle.start, won.route)) for won in every_win(after(rows))]
    puzzle = after(rows).puzzle
    edges = [Edge(*at, Direction(way)) for at in puzzle.squares() for way in "dr"]
    assert len(wins) > 1
    for edge in filter(puzzle.has_edge, edges):
        game = played(rows, Draw(Mark.LINK, (edge,)), HINT)
        assert (edge in game.pencil.links) == any(edge in route for route in wins)
        assert ("wrong" in hint(game)) == (edge not in game.pencil.links)
        assert "Go " not in hint(game)


def test_after_a_guess_the_search_pencils_the_next_link():
    game = played("mode: fill/*____/_____/_____/_____/____E", link(0, 0, "r"), HINT)
    assert (
        hint(game)
        == "go right. Linking A to B next is one way on, not a deduction: the rules cannot decide it."
    )
    assert len(game.pencil.links) == 2


def test_a_hint_leaves_when_it_is_no_longer_true():
    assert played(SAMPLE, "ddd", HINT, "r").log.lines == ()
    hinted = played(COUNT, HINT, HINT)
    game = played(COUNT, HINT, HINT, Draw(Mark.LINK, tuple(hinted.pencil.links)))
    assert game.log.lines == ()
    assert game.advice.overlay.labels == {}


def test_a_supposition_ends_with_its_conclusion_drawn_as_an_ordinary_mark(hard_hints):
    for _, answer in (pair for pair in hard_hints if "Rule: room" not in hint(pair[0])):
        (way,), text, supposed = answer.overlay.new_marks, hint(answer), answer.overlay.supposed
        assert (way in answer.pencil.links) == text.startswith("not linking") == ("So link them." in text)
        assert way in answer.pencil.edges - supposed.edges
        assert (bool(supposed.links), bool(supposed.crosses)) == ("dash" in text, "slash" in text)


@pytest.mark.parametrize("mode", [Mode.FILL, Mode.NUMBERS])
def test_no_press_is_spent_on_a_full_square_and_its_crosses_come_before_the_answer(mode):
    games = [game for game in asking_on(dealt(mode, Level.HARD, "b")) if "only legal" not in hint(game)]
    known = set()
    for nudge, answer in zip(games[::2], games[1::2], strict=True):
        assert (nudge.overlay.stage, answer.overlay.stage) == (Stage.NUDGE, Stage.ANSWER)
        crosses, known = nudge.pencil.crosses - known, answer.pencil.crosses
        assert ("new crosses" in hint(nudge)) == (bool(crosses) and "room" not in hint(nudge))
        for cross in crosses:
            assert any(links_at(at, nudge.pencil.links) == need(nudge, at) for at in cross.squares)
        if "Rule: count" in hint(answer):
            assert answer.pencil.crosses == nudge.pencil.crosses
            for at in nudge.overlay.lit:
                ways = {Edge.leaving(at, way) for way in Direction} - nudge.pencil.crosses
                assert sum(map(nudge.state.puzzle.has_edge, ways)) == need(nudge, at)


def test_a_link_that_would_finish_too_soon_is_shown_by_lighting_the_two_ends_alone():
    game = next(game for game in asking_on(dealt(Mode.FILL, Level.HARD, "b")) if "too soon" in hint(game))
    assert game.overlay.lit == {game.state.position, game.state.puzzle.exit}


def test_after_a_slip_the_chain_that_it_forces_is_drawn_up_to_its_loop():
    game = played(GLANCE, "rr", HINT, HINT)
    overlay = game.overlay
    assert "would force the dashes and slashes, and close a loop" in hint(game)
    assert overlay.broken
    assert all(links_at(square, overlay.supposed.links) == 2 for square in overlay.broken)
    assert "force links from (row" in spoken(game)
    assert not game.pencil.edges


def test_the_plain_game_counts_a_chain_that_is_too_long_to_list(monkeypatch):
    monkeypatch.setattr("maze_tui.messages.steps.MOST_MARKS_LISTED", 17)
    assert "force a chain of 18 links and crosses," in spoken(played(GLANCE, "rr", HINT, HINT))


def test_a_hint_that_names_a_rule_carries_it():
    def rule_named(rows, *commands):
        game = played(rows, *commands).requesting(Request.HINT)
        found = open_question(game, coach_on=False).search(Budget()).hint
        assert f"Rule: {found.rule.label}." in found.text
        return found.rule

    assert rule_named(OPEN, "rd") is Rule.COUNT
    assert rule_named(GLANCE, "rr", HINT) is Rule.NO_LOOP
    assert rule_named(GLANCE, *[HINT] * 80) is Rule.COUNT


def test_beside_a_correction_the_square_to_look_at_has_a_letter_too():
    game = played(COUNT, link(1, 1, "r"), link(0, 1, "d"), link(0, 0, "d"), HINT)
    assert "between your square and A. Look at B." in hint(game)
    assert [game.overlay.labels[square] for square in game.overlay.lit] == ["B"]


def test_a_hint_from_the_search_says_so_when_it_overrules_a_cross():
    crosses = Draw(Mark.CROSS, (Edge(0, 0, Direction.RIGHT), Edge(0, 0, Direction.DOWN)))
    assert "overrules your cross" in hint(played(OPEN, crosses, HINT))
    crosses = Draw(Mark.CROSS, (Edge(0, 1, Direction.RIGHT), Edge(0, 1, Direction.DOWN)))
    game = played("mode: fill/*____/_____/_____/_____/____E", link(0, 0, "r"), crosses, HINT)
    assert len(game.pencil.crosses) == 1
    assert "overrules your cross" in hint(game)
    assert "overrules" not in hint(played(OPEN, HINT))


def test_with_every_gem_taken_a_second_hint_still_makes_for_the_exit():
    assert "making for the exit" in hint(played("*$__/____/___E", "r", HINT, HINT))


def test_a_slip_is_still_named_when_there_is_no_time_to_say_what_it_cost(monkeypatch):
    monkeypatch.setattr("maze_tui.play.advice.REASON_SECONDS", 0)
    assert "was the first that cost you" in hint(played(GEMS, "rrr", HINT))


def test_one_square_that_breaks_gets_a_name_and_only_several_are_shaded(hard_hints):
    answers = [answer for _, answer in hard_hints if re.search("Rule: (glance|look ahead)", hint(answer))]
    dead_ends = [answer.overlay for answer in answers if "dead end" in hint(answer)]
    loops = [answer.overlay for answer in answers if "close a loop" in hint(answer)]
    assert {bool(overlay.shaded) for overlay in dead_ends} == {False}
    assert {len(overlay.shaded) > 3 for overlay in loops} == {True}
