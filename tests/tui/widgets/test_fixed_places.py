"""A control keeps its place while the mode, the pencil and the terminal's size stay the same."""

import random
from dataclasses import replace

import pytest

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.play.log import Line, Log
from maze_tui.rules.modes import Level, Mode
from tests.boards import SAMPLE_ROUTE
from tests.tui.player import playing

SIZES = [(40, 12), (60, 18), (80, 24), (120, 36)]


def cells(player, selector):
    """The position, character and style of each cell of the widgets that match."""
    regions = [widget.region for widget in player.app.screen.query(selector)]
    for y, strip in enumerate(player.app.screen._compositor.render_strips()):
        for x, (char, style) in enumerate(
            (char, segment.style) for segment in strip for char in segment.text
        ):
            if any(region.contains(x, y) for region in regions):
                yield (x, y), char, style


def targets(player, selector):
    """The cells that each action can be clicked on."""
    found = {}
    for place, _, style in cells(player, selector):
        if style and (action := style.meta.get("@click")):
            found.setdefault(action, set()).add(place)
    return found


def dimmed(player, selector):
    return "".join(char for _, char, style in cells(player, selector) if style.italic)


def is_dimmed(player, label, selector="ActionBar"):
    assert label in player.sees(selector)
    return label in dimmed(player, selector)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("mode", [Mode.CLASSIC, Mode.FILL])
async def test_no_button_of_the_game_moves_or_gives_its_place_to_another(mode, size):
    async with playing(BoardSpec.preset(mode, Level.EASY), size=size) as player:
        route, chance = list(player.app.game.board.solution.route), random.Random(size[0])
        pencilling = ["e", "space", route[0], "space", "x", "z", "y", "f", "delete", "escape"]
        winning = [["t", *route], "z", "y", "t"]
        wandering = chance.choices([*"lrudlrudzyeftx", "space", "delete"], k=25)
        places, owners = {}, {}
        for keys in [*pencilling, *winning, *wandering]:
            await player.press(*keys if isinstance(keys, list) else [keys])
            for part in ("ActionBar", "Banner", "WinCard"):
                setting = part, player.app.game.hand.pen is not None
                for action, place in targets(player, part).items():
                    assert places.setdefault((setting, action), place) == place, (keys, action)
                    assert {owners.setdefault((setting, cell), action) for cell in place} == {action}
        assert {"screen.undo", "screen.pen_mark", "screen.copy_result"} <= {action for _, action in places}


@pytest.mark.parametrize("keys", ["", "e"])
async def test_a_click_too_many_on_redo_does_nothing(keys):
    async with playing() as player:
        await player.press("d", "d", *keys)
        await player.click_text("Undo")
        redo = player.find("Redo")
        await player.click(redo)
        game = player.app.game
        await player.click(redo)
        assert (player.app.game, game.state.moves) == (game, 2)


async def test_a_button_is_dimmed_just_while_it_does_not_apply():
    labels = ["Undo", "Redo", "Pencil", "Follow", "Hint", "Try again", "New"]
    steps = [
        ("", ["Undo", "Redo", "Follow", "Try again"]),
        ("d", ["Redo", "Follow"]),
        ("z", ["Undo", "Follow", "Try again"]),
        (["e", "space", "d", "escape"], ["Try again"]),
        (["delete", *SAMPLE_ROUTE], ["Redo", "Pencil", "Follow", "Hint"]),
        ("n", ["Redo", "Follow", "Try again"]),  # Undo leads back to the board that was won.
    ]
    async with playing(size=(100, 30)) as player:
        for keys, expected in steps:
            await player.press(*keys)
            assert [label for label in labels if is_dimmed(player, label)] == expected, keys
        await player.click_text("Undo")
        assert "You win" in player.sees()


async def test_undo_is_dimmed_again_once_the_way_back_to_the_last_board_is_gone():
    async with playing() as player:
        await player.press("n")
        await player.press(player.app.game.board.solution.route[0], "z")
        assert is_dimmed(player, "Undo")


async def test_undo_is_dimmed_after_it_has_led_back_to_a_blank_board():
    async with playing() as player:
        await player.press("n")
        assert not is_dimmed(player, "Undo")
        await player.press("z")
        assert is_dimmed(player, "Undo")


async def test_clear_is_dimmed_until_there_are_marks_to_clear_or_bring_back():
    async with playing() as player:
        for keys, expected in (("e", True), (["space", "d", "space"], False), (["delete"], False)):
            await player.press(*keys)
            assert is_dimmed(player, "Clear") == expected


@pytest.mark.parametrize("size", SIZES)
async def test_the_cards_buttons_are_in_one_place_for_any_win(size):
    async with playing("*__/___/__E", size=size) as player:
        seen = []
        for route in ("rrdd", "rrdlldrr", "ddrr"):
            await player.press("t", *route)
            seen.append((player.find("Enter  ")[1], player.find("p Share")))
            assert is_dimmed(player, "Best route", "WinCard") == (len(route) == 4)
        assert len(set(seen)) == 1


async def test_more_and_back_are_in_one_place_on_every_page():
    async with playing(size=(60, 18)) as player:
        log = player.app.query_one("MessageLog")
        log.messages = Log().adding(Line("A long message. " * 31))
        await player.settle()
        (place,) = targets(player, "MessageLog").values()
        for _ in range(20):
            await player.click(min(place))
            assert list(targets(player, "MessageLog").values()) == [place]
            if "Back" in player.sees("MessageLog"):
                break
        assert player.sees("MessageLog").endswith("Back")


@pytest.mark.parametrize("size", SIZES)
async def test_the_arrows_of_a_mode_card_stay_put_at_every_level_and_size(size):
    async with playing(size=size) as player:
        await player.press("m", "down")
        before = targets(player, "Stepper")
        for key in ["down", *["right"] * 3, "down", *["left"] * 6, "down", *["left"] * 6]:
            await player.press(key)
            assert targets(player, "Stepper") == before
        assert ("expert" in player.sees(), player.sees("#sides").count("9")) == (True, 2)


@pytest.mark.parametrize("size", [*SIZES, (72, 24)])
async def test_homes_links_stay_put_as_their_counts_grow(size):
    labels = ["Learn", "Practice", "Continue", "Calendar", "Records", "Open", "Commands"]
    async with playing(size=size) as player:
        await player.press("m")
        before = [player.find(label) for label in labels]
        assert is_dimmed(player, "Continue", "#links")
        home = player.app.screen
        home.standing = replace(home.standing, unfinished=12, lessons_finished=frozenset(range(1, 11)))
        await player.wait_for("Continue 12")
        assert "Learn 10/" in player.sees()
        assert [player.find(label) for label in labels] == before
        assert not is_dimmed(player, "Continue", "#links")
        assert all(label in player.sees("#links") for label in labels)


@pytest.mark.parametrize("size", SIZES)
async def test_the_calendars_arrows_stay_put_from_month_to_month(size):
    async with playing(size=size) as player:
        await player.command("Calendar")
        before = player.find(" ‹ "), player.find(" › "), player.find("Close")
        for _ in range(11):
            await player.press("pageup")
            assert (player.find(" ‹ "), player.find(" › "), player.find("Close")) == before


async def test_the_pencils_buttons_change_their_labels_in_place():
    async with playing() as player:
        await player.press("e")
        draw, crosses = player.find("Space Draw"), player.find("x Crosses")
        await player.click(draw)
        await player.click(crosses)
        assert (player.find("Space Lift"), player.find("x Links")) == (draw, crosses)
