"""Focus reports from a real terminal, and copying to a real clipboard."""

import os
import shutil
import subprocess

import pytest

from maze_tui.notation.codes import to_code
from tests.boards import SAMPLE, board, play
from tests.storage.visits import visit
from tests.terminal import Terminal

FOCUS_IN, FOCUS_OUT = "\x1b[I", "\x1b[O"
CODE = to_code(board(SAMPLE))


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
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


@pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xclip")), reason="needs Xvfb and xclip")
def test_a_code_reaches_the_systems_clipboard(display):
    env = {"DISPLAY": display, "SSH_CONNECTION": "", "WAYLAND_DISPLAY": ""}
    with Terminal("--board", CODE, env=env) as terminal:
        terminal.wait_for("Moves: 0").send("c")
        # On a busy machine the game may read the clipboard back before xclip holds it, so copy again.
        terminal.wait_until(lambda: "Copied" in terminal.settle(1).text or not terminal.send("cc"))
        paste = ["xclip", "-out", "-selection", "clipboard"]
        assert subprocess.check_output(paste, env=os.environ | env, text=True, timeout=20) == CODE
