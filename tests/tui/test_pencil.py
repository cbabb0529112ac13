from datetime import date

from textual.geometry import Region

from maze_tui.engine.dealing.dealer import deal
from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.play.commands import Tell
from maze_tui.rules.modes import Level, Mode
from tests.boards import LESSON
from tests.tui.player import playing

OPEN = "mode: fill/*____/_____/_____/_____/_____"


def marks(player):
    return [f"{mark} {edge.row} {edge.column} {edge.way}" for mark, edge in player.app.game.pencil.marks()]


async def test_a_drag_from_the_exit_draws_links_and_one_over_them_rubs_them_out():
    async with playing(OPEN) as player:
        await player.drag((4, 4), (2, 4), (2, 2))
        assert player.sees_board() == "*•___/•____/__╺━┓/____┃/____E"
        assert player.sees("MessageLog") == ""
        await player.drag((2, 2), (2, 4))
        assert marks(player) == ["link 2 4 d", "link 3 4 d"]
        assert "Moves: 0" in player.sees()


async def test_a_drag_with_the_right_button_draws_crosses():
    async with playing(OPEN) as player:
        await player.drag((0, 0), (0, 1), (1, 1), button=3)
        assert marks(player) == ["cross 0 0 r", "cross 0 1 d"]
        assert (player.sees("Board").count("×"), "Moves: 0" in player.sees()) == (2, True)


async def test_the_pencil_by_keys():
    async with playing(OPEN) as player:
        await player.press("e", "down", "down")
        assert ("( · )" in player.sees("Board"), "Drag to draw links" in player.sees()) == (True, True)
        await player.press("space", "right", "x", "down", "space", "down", "escape")
        assert marks(player) == ["link 2 0 r", "cross 2 1 d"]
        await player.press("down")
        assert "Moves: 1" in player.sees()
        await player.press("delete")
        assert marks(player) == []


async def test_shift_and_an_arrow_runs_along_the_links():
    async with playing(OPEN) as player:
        await player.drag((3, 0), (1, 0))
        await player.press("shift+down")
        assert "Moves: 3" in player.sees()


async def test_a_hint_lights_and_letters_its_squares_and_leaves_with_the_next_move():
    async with playing(LESSON[6]) as player:
        assert "When counting stops" in player.sees()
        await player.press("h")
        assert "glance" in player.sees("MessageLog")
        await player.press("h")
        assert "A" in player.sees_board()
        assert player.app.game.pencil.links
        await player.press("d")
        assert ("Hint:" in player.sees(), "A" in player.sees_board()) == (False, False)


async def test_a_lesson_leads_on_to_the_next():
    async with playing(LESSON[1]) as player:
        await player.press(*"ddrrddrr", "enter")
        assert "Lesson: the order of gems" in player.sees()
        await player.press("m")
        assert "Learn 1/10" in player.sees()


async def test_the_left_button_alone_draws_crosses_undoes_clears_and_wins():
    async with playing("mode: fill/*__/___/___") as player:
        await player.click_text("e Pencil")
        await player.click_text("x Crosses")
        await player.drag((1, 0), (0, 0))
        await player.drag((1, 1), (0, 1))
        await player.click_text("z Undo")
        assert marks(player) == ["cross 0 0 d"]
        await player.click_text("Del Clear")
        await player.click_text("x Links")
        await player.drag((2, 2), (2, 0), (1, 0), (1, 2), (0, 2), (0, 0))
        assert player.sees("MessageLog") == "You win!"


async def test_keys_alone_win_when_the_pencil_is_lifted():
    async with playing("mode: fill/*__/___/___") as player:
        await player.press("e", "space", *"rrdlldrr")
        assert "Moves: 0" in player.sees()
        await player.press("space")
        assert "Moves: 8" in player.sees()
        await player.press("z")
        assert "f walks it" in player.sees("MessageLog")
        await player.click_text("f Follow")
        assert "Moves: 8" in player.sees()


async def test_a_dailys_first_help_is_asked_about_once():
    async with playing(date(2026, 12, 20)) as player:
        await player.press("f", "h", "escape")
        assert "Hint:" not in player.sees()
        assert "with help" not in player.sees()
        await player.press("h", "enter")
        assert "with help" in player.sees()
        await player.press("h")
        assert "Hint:" in player.sees("MessageLog")


async def test_undoing_a_hints_correction_takes_the_hint_away():
    async with playing("mode: fill/*_X__/_____/_X_X_/___XE") as player:
        await player.drag((0, 3), (0, 4), button=3)
        await player.press("h")
        assert "is rubbed out" in player.sees("MessageLog")
        await player.press("z")
        assert marks(player) == ["cross 0 3 r"]
        assert "Hint" not in player.sees("MessageLog")


async def test_a_lesson_does_not_speak_of_its_lit_squares_while_a_hint_lights_others():
    async with playing(LESSON[9], size=(120, 40)) as player:
        assert "the lit 2" in player.sees("Banner")
        await player.press("h", "h")
        assert "numbers in order" in player.sees("Banner")
        assert "the lit 2" not in player.sees("Banner")


async def test_a_lesson_too_long_for_its_panel_shows_how_it_begins():
    async with playing(LESSON[4], size=(50, 16)) as player:
        assert player.sees("Banner").startswith("Visit every free square")
        assert player.sees("Banner").endswith("? shows the rest.")


def numbers_expert():
    """Its 18th hint is long, and names a square far from the start."""
    return deal(BoardSpec.preset(Mode.NUMBERS, Level.EXPERT), Dice("1"))[0]


async def test_with_the_pencil_in_hand_a_long_message_names_a_key_that_turns_its_page():
    async with playing(size=(50, 16)) as player:
        player.app.play(Tell("A long message. " * 20))
        await player.settle()
        first_page = player.sees("MessageLog")
        assert first_page.endswith("Space More")
        await player.press("e")
        player.app.play(Tell("A long message. " * 20))
        await player.wait_for("PgDn More")
        await player.press("pagedown")
        assert player.sees("MessageLog")[:20] != first_page[:20]


async def test_a_hint_scrolls_to_the_squares_that_it_letters():
    async with playing(numbers_expert(), size=(50, 16)) as player:
        board, scrolled_to, checked = player.app.query_one("Board"), set(), 0
        for _ in range(12):
            await player.press("h")
            scrolled_to.add(board.scroll_offset)
            overlay = player.app.game.overlay
            wanted = Region.from_union([*map(board.region_of, {*overlay.labels, *overlay.lit})])
            if board.scrollable_size.region.contains_region(wanted.reset_offset):
                assert board.scrollable_content_region.contains_region(wanted)
                checked += 1
        assert (len(scrolled_to) > 1, checked > 3) == (True, True)
