"""The dialog that opens a board: boards, codes, paths, choices and large pastes."""

import random
import shlex
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from maze_tui.engine.solver import solve
from maze_tui.messages.setting import EXAMPLES
from maze_tui.notation.codes import to_code
from maze_tui.notation.pasted import names_a_board, read_pasted, with_first_board
from maze_tui.notation.reader.symbols import Meaning, ReadOptions
from maze_tui.notation.sources import read_boards
from maze_tui.notation.writing import board_text
from maze_tui.rules.grid import Square
from maze_tui.rules.modes import Mode
from maze_tui.rules.state import GameState
from tests.boards import LESSON, SAMPLE, board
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
        await player.open("Open a board")
        if text:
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
        await player.open("Open a board")
        await player.paste(spell(board_file("*$E", "Jo's best board.txt")))
        await player.press("enter")
        assert player.sees_board() == "*$E"


async def test_a_friends_shared_result_opens_its_board():
    async with playing("*$E") as player:
        await player.press("r", "r", "p")
        shared = player.app.clipboard
    async with playing() as player:
        await player.open("Open a board")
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
        await player.open("Open a board")
        assert player.sees("BoardBox") == "1"


async def test_a_file_with_a_code_in_its_name_is_still_that_file(board_file):
    async with opening(board_file("*$$E", f"my {CODE} copy.txt")) as player:
        await player.press("enter")
        assert player.sees_board() == "*$$E"


async def test_json_is_read_by_its_rows_and_not_by_its_code():
    async with opening(f'{{"rows": ["*_E"], "code": "{CODE}"}}') as player:
        assert "Classic, 1x3. It can be won, in 2 moves." in player.sees("BoardPreview")


def box(player):
    return player.app.screen.query_one("BoardBox").text


async def reopen(player):
    await player.press("escape")
    await player.open("Open a board")


def typed(rows):
    return ["enter" if char == "/" else char for char in rows]


async def test_enter_makes_a_line_the_verdict_follows_the_typing_and_tab_reaches_play():
    async with opening() as player:
        await player.press(*typed("* X _/X _ E"))
        assert "Classic, 2x3. No route." in player.sees("BoardPreview")
        await player.press("home", "delete", "_")
        assert player.sees("OpenBoardScreen Board").count("X") == 1
        assert "It can be won, in 3 moves." in player.sees("BoardPreview")
        await player.press("ctrl+s")
        assert player.app.clipboard == to_code(board("*X_/__E"))
        await player.press("escape", "tab", "enter")
        assert player.sees_board() == "*X_/•_E"


async def test_the_empty_box_shows_an_example_of_each_mode_that_can_be_won():
    async with opening() as player:
        assert "_ 3|_" in player.sees("BoardPreview")
    puzzles = [board(text) for text in EXAMPLES.values()]
    assert [puzzle.mode for puzzle in puzzles] == list(Mode)
    assert all(solve(GameState.begin(puzzle)).par for puzzle in puzzles)


@pytest.mark.parametrize(
    ("rows", "missing"),
    [("1 _ _ _ _/", "the number 2 is missing"), ("1 _ _/_ _ 2", "Add the number 3"), ("* _ _/_", "unequal")],
)
async def test_a_board_that_is_half_typed_is_told_what_it_lacks(rows, missing):
    async with opening() as player:
        await player.press(*typed(rows))
        assert player.sees("#verdict") == "Not a board yet."
        assert missing in player.sees("#note")
        assert not player.app.screen.query("SymbolChoice")


async def test_the_draft_and_its_meanings_outlast_quitting_and_a_key_adds_to_it():
    async with opening() as player:
        await player.press(*typed("S.kk/.#.E"))
        await player.press("tab", "right", "right", "ctrl+c")
    async with opening() as player:
        assert (box(player), player.sees("#choices")) == ("S.kk\n.#.E", "‹ free › 'k' ×2")
        await player.press("enter", *"kkkk")
        assert (box(player), player.sees("#choices")) == ("S.kk\n.#.E\nkkkk", "‹ free › 'k' ×6")
        await player.press("ctrl+z", "ctrl+z")
        assert box(player) == "S.kk\n.#.E"
        await player.press("ctrl+y", "ctrl+a", "ctrl+c")
        assert player.app.clipboard == "S.kk\n.#.E\n"


async def test_a_first_paste_takes_the_drafts_place_as_one_step_and_leaves_it_saved():
    async with opening() as player:
        await player.press(*typed("S.kk/.#.E"))
        await player.press("tab", "right")
        for then in ("reopen", "undo"):
            await reopen(player)
            await player.paste("S.kk\n" + ".#..\n" * 40)
            assert (box(player).count("\n"), player.sees("#choices")) == (41, "‹ ? › 'k' ×2")
            await (reopen(player) if then == "reopen" else player.press("ctrl+z"))
            assert (box(player), player.sees("#choices")) == ("S.kk\n.#.E", "‹ barrier › 'k' ×2")


async def test_a_later_paste_is_an_edit_and_enter_plays_only_straight_after_one():
    async with opening() as player:
        await player.press(*typed("*_/"))
        await player.paste("__")
        await player.press("end", "enter")
        await player.paste("_E")
        await reopen(player)
        assert box(player) == "*_\n__\n_E"
        await player.paste("*_\n_")
        await player.press("enter")
        assert box(player) == "*_\n_\n"


@pytest.mark.parametrize("is_pasted", [True, False])
async def test_a_code_does_not_replace_the_draft(is_pasted):
    async with opening() as player:
        await player.press(*typed("*_/_E"), "ctrl+a")
        await (player.paste(CODE) if is_pasted else player.press(*CODE))
        await player.press("enter")
        assert player.sees_board() == "*$E"
        await player.open("Open a board")
        assert box(player) == "*_\n_E"


def picture(player):
    return player.app.screen.query_one("Board")


async def click_picture(player, row, column, side=None):
    region = picture(player).region_of(Square(row, column))
    x, y = region.x + region.width // 2, region.y + region.height // 2
    await player.click({None: (x, y), "r": (region.right - 1, y), "u": (x, region.y)}[side])


@pytest.mark.parametrize(
    ("text", "edited"),
    [
        ("Mine\nmode: fill\nS.#\n..G\n\nNext\nS#\n.G\n", "Mine\nmode: fill\n* X X\n_ _ E\n\nNext\nS#\n.G\n"),
        ("maze = [\n  [0, 0, 1],\n  [0, 0, 0],\n]\n# Mine", "* X X\n_ _ E\n# Mine"),
        (
            '{"title": "Mine", "rows": ["*_X", "__E"], "par": 3}\n{"rows": ["*E"]}',
            '{"title": "Mine", "rows": ["*XX", "__E"], "mode": "classic"}\n{"rows": ["*E"]}',
        ),
    ],
    ids=["text", "list", "json"],
)
async def test_a_click_puts_a_barrier_and_rewrites_that_board_alone_as_one_step(text, edited):
    async with opening(text) as player:
        await click_picture(player, 0, 0)
        await click_picture(player, 1, 2)
        assert box(player) == text
        await click_picture(player, 0, 1)
        assert box(player) == edited
        await player.press("ctrl+z")
        assert box(player) == text
        await click_picture(player, 0, 1)
        await reopen(player)
        assert box(player) == edited
        await click_picture(player, 0, 1)
        assert picture(player).state.puzzle.barriers == {(0, 2)}


async def test_a_wall_across_the_second_route_leaves_one():
    async with opening("mode: numbers\n1 _ _\n_ _ _\n_ _ 2") as player:
        assert "Several routes" in player.sees("#verdict")
        await click_picture(player, 0, 0, "r")
        assert "One route, level easy" in player.sees("#verdict")
        await click_picture(player, 2, 2, "u")
        assert box(player) == "mode: numbers\n1|_ _\n_ _ _\n    -\n_ _ 2"
        await click_picture(player, 0, 0, "r")
        assert box(player) == "mode: numbers\n1 _ _\n_ _ _\n    -\n_ _ 2"


async def test_the_picture_shows_only_the_smallest_difference_between_two_routes():
    async with opening("1....\n.....\n..3..\n.....\n....2") as player:
        overlay = picture(player).overlay
        assert len(overlay.shown.links) == len(overlay.supposed.links) <= 4
        assert {"╌", "╎"} & set(player.sees("OpenBoardScreen Board"))


PIECES = [
    *"*SE_.X#01239k|-+,;\t \n\n\r\"'[]{}\\$\x00\x1bé🧱",
    "\\n",
    "None",
    "1.0",
    "mode: numbers\n",
    '{"rows": [',
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_no_text_crashes_the_reader_and_a_click_gives_the_board_that_was_asked_for(text):
    pasted = read_pasted(text, {"k": Meaning.FREE, "1": Meaning.BARRIER}, lambda: None)
    assert pasted.boards or pasted.refusal or not text.strip()
    if pasted.boards and not names_a_board(text) and "\r" not in text:
        puzzle = pasted.boards[0].puzzle
        rewritten = with_first_board(text, pasted.boards[0], puzzle)
        assert read_pasted(rewritten, {}, lambda: None).boards[0].puzzle == puzzle


async def test_no_paste_or_key_crashes_open():
    dice = random.Random(30)
    keys = ["ctrl+z", "ctrl+z", "ctrl+y", "ctrl+a", "backspace", "right", "up", "x", "shift+tab", "tab"]
    async with opening() as player:
        for _ in range(40):
            await player.paste("".join(dice.choices(PIECES, k=dice.choice([3, 10, 300]))))
            await player.press(*dice.choices(keys, k=3))
            assert "Play" in player.sees("#foot")


def test_ctrl_z_undoes_a_tall_paste_and_does_not_suspend():
    with Terminal() as terminal:
        terminal.wait_for("Moves: 0").send(OPEN_A_BOARD).wait_for("Ctrl+Z Undo").send("*_\r_E")
        terminal.wait_for("2x2").send("\x1b[200~" + "\r__" * 60 + "\x1b[201~").wait_for("62x2")
        terminal.send("\x1a").wait_for("Classic, 2x2").send("\x19").wait_for("62x2")
        assert b"?1049l" not in terminal.output


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (board_text(LESSON[6].puzzle), "One route, level medium."),
        ("mode: fill\n*__\n___\n__E", "Several routes: one takes the solid links"),
        ("mode: fill\n*_\n_E", "No route."),
        ("*_\n_E\n\n*__\n__E", "the first of 2"),
        ("*__\n_\n__E", "Not a board yet. Line 2"),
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
        await player.press("tab", "right", "right", "right", "q", "enter", "left", "left")
        assert player.sees("#choices") == "‹ start › 'J' ×1 ‹ exit › 'Q' ×1"
        assert "It can be won, in 10 moves." in player.sees("BoardPreview")
        await player.press("enter", "enter")
        assert player.app.state.puzzle.start == (1, 1)


async def test_choices_are_for_their_own_text_alone():
    async with opening(STARRY) as player:
        await player.click_text("›")
        assert "barrier" in player.sees("#choices")
        await player.paste(STARRY.replace("Q", "Z"))
        assert "'Z' ×1" in player.sees("#choices")
        assert "barrier" not in player.sees("#choices")


@pytest.mark.parametrize("is_pasted", [True, False])
async def test_a_files_text_can_be_mended_and_the_file_is_never_changed(board_file, is_pasted):
    path = board_file("*_\n___\n__E")
    async with opening(path * is_pasted) as player:
        await player.press(*([] if is_pasted else [*path, "enter"]))
        assert "Not a board yet. Line" in player.sees("BoardPreview")
        await player.press("end", "X", "tab", "enter")
        assert player.sees_board() == "*•X/•__/__E"
    assert Path(path).read_text() == "*_\n___\n__E"


async def test_pasted_text_stays_text():
    async with opening("[/b] \x1b[2J\n*\t\tE") as player:
        assert r"[/b] \x1b[2J" in player.sees("BoardBox")


async def test_the_clock_stops_behind_it():
    async with opening() as player:
        assert not player.app.session.clock.running


@pytest.mark.parametrize(
    "text", ["_" * 1_100_000, "*_\r" * 1001, "\t" * 299_000], ids=["characters", "lines", "tabs"]
)
def test_a_paste_past_the_limit_is_refused_and_the_box_still_works(text):
    with Terminal() as terminal:
        terminal.wait_for("Moves: 0").send(OPEN_A_BOARD).wait_for("Ctrl+Z Undo")
        terminal.send(f"\x1b[200~{text}\x1b[201~").wait_for("That is too")
        terminal.send("\x1b[200~*$\r_E\x1b[201~\rrd").wait_for("You win")


async def test_a_windows_path_keeps_its_backslashes(board_file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    board_file("*$E", r"\\host\my boards\a.txt")
    async with playing() as player:
        await player.open("Open a board")
        await player.press(*r"C:\no\b.txt", "enter")
        assert r"Cannot open that: C:\no\b.txt" in player.sees()
        await player.press("ctrl+u", *r'"\\host\my boards\a.txt"', "enter")
        assert player.sees_board() == "*$E"


async def test_ctrl_v_names_the_terminals_key_and_pastes_no_old_code():
    async with playing() as player:
        await player.press("c", "escape")
        await player.open("Open a board")
        await player.press("ctrl+v")
        assert "Ctrl+Shift+V" in player.sees("#verdict")
        assert to_code(board(SAMPLE)) not in player.sees()


def test_a_burst_with_backspaces_opens_the_file_and_the_keys_after_it_reach_its_board(board_file):
    path = Path(board_file())
    typed = "".join(f"{letter}xy\x7f\x7f" for letter in path.name)
    with Terminal(cwd=path.parent) as terminal:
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


async def test_the_choices_keep_their_order_and_the_arrows_move_between_them():
    async with playing() as player:
        await player.open("Open a board")
        await player.paste("P o o T o\nT T o T o\no o o o T\no T T o o\no o o T H")
        await player.press("tab", "right", "down", "down", *["right"] * 3)
        assert player.sees("#choices") == "‹ barrier › 'T' ×8 ‹ ? › 'P' ×1 ‹ start › 'H' ×1"
        await player.press("up", *["right"] * 4)
        assert player.sees("#choices") == "‹ barrier › 'T' ×8 ‹ exit › 'P' ×1 ‹ start › 'H' ×1"
        assert "Classic, 5x5" in player.sees("#verdict")


async def test_a_paste_over_all_of_the_text_leaves_the_draft_saved():
    async with opening() as player:
        await player.press(*"*_", "enter", *"_E", "ctrl+a")
        await player.paste(STARRY)
        assert "#J" in player.sees("BoardBox")
    async with opening() as player:
        assert player.app.screen.query_one("BoardBox").text == "*_\n_E"
