"""Focus reports from a real terminal, and copying to a real clipboard and a real tmux."""

import os
import shutil
import subprocess

import pytest

from maze_tui.notation.codes import to_code
from tests.boards import SAMPLE, board, play
from tests.storage.visits import visit
from tests.terminal import MAZE, Terminal

FOCUS_IN, FOCUS_OUT = "\x1b[I", "\x1b[O"
CODE = to_code(board(SAMPLE))


def needs(*programs):
    return pytest.mark.skipif(not all(map(shutil.which, programs)), reason=f"needs {' and '.join(programs)}")


def test_a_window_catches_up_when_the_terminal_reports_the_focus():
    with Terminal("--board", CODE) as terminal:
        terminal.wait_for("Moves: 0").send("d" + FOCUS_OUT).wait_for("Moves: 1")
        assert b"\x1b[?1004h" in terminal.output, "the terminal was not asked to report the focus"
        with visit(SAMPLE) as other:
            assert play(other, "dd").state.moves == 3
        assert "Moves: 1" in terminal.settle().text
        terminal.send(FOCUS_IN).wait_for("Moves: 3", "another")


@pytest.fixture
def display():
    """An X server of the test's own."""
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    with server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


@needs("Xvfb", "xclip")
def test_a_code_reaches_the_systems_clipboard(display):
    env = {"DISPLAY": display, "SSH_CONNECTION": "", "WAYLAND_DISPLAY": ""}
    with Terminal("--board", CODE, env=env) as terminal:
        terminal.wait_for("Moves: 0").send("c").wait_for("Copied to the clipboard.")
        paste = ["xclip", "-out", "-selection", "clipboard"]
        assert subprocess.check_output(paste, env=os.environ | env, text=True, timeout=20) == CODE


@needs("tmux")
def test_a_code_reaches_tmuxs_paste_buffer(home):
    tmux = ["tmux", "-f", os.devnull, "-S", str(home.with_name("tmux"))]
    # With set-clipboard off, only the game's own call of tmux can fill the buffer.
    start = [*tmux, "set", "-s", "set-clipboard", "off", ";", "new-session", *MAZE, "--board", CODE]
    with Terminal(command=start) as terminal:
        try:
            terminal.wait_for("Moves: 0").send("c").wait_for("tmux's paste buffer")
            assert subprocess.check_output([*tmux, "show-buffer"], text=True, timeout=20) == CODE
        finally:
            subprocess.run([*tmux, "kill-server"], timeout=20)
