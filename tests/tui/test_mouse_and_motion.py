import pytest

from maze_tui.rules.grid import Square
from maze_tui.tui.board import Board
from tests.boards import SAMPLE_ROUTE
from tests.tui.player import playing


async def test_a_route_is_drawn_and_taken_back_by_dragging():
    async with playing() as player:
        await player.drag((0, 0), (4, 0), (3, 0), (3, 4))
        assert player.sees_board() == "X_X__/XX___/XX•__/XX*X_/__X_E"
        assert player.sees("MessageLog") == ""
        await player.drag((3, 2), (2, 2), (2, 4), (4, 4))
        assert "You win at par" in player.sees("Banner")


async def test_only_the_marker_can_be_dragged():
    async with playing() as player:
        await player.drag((4, 0), (2, 0))
        assert "Moves: 0" in player.sees("MoveCounter")


async def test_a_click_on_the_marker_says_why_nothing_moved():
    async with playing() as player:
        await player.click_square(0, 0)
        assert "That is you" in player.sees("MessageLog")


async def test_only_a_legal_move_lights_up_under_the_pointer():
    async with playing() as player:
        await player.pilot.hover(offset=player.centre_of(1, 0))
        assert player.sees_board().startswith("*•X__/●X")
        await player.pilot.hover(offset=player.centre_of(2, 0))
        assert "●" not in player.sees_board()


async def frames_after(player, keys):
    """The tiles of every look that the board takes, until it is at rest."""
    board, frames = player.app.query_one(Board), []
    for name in ("bumping", "flourish"):
        board.watch(board, name, lambda: frames.append(board._wanted_tiles()), init=False)
    await player.press(*keys)
    while board.bumping or board.flourish < 1:
        await player.pilot.pause(0.02)
    return {tile.ink for frame in frames for tile in frame.values()} & {"costly", "glow", "spark"}


@pytest.mark.parametrize(
    ("keys", "effects"), [("u", {"costly"}), ("ddddrururrdd", {"glow"}), (SAMPLE_ROUTE, {"glow", "spark"})]
)
@pytest.mark.parametrize("animations", ["full", "none"])
async def test_bump_and_flourish_play_unless_animations_are_off(keys, effects, animations):
    async with playing(animations=animations) as player:
        assert await frames_after(player, keys) == (effects if animations == "full" else set())
        await player.settle()
        assert set(player.sees_board()) <= set("*X_•E/")


async def test_a_large_board_does_not_scroll_under_a_drag_but_follows_after_it():
    async with playing("/".join(["_" * 60] * 60)) as player:
        board = player.app.query_one(Board)
        last_row = board.scrollable_size.height - 1
        await player.drag((0, 0), (last_row, 0), (last_row, 1))
        await player.settle()
        assert player.app.state.position == (last_row, 1)
        assert board.content_region.contains_region(board.region_of(Square(last_row + 3, 1)))
