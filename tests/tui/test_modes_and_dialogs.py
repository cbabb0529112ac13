from unittest.mock import Mock

import pytest
from textual.events import Paste

from maze_tui.engine.budget import OutOfBudget
from maze_tui.notation.codes import to_code
from maze_tui.play.advice import Question
from maze_tui.play.log import Tone
from maze_tui.tui.actions import ACTIONS, MORE, PEN_DOWN, PEN_MARK
from maze_tui.tui.app import MazeApp
from tests.boards import LESSON, SAMPLE, board, endless_board
from tests.tui.player import Player, playing

GEMS = "*_$/___/$_E"


async def test_gems_unlock_the_exit():
    async with playing(GEMS) as player:
        assert "2 gems left" in player.sees("MoveCounter")
        await player.press(*"rrdd")
        assert "Illegal move: the exit is locked, with 1 gem left" in player.sees("MessageLog")
        assert "[E]" in player.sees("Board")
        await player.press(*"lld")
        assert "[E]" not in player.sees("Board")
        await player.press(*"rr")
        assert "Perfect" in player.sees("WinCard")


async def test_fill_counts_squares_and_announces_one_cut_off():
    async with playing("mode: fill/*___/____/____") as player:
        assert "10 squares left" in player.sees("MoveCounter")
        await player.press(*"rddr")
        assert "the square marked ? is cut off" in player.sees("MessageLog")
        assert player.sees_board().split("/")[1][0] == "?"


@pytest.mark.parametrize(("key_set", "key"), [("lrud", "h"), ("lrud", "tab"), ("vi", "tab")])
async def test_a_hint_marks_the_next_square(key_set, key):
    async with playing(keys=key_set) as player:
        assert "with help" not in player.sees()
        await player.press(key)
        assert player.sees_board().startswith("*•X__/↓X")
        assert "Going right would cut off the exit" in player.sees("MessageLog")
        assert "with help" in player.sees()


async def test_giving_up_asks_first():
    async with playing() as player:
        await player.press(*"ddddr", "b", "escape")
        assert "with help" not in player.sees()
        await player.press("b", "enter")
        assert player.sees_board() == "X_X__/XX___/XX┏━┓/X━┛X┃/!*X_E"
        await player.press("b")
        assert "┓" not in player.sees("Board")


async def test_after_a_win_over_par_the_best_route_warns_and_the_replay_is_not_called_at_par():
    async with playing() as player:
        await player.press(*"ddddrururrdd")
        await player.click_text("b Best")
        assert "with help this board earns one star" in player.sees("#dialog")
        await player.press("enter")
        assert "Your move 4" in player.sees("MessageLog")
        await player.press("t", *"dddrrurrdd")
        assert "Won with help" in player.sees("WinCard")
        assert "★ ☆ ☆ Won" in player.sees("WinCard")


@pytest.mark.parametrize("works", [True, False])
async def test_a_code_is_shown_and_called_copied_only_if_it_was(monkeypatch, tmp_path, works):
    copy = f'case "$*" in *-o*) cat {tmp_path}/held;; *) cat > {tmp_path}/held;; esac'
    (xclip := tmp_path / "xclip").write_text(f"#!/bin/sh\n{copy if works else 'exit 1'}\n")
    xclip.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    monkeypatch.setenv("DISPLAY", ":none")
    monkeypatch.delenv("SSH_CONNECTION")
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    async with playing() as player:
        await player.press("c")
        assert player.app.clipboard == to_code(board(SAMPLE))
        assert player.app.clipboard in player.sees("#dialog")
        assert ("Copied" in player.sees()) == works


async def test_a_long_code_as_the_dialog_wraps_it_can_be_pasted_back():
    async with playing("/".join(["_" * 30] * 30)) as player:
        await player.press("c")
        region = player.app.screen.query_one("#shared").region
        wrapped = "\n".join(player.screen_lines()[region.y : region.bottom])
        assert region.height > 1
        await player.press("escape", "n", "m")
        await player.click_text("Open")
        player.app.post_message(Paste(wrapped.title()))
        await player.press("enter")
        assert "30x30" in player.sees()


async def test_with_no_arguments_as_textual_run_makes_it_the_app_is_a_bare_maze():
    async with playing() as player:
        await player.press("d")
    async with MazeApp().run_test() as pilot:
        assert "Moves: 1" in Player(pilot).sees()


async def test_a_code_can_be_typed_and_refuses_a_broken_one():
    code = to_code(board(GEMS))
    async with playing() as player:
        await player.press("m")
        await player.click_text("Open")
        await player.press(*code[:-1], "q", "q", "enter")
        assert "cut short or mistyped" in player.sees("#verdict")
        await player.press("backspace", "backspace", code[-1], "enter")
        assert player.sees_board() == "*•$/•__/$_E"
        assert "Par: 8" in player.sees("MoveCounter")


async def test_the_search_for_a_board_that_was_left_stops(monkeypatch):
    monkeypatch.setattr("maze_tui.play.advice.SEARCH_SECONDS", 3600)
    searching, search = [], Question.search

    def watched_search(question, budget):
        searching.append(question)
        answer = search(question, budget)
        searching.remove(question)
        return answer

    async with playing() as player:
        await player.open("Open a board")
        await player.paste(to_code(board(endless_board())))
        monkeypatch.setattr(Question, "search", watched_search)
        player.type_ahead("enter")
        await player.wait_for("Par: …")
        await player.wait_until(lambda: searching)
        player.type_ahead("z")
        await player.wait_until(lambda: not searching)
        assert "Par: 10" in player.sees("MoveCounter")


async def test_a_board_can_be_opened_from_a_file(board_file, tmp_path):
    async with playing() as player:
        await player.open("Open a board")
        await player.paste(str(tmp_path))
        await player.press("enter")
        assert "is not a file" in player.sees("#verdict")
        await player.paste(board_file("*$E", "[b].txt").removeprefix(str(tmp_path)))
        await player.press("enter")
        assert player.sees_board() == "*$E"


async def test_the_next_board_is_dealt_ahead(monkeypatch):
    async with playing() as player:
        session = player.app.session
        # The deal begins after the first frame.
        await player.wait_until(lambda: not session.library.order_for(session.settings.spec))
        monkeypatch.setattr("maze_tui.engine.dealing.dealer.deal", Mock(side_effect=OutOfBudget))
        player.type_ahead("n")
        await player.wait_for("Undo returns")
        assert "dealing" not in player.sees()


async def test_any_win_can_be_shared_with_its_code():
    async with playing() as player:
        await player.press(*"dddrrurrdd", "p")
        code = to_code(board(SAMPLE))
        assert player.app.clipboard == f"Maze: classic, ★★★ in 0:00, 10 moves\nBeat it: maze --board {code}"


@pytest.mark.parametrize("size", [(40, 12), (50, 16)])
async def test_a_long_message_can_be_read_whole_a_page_at_a_time(size):
    words = [f"word{number}" for number in range(50)]
    async with playing(size=size) as player:
        player.app.game = player.app.game.saying(f"Hint: {' '.join(words)}", Tone.ADVICE)
        await player.settle()
        read = player.sees("MessageLog").split()
        while "More" in player.sees("MessageLog") and len(read) < 100:
            await player.press("space")
            read += player.sees("MessageLog").split()
        assert [word for word in read if word.startswith("word")] == words


async def test_the_help_has_every_key_and_not_the_hint():
    async with playing(size=(80, 50)) as player:
        await player.press("h")
        await player.press("?")
        for action in (*ACTIONS, PEN_DOWN, PEN_MARK, MORE):
            assert not action.keys or f"{' '.join(action.key_names)} {action.help}" in player.sees()
        assert "Hint:" not in player.sees()


async def test_only_classic_says_that_a_square_becomes_an_x():
    async with playing(GEMS) as player:
        assert "You cannot cross your own trail" in player.sees("Banner")
        assert "becomes an X" not in player.sees()


async def test_the_way_back_to_the_last_board_is_offered_only_while_it_is_there():
    async with playing("*__/___") as player:
        await player.press("d", "n", "u")
        assert "Undo returns" in player.sees("MessageLog")
        await player.press(player.app.state.legal_moves[0].value, "z", "z")
        assert player.sees("MessageLog") == "Nothing to undo."


async def test_in_a_narrow_terminal_the_logo_gives_way_to_the_title():
    async with playing(LESSON[3], size=(40, 12)) as player:
        assert player.sees("TitleBar") == "Lesson: when the trail gets in the way"


async def test_the_list_of_lessons_says_which_are_done():
    async with playing(LESSON[1]) as player:
        await player.press(*"ddrrddrr")
        await player.open("Learn")
        assert "The trail done The order of gems" in player.sees("#dialog")
        assert player.sees("#dialog").count("done") == 1


async def test_the_trail_differs_from_a_barrier_in_the_smallest_squares():
    async with playing("/".join(["__X" + "_" * 57] * 2 + ["_" * 60] * 58)) as player:
        await player.press("r")
        assert player.sees("Board").startswith("x")
        assert "X" in player.sees("Board")
