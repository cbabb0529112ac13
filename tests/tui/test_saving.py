"""What is saved and when, and what the next launch comes back to."""

import asyncio
from contextlib import contextmanager
from threading import Event

import pytest

from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.notation.codes import to_code
from maze_tui.play.advice import Question
from maze_tui.play.practice.round import PracticeRound
from tests.boards import LESSON, SAMPLE, SAMPLE_ROUTE, board
from tests.storage.visits import TODAY, locked, tamper, visit, win
from tests.tui.player import playing, saved


@contextmanager
def slow_disk(player):
    """No save can end inside the `with`. It fails if the app has stood waiting for one."""
    let_go = Event()
    blocked = player.app.session.library.database.write(lambda _: let_go.wait(10))
    try:
        yield
    finally:
        let_go.set()
    assert blocked.result()


async def test_cleared_marks_can_be_brought_back_at_a_bare_launch():
    async with playing("mode: fill/*____/_____/_____/_____/_____") as player:
        await player.drag((4, 4), (2, 4), (2, 2))
        marked = player.sees_board()
        await player.press("delete")
        cleared = player.sees_board()
    async with playing(None) as player:
        assert player.sees_board() == cleared != marked
        await player.press("z")
        assert player.sees_board() == marked


@pytest.mark.parametrize(("seconds", "comes_back"), [(59, False), (60, True)])
async def test_a_board_that_was_studied_for_a_minute_comes_back_at_a_bare_launch(seconds, comes_back):
    async with playing() as player:
        player.time.passes(seconds)
        await player.press("q")
    async with playing(None) as player:
        assert (player.app.state.puzzle == board(SAMPLE)) == comes_back


async def test_a_lesson_under_way_comes_back_at_a_bare_launch():
    async with playing(LESSON[1]) as player:
        await player.press("d", "d")
        shown = player.sees_board()
    async with playing(None) as player:
        assert "Lesson: the trail" in player.sees("TitleBar")
        assert player.sees_board() == shown
        await player.press(*"rrddrr")
        assert "Lesson done" in player.sees("WinCard")


async def test_trying_a_won_daily_again_leaves_nothing_to_continue_until_a_move_is_made():
    with visit(TODAY) as session:
        win(session)
    async with playing(TODAY) as player:
        await player.press("t")
        assert "Moves: 0" in player.sees("MoveCounter")
        player.time.passes(120)
        await player.press("m")
        assert "Continue Calendar" in player.sees("#links")
    async with playing(None) as player:
        assert "daily" not in player.sees("TitleBar")
    async with playing(TODAY) as player:
        await player.press("t", "d", "m")
        assert "Continue 1" in player.sees("#links")


async def test_a_win_during_the_search_for_par_is_shown_and_saved_at_once_and_its_stars_rise(monkeypatch):
    let_go, search, puzzle = Event(), Question.search, board(SAMPLE)

    def slow_search(question, budget):
        let_go.wait(20)
        return search(question, budget)

    async with playing("*_E") as player:
        await player.open("Open a board")
        await player.paste(to_code(puzzle))
        monkeypatch.setattr(Question, "search", slow_search)
        try:
            player.type_ahead("enter", *SAMPLE_ROUTE)
            await player.wait_for("You win")
            await player.wait_for("★ ☆ ☆ Won", "WinCard")
            assert "Par: …" in player.sees("MoveCounter")
            await player.wait_until(lambda: saved(puzzle).record.wins)
            assert [(won.route, won.stars) for won in saved(puzzle).record.wins] == [(SAMPLE_ROUTE, 1)]
        finally:
            let_go.set()
        await player.settle()
        assert "★ ★ ★ Perfect" in player.sees("WinCard")
        assert [won.stars for won in saved(puzzle).record.wins] == [3]


async def test_with_a_slow_disk_moves_are_shown_first_and_saved_afterwards():
    async with playing() as player:
        await player.press("d")
        with slow_disk(player):
            for moves in (2, 3):
                player.type_ahead("d")
                await player.wait_for(f"Moves: {moves}", "MoveCounter")
            assert saved(board(SAMPLE)).attempt.state.moves == 1
        await player.settle()
        assert saved(board(SAMPLE)).attempt.state.moves == 3


async def test_with_a_slow_disk_a_dailys_win_is_shown_first_and_saved_afterwards():
    async with playing(TODAY) as player:
        puzzle, (*route, last_move) = player.app.state.puzzle, player.app.game.board.solution.route
        await player.press(*route)
        with slow_disk(player):
            player.type_ahead(last_move)
            await player.wait_for("Perfect", "WinCard")
            assert not saved(puzzle).record.wins
        await player.settle()
        assert saved(puzzle).record.best.stars == 3
        assert "Streak: 1 day" in player.sees("WinCard")


async def test_hiding_and_showing_the_clock_are_saved():
    async with playing(TODAY) as player:
        await player.command("Clock: hide")
    async with playing(TODAY) as player:
        assert "0:00" not in player.sees("MoveCounter")
        await player.command("Clock: show")
    async with playing(TODAY) as player:
        assert "0:00" in player.sees("MoveCounter")


@pytest.mark.parametrize("screen", ["Records", "Calendar", "Continue", "Learn", "Practice"])
async def test_a_list_of_what_is_stored_says_if_it_could_not_be_read(screen):
    async with playing() as player:
        await player.press(*SAMPLE_ROUTE, "m")
        with locked():
            await player.click_text(screen)
            assert "could not be read: another program is holding" in player.sees("#dialog")
            await player.press("escape", "f9")
            assert "could not be read" in player.sees("DailyCard")
            assert "streak" not in player.sees()
            assert "0/10" not in player.sees()
        await player.press("f9")
        assert "streak 0" in player.sees("DailyCard")


async def test_records_do_not_show_a_file_from_a_newer_version_as_empty():
    async with playing() as player:
        tamper("PRAGMA user_version = 99")
        await player.open("Records")
        assert "could not be read: the data file is from a newer version" in player.sees("#dialog")


@pytest.mark.parametrize("size", [(40, 12), (80, 24)])
async def test_a_warning_leaves_you_win_in_sight_and_begins_with_its_cause(size):
    async with playing(size=size) as player:
        await player.press(*SAMPLE_ROUTE[:-1])
        with locked():
            await player.press(SAMPLE_ROUTE[-1])
            await player.wait_for("Not saving", "MessageLog")
            assert player.sees("MessageLog").startswith("You win! Not saving: another")


@pytest.fixture
def _short_pause(monkeypatch):
    """The app looks at the clock after this many real seconds, and the clock itself is the test's."""
    monkeypatch.setattr("maze_tui.session.session.PAUSE_SECONDS", 0.125)


@pytest.mark.usefixtures("_short_pause")
@pytest.mark.parametrize("uncover", ["d", "escape", "ctrl+p", "click"])
async def test_an_idle_board_is_covered_and_what_uncovers_it_does_nothing_else(uncover):
    async with playing() as player:
        below_the_marker = player.centre_of(1, 0)
        player.time.passes(600)
        await player.wait_for("Paused")
        assert "X" not in player.sees()
        player.time.passes(600)
        await (player.click(below_the_marker) if uncover == "click" else player.press(uncover))
        assert "Moves: 0" in player.sees("MoveCounter")
        player.time.passes(0.0625)
        await player.press(*SAMPLE_ROUTE)
        assert player.app.game.win.seconds == 0.1875


@pytest.mark.usefixtures("_short_pause")
@pytest.mark.parametrize("board_is", ["won", "practice", "in use"])
async def test_a_board_that_is_won_untimed_or_in_use_is_not_covered(board_is):
    async with playing(PracticeRound(Rule.NO_LOOP) if board_is == "practice" else SAMPLE) as player:
        await player.press(*SAMPLE_ROUTE if board_is == "won" else ())
        for _ in range(3):
            await player.press("f9")
            player.time.passes(0.1 if board_is == "in use" else 600)
            await asyncio.sleep(0.15)
            assert "Paused" not in player.sees()
