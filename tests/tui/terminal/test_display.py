"""What is drawn, in terminals with few characters or colours."""

import os
import shutil
import signal
import sys

import pytest

from tests.terminal import MAZE, RIGHT, UP, Terminal
from tests.tui.terminal.helpers import ENTER


@pytest.mark.parametrize(("flags", "env"), [(["--ascii"], {}), ([], {"LC_ALL": "C"})])
def test_ascii_only(board_file, flags, env):
    with Terminal(*flags, "--board", board_file(), env=env, size=(120, 40)) as terminal:
        terminal.wait_for("Moves: 0").send("dh").wait_for("Hint").send("ddrrurrddb").wait_for(
            "A best route takes"
        )
        for keys, awaited in (
            ("?", "How to play"),
            ("?m", "Daily"),
            (UP + RIGHT * 4 + ENTER, "Past wins"),
            ("\x1b", "Daily"),
            (RIGHT + ENTER + "*_\nJ_", "'J' x1"),
            ("\x10", "Search for commands"),
        ):
            terminal.send(keys).wait_for(awaited)
        assert terminal.output.isascii()


def test_in_ascii_the_cards_figure_is_plain_text(board_file):
    with Terminal("--ascii", "--board", board_file("*_E\n___")) as terminal:
        terminal.wait_for("Moves: 0").send("drru").wait_for("Share", "+2 over par")
        assert terminal.output.isascii()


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
    script = (
        "import os, signal; signal.signal(signal.SIGUSR1, lambda *_: os.set_blocking(2, False));"
        "import maze_tui.__main__"
    )
    with Terminal(command=[sys.executable, "-c", script], size=(100, 30)) as terminal:
        terminal.wait_for("Moves: 0").child.kill(signal.SIGUSR1)
        terminal.send("u").wait_for("Illegal move").resize(250, 70)
        # A screen of this size is many times what the terminal's buffer holds.
        terminal.wait_until(lambda: "q Quit" in terminal.screen.display[69])


def test_a_board_painted_move_by_move_looks_as_it_does_painted_whole(board_file):
    def board_part(terminal):
        rows = terminal.send("y").wait_for("Nothing to redo").screen.buffer
        return [(rows[y][x].data, rows[y][x].bg) for y in range(1, 23) for x in range(47)]

    with Terminal("--board", board_file()) as terminal:
        for moves, key in enumerate("dddrrur"):
            terminal.wait_for(f"Moves: {moves}").send(key)
        by_moves = board_part(terminal.wait_for("Moves: 7"))
    with Terminal() as terminal:
        assert board_part(terminal.wait_for("Moves: 7", "Par: 10")) == by_moves


def test_a_files_title_and_note_are_shown_as_text_and_its_boards_come_in_turn(board_file):
    with Terminal("--board", board_file("[/b]One \x1b[2Jtitle\nS.E\n\nSecond\nS#\n.E\n")) as terminal:
        terminal.wait_for("[/b]One \\x1b[2Jtitle", "Assumed:").send("rr").wait_for("Next board")
        terminal.send("\r").wait_for("Second", "Moves: 0")
        assert b"maze: " in terminal.output


@pytest.mark.parametrize(
    ("env", "true_colour"),
    [
        ({"STY": "1.name"}, False),
        ({"STY": "", "TERM": "screen"}, False),
        ({"STY": "", "TERM": "screen-256color", "TMUX": "yes"}, True),
        ({"STY": "1.name", "TEXTUAL_COLOR_SYSTEM": "truecolor"}, True),
    ],
)
def test_gnu_screen_is_sent_256_colours(env, true_colour):
    with Terminal(env=env) as terminal:
        output = terminal.wait_for("Moves: 0", "*").output
        assert (b"48;2;" in output, b"48;5;" in output) == (true_colour, not true_colour)


@pytest.mark.skipif(not shutil.which("screen"), reason="needs GNU screen")
@pytest.mark.parametrize("theme", ["maze-dark", "maze-light"])
def test_in_gnu_screen_a_barrier_and_the_floor_differ(board_file, tmp_path_factory, theme):
    env = {"SCREENDIR": str(tmp_path_factory.mktemp("screen")), "TEXTUAL_THEME": theme}
    command = ["screen", "-U", "-c", os.devnull, *MAZE]
    with Terminal("--board", board_file(), command=command, env=env) as terminal:
        try:
            x, y = terminal.wait_for("Moves: 0", "*", "q Quit").settle().find("*")
            floor, barrier = (terminal.screen.buffer[y][x + 9 * column + 2] for column in (1, 2))
            assert floor.bg != barrier.bg
        finally:
            terminal.send("q").exit_status()
