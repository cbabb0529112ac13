"""A won daily, as the full-screen game reopens it."""

import sqlite3
from contextlib import closing
from datetime import date

import pytest

from maze_tui.play.commands import Action, Draw, Switch
from maze_tui.rules.grid import Direction, Edge
from maze_tui.rules.pencil import Mark
from maze_tui.storage.files import data_file
from tests.boards import LONG_WAY, SAMPLE, SAMPLE_ROUTE, board, play
from tests.storage.visits import visit

TIMES = [f"2026-12-25T12:0{minute}+00:00" for minute in range(5)]


def win_the_daily(route, *then):
    """It takes a minute, and another passes before the player leaves."""
    with visit(*TIMES) as controller:
        controller.dailies.open(date(2026, 12, 25), board(SAMPLE), controller.clock())
        game = controller.daily()
        controller.later()
        play(controller, game, route, *then)
        controller.later()


def reopen(controller):
    return controller.for_full_screen(controller.daily())


def stored():
    with closing(sqlite3.connect(data_file())) as connection:
        return list(connection.iterdump())


@pytest.mark.parametrize("then", [[], [Action.RESTART], [Action.RESTART, "ddd", Action.RESTART]])
def test_it_is_solved_and_nothing_is_recorded(then):
    win_the_daily(SAMPLE_ROUTE, *then)
    before = stored()
    with visit(*TIMES) as controller:
        game = play(controller, reopen(controller))
        controller.later()
        assert game.state.won
        assert game.win == (3, len(SAMPLE_ROUTE), 60, False)
    assert stored() == before


@pytest.mark.parametrize("then", [[], [Action.RESTART]])
def test_a_replay_starts_from_0(then):
    win_the_daily(LONG_WAY, *then)
    with visit(*TIMES) as controller:
        game = play(controller, controller.open(board("*_E")), Switch(reopen(controller)))
        assert "".join(game.state.route) == LONG_WAY
        controller.later()
        game = play(controller, game, Action.RESTART)
        assert controller.timekeeper.stopwatch.read().seconds == 0
        controller.later()
        assert play(controller, game, LONG_WAY).win.seconds == 60


@pytest.mark.parametrize("begun", ["d", Draw(Mark.LINK, (Edge(3, 0, Direction.DOWN),))])
def test_a_replay_under_way_resumes(begun):
    win_the_daily(SAMPLE_ROUTE, Action.RESTART, begun)
    with visit() as controller:
        assert not reopen(controller).state.won


def test_a_longer_replay_gives_way_to_a_route_as_short_as_the_record():
    win_the_daily(SAMPLE_ROUTE, Action.RESTART, LONG_WAY)
    with visit() as controller:
        assert reopen(controller).state.moves == len(SAMPLE_ROUTE)


def test_a_best_route_is_not_given_away_when_the_route_of_a_longer_win_is_lost():
    win_the_daily(LONG_WAY, Action.RESTART, SAMPLE_ROUTE[:-1], Action.RESTART)
    with visit() as controller:
        assert reopen(controller).state.moves == 0


def test_it_is_not_marked_as_begun_by_a_replay():
    win_the_daily(SAMPLE_ROUTE, Action.RESTART, "d")
    with visit() as controller:
        assert not controller.standing.opened_today.begun
