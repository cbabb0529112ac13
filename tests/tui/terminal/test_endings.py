"""Quitting, signals, crashes and suspending."""

import os
import signal
import subprocess
import sys
import termios

import pytest

from tests.boards import endless_board
from tests.terminal import MAZE, Terminal, click
from tests.tui.terminal.helpers import read_within_limit, saved_moves, with_gated_dealer

WAITING_PARENT = "import subprocess, sys; subprocess.run(sys.argv[1:])"


def assert_put_back(terminal):
    for mode in (b"1049", b"1000", b"1003", b"1006"):
        assert terminal.output.rfind(b"?%bl" % mode) > terminal.output.rfind(b"?%bh" % mode) >= 0
    assert not terminal.screen.cursor.hidden
    assert termios.tcgetattr(terminal.child.child_fd)[3] & termios.ECHO


@pytest.mark.parametrize(
    ("ending", "status"),
    [("q", 0), ("\x03", 0), (signal.SIGTERM, 0), (signal.SIGHUP, 0), (signal.SIGINT, 130)],
)
def test_every_ending_saves_and_puts_the_terminal_back_in_mid_search(board_file, ending, status):
    with Terminal("--board", board_file(endless_board())) as terminal:
        terminal.wait_for("Par: …").send("d").wait_for("Moves: 1", "Par: …")
        terminal.send(ending) if isinstance(ending, str) else terminal.child.kill(ending)
        # The search alone would go on for ten seconds.
        assert terminal.exit_status(timeout=5) == status
        assert_put_back(terminal)
    assert saved_moves() == 1


def test_a_closed_window_ends_the_game_even_with_no_signal(board_file):
    window, inside = os.openpty()
    command, env = [*MAZE, "--board", board_file(endless_board())], {**os.environ, "TERM": "xterm-256color"}
    game = subprocess.Popen(
        command, stdin=inside, stdout=inside, stderr=inside, env=env, start_new_session=True
    )
    try:
        for awaited, key in ((b"Moves: 0", b"d"), (b"Moves: 1", b"")):
            output = b""
            while awaited not in output:
                output += read_within_limit(window)
            os.write(window, key)
        os.close(window)
        assert game.wait(timeout=5) == 0
    finally:
        game.kill()
        os.close(inside)
    assert saved_moves() == 1


@pytest.mark.parametrize("parent", ["", f"{sys.executable} -c '{WAITING_PARENT}'"], ids=["shell", "launcher"])
def test_ctrl_z_suspends_and_fg_returns(board_file, parent):
    with Terminal(command=["bash", "--norc", "-i"], env={"PS1": "shell> ", "HISTFILE": ""}) as terminal:
        terminal.wait_for("shell>").send(f"{parent} {' '.join(MAZE)} --board {board_file()}\n")
        terminal.wait_for("Moves: 0").send("d").wait_for("Moves: 1").send("\x1a").wait_for("Stopped")
        assert terminal.output.rfind(b"?1049l") > terminal.output.rfind(b"?1049h")
        terminal.send("bg; wait %1; echo DONE$?\n").wait_for("DONE1").screen.reset()
        terminal.send("fg\n").wait_for("Moves: 1", "q Quit", "*").send("d").wait_for("Moves: 2")
        terminal.send("\x1a").wait_until(
            lambda: terminal.output.rfind(b"?1049l") > terminal.output.rfind(b"?1049h")
        )
        terminal.wait_until(lambda: terminal.output.rstrip().endswith(b"shell>")).screen.reset()
        terminal.send("fg\n").wait_for("Moves: 2", "q Quit")
        terminal.send("q").wait_until(lambda: terminal.output.rstrip().endswith(b"shell>"))


def test_a_crash_exits_non_zero_and_puts_the_terminal_back():
    crashing = "import maze_tui.session.session as session; session.apply = None; import maze_tui.__main__"
    with Terminal(command=[sys.executable, "-c", crashing]) as terminal:
        assert terminal.wait_for("Moves: 0").send("d").exit_status() not in (0, None)
        assert_put_back(terminal)


def test_ctrl_z_with_no_shell_above_freezes_nothing(board_file):
    with Terminal("--board", board_file()) as terminal:
        terminal.wait_for("Moves: 0").send("\x1a").wait_until(lambda: terminal.output.count(b"?2004h") == 2)
        terminal.send("d").wait_for("Moves: 1")
        assert terminal.send("q").exit_status() == 0


def test_a_crash_while_reading_input_exits_non_zero():
    crashing = "import maze_tui.tui.terminal.driver as p; p._BEFORE_CTRL_C = 0; import maze_tui.__main__"
    with Terminal(command=[sys.executable, "-c", crashing]) as terminal:
        assert terminal.wait_for("Moves: 0").send("d").exit_status() == 1


@pytest.mark.parametrize("ending", ["q", "\x03", "click"])
def test_quitting_does_not_wait_for_a_deal(tmp_path, ending):
    with with_gated_dealer(tmp_path / "gate") as terminal:
        terminal.wait_for("Moves: 0", "Quit").send("nd").wait_for("dealing…")
        assert (
            terminal.send(click(*terminal.find("Quit")) if ending == "click" else ending).exit_status() == 0
        )


def test_ctrl_c_does_not_wait_behind_a_flood_of_input():
    """Opening and closing the help so often would take minutes."""
    with Terminal() as terminal:
        assert terminal.wait_for("Moves: 0").send("?" * 3000 + "\x03").exit_status(timeout=15) == 0
