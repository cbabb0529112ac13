from contextlib import closing
from datetime import date

import pytest

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.notation.codes import to_code
from maze_tui.play.commands import Action
from maze_tui.play.next_step import next_step
from maze_tui.progress.dailies import Daily
from maze_tui.progress.records import NEWCOMERS_WINS
from maze_tui.progress.wins import BoardRecord, Win
from maze_tui.rules.modes import Level, Mode
from maze_tui.storage.dailies import save_opened
from maze_tui.storage.database import Database
from maze_tui.storage.files import data_file
from tests.boards import LESSON, LONG_WAY, SAMPLE, SAMPLE_ROUTE, board, play
from tests.play.saved_games import store
from tests.storage.visits import TODAY, log, visit, win

EASY, MEDIUM, HARD, EXPERT = Level
FILL_HARD_DAY = "2026-12-24T12:00+00:00"


def offer(session):
    return next_step(session.game, session.standing, session.settings.spec)


def offer_after_winning(destination, **options):
    with visit(destination, **options) as session:
        win(session)
        return offer(session).label


def has_met(puzzle, level, *wins):
    with closing(Database(data_file())) as database:
        store(database, puzzle, BoardRecord(level, wins=wins))


def has_won(mode, level, boards=1):
    for length in range(boards):
        row = "*" + "_" * (length + 20 * list(Level).index(level)) + ("$E" if mode is Mode.GEMS else "_E")
        has_met(board(row, mode), level, Win(moves=5, seconds=5))


def follow_enter(session, steps):
    labels = []
    for _ in range(steps):
        step = offer(session)
        labels.append(step.label)
        session.go_to(step.target)
        win(session)
    return labels


@pytest.mark.parametrize("route", [SAMPLE_ROUTE, LONG_WAY])
def test_a_newcomer_meets_each_lesson_before_its_level(route):
    has_met(board(SAMPLE), EASY)
    with visit(SAMPLE, seed="path") as session:
        play(session, route)
        assert follow_enter(session, 10) == [
            "Lesson: the order of gems",
            "Play gems easy",
            "Lesson: count",
            "Lesson: no loop",
            "Play fill easy",
            "Lesson: numbers and walls",
            "Lesson: in order",
            "Play numbers easy",
            "Lesson: glance",
            "Play fill medium",
        ]


def test_a_lesson_leads_on_when_nothing_can_be_saved(tmp_path):
    (tmp_path / "file").touch()
    assert offer_after_winning(LESSON[2], path=tmp_path / "file" / "maze.sqlite3") == "Play gems easy"


@pytest.mark.parametrize(("day", "title"), [("2026-12-24", "count"), ("2026-12-26", "numbers and walls")])
def test_a_first_daily_points_to_the_first_lesson_of_its_mode(day, title):
    with visit(date.fromisoformat(day), f"{day}T12:00+00:00", full_screen=True) as session:
        assert f'The lesson "{title}" is' in log(session.game)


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
    has_won(Mode.FILL, HARD)
    has_met(board(SAMPLE), level)
    with visit(SAMPLE, FILL_HARD_DAY) as session:
        play(session, *commands, SAMPLE_ROUTE)
        assert offer(session).label == label


@pytest.mark.parametrize(
    ("mode", "level", "boards", "label"),
    [
        (Mode.FILL, EXPERT, 1, "Today's daily"),
        (Mode.FILL, MEDIUM, 1, "Lesson: room"),
        (Mode.FILL, EASY, NEWCOMERS_WINS, "Lesson: glance"),
        (Mode.FILL, EASY, 1, "Lesson: the order of gems"),
        (Mode.CLASSIC, EASY, NEWCOMERS_WINS - 2, "Lesson: the order of gems"),
        (Mode.CLASSIC, EASY, NEWCOMERS_WINS - 1, "New board"),
    ],
)
def test_a_veteran_is_offered_only_the_lessons_that_a_hard_fill_daily_needs(mode, level, boards, label):
    has_won(mode, level, boards)
    assert offer_after_winning(SAMPLE, at=FILL_HARD_DAY) == label


def test_a_level_that_was_chosen_and_never_won_is_not_offered_again_before_its_lesson():
    has_won(Mode.GEMS, MEDIUM)
    with visit(SAMPLE, FILL_HARD_DAY) as session:
        session.configure(session.settings.choosing(BoardSpec.preset(Mode.GEMS, HARD)))
        session.go_to(session.standing.today)
        win(session)
        assert offer(session).label == "Lesson: when the trail gets in the way"


@pytest.mark.parametrize("stored_level", [MEDIUM, None])
def test_a_daily_that_was_opened_needs_the_lesson_of_the_board_that_it_was(stored_level):
    has_won(Mode.GEMS, MEDIUM)
    daily = board("*_$_$E", Mode.GEMS)
    has_met(daily, stored_level)
    with closing(Database(data_file())) as database:
        save_opened(database, Daily(TODAY, on_time=True), to_code(daily))
        database.write(lambda _: None)
    assert offer_after_winning(SAMPLE) == "Today's daily"


@pytest.mark.parametrize(
    ("number", "label"), [(1, "Lesson: the order of gems"), (5, "Lesson: count"), (8, "Lesson: the trail")]
)
def test_a_lesson_from_the_list_leads_to_the_first_not_done_while_its_level_is_far_off(number, label):
    assert offer_after_winning(LESSON[number]) == label


def test_a_level_names_its_own_lesson_until_that_is_finished():
    has_won(Mode.FILL, EASY)
    spec = BoardSpec.preset(Mode.FILL, MEDIUM)
    with visit(spec, seed="path", full_screen=True) as session:
        assert 'The lesson "glance" is under Learn' in log(session.game)
        session.go_to(LESSON[6])
        win(session)
        session.go_to(spec)
        assert "lesson" not in log(session.game)
