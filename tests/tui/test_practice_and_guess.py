import re

import pytest

from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.play.practice.round import PracticeRound
from maze_tui.rules.pencil import Mark
from tests.play.practice.test_practice import marks_by_answer
from tests.storage.visits import TODAY
from tests.tui.player import playing

ROOM = PracticeRound(Rule.ROOM)


async def mark(player, answer):
    draw = marks_by_answer(player.app.game)[answer][0]
    await player.drag(*draw.edges[0].squares, button=1 if draw.mark is Mark.LINK else 3)


async def test_a_round_by_the_mouse():
    async with playing(ROOM) as player:
        assert "Practice 1 of 5: room" in player.sees()
        assert "Find a room" in player.sees("Banner")
        assert not re.search("Moves|squares left|Undo", player.sees())
        for answer in ("Right", "Wrong", "Right", "Right", "Right"):
            await player.press("enter")
            assert player.app.library.order_for(player.app.session.likely_next) is None, "not dealt ahead"
            await mark(player, answer)
            assert player.sees("MessageLog").startswith(answer)
            assert ("✓" if answer == "Right" else "!") in player.sees("Board")
        assert "● × ● ● ● You found 4 of 5." in player.sees("Banner")
        await player.click_text("Enter Next")
        assert "Practice 1 of 5" in player.sees()


async def test_the_pencil_stays_in_hand_and_the_lesson_is_one_key_away_and_one_back():
    async with playing(ROOM) as player:
        board = player.sees_board()
        assert "h Hint n Give up Enter Next i Lesson m Home" in player.sees("ActionBar")
        await player.press("e", "down", "right", "i")
        assert "Lesson: room" in player.sees()
        await player.press("z")
        assert (player.sees_board(), "Drag to draw links" in player.sees()) == (board, True)
        await player.press("escape")
        assert "Calendar" in player.sees()


@pytest.mark.parametrize("way_back", ["win", "button"])
async def test_the_lesson_leads_back_to_the_round(way_back):
    async with playing(ROOM) as player:
        await mark(player, "Right")
        await player.press("enter")
        position = player.sees_board()
        await player.press("i")
        route = player.app.game.board.solution.route
        await player.press(*route if way_back == "win" else route[:2])
        await player.click_text("Back to practice")
        assert "Practice 2 of 5" in player.sees()
        assert (player.sees_board(), player.sees("Banner")[:9]) == (position, "● · · · ·")


async def test_practice_never_speaks_of_undo_or_of_a_new_board():
    async with playing() as player:
        await player.press("d")
        await player.open("Practice")
        await player.press("enter")
        assert "Undo" not in player.sees()
        await player.press("?")
        assert "n Give this position up" in player.sees()
        assert "new board" not in player.sees()


@pytest.mark.parametrize("key", ["n", "b"])
async def test_a_position_can_be_given_up(key):
    async with playing(ROOM) as player:
        await player.press(key)
        assert player.sees("MessageLog").startswith("Answer:")
        await player.press("n")
        assert "Practice 2 of 5" in player.sees()


@pytest.mark.parametrize(("ending", "links"), [("g", 0), ("g Drop", 0), ("enter", 1), ("Enter Keep", 1)])
async def test_a_guess_ends_by_a_key_or_by_its_button(ending, links):
    async with playing() as player:
        await player.press("e")
        place = player.find("g Guess")
        await player.click(place)
        await player.drag((3, 0), (3, 1))
        assert player.find("g Drop") == place
        await (player.click_text(ending) if " " in ending else player.press(ending))
        assert (len(player.app.game.pencil.links), player.find("g Guess")) == (links, place)


async def test_a_hint_during_a_guess_on_a_daily_asks_for_no_confirmation():
    async with playing(TODAY) as player:
        await player.press("g", "h")
        assert "keep or drop" in player.sees("MessageLog")
        assert "with help" not in player.sees()
