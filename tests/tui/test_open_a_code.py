"""Open finds a code as it comes from a chat."""

import pytest

from maze_tui.notation.codes import to_code
from tests.boards import board
from tests.tui.player import playing

CODE = to_code(board("*$E"))


async def board_opened_by(text):
    async with playing() as player:
        await player.command("Open a board")
        await player.paste(text)
        await player.press("enter")
        return player.sees_board()


@pytest.mark.parametrize(
    "text", [f"it's “{CODE}”, have a go!", f"`{CODE}`.", f"try\n{CODE[:9]}\n{CODE[9:]}\nand tell me"]
)
async def test_a_code_among_other_words_opens(text):
    assert await board_opened_by(text) == "*$E"


async def test_a_file_with_a_code_in_its_name_is_still_that_file(board_file):
    assert await board_opened_by(board_file("*$$E", f"my {CODE} copy.txt")) == "*$$E"
