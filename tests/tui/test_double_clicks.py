"""A double-click or a held key costs nothing."""

import json

import pytest

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.rules.modes import Level, Mode
from tests.boards import SAMPLE, SAMPLE_ROUTE, board
from tests.storage.visits import TODAY
from tests.terminal import click, maze, mouse
from tests.tui.player import playing
from tests.tui.terminal.helpers import with_gated_dealer

# Double-clicks


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        (["m"], "Daily"),
        (["m"], "Records"),
        (["?"], "Close"),
        (["b"], "Play on"),
        ([], "Help"),
        ([], "Home"),
        (["ctrl+p", *"Continue", "enter"], "classic board"),
        (["ctrl+p", *"Calendar", "enter"], "16"),
        (["ctrl+p"], "Clear all marks"),
        (list("drrurrdd"), "Enter  "),
    ],
)
async def test_the_rest_of_a_double_or_triple_click_does_nothing_to_what_the_first_brought(keys, text):
    async with playing() as player:
        await player.press("d", "d", *keys)
        x, y = player.find(text)
        await player.click((x, y))
        screen, game, pointer = player.app.screen, player.app.game, player.app.mouse_position
        await player.click((x + 1, y - 1), after=0.3)
        await player.click((x, y), after=0.3)
        assert player.app.screen is screen
        assert player.app.game.log == game.log
        assert player.app.mouse_position == pointer


@pytest.mark.parametrize(("after", "aside", "counts"), [(0.4, 2, False), (0.6, 0, True), (0.1, 3, True)])
async def test_a_later_click_or_one_elsewhere_is_no_double_click(after, aside, counts):
    async with playing() as player:
        await player.press("b")
        x, y = player.find("Show it")
        await player.click((x, y))
        log = player.app.game.log
        await player.click((x - aside, y), after)
        assert (player.app.game.log != log) == counts


async def test_a_double_click_ends_where_the_board_changes():
    async with playing() as player:
        new = player.find("New")
        await player.click(new)
        dealt = player.app.state.puzzle
        await player.click(new, after=0.1)
        assert player.app.state.puzzle == dealt != board(SAMPLE)


async def test_quick_clicks_on_the_board_undo_a_stepper_and_the_calendars_arrow_all_count():
    async def click_thrice(offset):
        for _ in range(3):
            await player.click(offset, after=0.1)

    async with playing() as player:
        for row in (1, 2, 3):
            await player.click(player.centre_of(row, 0), after=0.1)
        await player.press("r", "r")
        await click_thrice(player.find("Undo"))
        assert "Moves: 2" in player.sees()

        await player.press("m", "s")
        rows = player.app.screen.query("Stepper").first()
        before = int(rows.value)
        y = rows.region.y
        await click_thrice((player.screen_lines()[y].index("›", rows.region.x), y))
        assert int(rows.value) == before + 3

        await player.open("Calendar")
        arrow = player.find(" ‹ ")
        await click_thrice(arrow)
        await click_thrice(arrow)
        assert "June 2026" in player.sees()


def test_a_double_click_does_not_reach_a_board_that_was_dealt_in_between(tmp_path):
    with with_gated_dealer(tmp_path / "gate", "--seed", "a") as terminal:
        x, y = terminal.wait_for("Moves: 0").send("m").wait_for("Classic").find("Classic")
        terminal.send(click(x, y) + click(x + 1, y) + "?").wait_for("dealing…").settle(0.6)
        (tmp_path / "gate").touch()
        terminal.wait_for("How to play").send("?").wait_until(lambda: "How to play" not in terminal.text)
        terminal.send("d").wait_for("Moves: 1")
        assert terminal.send("q").exit_status() == 0
        assert b"Illegal move" not in terminal.output


@pytest.mark.parametrize(
    ("route", "square", "said"), [("dddr", (1, 0), "Took back 3"), (SAMPLE_ROUTE[:-1], (4, 4), "You win")]
)
async def test_a_double_click_on_the_board_leaves_what_its_first_click_said(route, square, said):
    async with playing() as player:
        await player.press(*route)
        await player.click_square(*square)
        await player.click(player.centre_of(*square), after=0.1)
        assert said in player.sees("MessageLog")
        assert "That is you" not in player.sees("MessageLog")


async def test_a_double_click_ends_where_the_board_scrolls():
    async with playing("*_" + "/__" * 80) as player:
        await player.press(*"d" * 60)
        top_row = next(row for row in range(60) if player.centre_of(row, 0)[1] >= board_top(player))
        spot = player.centre_of(top_row, 0)
        await player.click(spot)
        assert player.centre_of(top_row, 0) != spot
        await player.click(spot, after=0.1)
        assert f"Moves: {top_row} " in player.sees()


def board_top(player):
    return player.app.query_one("Board").content_region.y


# Held keys


async def test_a_doubled_b_does_not_answer_its_own_question():
    async with playing() as player:
        await player.press("b", "b")
        assert "Show a best route?" in player.sees()


async def test_undo_is_not_promised_beyond_the_oldest_board_that_is_remembered():
    async with playing() as player:
        for key in "n" * 11 + "z" * 9:
            await player.press(key)
        assert "Undo returns" in player.sees("MessageLog")
        await player.press("z", "z")
        assert player.sees("MessageLog") == "Nothing to undo."


def test_repeats_of_a_key_that_pile_up_behind_its_deal_are_dropped(tmp_path):
    second = json.loads(maze("generate", "--seed", "a", "--count", "2", "--json").stdout.splitlines()[1])
    with with_gated_dealer(tmp_path / "gate", "--seed", "a") as terminal:
        held = ("n" + mouse(3, 3, button=35)) * 20
        terminal.wait_for("Moves: 0").send(held + second["route"]).wait_for("dealing…").settle(0.6)
        (tmp_path / "gate").touch()
        terminal.wait_for("You win", f"Moves: {second['par']}")


async def test_choosing_the_game_on_show_leaves_undo_to_its_moves():
    async with playing(TODAY) as player:
        await player.press(*player.app.game.board.solution.route[:3], "m", "enter")
        assert "board you left" not in player.sees()
        await player.press("z")
        assert "Moves: 2" in player.sees()


async def test_a_double_click_on_pencil_leaves_it_in_hand():
    async with playing(BoardSpec.preset(Mode.FILL, Level.EASY)) as player:
        place = player.find("Pencil")
        await player.click(place)
        await player.click(place, after=0.1)
        assert "Drag to draw links" in player.sees("PencilBar")
        await player.click(place)
        assert "Drag to draw links" not in player.sees("PencilBar")
