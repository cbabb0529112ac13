"""The plain game at a keyboard, where it keeps time and saves."""

import os
import shlex
import sys

import pytest

from maze_tui.play.commands import Action
from tests.boards import LONG_WAY, SAMPLE, SAMPLE_ROUTE, play
from tests.storage.visits import stats, visit
from tests.terminal import Terminal
from tests.test_plain import PROMPT, counts

WITH_A_SET_TIMER = """
import os, threading, time
time.monotonic = lambda: os.path.getmtime("timer")
import maze_tui.__main__
"""
WITH_PAR_HELD_BACK = """
import os, time
from maze_tui.play import advice

def held_solve(state, _):
    while not os.path.exists("release par"):
        time.sleep(0.01)
    return solve(state)

solve, advice.solve = advice.solve, held_solve
import maze_tui.__main__
"""


def wins():
    return [(win["moves"], win["stars"]) for win in stats()["history"]]


def answer(terminal, line):
    """Type a line, and give all that is printed up to the next prompt."""
    before = len(terminal.output)
    terminal.send(f"{line}\n").wait_until(lambda: PROMPT.encode() in terminal.output[before:])
    return terminal.output[before:].decode().replace("\r\n", "\n")


@pytest.mark.parametrize(
    ("first", "second", "remark"),
    [(LONG_WAY, SAMPLE_ROUTE, "! A new best."), (SAMPLE_ROUTE, LONG_WAY, "! Your best is 10.")],
)
def test_a_second_win_is_compared_with_the_first(board_file, first, second, remark):
    with visit(SAMPLE) as session:
        play(session, first)
    with Terminal("--plain", board_file()) as terminal:
        terminal.wait_for(PROMPT).send(f"{second}\n").wait_for(remark)


def test_time_away_after_ctrl_z_does_not_count(board_file, tmp_path):
    def set_timer(seconds):
        os.utime(tmp_path / "timer", (seconds, seconds))

    (tmp_path / "timer").touch()
    (tmp_path / "game.py").write_text(WITH_A_SET_TIMER)
    set_timer(0)
    with Terminal(command=["sh", "-i"], env={"PS1": "ready> ", "ENV": ""}, cwd=tmp_path) as terminal:
        answer(terminal.wait_for("ready> "), shlex.join([sys.executable, "game.py", "--plain", board_file()]))
        for suspensions, (leaves, returns) in enumerate([(10, 110), (113, 213)], 1):
            set_timer(leaves)
            terminal.settle()  # A signal that comes just as a read begins waits for that read to end.
            terminal.send("\x1a").wait_until(
                lambda times=suspensions: terminal.output.count(b"ready> ") > times
            )
            set_timer(returns)
            answer(terminal, "fg\nlook")
        set_timer(215)
        terminal.send(f"{SAMPLE_ROUTE}\n").wait_for("★★★ in 0:15")
    assert stats()["history"][0]["seconds"] == 15


@pytest.mark.parametrize("line", ["d", "link 4 1 r"])
def test_after_play_in_another_window_that_game_is_printed_and_the_line_is_dropped(board_file, line):
    with Terminal("--plain", board_file()) as terminal:
        answer(terminal.wait_for(PROMPT), "d")
        with visit(SAMPLE) as other:
            play(other, "ddrr")
        output = answer(terminal, line)
        assert counts(output) == [5]
        assert "X X * X _\n" in output
        assert "played in another window" in output
        assert "Pencilled" not in output
        assert "There are no marks." in answer(terminal, "marks")
        terminal.settle(1)
        assert counts(answer(terminal, "u")) == [6]
    with visit(SAMPLE) as session:
        assert "".join(session.game.state.route) == "dddrru"
        assert "".join(play(session, Action.UNDO, Action.UNDO).state.route) == "d"


@pytest.fixture
def waiting_for_par(board_file, tmp_path):
    """A game that has been won at par and saved, before the search for par has ended."""
    command = [sys.executable, "-c", WITH_PAR_HELD_BACK]
    with Terminal("--plain", board_file(), command=command, cwd=tmp_path) as terminal:
        terminal.wait_for(PROMPT).send(f"{SAMPLE_ROUTE}\n").wait_for("Moves: 10")
        assert wins() == [(10, 1)]
        assert "You win" not in terminal.text
        yield terminal


def test_a_win_is_saved_before_the_wait_for_par_which_then_raises_its_stars(waiting_for_par, tmp_path):
    (tmp_path / "release par").touch()
    assert waiting_for_par.exit_status() == 0
    assert "You win in 10 moves, right at par 10! ★★★" in waiting_for_par.text
    assert wins() == [(10, 3)]


def test_ctrl_c_ends_the_wait_for_par_and_the_stars_rise_when_the_board_is_next_opened(
    waiting_for_par, board_file
):
    assert waiting_for_par.send("\x03").exit_status() == 0
    assert "You win in 10 moves, par unknown!" in waiting_for_par.text
    assert wins() == [(10, 1)]
    with Terminal("--plain", board_file()) as terminal:
        terminal.wait_for(PROMPT).wait_until(lambda: wins() == [(10, 3)])
