import pytest

from tests.boards import SAMPLE, SAMPLE_ROUTE, after
from tests.tui.player import playing

FIRST_BOARD = "*•X__/•X___/_X___/___X_/__X_E"
WON_BOARD = "X_X__/XX___/XXXXX/XXXXX/__X_E"


async def test_the_first_screen_tells_the_goal_and_the_keys():
    async with playing() as player:
        assert player.sees_board() == FIRST_BOARD
        for words in ("Moves: 0", "Par: 10", "Reach the exit", "l r u d", "? Help", "q Quit"):
            assert words in player.sees()


@pytest.mark.parametrize(
    ("key_set", "keys"),
    [
        ("lrud", SAMPLE_ROUTE),
        ("wasd", "sssddwddss"),
        ("vi", "jjjllklljj"),
        ("vi", ["down"] * 3 + ["right", "right", "up", "right", "right", "down", "down"]),
    ],
)
async def test_a_win_by_keys(key_set, keys):
    async with playing(keys=key_set) as player:
        await player.press(*keys)
        assert player.sees_board() == WON_BOARD
        assert "Moves: 10" in player.sees("MoveCounter")
        assert "You win!" in player.sees("MessageLog")
        assert "★ ★ ★ Perfect" in player.sees("WinCard")
        assert "*E" in player.sees("Board")


async def test_a_win_above_par_by_clicks():
    async with playing() as player:
        for square in after(SAMPLE, "ddddrururrdd").path[1:]:
            await player.click_square(*square)
        assert "Moves: 12 Par: 10" in player.sees("MoveCounter")
        assert "★ ☆ ☆ Won" in player.sees("WinCard")


@pytest.mark.parametrize(
    ("keys", "reason"),
    [("dl", "left is off the board"), ("dr", "right is a barrier"), ("du", "up is your own trail")],
)
async def test_an_illegal_key_is_refused_and_costs_nothing(keys, reason):
    async with playing() as player:
        await player.press(*keys)
        assert f"Illegal move: {reason}" in player.sees("MessageLog")
        assert "Moves: 1" in player.sees("MoveCounter")
        assert player.sees_board() == "X_X__/*X___/•X___/___X_/__X_E"


@pytest.mark.parametrize(("square", "reason"), [((1, 1), "right is a barrier"), ((3, 2), "not next to you")])
async def test_an_illegal_click_says_why(square, reason):
    async with playing() as player:
        await player.click_square(1, 0)
        await player.click_square(*square)
        assert reason in player.sees("MessageLog")
        assert "Moves: 1" in player.sees("MoveCounter")


async def test_a_loss_offers_undo_and_try_again():
    async with playing() as player:
        await player.click_square(0, 1)
        assert "You lose" in player.sees("MessageLog")
        assert player.sees("Banner") == "z Undo t Try again"
        await player.click_text("Undo")
        assert player.sees_board() == FIRST_BOARD
        assert "You lose" not in player.sees()


async def test_an_exit_that_is_cut_off_is_announced_at_once():
    async with playing() as player:
        await player.press(*"dddrrurr")
        assert "cut off" not in player.sees()
        await player.press("u")
        assert "the exit is cut off" in player.sees("MessageLog")
        assert "z Undo t Try again" in player.sees("Banner")


async def test_undo_redo_and_try_again():
    async with playing() as player:
        for keys, moves in [("ddd", 3), ("z", 2), (["backspace"], 1), ("y", 2), ("t", 0), ("yyyy", 3)]:
            await player.press(*keys)
            assert f"Moves: {moves}" in player.sees("MoveCounter")
            assert player.sees_board().replace("/", "").index("*") == moves * 5


async def test_undo_straight_after_a_new_board_returns_to_the_game_that_was_left():
    async with playing() as player:
        await player.press(*"dd")
        left = player.sees_board()
        await player.press("n")
        assert "Moves: 0" in player.sees("MoveCounter")
        await player.press("z")
        assert player.sees_board() == left


async def test_help_shows_rules_legend_and_keys_and_nothing_moves_behind_it():
    async with playing() as player:
        await player.press("question_mark", "d", "down")
        for words in ("Every square you leave", "barrier", "Redo what you undid"):
            assert words in player.sees("#dialog")
        await player.press("escape")
        assert player.sees_board() == FIRST_BOARD


async def test_a_message_goes_when_it_stops_being_true():
    async with playing() as player:
        await player.press("u")
        assert "Illegal move" in player.sees("MessageLog")
        await player.press("d")
        assert player.sees("MessageLog") == ""
