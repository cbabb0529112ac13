"""A control keeps its place while the mode and the terminal's size stay the same."""

import random

import pytest

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.play.commands import Tell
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
            # Pencil picks it up and puts it away.
            found.setdefault(action.replace("pen_end", "play('PENCIL')"), set()).add(place)
    return found


def dimmed(player, selector):
    return "".join(char for _, char, style in cells(player, selector) if style.italic)


def is_dimmed(player, label, selector="ActionBar"):
    assert label in player.sees(selector)
    return label in dimmed(player, selector)


@pytest.mark.parametrize(
    ("mode", "size"), [*zip([Mode.FILL, Mode.CLASSIC, Mode.FILL, Mode.GEMS], SIZES, strict=True)]
)
async def test_no_button_of_the_game_moves_or_gives_its_place_to_another(mode, size):
    async with playing(BoardSpec.preset(mode, Level.EASY), size=size) as player:
        route, chance = list(player.app.game.board.solution.route), random.Random(size[0])
        pencilling = ["e", "space", route[0], "space", "x", "z", "y", "f", "delete", "escape"]
        winning = [["t", *route], "z", "y", "t"]
        wandering = chance.choices([*"lrudlrudzyeftx", "space", "delete"], k=10)
        places, owners = {}, {}
        for keys in [*pencilling, *winning, *wandering]:
            await player.press(*keys if isinstance(keys, list) else [keys])
            for part in ("ActionBar", "PencilBar", "WinCard"):
                for action, place in targets(player, part).items():
                    assert places.setdefault((part, action), place) == place, (keys, action)
                    assert {owners.setdefault((part, cell), action) for cell in place} == {action}
        assert {"screen.play('UNDO')", "screen.play('PEN_MARK')", "screen.copy_result"} <= {
            action for _, action in places
        }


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
    labels = ["Undo", "Redo", "Hint", "Try again", "New"]
    steps = [
        ("", ["Undo", "Redo", "Try again"]),
        ("d", ["Redo"]),
        ("z", ["Undo", "Try again"]),
        (["e", "space", "d", "escape"], ["Try again"]),
        (["delete", *SAMPLE_ROUTE], ["Redo", "Hint"]),
        ("n", ["Redo", "Try again"]),  # Undo leads back to the board that was won.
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


async def test_clear_and_follow_are_dimmed_while_there_are_no_marks():
    async with playing() as player:
        for keys, expected in (("e", True), (["space", "d", "space"], False), (["delete"], True)):
            await player.press(*keys)
            assert (
                is_dimmed(player, "Clear", "PencilBar")
                == is_dimmed(player, "Follow", "PencilBar")
                == expected
            )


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
        player.app.play(Tell("A long message. " * 31))
        await player.settle()
        (place,) = targets(player, "MessageLog").values()
        for _ in range(20):
            await player.click(min(place))
            assert list(targets(player, "MessageLog").values()) == [place]
            if "Back" in player.sees("MessageLog"):
                break
        assert player.sees("MessageLog").endswith("Back")


@pytest.mark.parametrize("size", SIZES)
async def test_the_arrows_of_a_mode_card_stay_put_at_every_level(size):
    async with playing(size=size) as player:
        await player.press("m", "down")
        before = targets(player, "Stepper")
        for key in ["down", *["right"] * 3]:
            await player.press(key)
            assert targets(player, "Stepper") == before
        assert "expert› 15x15" in player.sees("ModeCard").replace(" ›", "›")


@pytest.mark.parametrize("size", [*SIZES, (72, 24)])
async def test_homes_links_stay_put_as_their_counts_grow(size):
    labels = ["Learn", "Practice", "Continue", "Calendar", "Records", "Open", "Commands"]
    async with playing(size=size) as player:
        await player.press("m")
        before = [player.find(label) for label in labels]
        assert is_dimmed(player, "Continue", "#links")
        home = player.app.screen
        home.standing = home.standing.replace(unfinished=12, lessons_finished=frozenset(range(1, 11)))
        await player.wait_for("Continue 12")
        assert "Learn 10/" in player.sees()
        assert [player.find(label) for label in labels] == before
        assert not is_dimmed(player, "Continue", "#links")
        assert all(label in player.sees("#links") for label in labels)


@pytest.mark.parametrize("size", SIZES)
async def test_the_calendars_arrows_stay_put_from_month_to_month(size):
    async with playing(size=size) as player:
        await player.open("Calendar")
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


@pytest.mark.parametrize(
    ("mode", "pencil"), [(Mode.CLASSIC, ""), (Mode.GEMS, ""), (Mode.NUMBERS, "e Pencil ")]
)
async def test_at_80x24_every_button_of_the_mode_is_in_sight_with_the_pencil_in_hand_or_not(mode, pencil):
    footer = f"z Undo y Redo {pencil}Tab Hint t Try again n New m Home ? Help q Quit"
    async with playing(BoardSpec.preset(mode, Level.EASY), keys="vi") as player:
        assert player.sees("ActionBar") == footer
        assert ("f Follow Del Clear g Guess" in player.sees()) == bool(pencil)
        await player.press("e")
        assert player.sees("ActionBar") == footer
        assert "Space Draw x Crosses" in player.sees("PencilBar")
        assert player.sees("PencilBar").endswith("f Follow Del Clear g Guess")
        await player.click_text("g Guess")
        assert player.sees("PencilBar").endswith("g Drop Enter Keep")


@pytest.mark.parametrize("size", [(40, 12), (55, 20), (80, 24), (142, 44)])
async def test_no_button_that_quits_or_deals_comes_to_lie_under_the_one_just_clicked(size):
    async with playing(BoardSpec.preset(Mode.FILL, Level.EASY), size=size) as player:
        home = player.app.game.state.puzzle
        clicks = ["Home", "Records", "Back", "Calendar", "Close", "Learn", "Close", "Practice", "Close"]
        for label in [*clicks, "Size", "Close", "Help", "Close", "Open", "Close", "Back"]:
            x, y = player.find(label)
            opened = player.app.screen
            await player.click((x, y))
            for cell in ((x - 2, y), (x + len(label) - 1, y)):
                assert player.app.screen.get_style_at(*cell).meta.get("@click") not in (
                    "app.quit",
                    "screen.new",
                )
                titles = [title.region for title in player.app.screen.query("CardTitle")]
                pictures = [card.region for card in player.app.screen.query("ModeCard")]
                assert not any(card.contains_point(cell) and y <= titles[0].y for card in pictures), (
                    label,
                    opened,
                )
        assert ("Moves: 0" in player.sees(), player.app.game.state.puzzle) == (True, home)


@pytest.mark.parametrize("size", [(40, 12), (80, 24)])
async def test_the_first_screen_says_what_par_is(size):
    async with playing(None, size=size) as player:
        assert "Par is the fewest moves" in player.sees("Banner")


async def test_the_pencils_buttons_say_what_a_drag_draws():
    async with playing(BoardSpec.preset(Mode.FILL, Level.EASY)) as player:
        await player.press("e")
        assert player.sees("PencilBar").startswith("Drag to draw links Space Draw x Crosses")
        await player.press("x", "space")
        assert player.sees("PencilBar").startswith("Drag to cross out Space Lift x Links")
        assert player.sees("TitleBar") == "MAZE fill · easy · 5x5"


async def test_at_60_columns_a_new_classic_board_is_a_click_away():
    async with playing(size=(60, 20)) as player:
        assert player.sees("ActionBar") == "z Undo y Redo h Hint n New m Home ? Help q Quit"
