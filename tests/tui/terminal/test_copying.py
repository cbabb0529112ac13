"""Ctrl+C where there is something to copy, and which clipboard the text goes to."""

import sys

import pytest

from maze_tui.notation.codes import to_code
from tests.boards import SAMPLE, board
from tests.tui.player import playing


@pytest.fixture
def system_clipboard(tmp_path, monkeypatch):
    """A file that stands in for the clipboard."""
    held = tmp_path / "held"
    stand_in = (
        f"import pathlib\nheld = pathlib.Path({str(held)!r})\ncopy, paste = held.write_text, held.read_text"
    )
    (tmp_path / "pyperclip.py").write_text(stand_in)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    return held


async def test_in_the_share_dialog_ctrl_c_copies_once_and_then_quits():
    async with playing() as player:
        await player.press("c")
        player.app.copy_to_clipboard("something else")
        await player.press("ctrl+c")
        assert (player.app.clipboard, player.app.return_code) == (to_code(board(SAMPLE)), None)
        await player.press("escape", "c", "ctrl+c")
        assert player.app.return_code is None
        await player.press("ctrl+c")
        assert player.app.return_code == 0


async def test_ctrl_c_copies_a_selection_once_and_then_quits(system_clipboard, monkeypatch):
    monkeypatch.delenv("SSH_CONNECTION")
    async with playing() as player:
        await player.open("Open a board")
        await player.press(*"abc", "shift+left", "shift+left", "ctrl+c")
        assert (player.app.clipboard, system_clipboard.read_text()) == ("bc", "bc")
        assert player.app.return_code is None
        await player.press("ctrl+c")
        assert player.app.return_code == 0


async def test_with_nothing_selected_ctrl_c_quits_at_once():
    async with playing() as player:
        await player.open("Open a board")
        await player.press(*"abc", "ctrl+c")
        assert (player.app.clipboard, player.app.return_code) == ("", 0)


@pytest.mark.parametrize(
    ("env", "is_the_players"),
    [
        ({}, False),
        ({"DISPLAY": ":0"}, False),
        ({"DISPLAY": "unix:0.0"}, False),
        ({"DISPLAY": "localhost:10.0", "WAYLAND_DISPLAY": "wayland-0"}, False),
        ({"DISPLAY": "localhost:10.0"}, sys.platform != "darwin"),
    ],
)
async def test_over_ssh_only_a_forwarded_clipboard_is_used(
    system_clipboard, monkeypatch, env, is_the_players
):
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    async with playing() as player:
        await player.press("c")
        assert ("Copied" in player.sees()) == system_clipboard.exists() == is_the_players
