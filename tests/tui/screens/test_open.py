"""The dialog that opens a board: boards, codes, paths, choices and large pastes."""

import shlex
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from maze_tui.notation.codes import to_code
from maze_tui.notation.reader.symbols import ReadOptions
from maze_tui.notation.sources import read_boards
from maze_tui.notation.writing import board_text
from maze_tui.play.lessons import LESSONS
from tests.boards import SAMPLE, board
from tests.storage.visits import stats
from tests.terminal import Terminal, click
from tests.tui.player import playing
from tests.tui.terminal.helpers import saved_moves

OPEN_A_BOARD = "\x10Open a board\r"
CODE = to_code(board("*$E"))
STARRY = "#######\n#J    #\n##### #\n#Q    #\n#######\n"


@asynccontextmanager
async def opening(text="", **options):
    async with playing(**options) as player:
        await player.command("Open a board")
        await player.paste(text)
        yield player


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


@pytest.mark.parametrize(
    "text", [f"it's “{CODE}”, have a go!", f"`{CODE}`.", f"try\r{CODE[:9]}\r{CODE[9:]}\rand tell me"]
)
async def test_a_code_among_other_words_shows_only_its_mode_and_size_until_it_is_played(text):
    async with opening(text) as player:
        assert player.sees("BoardPreview") == "Gems, 1x3. It stays hidden until you play it."
        await player.press("enter")
        assert player.sees_board() == "*$E"


async def test_a_code_that_was_played_is_gone_from_the_box():
    async with opening(CODE) as player:
        await player.press("enter")
        await player.command("Open a board")
        assert player.sees("BoardBox") == "1"


async def test_a_file_with_a_code_in_its_name_is_still_that_file(board_file):
    async with opening(board_file("*$$E", f"my {CODE} copy.txt")) as player:
        await player.press("enter")
        assert player.sees_board() == "*$$E"


async def test_json_is_read_by_its_rows_and_not_by_its_code():
    async with opening(f'{{"rows": ["*_E"], "code": "{CODE}"}}') as player:
        assert "Classic, 1x3. It can be won, in 2 moves." in player.sees("BoardPreview")


async def test_the_picture_and_the_verdict_follow_the_typing_and_the_code_can_be_copied():
    async with opening() as player:
        assert "Ctrl+J New line" in player.sees()
        await player.press(*"*X_", "ctrl+j", *"X_E")
        assert player.sees("BoardPreview").endswith("Classic, 2x3. No route.")
        await player.press("backspace", "backspace", "backspace", *"__E")
        assert player.sees("OpenBoardScreen Board").count("X") == 1
        assert "It can be won, in 3 moves." in player.sees("BoardPreview")
        await player.press("ctrl+s")
        assert player.app.clipboard == to_code(board("*X_/__E"))
        await player.press("escape", "enter")
        assert player.sees_board() == "*X_/•_E"
        await player.command("Open a board")
        assert "*X_" in player.sees("BoardBox")


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (board_text(LESSONS[5].puzzle), "One route, level medium."),
        ("mode: fill\n*__\n___\n__E", "Several routes, so it has no level."),
        ("mode: fill\n*_\n_E", "No route."),
        ("*_\n_E\n\n*__\n__E", "the first of 2"),
        ("*__\n_\n__E", "Refused: line 2"),
    ],
)
async def test_the_verdict(text, verdict):
    async with opening(text) as player:
        assert verdict in player.sees("BoardPreview")


async def test_the_verdict_is_no_help():
    async with opening(SAMPLE) as player:
        await player.press("enter", *"dddrrurrdd")
    assert stats()["stars"] == 3


async def test_each_symbol_gets_a_choice_and_the_picture_follows():
    async with opening(STARRY) as player:
        assert player.sees("#choices") == "‹ ? › 'J' ×1 ‹ ? › 'Q' ×1"
        await player.press("enter", "right", "right", "right", "q", "enter", "left", "left")
        assert player.sees("#choices") == "‹ start › 'J' ×1 ‹ exit › 'Q' ×1"
        assert "It can be won, in 10 moves." in player.sees("BoardPreview")
        await player.press("enter")
        assert player.app.state.puzzle.start == (1, 1)


async def test_choices_are_for_their_own_text_alone():
    async with opening(STARRY) as player:
        await player.click_text("›")
        assert "barrier" in player.sees("#choices")
        await player.press("shift+tab", "f7")
        await player.paste(STARRY)
        assert "barrier" not in player.sees("#choices")


@pytest.mark.parametrize("is_pasted", [True, False])
async def test_a_files_text_can_be_mended_and_the_file_is_never_changed(board_file, is_pasted):
    path = board_file("*_\n___\n__E")
    async with opening(path * is_pasted) as player:
        await player.press(*([] if is_pasted else [*path, "enter"]))
        assert "Refused: line" in player.sees("BoardPreview")
        await player.press("end", "X", "enter")
        assert player.sees_board() == "*•X/•__/__E"
    assert Path(path).read_text() == "*_\n___\n__E"


async def test_pasted_text_stays_text():
    async with opening("[/b] \x1b[2J\n*\t\tE") as player:
        assert r"[/b] \x1b[2J" in player.sees("BoardBox")


async def test_the_clock_stops_behind_it():
    async with opening() as player:
        assert not player.app.session.clock.running


@pytest.mark.parametrize("text", ["_" * 1_100_000, "*_\r" * 1001], ids=["characters", "lines"])
def test_a_paste_past_the_limit_is_refused_and_the_box_still_works(text):
    with Terminal() as terminal:
        terminal.wait_for("Moves: 0").send(OPEN_A_BOARD).wait_for("New line")
        terminal.send(f"\x1b[200~{text}\x1b[201~").wait_for("too much to paste")
        terminal.send("\x1b[200~*$\r_E\x1b[201~\rrd").wait_for("You win")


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
