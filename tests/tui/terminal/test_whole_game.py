"""The whole program, in a terminal and under other drivers."""

import os
import subprocess
import sys

from maze_tui.tui.themes import LIGHT
from tests.terminal import DOWN, MAZE, RIGHT, UP, Terminal
from tests.tui.terminal.helpers import read_within_limit, saved_moves


def test_theme_keys_and_coach_are_remembered():
    with Terminal("--keys", "wasd") as terminal:
        terminal.wait_for("a d w s").send("\x10coach\r\x10theme\rmaze-l\r")
        assert terminal.send("q").exit_status() == 0
    with Terminal() as terminal:
        x, y = terminal.wait_for("a d w s", "coach").find("Moves")
        assert f"#{terminal.screen.buffer[y][x].bg}" == LIGHT.background


def test_nothing_at_import_time_is_unix_only():
    script = """
import pkgutil, signal, sys, maze_tui
sys.modules.update(termios=None, tty=None, fcntl=None, resource=None)
del signal.SIGHUP, signal.SIGTSTP
for module in pkgutil.walk_packages(maze_tui.__path__, "maze_tui."):
    if not module.name.endswith(("__main__", "driver")):
        __import__(module.name)
"""
    assert subprocess.run([sys.executable, "-c", script], timeout=60).returncode == 0


def test_under_the_web_driver_it_is_the_real_game_and_saves(board_file):
    env = {
        **os.environ,
        "TEXTUAL_DRIVER": "textual.drivers.web_driver:WebDriver",
        "COLUMNS": "80",
        "ROWS": "24",
    }
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*MAZE, "--board", board_file()], env=env, **pipes) as game:
        for awaited, key in ((b"Quit", b"d"), (b"Moves: ", b"q")):
            output = b""
            while awaited not in output:
                output += read_within_limit(game.stdout.fileno())
            game.stdin.write(b"D" + len(key).to_bytes(4) + key)
            game.stdin.flush()
        game.communicate(timeout=20)
    assert saved_moves() == 1


def test_a_whole_game(board_file):
    with Terminal("--board", board_file()) as terminal:
        terminal.wait_for("Moves: 0").send(DOWN * 3 + RIGHT * 2 + UP + "rrdd").wait_for(
            "You win", "Moves: 10"
        )
        assert terminal.send("q").exit_status() == 0
