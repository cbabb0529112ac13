import pytest

from maze_tui.rules.grid import Square
from maze_tui.tui.widgets.board import Board
from tests.boards import SAMPLE_ROUTE
from tests.tui.player import playing


async def test_a_route_is_drawn_and_taken_back_by_dragging():
    async with playing() as player:
        await player.drag((0, 0), (4, 0), (3, 0), (3, 4))
        assert player.sees_board() == "X_X__/XX___/XX•__/XX*X_/__X_E"
        assert player.sees("MessageLog") == ""
        await player.drag((3, 2), (2, 2), (2, 4), (4, 4))
        assert "Perfect" in player.sees("WinCard")


async def test_only_a_drag_from_the_marker_moves_it():
    async with playing() as player:
        await player.drag((4, 0), (2, 0))
        assert "Moves: 0" in player.sees("MoveCounter")


async def test_a_click_on_the_marker_says_why_nothing_moved():
    async with playing() as player:
        await player.click_square(0, 0)
        assert "That is you" in player.sees("MessageLog")


async def test_only_a_legal_move_lights_up_under_the_pointer():
    async with playing() as player:
        for square, lights_up in [((1, 0), True), ((2, 0), False)]:
            x, y = player.centre_of(*square)
            before = player.app.screen.get_style_at(x, y).bgcolor
            await player.pilot.hover(offset=(x, y))
            assert (player.app.screen.get_style_at(x, y).bgcolor != before) == lights_up


@pytest.mark.parametrize("animations", ["full", "none"])
async def test_a_refused_move_flashes_the_marker_unless_animations_are_off(monkeypatch, animations):
    monkeypatch.setattr("maze_tui.tui.widgets.board.BUMP_SECONDS", 3600)
    async with playing(animations=animations) as player:
        await player.press("u")
        assert (">*<" in player.sees("Board")) == (animations == "full")


@pytest.mark.parametrize("animations", ["full", "none"])
async def test_a_win_at_par_sends_out_stars_unless_animations_are_off(monkeypatch, animations):
    monkeypatch.setattr("maze_tui.tui.widgets.board.FLOURISH_SECONDS", 3600)
    async with playing(animations=animations) as player:
        await player.press(*SAMPLE_ROUTE)
        board = player.app.query_one(Board)
        assert player.app.animator.is_being_animated(board, "flourish") == (animations == "full")
        await board.stop_animation("flourish")
        board.flourish = 0.7
        await player.wait_for("★", "Board")


async def test_the_flash_and_the_stars_pass():
    async with playing(animations="full") as player:
        await player.press("u")
        await player.wait_until(lambda: ">*<" not in player.sees("Board"))
        await player.press(*SAMPLE_ROUTE)
        await player.pilot.wait_for_scheduled_animations()
        await player.settle()
        assert "★" not in player.sees("Board")


async def test_a_large_board_does_not_scroll_under_a_drag_but_follows_after_it():
    async with playing("/".join(["_" * 60] * 60)) as player:
        board = player.app.query_one(Board)
        last_row = board.scrollable_size.height - 1
        await player.drag((0, 0), (last_row, 0), (last_row, 1))
        await player.settle()
        assert player.app.state.position == (last_row, 1)
        assert board.content_region.contains_region(board.region_of(Square(last_row + 3, 1)))


async def test_the_glow_lights_only_a_stretch_of_the_route():
    async with playing() as player:
        await player.press(*SAMPLE_ROUTE)
        places = [player.centre_of(1, 0), player.centre_of(2, 3)]
        before = [player.app.screen.get_style_at(*place).bgcolor for place in places]
        player.app.query_one(Board).flourish = 0.1
        await player.settle()
        after = [player.app.screen.get_style_at(*place).bgcolor for place in places]
        assert after[0] != before[0]
        assert after[1] == before[1]
