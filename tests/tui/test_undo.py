"""Undo brings back whatever a slip has taken."""

import pytest

from tests.tui.player import playing

OPEN = "/".join(["______"] * 6)
TWENTY_MOVES = "rrrrrdllllldrrrrrdll"


async def test_undo_brings_back_the_moves_that_a_drag_from_the_trail_took():
    async with playing(OPEN) as player:
        await player.press(*TWENTY_MOVES)
        shown = player.sees_board()
        await player.drag((0, 1), (2, 1))
        for moves in (3, 2, 1):
            assert f"Moves: {moves} " in player.sees("MoveCounter")
            await player.press("z")
        assert "Moves: 20" in player.sees("MoveCounter")
        assert player.sees_board() == shown
        await player.press("y", "y", "y")
        assert player.app.state.position == (2, 1)


async def test_undo_brings_back_what_a_drag_took_at_the_next_launch_too():
    async with playing(OPEN) as player:
        await player.press(*TWENTY_MOVES)
        await player.drag((0, 1), (1, 1))
    async with playing(None) as player:
        assert "Moves: 2 " in player.sees("MoveCounter")
        await player.press("z", "z")
        assert "Moves: 20" in player.sees("MoveCounter")


async def test_one_undo_takes_back_a_restart_or_a_click_on_the_trail():
    async with playing(OPEN) as player:
        await player.press(*TWENTY_MOVES, "t")
        assert "Moves: 0" in player.sees("MoveCounter")
        await player.press("z")
        assert "Moves: 20" in player.sees("MoveCounter")
        await player.click_square(0, 1)
        assert "Moves: 1 " in player.sees("MoveCounter")
        await player.press("z")
        assert "Moves: 20" in player.sees("MoveCounter")


async def test_with_the_pencil_in_hand_a_drag_from_the_trail_draws_and_takes_no_move():
    async with playing(OPEN) as player:
        await player.press(*TWENTY_MOVES, "e")
        await player.drag((0, 1), (1, 1))
        assert "Moves: 20" in player.sees("MoveCounter")
        assert [(edge.row, edge.column, edge.way) for edge in player.app.game.pencil.links] == [(0, 1, "d")]
        await player.press("z")
        assert "Moves: 20" in player.sees("MoveCounter")
        assert not player.app.game.pencil.links


@pytest.mark.parametrize("square", [(0, 1), (3, 2), (5, 0)], ids=["the trail", "a legal move", "far away"])
async def test_a_click_with_the_pencil_in_hand_puts_the_pencil_there(square):
    async with playing(OPEN) as player:
        await player.press(*TWENTY_MOVES, "e")
        await player.click_square(*square)
        x, y = player.centre_of(*square)
        assert player.screen_lines()[y - 1][x - 3] == "╭"
        assert "Moves: 20" in player.sees("MoveCounter")
        assert not player.app.game.pencil.edges


@pytest.mark.parametrize(("mode", "moves"), [("classic", 1), ("gems", 0), ("fill", 0)])
async def test_outside_classic_a_step_back_takes_the_move_back(mode, moves):
    async with playing(f"mode: {mode}/_*_/_{'$' if mode == 'gems' else '_'}_/__E") as player:
        await player.press("left", "right")
        assert f"Moves: {moves}" in player.sees("MoveCounter")
        assert ("Illegal move" in player.sees("MessageLog")) == bool(moves)
