"""A slow first deal says that it is going on."""

import sys

import pytest

from tests.terminal import Terminal

GAME = """
import sys
from maze_tui.cli import main, streams
from maze_tui.engine.dealing import dealer, dice, spec

def held_deal(*_):
    input()
    return deal(spec.BoardSpec(), dice.Dice("quick"))

deal, dealer.deal, streams.SECONDS_BEFORE_SLOW = dealer.deal, held_deal, {seconds}
sys.exit(main(sys.argv[1:]))
"""


def held_game(seconds_before_slow):
    """The game, with a deal that lasts until Enter is pressed."""
    return [sys.executable, "-c", GAME.format(seconds=seconds_before_slow)]


@pytest.mark.parametrize(
    "arguments", [["--plain"], ["daily", "--plain"], ["--mode", "fill", "--plain"], ["generate"]]
)
def test_a_slow_deal_says_so_and_wipes_the_line(arguments):
    with Terminal(*arguments, command=held_game(0.01), echo=False) as terminal:
        terminal.wait_for("Dealing...").send("\n").wait_for("* ")
        assert "Dealing" not in terminal.text
        assert "..." not in terminal.text
        assert b"\x1b" not in terminal.output


def test_a_quick_deal_adds_nothing_to_the_plain_game():
    with Terminal("--plain", command=held_game(60), echo=False) as terminal:
        terminal.send("\n").wait_for("Type a move")
        assert terminal.output.startswith(b"Moves: 0")


def test_nothing_is_said_to_a_file(tmp_path):
    command = ["sh", "-c", '"$@" 2> errors', "-", *held_game(0)]
    with Terminal("--plain", command=command, cwd=tmp_path) as terminal:
        terminal.send("\n").wait_for("Type a move")
        assert (tmp_path / "errors").read_text() == ""
