"""Keys, pastes and mouse reports, as terminals send them."""

import sys

import pytest

from tests.terminal import Terminal, click, maze, mouse
from tests.tui.terminal.helpers import saved_moves

KEYBOARDS = {
    "caps lock": "DDDRRURRDDZY",
    "russian": "вввккгккввян",
    "both": "ВВВККГККВВЯН",
    "not utf-8": b"d\xffdd\xc3rrurrdd",
    "kitty caps lock": "\x1b[100;65;68u" * 3 + "rrurrdd",
    "greek": "δδδρρθρρδδ",
    "hebrew": "גגגררוררגג",
    "digits": "2226686622",
    "keypad": "\x1b[57401;129;50u" * 3 + "\x1bOv" * 2 + "urrdd",
    "no such key": "\x1b[99999999udddrrurrdd",
    "full width": "ｄｄＤｒｒｕ６６２２",
    "ctrl+shift+c": "\x1b[99;6u\x1b[99;70udddrrurrdd",
}


def test_any_keyboard(board_file):
    with Terminal("--board", board_file()) as terminal:
        for name, keys in KEYBOARDS.items():
            terminal.wait_for("Moves: 0").send(keys.encode() if isinstance(keys, str) else keys)
            assert "Illegal" not in terminal.wait_for("You win", "Moves: 10").text, name
            terminal.send("t")
        assert terminal.send("й".encode()).exit_status() == 0


def test_a_drag_as_a_terminal_reports_it(board_file):
    with Terminal("--board", board_file()) as terminal:
        x, y = terminal.wait_for("Moves: 0", "*").find("*")
        corners = [(x + 9 * column, y + 4 * row) for row, column in ((3, 0), (3, 2), (2, 2), (2, 4), (5, 4))]
        terminal.send(mouse(x, y) + "".join(mouse(*corner, button=32) for corner in corners))
        terminal.wait_for("You win", "Moves: 10")


@pytest.mark.parametrize(("keys", "ends"), [("δ;", True), ("ג/", True), ("d;/", False)])
def test_the_q_key_quits_in_layouts_that_have_punctuation_on_it(board_file, keys, ends):
    with Terminal("--board", board_file()) as terminal:
        assert terminal.wait_for("Moves: 0").send(f"{keys}dq".encode()).exit_status() == 0
    assert saved_moves() == (1 if ends else 2)


@pytest.mark.parametrize("report", ["\x1b[48;24;80;0;0t", "\x1b[48;0;0;0;0t", "\x1b[48;24;80;480;800t"])
def test_a_report_of_the_size_leaves_the_mouse_working(board_file, report):
    with Terminal("--board", board_file()) as terminal:
        x, y = terminal.wait_for("Moves: 0", "*").find("*")
        terminal.send(report + click(x, y)).wait_for("That is you")


def test_a_paste_that_never_ends_does_not_swallow_ctrl_c():
    with Terminal() as terminal:
        assert terminal.wait_for("Moves: 0").send("\x1b[200~dd\x03").exit_status(timeout=5) == 0


def test_keys_work_again_after_a_paste_that_never_ends(board_file):
    impatient = (
        "import maze_tui.tui.terminal.driver as d; d.SEQUENCE_TIMEOUT_SECONDS = 0; import maze_tui.__main__"
    )
    with Terminal("--board", board_file(), command=[sys.executable, "-c", impatient]) as terminal:
        terminal.wait_for("Moves: 0").send("\x1b[200~dd")
        terminal.wait_until(lambda: "Illegal move" in terminal.send("u").settle().text)
        assert "Moves: 0" in terminal.text


def test_an_arrow_that_arrives_in_parts_is_that_arrow(board_file):
    with Terminal("--board", board_file()) as terminal:
        terminal.wait_for("Moves: 0")
        for moves, parts in enumerate([("\x1b[", "B"), ("\x1bO", "B"), ("\x1b[1", ";1", "B")], 1):
            for part in parts[:-1]:
                terminal.send(part).settle(0.3)
            terminal.send(parts[-1]).wait_for(f"Moves: {moves}")
        assert terminal.send("rq").exit_status() == 0
    assert saved_moves() == 4


def test_the_mouses_extra_buttons_do_not_click(board_file):
    with Terminal("--board", board_file()) as terminal:
        x, y = terminal.wait_for("Moves: 0", "*").find("*")
        for button in (128, 129, 130):
            terminal.send(mouse(x, y + 4, button) + mouse(x, y + 4, button, release=True))
        assert "Moves: 0" in terminal.send("z").wait_for("Nothing to undo").text
        terminal.send(click(x, y + 4)).wait_for("Moves: 1")


def test_full_width_punctuation_works():
    with Terminal() as terminal:
        terminal.wait_for("Moves: 0").send("？".encode()).wait_for("How to play")


def test_full_width_letters_and_digits_work_in_the_plain_game(board_file):
    typed = "ｄ\nｕｎｄｏ\nｄｄＤ　ｒｒｕ\n６６２２\n"
    assert "You win in 10 moves" in maze("--board", board_file(), typed=typed).stdout
