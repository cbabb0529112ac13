import pytest

from maze_tui.rules.grid import Square
from maze_tui.tui.themes import THEMES
from maze_tui.tui.widgets.board import Board
from tests.boards import SAMPLE_ROUTE
from tests.terminal import Terminal
from tests.tui.player import playing
from tests.tui.render.pictures import (
    BLOCKS,
    CONSOLE_FONT,
    GEMS,
    SIZES,
    between_centres,
    cells,
    is_floor,
)


def shows_blocks(player):
    return bool(BLOCKS & set(player.sees()))


def background(player, x, y):
    return player.app.screen.get_style_at(x, y).bgcolor


@pytest.mark.parametrize("height", [2, 3, 4, 7])
async def test_in_whole_cells_pipes_are_unbroken_and_apart_at_every_scale(height):
    async with playing(GEMS, size=(150, 5 * height + 2), whole_cells=True) as player:
        assert player.app.query_one(Board).region_of(Square(0, 0)).size == (2 * height + 1, height)
        await player.press(*"rrrrdlldddlu")
        assert not shows_blocks(player)
        assert player.sees_board() == "  $  /_X   /_•$__/•* __/_  _E"
        assert all(not is_floor(player, style) for _, style in between_centres(player, player.app.state.path))
        for neighbours in ([(0, 3), (1, 3)], [(3, 1), (3, 2)]):
            assert any(is_floor(player, style) for _, style in between_centres(player, neighbours))


async def test_in_whole_cells_the_lowest_squares_are_drawn_in_lines():
    async with playing(size=(40, 12), whole_cells=True) as player:
        await player.press(*SAMPLE_ROUTE[:5])
        assert "━" in player.sees("Board")


@pytest.mark.parametrize("size", SIZES[1:])
async def test_in_whole_cells_a_link_stops_at_a_piece(size):
    async with playing(size=size, whole_cells=True) as player:
        await player.press("b", "enter")
        x, y = player.centre_of(4, 4)
        exit_colour = background(player, x, y)
        on_exit = [char for row in cells(player) for char, style in row if style.bgcolor == exit_colour]
        assert set(on_exit) == {" ", "E"}


async def test_whole_cells_take_effect_at_once_and_are_remembered():
    async with playing() as player:
        await player.press(*SAMPLE_ROUTE)
        button = player.app.query_one("NextButton").region
        assert BLOCKS & set(player.sees("WinCard"))
        await player.command("whole cells")
        assert not shows_blocks(player)
        assert player.app.query_one("NextButton").region.size == button.size
        assert player.app.query_one(Board).size == (45, 20)
    async with playing() as player:
        assert not shows_blocks(player)
        await player.click_text("Home")
        assert "Daily" in player.sees()
        assert not shows_blocks(player)
        await player.command("whole cells")
        assert BLOCKS & set(player.sees("#cards"))


@pytest.mark.parametrize(("name", "value"), [("TERM_PROGRAM", "Apple_Terminal"), ("TERM", "linux")])
async def test_some_terminals_start_in_whole_cells_until_the_player_chooses(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    async with playing() as player:
        assert not shows_blocks(player)
        await player.command("whole cells")
    async with playing() as player:
        assert shows_blocks(player)


@pytest.mark.parametrize("whole_cells", [True, False])
async def test_the_linux_console_gets_only_characters_of_its_font(monkeypatch, whole_cells):
    monkeypatch.setenv("TERM", "linux")
    async with playing(size=(120, 40), whole_cells=whole_cells) as player:
        marks = ["e", "space", "down", "right", "x", "down", "e"]
        to_records = ["escape", "ctrl+p", *"records", "enter"]
        for keys in (marks, SAMPLE_ROUTE, "c", ["escape", "?"], ["escape", "m"], to_records, ["ctrl+p"]):
            await player.press(*keys)
            assert set(player.sees()) <= CONSOLE_FONT, keys
            if keys == SAMPLE_ROUTE:
                assert "* * *" in player.sees("WinCard")


@pytest.mark.parametrize("theme", THEMES)
def test_the_linux_console_gets_no_bold_black(board_file, theme):
    env = {"TERM": "linux", "COLORTERM": "", "TEXTUAL_THEME": theme}
    with Terminal("--board", board_file(), env=env) as terminal:
        for keys, awaited in (("", "Moves: 0"), (SAMPLE_ROUTE, "Perfect"), ("m", "Use every")):
            terminal.send(keys).wait_for(awaited)
            shown = [char for line in terminal.screen.buffer.values() for char in line.values()]
            black = [char for char in shown if (char.bg if char.reverse else char.fg) == "black"]
            assert black
            assert not [char for char in black if char.bold and char.data.strip()]
        x, y = terminal.wait_for("► Daily").find("Daily")
        focused = terminal.screen.buffer[y][x]
        assert not focused.reverse
        assert (focused.fg, focused.bold) in [("black", False), ("brightwhite", True)]
