"""Quitting and suspending finish the save, in both games, in a real terminal."""

import os
import shlex
import signal
import sys

import pytest

from tests.boards import SAMPLE_ROUTE
from tests.storage.data_files import rows
from tests.storage.visits import locked, stats, tamper
from tests.terminal import Terminal

WITH_A_SHORT_WAIT = """
import maze_tui.session.session as session
session.LAST_SAVE_SECONDS = 0.2
import maze_tui.__main__
"""
WITH_A_SLOW_DISK = """
import os, time, maze_tui.session.saver as saver
def slowly(file, game, seen, save=saver.save_game):
    saved = save(file, game, seen)
    if game.attempt.state.moves and not os.path.exists("saving"):
        with open("saving", "w") as note:
            note.write(str(os.getpid()))
        time.sleep(0.5)
    return saved
saver.save_game = slowly
import maze_tui.__main__
"""
GAMES = pytest.mark.parametrize(("options", "enter"), [([], ""), (["--plain"], "\n")], ids=["full", "plain"])


@GAMES
def test_quitting_waits_for_a_lock_and_the_win_is_saved(board_file, options, enter):
    with Terminal(board_file(), *options) as terminal:
        terminal.wait_for("Moves: 0").send(SAMPLE_ROUTE[:-1] + enter).wait_for("Moves: 9").settle()
        with locked():
            terminal.send(SAMPLE_ROUTE[-1] + enter).wait_for("You win").send("q").wait_for("Saving...")
        assert terminal.exit_status() == 0
    assert b"Not saved" not in terminal.output
    assert stats()["won"] == 1


@GAMES
def test_play_that_is_still_unsaved_after_quitting_is_reported(board_file, options, enter):
    with Terminal(board_file(), *options, command=[sys.executable, "-c", WITH_A_SHORT_WAIT]) as terminal:
        terminal.wait_for("Moves: 0").settle()
        with locked():
            terminal.send("d" + enter).wait_for("Moves: 1").send("quit\n" if enter else "q")
            assert terminal.exit_status() == 0
    assert any(line.startswith("Not saved: another program is holding") for line in terminal.screen.display)


def test_a_lock_is_not_waited_for_if_everything_is_saved(board_file):
    with Terminal(board_file()) as terminal:
        terminal.wait_for("Moves: 0", "Par: 10").send(SAMPLE_ROUTE).wait_for("Perfect").settle()
        with locked():
            assert terminal.send("q").exit_status(timeout=5) == 0
    assert b"Not saved" not in terminal.output


@GAMES
@pytest.mark.parametrize("stop", ["Ctrl+Z", "a signal"])
def test_a_game_that_is_stopped_in_mid_save_has_saved_and_holds_no_lock(
    board_file, tmp_path, options, enter, stop
):
    (tmp_path / "game.py").write_text(WITH_A_SLOW_DISK)
    note = tmp_path / "saving"
    with Terminal(command=["sh", "-i"], env={"PS1": "ready> ", "ENV": ""}, cwd=tmp_path) as terminal:
        terminal.wait_for("ready> ").send(
            shlex.join([sys.executable, "game.py", board_file(), *options]) + "\n"
        )
        terminal.wait_for("Moves: 0").send("d" + enter).wait_until(lambda: note.exists() and note.read_text())
        terminal.send("\x1a") if stop == "Ctrl+Z" else os.kill(int(note.read_text()), signal.SIGTSTP)
        terminal.wait_for("Stopped")
        tamper("INSERT INTO settings VALUES ('another window', 'can write')")
        assert rows("SELECT moves FROM games") == [("d",)]
        terminal.send("fg\n").settle(0.5).send("d" + enter).wait_for("Moves: 2")
