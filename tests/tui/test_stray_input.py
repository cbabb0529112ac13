"""Tiny windows, unknown sequences and stray events leave the game working."""

import pytest
from textual.events import AppBlur, Key

from maze_tui.tui.terminal.driver import InputParser
from tests.terminal import Terminal
from tests.tui.player import playing
from tests.tui.terminal.helpers import saved_moves


@pytest.mark.parametrize("name", ["", "Theme", "Help", "Copy code", "Open a board", "Learn"])
async def test_the_palette_and_the_dialogs_survive_any_tiny_size(name):
    async with playing() as player:
        await (player.command(name) if name else player.press("ctrl+p"))
        before = player.sees()
        widths = range(1, 11) if not name else (2,)
        for size in [*((width, 24) for width in widths), (1, 1), (4, 3), (80, 1), (80, 24)]:
            await player.pilot.resize_terminal(*size)
        await player.wait_until(lambda: player.sees()[:40] == before[:40])


def keys_of(*pieces):
    parser = InputParser("utf-8")
    events = [event for piece in pieces for event in parser.feed(piece.encode())]
    return [event.key for event in events if isinstance(event, Key)]


@pytest.mark.parametrize(
    "sequence",
    [
        "O2Q",
        "O5z",
        "[2;2q",
        "[?64;4;22c",
        "[>0;2q",
        "[2 q",
        "[[Z",
        f"[?{'2;' * 30}c",
        "]11;rgb:dd/dd/dd\x07",
        "P>|quux(2)\x1b\\",
    ],
)
def test_an_unknown_sequence_is_dropped_and_the_keys_around_it_are_kept(sequence):
    assert keys_of(f"l\x1b{sequence}r\x1b[A") == ["l", "r", "up"]


def test_known_sequences_work_in_pieces_and_so_does_esc_just_before_a_key():
    assert keys_of(*"\x1b[1;2A\x1bOP\x1b[[A") == ["shift+up", "f1", "f1"]
    assert keys_of("\x1b", "dd", "\x1b", "\x1b[B") == ["escape", "d", "d", "escape", "down"]


def test_in_a_terminal_unknown_sequences_neither_move_nor_quit(board_file):
    with Terminal("--board", board_file()) as terminal:
        terminal.wait_for("Moves: 0").send("\x1bO2Q\x1b[2;2q?").wait_for("How to play")
        terminal.send("\x1b").wait_until(lambda: "How to play" not in terminal.text)
        assert terminal.send("d\x1bO2Qdq").exit_status() == 0
    assert saved_moves() == 2


async def test_a_drag_beyond_the_terminals_edge_leaves_the_keys_working():
    async with playing() as player:
        await player.press("m", "down", "right")
        await player.click((40, 24))
        await player.press("enter")
        assert "gems · easy" in player.sees()


async def test_a_screen_that_opens_while_the_window_is_in_the_background_takes_keys():
    async with playing() as player:
        player.app.post_message(AppBlur())
        await player.settle()
        await player.app.run_action("home")
        await player.settle()
        await player.press("enter")
        assert "daily · Fri 25 Dec" in player.sees()
