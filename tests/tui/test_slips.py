"""A slip of the hand costs nothing: double-clicks, held keys, stray sequences and tiny windows."""

import asyncio
import json
import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from textual.events import AppBlur, Key

from maze_tui.notation.codes import to_code
from maze_tui.notation.reader.symbols import ReadOptions
from maze_tui.notation.sources import read_boards
from maze_tui.tui.terminal.clipboard import copy_to_system_clipboard
from maze_tui.tui.terminal.driver import InputParser
from tests.boards import SAMPLE, SAMPLE_ROUTE, board
from tests.storage.visits import TODAY
from tests.terminal import MAZE, Terminal, click, maze, mouse
from tests.tui.player import playing
from tests.tui.test_any_terminal import saved_moves, with_gated_dealer

OPEN_A_BOARD, ESCAPE = "\x10Open a board\r", "\x1b[27u"

# Double-clicks


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        (["m"], "Daily"),
        (["m"], "Records"),
        (["?"], "Close"),
        (["b"], "Play on"),
        ([], "Help"),
        ([], "Home"),
        (["ctrl+p", *"Continue", "enter"], "classic board"),
        (["ctrl+p", *"Calendar", "enter"], "16"),
        (["ctrl+p"], "Clear all marks"),
        (list("drrurrdd"), "Enter  "),
    ],
)
async def test_the_rest_of_a_double_or_triple_click_does_nothing_to_what_the_first_brought(keys, text):
    async with playing() as player:
        await player.press("d", "d", *keys)
        x, y = player.find(text)
        await player.click((x, y))
        screen, game, pointer = player.app.screen, player.app.game, player.app.mouse_position
        await player.click((x + 1, y - 1), after=0.3)
        await player.click((x, y), after=0.3)
        assert player.app.screen is screen
        assert player.app.game.log == game.log
        assert player.app.mouse_position == pointer


@pytest.mark.parametrize(("after", "aside", "counts"), [(0.4, 2, False), (0.6, 0, True), (0.1, 3, True)])
async def test_a_later_click_or_one_elsewhere_is_no_double_click(after, aside, counts):
    async with playing() as player:
        await player.press("b")
        x, y = player.find("Show it")
        await player.click((x, y))
        log = player.app.game.log
        await player.click((x - aside, y), after)
        assert (player.app.game.log != log) == counts


async def test_a_double_click_ends_where_the_board_changes():
    async with playing() as player:
        new = player.find("New")
        await player.click(new)
        dealt = player.app.state.puzzle
        await player.click(new, after=0.1)
        assert player.app.state.puzzle == dealt != board(SAMPLE)


async def test_quick_clicks_on_the_board_undo_a_stepper_and_the_calendars_arrow_all_count():
    async def click_thrice(offset):
        for _ in range(3):
            await player.click(offset, after=0.1)

    async with playing() as player:
        for row in (1, 2, 3):
            await player.click(player.centre_of(row, 0), after=0.1)
        await player.press("r", "r")
        await click_thrice(player.find("Undo"))
        assert "Moves: 2" in player.sees()

        await player.press("m")
        rows = player.app.screen.query("#rows").first()
        before = int(rows.value)
        y = rows.region.y
        await click_thrice((player.screen_lines()[y].index("›", rows.region.x), y))
        assert int(rows.value) == before + 3

        await player.command("Calendar")
        arrow = player.find(" ‹ ")
        await click_thrice(arrow)
        await click_thrice(arrow)
        assert "June 2026" in player.sees()


def test_a_double_click_does_not_reach_a_board_that_was_dealt_in_between(tmp_path):
    with with_gated_dealer(tmp_path / "gate", "--seed", "a") as terminal:
        x, y = terminal.wait_for("Moves: 0").send("m").wait_for("Classic").find("Classic")
        terminal.send(click(x, y) + click(x + 1, y) + "?").wait_for("dealing…").settle(0.6)
        (tmp_path / "gate").touch()
        terminal.wait_for("How to play").send("?").wait_until(lambda: "How to play" not in terminal.text)
        terminal.send("d").wait_for("Moves: 1")
        assert terminal.send("q").exit_status() == 0
        assert b"Illegal move" not in terminal.output


@pytest.mark.parametrize(
    ("route", "square", "said"), [("dddr", (1, 0), "Took back 3"), (SAMPLE_ROUTE[:-1], (4, 4), "You win")]
)
async def test_a_double_click_on_the_board_leaves_what_its_first_click_said(route, square, said):
    async with playing() as player:
        await player.press(*route)
        await player.click_square(*square)
        await player.click(player.centre_of(*square), after=0.1)
        assert said in player.sees("MessageLog")
        assert "That is you" not in player.sees("MessageLog")


async def test_a_double_click_ends_where_the_board_scrolls():
    async with playing("*_" + "/__" * 80) as player:
        await player.press(*"d" * 60)
        top_row = next(row for row in range(60) if player.centre_of(row, 0)[1] >= board_top(player))
        spot = player.centre_of(top_row, 0)
        await player.click(spot)
        assert player.centre_of(top_row, 0) != spot
        await player.click(spot, after=0.1)
        assert f"Moves: {top_row} " in player.sees()


def board_top(player):
    return player.app.query_one("Board").content_region.y


# Held keys


async def test_a_doubled_b_does_not_answer_its_own_question():
    async with playing() as player:
        await player.press("b", "b")
        assert "Show a best route?" in player.sees()


async def test_undo_is_not_promised_beyond_the_oldest_board_that_is_remembered():
    async with playing() as player:
        for key in "n" * 11 + "z" * 9:
            await player.press(key)
        assert "Undo returns" in player.sees("MessageLog")
        await player.press("z", "z")
        assert player.sees("MessageLog") == "Nothing to undo."


def test_repeats_of_a_key_that_pile_up_behind_its_deal_are_dropped(tmp_path):
    second = json.loads(maze("generate", "--seed", "a", "--count", "2", "--json").stdout.splitlines()[1])
    with with_gated_dealer(tmp_path / "gate", "--seed", "a") as terminal:
        held = ("n" + mouse(3, 3, button=35)) * 20
        terminal.wait_for("Moves: 0").send(held + second["route"]).wait_for("dealing…").settle(0.6)
        (tmp_path / "gate").touch()
        terminal.wait_for("You win", f"Moves: {second['par']}")


# Open a board


@pytest.mark.parametrize(
    "spell",
    [
        shlex.quote,
        '"{}" '.format,
        lambda path: path.replace(" ", r"\ ").replace("'", r"\'"),
        str,
        lambda path: Path(path).as_uri(),
    ],
    ids=["single quotes", "double quotes", "escaped", "bare", "url"],
)
async def test_a_file_dragged_into_the_terminal_opens(board_file, spell):
    async with playing() as player:
        await player.command("Open a board")
        await player.paste(spell(board_file("*$E", "Jo's best board.txt")))
        await player.press("enter")
        assert player.sees_board() == "*$E"


async def test_a_friends_shared_result_opens_its_board():
    async with playing("*$E") as player:
        await player.press("r", "r", "p")
        shared = player.app.clipboard
    async with playing() as player:
        await player.command("Open a board")
        await player.paste(shared)
        await player.press("enter")
        assert player.sees_board() == "*$E"


STARRY = "*******\n*J    *\n***** *\n*Q    *\n*******\n"


async def test_enter_accepts_the_options_that_a_refusal_offers(board_file):
    async with playing() as player:
        await player.command("Open a board")
        await player.paste(board_file(STARRY))
        await player.press("enter")
        assert "Press Enter again to read it with --symbols" in player.sees()
        await player.press("enter")
        assert "Par: 10" in player.sees()
        assert "Read with --symbols" in player.sees()


async def test_advice_that_needs_a_place_is_shown_but_not_offered(board_file):
    async with playing() as player:
        await player.command("Open a board")
        await player.paste(board_file("#####\n#   #\n# # #\n#   #\n#####\n"))
        await player.press("enter")
        shown = player.sees("#advice")
        assert "no start is marked" in shown
        assert "On the command line, add --start ROW,COLUMN --exit ROW,COLUMN" in shown
        assert "Press Enter again" not in shown


async def test_an_offer_is_for_its_own_file_alone(board_file):
    async with playing() as player:
        await player.command("Open a board")
        await player.paste(board_file(STARRY))
        await player.press("enter", "ctrl+u")
        await player.paste(board_file(STARRY, "other.txt"))
        await player.press("enter")
        assert "Press Enter again" in player.sees()


async def test_a_windows_path_keeps_its_backslashes(board_file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    board_file("*$E", r"\\host\my boards\a.txt")
    async with playing() as player:
        await player.command("Open a board")
        await player.press(*r"C:\no\b.txt", "enter")
        assert r"Refused: C:\no\b.txt" in player.sees()
        await player.press("ctrl+u", *r'"\\host\my boards\a.txt"', "enter")
        assert player.sees_board() == "*$E"


async def test_ctrl_v_names_the_terminals_key_and_pastes_no_old_code():
    async with playing() as player:
        await player.press("c", "escape")
        await player.command("Open a board")
        await player.press("ctrl+v", "enter")
        assert "Ctrl+Shift+V" in player.sees("#dialog")
        assert to_code(board(SAMPLE)) not in player.sees()


def test_a_burst_with_backspaces_opens_the_file_and_the_keys_after_it_reach_its_board(board_file):
    typed = "".join(f"{letter}xy\x7f\x7f" for letter in board_file())
    with Terminal() as terminal:
        terminal.wait_for("Moves: 0").send(f"{OPEN_A_BOARD}{typed}\rdddrrurrdd").wait_for(
            "You win", "Moves: 10"
        )


@pytest.mark.parametrize("leaving", ["\x03", "escape", "click"])
def test_reading_a_large_file_can_be_left(board_file, leaving):
    large = board_file("*_\n_E\n\n" * 145_000, "large.txt")
    with Terminal("--board", board_file()) as terminal:
        terminal.wait_for("Moves: 0").send(f"d{OPEN_A_BOARD}{large}\rdd").wait_for("Reading…", "Close")
        if leaving != "\x03":
            terminal.send("\x1b" if leaving == "escape" else click(*terminal.find("Close")))
            terminal.wait_until(lambda: "Reading…" not in terminal.text, timeout=5)
        # The whole file would take several times as long.
        assert terminal.send("\x03").exit_status(timeout=8) == 0
    assert saved_moves() == 1


@pytest.mark.parametrize("text", ["*_\n_E\n\n" * 50, '{"rows": ["*E"]}\n' * 50], ids=["text", "json"])
def test_a_read_can_be_stopped_at_any_board(board_file, text):
    checks = []
    boards = list(read_boards(board_file(text), ReadOptions(checkpoint=lambda: checks.append(1))))
    assert len(checks) >= len(boards) == 50


# Tiny windows and stray sequences


@pytest.mark.parametrize("name", ["", "Theme", "Help", "Copy code", "Open a board", "Calendar", "Learn"])
async def test_the_palette_and_the_dialogs_survive_any_tiny_size(name):
    async with playing() as player:
        await (player.command(name) if name else player.press("ctrl+p"))
        before = player.sees()
        for size in [*((width, 24) for width in range(1, 11)), (1, 1), (4, 3), (80, 1), (80, 24)]:
            await player.pilot.resize_terminal(*size)
        await player.wait_until(lambda: player.sees()[:40] == before[:40])


def keys_of(*pieces):
    parser = InputParser("utf-8")
    events = [event for piece in pieces for event in parser.feed(piece.encode())]
    return [event.key for event in events if isinstance(event, Key)]


@pytest.mark.parametrize(
    "sequence",
    [
        "O2Q",
        "O5z",
        "[2;2q",
        "[?64;4;22c",
        "[>0;2q",
        "[2 q",
        "[[Z",
        f"[?{'2;' * 30}c",
        "]11;rgb:dd/dd/dd\x07",
        "P>|quux(2)\x1b\\",
    ],
)
def test_an_unknown_sequence_is_dropped_and_the_keys_around_it_are_kept(sequence):
    assert keys_of(f"l\x1b{sequence}r\x1b[A") == ["l", "r", "up"]


def test_known_sequences_work_in_pieces_and_so_does_esc_just_before_a_key():
    assert keys_of(*"\x1b[1;2A\x1bOP\x1b[[A") == ["shift+up", "f1", "f1"]
    assert keys_of("\x1b", "dd", "\x1b", "\x1b[B") == ["escape", "d", "d", "escape", "down"]


def test_in_a_terminal_unknown_sequences_neither_move_nor_quit(board_file):
    with Terminal("--board", board_file()) as terminal:
        terminal.wait_for("Moves: 0").send("\x1bO2Q\x1b[2;2q?").wait_for("How to play")
        terminal.send("\x1b").wait_until(lambda: "How to play" not in terminal.text)
        assert terminal.send("d\x1bO2Qdq").exit_status() == 0
    assert saved_moves() == 2


# Copying


def test_ctrl_c_copies_in_the_share_dialog_and_quits_outside_it():
    with Terminal() as terminal:
        terminal.wait_for("Moves: 0").send("c").wait_for("Ctrl+C Copy").send("\x03")
        terminal.wait_until(lambda: terminal.output.count(b"\x1b]52;") == 2)
        assert terminal.send(f"{ESCAPE}\x03").exit_status() == 0


def test_the_clipboards_process_is_out_of_reach_of_ctrl_z(tmp_path, monkeypatch):
    stand_in = "import os\ndef copy(text): pass\ndef paste(): return str(os.getsid(0) == os.getpid())"
    (tmp_path / "pyperclip.py").write_text(stand_in)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.delenv("SSH_CONNECTION")
    assert asyncio.run(copy_to_system_clipboard("True"))


@pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")
def test_in_tmux_a_code_goes_to_its_buffer_and_on_to_the_terminal(board_file, tmp_path_factory):
    tmux = ["tmux", "-f", os.devnull, "-S", str(tmp_path_factory.mktemp("tmux") / "s")]
    try:
        with Terminal("--board", board_file(), command=[*tmux, "new-session", *MAZE]) as terminal:
            terminal.wait_for("Moves: 0").send("c").wait_for("tmux's paste buffer")
            shown = subprocess.run([*tmux, "show-buffer"], capture_output=True, text=True, timeout=20)
            assert shown.stdout == to_code(board(SAMPLE))
            terminal.wait_until(lambda: b"\x1b]52;" in terminal.output)
    finally:
        subprocess.run([*tmux, "kill-server"], timeout=20)


async def test_a_drag_beyond_the_terminals_edge_leaves_the_keys_working():
    async with playing() as player:
        await player.press("m", "down", "right")
        await player.click((40, 24))
        await player.press("enter")
        assert "gems · easy" in player.sees()


async def test_a_screen_that_opens_while_the_window_is_in_the_background_takes_keys():
    async with playing() as player:
        player.app.post_message(AppBlur())
        await player.settle()
        await player.app.run_action("home")
        await player.settle()
        await player.press("enter")
        assert "daily · Fri 25 Dec" in player.sees()


async def test_choosing_the_game_on_show_leaves_undo_to_its_moves():
    async with playing(TODAY) as player:
        await player.press(*player.app.game.board.solution.route[:3], "m", "enter")
        assert "board you left" not in player.sees()
        await player.press("z")
        assert "Moves: 2" in player.sees()
