from datetime import date

import pytest

from maze_tui.controller import GameController
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.play.commands import Action
from maze_tui.play.lessons import LESSONS
from maze_tui.play.next_step import LESSONS_BEFORE, NEWCOMERS_WINS, next_step
from maze_tui.rules.modes import Level, Mode
from maze_tui.rules.records import BoardRecord, Win
from maze_tui.storage.database import Database
from tests.boards import LONG_WAY, SAMPLE, SAMPLE_ROUTE, board, play
from tests.storage.visits import log, visit, win

EASY, MEDIUM, HARD, EXPERT = Level
FILL_HARD_DAY = "2026-12-24T12:00+00:00"


def offer(controller, game):
    return next_step(game, controller.standing, controller.settings.spec)


def has_won(controller, mode, level, boards=1):
    for length in range(boards):
        row = "*" + "_" * (length + 20 * list(Level).index(level)) + ("$E" if mode is Mode.GEMS else "_E")
        controller.games.save(board(row, mode), BoardRecord(level, win=Win(1, 5, 5, False)))


def follow_enter(controller, game, steps):
    labels = []
    for _ in range(steps):
        step = offer(controller, game)
        labels.append(step.label)
        game = win(controller, controller.go_to(step.target))
    return labels


@pytest.mark.parametrize("route", [SAMPLE_ROUTE, LONG_WAY])
def test_a_newcomer_meets_each_lesson_before_its_level(route):
    with visit(seed="path") as controller:
        first = play(controller, controller.open(board(SAMPLE), level=EASY), route)
        assert follow_enter(controller, first, 10) == [
            "Lesson 2: gems",
            "Play gems easy",
            "Lesson 4: fill",
            "Lesson 5: fill",
            "Play fill easy",
            "Lesson 9: numbers",
            "Lesson 10: numbers",
            "Play numbers easy",
            "Lesson 6: fill",
            "Play fill medium",
        ]


def test_a_lesson_leads_on_when_nothing_can_be_saved(tmp_path):
    (tmp_path / "file").touch()
    controller = GameController(Database(tmp_path / "file" / "maze.sqlite3"))
    assert offer(controller, win(controller, controller.lesson(2))).label == "Play gems easy"


def test_each_level_is_prepared_by_a_lesson_in_its_mode_and_by_the_lesson_of_its_tier():
    for (mode, level), numbers in LESSONS_BEFORE.items():
        first, last = LESSONS[numbers[0] - 1], LESSONS[numbers[-1] - 1]
        assert first.mode == mode
        assert mode is Mode.GEMS or last.rule.tier == 2 + list(Level).index(level)


@pytest.mark.parametrize(
    ("level", "commands", "label"),
    [
        (EASY, [], "Next: medium"),
        (EASY, [Action.HINT], "Today's daily"),
        (EXPERT, [], "Today's daily"),
        (None, [], "Today's daily"),
    ],
)
def test_only_three_stars_lead_to_a_harder_level(level, commands, label):
    with visit(FILL_HARD_DAY) as controller:
        has_won(controller, Mode.FILL, HARD)
        game = play(controller, controller.open(board(SAMPLE), level=level), *commands, SAMPLE_ROUTE)
        assert offer(controller, game).label == label


@pytest.mark.parametrize(
    ("mode", "level", "boards", "label"),
    [
        (Mode.FILL, EXPERT, 1, "Today's daily"),
        (Mode.FILL, MEDIUM, 1, "Lesson 7: fill"),
        (Mode.FILL, EASY, NEWCOMERS_WINS, "Lesson 6: fill"),
        (Mode.FILL, EASY, 1, "Lesson 2: gems"),
        (Mode.CLASSIC, EASY, NEWCOMERS_WINS - 2, "Lesson 2: gems"),
        (Mode.CLASSIC, EASY, NEWCOMERS_WINS - 1, "New board"),
    ],
)
def test_a_veteran_is_offered_only_the_lessons_that_a_hard_fill_daily_needs(mode, level, boards, label):
    with visit(FILL_HARD_DAY) as controller:
        has_won(controller, mode, level, boards)
        assert offer(controller, win(controller, controller.open(board(SAMPLE)))).label == label


def test_a_level_that_was_chosen_and_never_won_is_not_offered_again_before_its_lesson():
    with visit(FILL_HARD_DAY) as controller:
        has_won(controller, Mode.GEMS, MEDIUM)
        controller.configure(controller.settings.choosing(BoardSpec.preset(Mode.GEMS, HARD)))
        assert offer(controller, win(controller, controller.daily())).label == "Lesson 3: gems"


@pytest.mark.parametrize("stored_level", [MEDIUM, None])
def test_a_daily_that_was_opened_needs_the_lesson_of_the_board_that_it_was(stored_level):
    with visit() as controller:
        has_won(controller, Mode.GEMS, MEDIUM)
        daily = board("*_$_$E", Mode.GEMS)
        controller.dailies.open(date(2026, 12, 25), daily, controller.clock())
        controller.games.save(daily, BoardRecord(stored_level))
        assert offer(controller, win(controller, controller.open(board(SAMPLE)))).label == "Today's daily"


@pytest.mark.parametrize(
    ("number", "label"),
    [
        (1, "Lesson 2: gems"),
        (3, "Lesson 4: fill"),
        (5, "Lesson 4: fill"),
        (6, "Lesson 7: fill"),
        (8, "Lesson 9: numbers"),
        (9, "Lesson 10: numbers"),
    ],
)
def test_a_lesson_from_the_list_leads_to_another_while_its_level_is_far_off(number, label):
    with visit() as controller:
        assert offer(controller, win(controller, controller.lesson(number))).label == label


def test_a_level_names_its_own_lesson_until_that_is_finished():
    spec = BoardSpec.preset(Mode.FILL, MEDIUM)
    with visit(seed="path") as controller:
        assert "Lesson 6, glance" in log(controller.for_full_screen(controller.new_game(spec)))
        win(controller, controller.lesson(6))
        assert "Lesson" not in log(controller.for_full_screen(controller.new_game(spec)))
