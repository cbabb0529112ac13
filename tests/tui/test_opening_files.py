"""The dialog that opens a board: paths, shared results, advice and large files."""

import shlex
from pathlib import Path

import pytest

from maze_tui.notation.codes import to_code
from maze_tui.notation.reader.symbols import ReadOptions
from maze_tui.notation.sources import read_boards
from tests.boards import SAMPLE, board
from tests.terminal import Terminal, click
from tests.tui.player import playing
from tests.tui.terminal.helpers import saved_moves

OPEN_A_BOARD = "\x10Open a board\r"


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
