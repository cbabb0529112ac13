import pytest

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.play.commands import Action
from maze_tui.play.next_step import next_step
from maze_tui.rules.modes import Level
from tests.boards import LONG_WAY, SAMPLE, SAMPLE_ROUTE, board, play
from tests.storage.visits import visit, win


def offer(controller, game):
    return next_step(game, controller.standing, BoardSpec()).label


@pytest.mark.parametrize(("route", "label"), [(SAMPLE_ROUTE, "Try gems"), (LONG_WAY, "Try a lesson")])
def test_the_first_win_leads_to_gems_or_to_a_lesson(route, label):
    with visit() as controller:
        assert offer(controller, play(controller, controller.open(board(SAMPLE)), route)) == label


@pytest.mark.parametrize(
    ("level", "commands", "label"),
    [
        (Level.EASY, [], "Next: medium"),
        (Level.EASY, [Action.HINT], "Today's daily"),
        (Level.EXPERT, [], "Today's daily"),
        (None, [], "Today's daily"),
    ],
)
def test_only_three_stars_lead_to_a_harder_level(level, commands, label):
    with visit() as controller:
        win(controller, controller.open(board("*_E")))
        game = play(controller, controller.open(board(SAMPLE), level=level), *commands, SAMPLE_ROUTE)
        assert offer(controller, game) == label


def test_a_won_daily_leads_to_a_new_board():
    with visit() as controller:
        assert offer(controller, win(controller, controller.daily())) == "New board"
