from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual.geometry import Size

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.rules.modes import Level
from maze_tui.rules.puzzle import Mode
from maze_tui.tui.render.layout import arrange
from tests.boards import SAMPLE, empty, numbers_boards
from tests.tui.player import playing

SIZES = [(40, 12), (59, 20), (50, 45), (80, 12), (80, 24), (120, 40), (250, 70)]


def bare_board(spec):
    if spec.mode is not Mode.NUMBERS:
        return spec.puzzle([])
    return next(puzzle for puzzle, _ in numbers_boards() if puzzle.height == spec.height and puzzle.walls)


def fits(layout, puzzle):
    return layout.board.region.contains_region(layout.scale.extent(puzzle).region)


@given(st.integers(40, 250), st.integers(12, 70), st.integers(2, 40))
def test_the_block_fits_the_terminal_and_only_the_smallest_squares_scroll(width, height, side):
    layout = arrange(Size(width, height), empty(side))
    board, panel = layout.board, layout.panel
    if layout.stacked:
        assert (board.width <= width, board.height + panel.height <= height - 2, panel.height >= 6) == (
            True,
        ) * 3
    else:
        assert (board.width + panel.width < width, board.height <= height - 2, panel.width >= 19) == (
            True,
        ) * 3
    assert fits(layout, empty(side)) or layout.scale[:2] == (2, 1)


def test_every_preset_fits_80x24_with_ample_squares():
    for spec in product(Mode, Level):
        puzzle = bare_board(BoardSpec.preset(*spec))
        layout = arrange(Size(80, 24), puzzle)
        assert fits(layout, puzzle)
        assert layout.scale[:2] >= (
            (7, 3) if puzzle.height <= 7 else (5, 2) if puzzle.height <= 10 else (3, 1)
        )


async def test_resized_in_mid_game_clicks_still_land_and_the_log_finds_its_place():
    async with playing() as player:
        for moves, (size, square) in enumerate(
            zip(SIZES, [(1, 0), (2, 0), (3, 0), (3, 1), (3, 2), (2, 2), (2, 3)], strict=True), 1
        ):
            await player.pilot.resize_terminal(*size)
            await player.settle()
            await player.click_square(*square)
            await player.click_square(0, 4)
            assert f"Moves: {moves}" in player.sees("MoveCounter")
            assert "Illegal move: that square is not next to you." in player.sees("MessageLog")
            assert "? Help q Quit" in player.sees("ActionBar")
            log, board = (player.app.query_one(name).region for name in ("MessageLog", "Board"))
            assert (log.x < board.right) == (size == (50, 45))


async def test_below_the_minimum_a_notice_gives_the_size_and_the_game_waits():
    async with playing(SAMPLE) as player:
        await player.press("d")
        await player.pilot.resize_terminal(39, 12)
        await player.press("d")
        assert "needs 40x12" in player.sees()
        await player.pilot.resize_terminal(40, 12)
        await player.press("d")
        assert "Moves: 2" in player.sees()


@pytest.mark.parametrize("size", [(40, 12), (80, 24)])
async def test_a_large_board_scrolls_with_the_marker(size):
    async with playing("/".join(["_" * 45] * 30), size) as player:
        await player.press(*"d" * 27, *"r" * 30)
        await player.click_square(27, 31)
        x, y = player.centre_of(27, 31)
        assert player.screen_lines()[y][x] == "*"


async def test_a_board_of_another_size_is_laid_out_afresh():
    async with playing(spec=BoardSpec.preset(Mode.FILL, Level.HARD)) as player:
        await player.press("n")
        assert "[E]" in player.sees("Board")
        assert "*" in player.sees("Board")
