"""What the pilot cannot see, in a real pseudo-terminal."""

import json
import os
import random
import signal
import subprocess
import sys
import termios
import threading
from select import select

import pytest

from maze_tui.notation.codes import to_code
from maze_tui.play.commands import Action, Click
from maze_tui.rules.grid import Square
from maze_tui.tui.themes import LIGHT
from tests.boards import SAMPLE, board, endless_board, played
from tests.storage.visits import visit
from tests.terminal import DOWN, MAZE, RIGHT, UP, Terminal, click, maze, mouse

ESCAPE, ENTER = "\x1b", "\r"
WAITING_PARENT = "import subprocess, sys; subprocess.run(sys.argv[1:])"


def assert_put_back(terminal):
    for mode in (b"1049", b"1000", b"1003", b"1006"):
        assert terminal.output.rfind(b"?%bl" % mode) > terminal.output.rfind(b"?%bh" % mode) >= 0
    assert not terminal.screen.cursor.hidden
    assert termios.tcgetattr(terminal.child.child_fd)[3] & termios.ECHO


def read_within_limit(descriptor):
    assert select([descriptor], [], [], 20)[0]
    data = os.read(descriptor, 1 << 16)
    assert data
    return data


def saved_moves():
    with visit() as session:
        return session.game.state.moves


@pytest.mark.parametrize("ending", ["q", "\x03", signal.SIGTERM, signal.SIGHUP])
def test_every_ending_saves_and_puts_the_terminal_back_in_mid_search(board_file, ending):
    with Terminal("--board", board_file(endless_board())) as terminal:
        terminal.wait_for("Par: …").send("d").wait_for("Moves: 1", "Par: …")
        terminal.send(ending) if isinstance(ending, str) else terminal.child.kill(ending)
        # The search alone would go on for ten seconds.
        assert terminal.exit_status(timeout=5) == 0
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


@pytest.mark.parametrize(
    "keys",
    [
        "DDDRRURRDDZY",
        "вввккгккввян",
        "ВВВККГККВВЯН",
        b"d\xffdd\xc3rrurrdd",
        "\x1b[100;65;68u" * 3 + "rrurrdd",
        "δδδρρθρρδδ",
        "גגגררוררגג",
        "2226686622",
        "\x1b[57401;129;50u" * 3 + "\x1bOv" * 2 + "urrdd",
        "\x1b[99999999udddrrurrdd",
    ],
    ids=[
        "caps lock",
        "russian",
        "both",
        "not utf-8",
        "kitty caps lock",
        "greek",
        "hebrew",
        "digits",
        "keypad",
        "no such key",
    ],
)
def test_any_keyboard(board_file, keys):
    with Terminal("--board", board_file()) as terminal:
        terminal.wait_for("Moves: 0").send(keys.encode() if isinstance(keys, str) else keys)
        assert terminal.wait_for("You win", "Moves: 10").send("й".encode()).exit_status() == 0


@pytest.mark.parametrize(
    ("flags", "env"), [(["--ascii"], {}), ([], {"LC_ALL": "C"}), ([], {"LANG": "C"}), ([], {"LC_CTYPE": "C"})]
)
def test_ascii_only(board_file, flags, env):
    with Terminal(*flags, "--board", board_file(), env=env, size=(120, 40)) as terminal:
        terminal.wait_for("Moves: 0").send("dh").wait_for("Hint").send("ddrrurrddb").wait_for(
            "A best route takes"
        )
        for keys, awaited in (
            ("?", "How to play"),
            ("?m", "Daily"),
            (UP + RIGHT * 3 + ENTER, "Boards won"),
            (ENTER + RIGHT * 5 + ENTER, "Enter Play"),
            ("\x10", "Search for commands"),
        ):
            terminal.send(keys).wait_for(awaited)
        assert terminal.output.isascii()


def test_in_ascii_the_cards_figure_is_plain_text(board_file):
    with Terminal("--ascii", "--board", board_file("*_E\n___")) as terminal:
        assert "+2 over par" in terminal.wait_for("Moves: 0").send("drru").wait_for("Share").text


@pytest.mark.parametrize(
    "env",
    [
        {"NO_COLOR": "1"},
        *({"TERM": "xterm", "COLORTERM": "", "TEXTUAL_THEME": f"maze-{t}"} for t in ("dark", "light")),
    ],
)
def test_with_few_colours_every_square_has_a_glyph_that_shows(board_file, env):
    with Terminal("--board", board_file("*_$\n_X_\n___"), env=env) as terminal:
        terminal.wait_for("Moves: 0").send("d").wait_for("Moves: 1", "X", "$", "[E]", "•")
        for line in terminal.screen.buffer.values():
            assert all(char.fg != char.bg for char in line.values() if char.data.strip())


def test_theme_keys_and_coach_are_remembered():
    with Terminal("--keys", "wasd") as terminal:
        terminal.wait_for("a d w s").send("\x10coach\r\x10theme\rmaze-l\r")
        assert terminal.send("q").exit_status() == 0
    with Terminal() as terminal:
        x, y = terminal.wait_for("a d w s", "coach").find("Moves")
        assert f"#{terminal.screen.buffer[y][x].bg}" == LIGHT.background


def test_a_drag_as_a_terminal_reports_it(board_file):
    with Terminal("--board", board_file()) as terminal:
        x, y = terminal.wait_for("Moves: 0", "*").find("*")
        corners = [(x + 9 * column, y + 4 * row) for row, column in ((3, 0), (3, 2), (2, 2), (2, 4), (5, 4))]
        terminal.send(mouse(x, y) + "".join(mouse(*corner, button=32) for corner in corners))
        terminal.wait_for("You win", "Moves: 10")


def test_thousands_of_random_keys_and_clicks_apply_in_order(board_file):
    with Terminal("--board", board_file()) as terminal:
        x, y = terminal.wait_for("Par: 10", "*").find("*")
        inputs = {key: key for key in "lrud"} | {"z": Action.UNDO, "y": Action.REDO}
        inputs |= {click(x + 9 * c, y + 4 * r): Click(Square(r, c)) for r in range(5) for c in range(5)}
        typed = random.Random(1).choices(list(inputs), [8] * 6 + [1] * 25, k=2000)
        # From a thread, because the terminal takes only so much until the output is read.
        typist = threading.Thread(target=lambda: [terminal.send(keys) for keys in [*typed, "q"]])
        typist.start()
        assert terminal.exit_status(timeout=120) == 0
        typist.join(20)
    with visit(SAMPLE) as session:
        assert session.game.state == played(SAMPLE, *map(inputs.get, typed)).state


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


def test_keys_typed_ahead_through_dialogs_land_where_they_were_meant():
    through_home = "m" + UP + RIGHT * 4 + ENTER + to_code(board(SAMPLE)) + ENTER + ENTER
    with Terminal() as terminal:
        terminal.wait_for("Moves: 0").send((through_home + "?d?" + "d") * 3).wait_for("Moves: 3", "Par: 10")
        assert terminal.send("q").exit_status() == 0
    assert saved_moves() == 3


def test_nothing_typed_after_quit_counts(board_file):
    with Terminal("--board", board_file()) as terminal:
        assert terminal.wait_for("Moves: 0").send("dqdm" + DOWN).exit_status() == 0
    assert saved_moves() == 1


@pytest.mark.parametrize(("keys", "ends"), [("δ;", True), ("ג/", True), ("d;/", False)])
def test_the_q_key_quits_in_layouts_that_have_punctuation_on_it(board_file, keys, ends):
    with Terminal("--board", board_file()) as terminal:
        assert terminal.wait_for("Moves: 0").send(f"{keys}dq".encode()).exit_status() == 0
    assert saved_moves() == (1 if ends else 2)


def test_ctrl_z_with_no_shell_above_freezes_nothing(board_file):
    with Terminal("--board", board_file()) as terminal:
        terminal.wait_for("Moves: 0").send("\x1a").wait_until(lambda: terminal.output.count(b"?2004h") == 2)
        terminal.send("d").wait_for("Moves: 1")
        assert terminal.send("q").exit_status() == 0


@pytest.mark.parametrize("report", ["\x1b[48;24;80;0;0t", "\x1b[48;0;0;0;0t", "\x1b[48;24;80;480;800t"])
def test_a_report_of_the_size_leaves_the_mouse_working(board_file, report):
    with Terminal("--board", board_file()) as terminal:
        x, y = terminal.wait_for("Moves: 0", "*").find("*")
        terminal.send(report + click(x, y)).wait_for("That is you")


def test_a_crash_while_reading_input_exits_non_zero():
    crashing = "import maze_tui.tui.terminal.driver as p; p._BEFORE_CTRL_C = 0; import maze_tui.__main__"
    with Terminal(command=[sys.executable, "-c", crashing]) as terminal:
        assert terminal.wait_for("Moves: 0").send("d").exit_status() == 1


def test_exported_sizes_and_an_empty_no_color_are_ignored():
    with Terminal(env={"COLUMNS": "30", "LINES": "10", "NO_COLOR": ""}) as terminal:
        terminal.wait_for("Moves: 0").resize(100, 30)
        terminal.wait_until(lambda: "q Quit" in terminal.screen.display[29])
        colours = {char.fg for line in terminal.screen.buffer.values() for char in line.values()}
        assert any(len({colour[:2], colour[2:4], colour[4:]}) > 1 for colour in colours - {"default"})


def test_a_utf8_lc_ctype_wins_over_lang():
    with Terminal(env={"LANG": "C", "LC_CTYPE": "C.UTF-8", "PYTHONUTF8": "1"}) as terminal:
        assert not terminal.wait_for("Moves: 0", "q Quit").output.isascii()


def test_nothing_is_dropped_when_another_program_makes_the_terminal_non_blocking():
    script = "import gc, os; gc.freeze = lambda: os.set_blocking(2, False); import maze_tui.__main__"
    with Terminal(command=[sys.executable, "-c", script], size=(100, 30)) as terminal:
        terminal.wait_for("Moves: 0").send("u").wait_for("Illegal move").resize(250, 70)
        # A screen of this size is many times what the terminal's buffer holds.
        terminal.wait_until(lambda: "q Quit" in terminal.screen.display[69])


def test_a_paste_that_never_ends_does_not_swallow_ctrl_c():
    with Terminal() as terminal:
        assert terminal.wait_for("Moves: 0").send("\x1b[200~dd\x03").exit_status(timeout=5) == 0


def test_keys_work_again_after_a_paste_that_never_ends(board_file):
    impatient = "import maze_tui.tui.terminal.driver as d; d.PASTE_PATIENCE = 0; import maze_tui.__main__"
    with Terminal("--board", board_file(), command=[sys.executable, "-c", impatient]) as terminal:
        terminal.wait_for("Moves: 0").send("\x1b[200~dd")
        terminal.wait_until(lambda: "Illegal move" in terminal.send("u").settle().text)
        assert "Moves: 0" in terminal.text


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


GATED_DEALER = """
import os, time, maze_tui.engine.dealing.dealer as dealer
def gated(spec, dice, budget, deal=dealer.deal):
    while budget and not os.path.exists(os.environ["GATE"]):
        budget.spend()
        time.sleep(0.01)
    return deal(spec, dice, budget)
dealer.deal = gated
import maze_tui.__main__
"""


def with_gated_dealer(gate, *arguments):
    """A game whose deals, after the first, wait until the file `gate` exists."""
    return Terminal(*arguments, command=[sys.executable, "-c", GATED_DEALER], env={"GATE": str(gate)})


def test_keys_typed_after_new_wait_for_the_deal_and_reach_the_new_board_in_order(tmp_path):
    second = json.loads(maze("generate", "--seed", "a", "--count", "2", "--json").stdout.splitlines()[1])
    with with_gated_dealer(tmp_path / "gate", "--seed", "a") as terminal:
        terminal.wait_for("Moves: 0").send("n" + second["route"] + "zy").wait_for("dealing…", "Moves: 0")
        terminal.resize(100, 30).wait_until(lambda: "dealing…" in terminal.screen.display[0][80:])
        (tmp_path / "gate").touch()
        terminal.wait_for("You win", f"Moves: {second['par']}")
        assert b"Back to the board" not in terminal.output


@pytest.mark.parametrize("ending", ["q", "\x03", "click"])
def test_quitting_does_not_wait_for_a_deal(tmp_path, ending):
    with with_gated_dealer(tmp_path / "gate") as terminal:
        terminal.wait_for("Moves: 0", "Quit").send("nd").wait_for("dealing…")
        assert (
            terminal.send(click(*terminal.find("Quit")) if ending == "click" else ending).exit_status() == 0
        )


def test_keys_typed_ahead_through_the_palette_keep_their_order_and_crash_nothing(board_file):
    escape, page_up = "\x1b[27u", "\x1b[5~"
    with Terminal("--board", board_file()) as terminal:
        keys = f"dd{page_up}\x10{page_up}q{escape}{escape}{escape}\x10\x10undo\r\r\x10{escape}dd"
        assert terminal.wait_for("Moves: 0").send(keys + "q").exit_status() == 0
    assert saved_moves() == 3
