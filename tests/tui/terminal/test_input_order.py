"""Input takes effect in the order in which it came."""

import json
import random
import threading

from maze_tui.notation.codes import to_code
from maze_tui.play.commands import Action, Click
from maze_tui.rules.grid import Square
from tests.boards import SAMPLE, board, played
from tests.storage.visits import visit
from tests.terminal import DOWN, RIGHT, UP, Terminal, click, maze
from tests.tui.terminal.helpers import ENTER, saved_moves, with_gated_dealer


def test_hundreds_of_random_keys_and_clicks_apply_in_order(board_file):
    with Terminal("--board", board_file()) as terminal:
        x, y = terminal.wait_for("Par: 10", "*").find("*")
        inputs = {key: key for key in "lrud"} | {"z": Action.UNDO, "y": Action.REDO}
        inputs |= {click(x + 9 * c, y + 4 * r): Click(Square(r, c)) for r in range(5) for c in range(5)}
        typed = random.Random(1).choices(list(inputs), [8] * 6 + [1] * 25, k=500)
        # From a thread, because the terminal takes only so much until the output is read.
        typist = threading.Thread(target=lambda: [terminal.send(keys) for keys in [*typed, "q"]])
        typist.start()
        assert terminal.exit_status(timeout=120) == 0
        typist.join(20)
    with visit(SAMPLE) as session:
        assert session.game.state == played(SAMPLE, *map(inputs.get, typed)).state


def test_keys_typed_ahead_through_dialogs_land_where_they_were_meant():
    through_home = "m" + UP + RIGHT * 5 + ENTER + to_code(board(SAMPLE)) + ENTER + ENTER
    with Terminal() as terminal:
        terminal.wait_for("Moves: 0").send((through_home + "?d?" + "d") * 3).wait_for("Moves: 3", "Par: 10")
        assert terminal.send("q").exit_status() == 0
    assert saved_moves() == 3


def test_nothing_typed_after_quit_counts(board_file):
    with Terminal("--board", board_file()) as terminal:
        assert terminal.wait_for("Moves: 0").send("dqdm" + DOWN).exit_status() == 0
    assert saved_moves() == 1


def test_keys_typed_after_new_wait_for_the_deal_and_reach_the_new_board_in_order(tmp_path):
    second = json.loads(maze("generate", "--seed", "a", "--count", "2", "--json").stdout.splitlines()[1])
    with with_gated_dealer(tmp_path / "gate", "--seed", "a") as terminal:
        terminal.wait_for("Moves: 0").send("n" + second["route"] + "zy").wait_for("dealing…", "Moves: 0")
        terminal.resize(100, 30).wait_until(lambda: "dealing…" in terminal.screen.display[0][80:])
        (tmp_path / "gate").touch()
        terminal.wait_for("You win", f"Moves: {second['par']}")
        assert b"Back to the board" not in terminal.output


def test_keys_typed_ahead_through_the_palette_keep_their_order_and_crash_nothing(board_file):
    escape, page_up = "\x1b[27u", "\x1b[5~"
    with Terminal("--board", board_file()) as terminal:
        keys = f"dd{page_up}\x10{page_up}q{escape}{escape}{escape}\x10\x10undo\r\r\x10{escape}dd"
        assert terminal.wait_for("Moves: 0").send(keys + "q").exit_status() == 0
    assert saved_moves() == 3


def test_keys_and_clicks_keep_their_order_at_full_speed(board_file):
    with Terminal("--board", board_file()) as terminal:
        x, y = terminal.wait_for("Moves: 0", "*").find("*")
        # Out of order, the click is not adjacent or the key hits a barrier.
        there_and_back = "d" + click(x, y + 8) + "d" + click(x + 9, y + 12) + "zzzz"
        terminal.send(there_and_back * 25 + "dddrrurrdd").wait_for("You win", "Moves: 10")
        assert b"Illegal" not in terminal.output
        assert b"Nothing to undo" not in terminal.output
