import asyncio
import time

import pytest
from textual.events import Paste

from maze_tui.notation.codes import to_code
from maze_tui.tui.app import MazeApp
from tests.boards import SAMPLE, board, endless_board
from tests.tui.player import Player, playing

GEMS = "*_$/___/$_E"


async def test_gems_unlock_the_exit():
    async with playing(GEMS) as player:
        assert "2 gems left" in player.sees("MoveCounter")
        await player.press(*"rrdd")
        assert "Illegal move: the exit is locked, with 1 gem left" in player.sees("MessageLog")
        assert "[E]" in player.sees("Board")
        await player.press(*"lld")
        assert "[E]" not in player.sees("Board")
        await player.press(*"rr")
        assert "right at par" in player.sees("MessageLog")


async def test_fill_counts_squares_and_announces_one_cut_off():
    async with playing("mode: fill/*___/____/____") as player:
        assert "10 squares left" in player.sees("MoveCounter")
        await player.press(*"rddr")
        assert "the square at row 2, column 1 is cut off" in player.sees("MessageLog")


@pytest.mark.parametrize(("key_set", "key"), [("lrud", "h"), ("lrud", "tab"), ("vi", "tab")])
async def test_a_hint_marks_the_next_square(key_set, key):
    async with playing(keys=key_set) as player:
        assert "assisted" not in player.sees()
        await player.press(key)
        assert player.sees_board().startswith("*•X__/↓X")
        assert "Going right would cut off the exit" in player.sees("MessageLog")
        assert "assisted" in player.sees()


async def test_giving_up_asks_first():
    async with playing() as player:
        await player.press(*"ddddr", "b", "escape")
        assert "assisted" not in player.sees()
        await player.press("b", "enter")
        assert player.sees_board() == "X_X__/XX___/XX╭─╮/X─╯X│/!*X_E"
        await player.press("b")
        assert "╮" not in player.sees("Board")


async def test_after_a_win_over_par_the_best_route_warns_and_the_replay_is_not_called_at_par():
    async with playing() as player:
        await player.press(*"ddddrururrdd")
        await player.click_text("b Best")
        assert "count as assisted" in player.sees()
        await player.press("enter")
        assert "Your move 4" in player.sees("MessageLog")
        await player.press("t", *"dddrrurrdd")
        assert "You win in 10 moves, with help" in player.sees("MessageLog")
        assert "★ · · Won" in player.sees("Banner")


@pytest.mark.parametrize("works", [True, False])
async def test_a_code_is_shown_and_called_copied_only_if_it_was(monkeypatch, tmp_path, works):
    copy = f'case "$*" in *-o*) cat {tmp_path}/held;; *) cat > {tmp_path}/held;; esac'
    (xclip := tmp_path / "xclip").write_text(f"#!/bin/sh\n{copy if works else 'exit 1'}\n")
    xclip.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    monkeypatch.setenv("DISPLAY", ":none")
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    async with playing() as player:
        await player.press("c")
        assert player.app.clipboard == to_code(board(SAMPLE))
        assert player.app.clipboard in player.sees("#dialog")
        assert ("Copied" in player.sees()) == works


async def test_a_long_code_as_the_dialog_wraps_it_can_be_pasted_back():
    async with playing("/".join(["_" * 30] * 30)) as player:
        await player.press("c")
        region = player.app.screen.query_one("#shared").region
        wrapped = "\n".join(player.screen_lines()[region.y : region.bottom])
        assert region.height > 1
        await player.press("escape", "n", "m")
        await player.click_text("Open    ")
        player.app.post_message(Paste(wrapped.title()))
        await player.press("enter")
        assert "30x30" in player.sees()


async def test_with_no_arguments_as_textual_run_makes_it_the_app_is_a_bare_maze():
    async with playing() as player:
        await player.press("d")
    async with MazeApp().run_test() as pilot:
        assert "Moves: 1" in Player(pilot).sees()


async def test_a_code_can_be_typed_and_refuses_a_broken_one():
    code = to_code(board(GEMS))
    async with playing() as player:
        await player.press("m")
        await player.click_text("Open    ")
        await player.press(*code[:-1], "q", "q", "enter")
        assert "cut short or mistyped" in player.sees("#dialog")
        await player.press("backspace", "backspace", code[-1], "enter")
        assert player.sees_board() == "*•$/•__/$_E"
        assert "Par: 8" in player.sees("MoveCounter")


async def test_the_search_for_a_board_that_was_left_stops():
    async with playing() as player:
        await player.press("m")
        await player.click_text("Open    ")
        player.app.post_message(Paste(to_code(board(endless_board()))))
        await player.pilot.pause()
        await player.pilot.press("enter")
        await player.pilot.pause(0.1)
        assert "Par: …" in player.sees("MoveCounter")
        await player.pilot.press("z")
        await player.pilot.pause(0.5)
        before = time.process_time()
        await asyncio.sleep(1)
        # A search that ran on would use the whole second.
        assert time.process_time() - before < 0.3


async def test_a_board_can_be_opened_from_a_file(board_file, tmp_path):
    async with playing() as player:
        await player.command("Open a board")
        await player.paste(str(tmp_path))
        await player.press("enter")
        assert "is not a file" in player.sees("#dialog")
        await player.paste(board_file("*$E", "[b].txt").removeprefix(str(tmp_path)))
        await player.press("enter")
        assert player.sees_board() == "*$E"
