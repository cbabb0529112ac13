"""Copying a code, to the system's clipboard and through tmux."""

import asyncio
import os
import shutil
import subprocess

import pytest

from maze_tui.notation.codes import to_code
from maze_tui.tui.terminal.clipboard import copy_to_system_clipboard
from tests.boards import SAMPLE, board
from tests.terminal import MAZE, Terminal

ESCAPE = "\x1b[27u"


def test_ctrl_c_copies_in_the_share_dialog_and_quits_outside_it():
    with Terminal() as terminal:
        terminal.wait_for("Moves: 0").send("c").wait_for("Ctrl+C Copy").send("\x03")
        terminal.wait_until(lambda: terminal.output.count(b"\x1b]52;") == 2)
        assert terminal.send(f"{ESCAPE}\x03").exit_status() == 0


def test_the_clipboards_process_is_out_of_reach_of_ctrl_z(tmp_path, monkeypatch):
    stand_in = "import os\ndef copy(text): pass\ndef paste(): return str(os.getsid(0) == os.getpid())"
    (tmp_path / "pyperclip.py").write_text(stand_in)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.delenv("SSH_CONNECTION")
    assert asyncio.run(copy_to_system_clipboard("True"))


@pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")
def test_in_tmux_a_code_goes_to_its_buffer_and_on_to_the_terminal(board_file, tmp_path_factory):
    tmux = ["tmux", "-f", os.devnull, "-S", str(tmp_path_factory.mktemp("tmux") / "s")]
    try:
        with Terminal("--board", board_file(), command=[*tmux, "new-session", *MAZE]) as terminal:
            terminal.wait_for("Moves: 0").send("c").wait_for("tmux's paste buffer")
            shown = subprocess.run([*tmux, "show-buffer"], capture_output=True, text=True, timeout=20)
            assert shown.stdout == to_code(board(SAMPLE))
            terminal.wait_until(lambda: b"\x1b]52;" in terminal.output)
    finally:
        subprocess.run([*tmux, "kill-server"], timeout=20)
