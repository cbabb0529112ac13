from itertools import pairwise

import pytest
from textual.color import Color

from maze_tui.rules.grid import Square
from maze_tui.tui.themes import THEMES, Palette
from maze_tui.tui.widgets.board import Board
from tests.boards import SAMPLE, SAMPLE_ROUTE, after
from tests.tui.player import playing

GEMS = "*_$__/_X___/__$__/_____/____E"
SIZES = [(40, 12), (50, 16), (80, 24), (120, 40), (200, 55)]


def contrast(*colours):
    """As WCAG 2 defines it."""

    def luminance(rgb):
        red, green, blue = (v / 3294.6 if v <= 10 else ((v / 255 + 0.055) / 1.055) ** 2.4 for v in rgb)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def cells(player):
    return [
        [(char, segment.style) for segment in strip for char in segment.text]
        for strip in player.app.screen._compositor.render_strips()
    ]


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_everything_on_the_board_stands_out_from_the_floor(theme):
    palette = Palette(theme.dark, theme.surface)
    names = ["barrier", "gem", "marker", "exit", "locked", "pencil", "advice", "supposed", "alarm"]
    for colour in [
        *(palette.colour(name) for name in names),
        *(palette.pipe(step / 50) for step in range(101)),
    ]:
        assert contrast(Color.parse(colour).rgb, Color.parse(palette.colour("floor")).rgb) >= 3, colour
    assert contrast(Color.parse(palette.colour("gem")).rgb, Color.parse(palette.colour("barrier")).rgb) >= 1.5


@pytest.mark.parametrize("theme", THEMES)
async def test_all_text_has_contrast(theme):
    async with playing(GEMS, theme=theme) as player:
        for keys in (
            "u",
            "h",
            "rrrrdl",
            ["z"] * 6,
            "rrddddrr",
            "?",
            ["escape", "m"],
            ["down"] * 2,
            ["up"] * 3,
        ):
            await player.press(*keys)
            shown = player.app.screen.query("#dialog") or [player.app.screen]
            region = shown[0].content_region
            for row in cells(player)[region.y : region.bottom]:
                for char, style in row[region.x : region.right]:
                    # The X on a barrier is its texture: the solid block is what says barrier.
                    if char.isascii() and char not in " X":
                        colours = style.color.get_truecolor(), style.bgcolor.get_truecolor()
                        assert contrast(*colours) >= 4.5, (keys, char, style)


@pytest.mark.parametrize("theme", ["textual-light", "nord", "ansi-dark"])
async def test_the_built_in_themes_work(theme):
    async with playing(theme=theme) as player:
        await player.press("d", "h", *SAMPLE_ROUTE[1:])
        assert "You win" in player.sees()
        await player.press("m")
        assert "Daily" in player.sees()


def between_centres(player, path):
    """The cells along the middle of a path, each square's own middle aside."""
    screen = cells(player)
    for before, square in pairwise(path):
        (x1, y1), (x2, y2) = sorted([player.centre_of(*before), player.centre_of(*square)])
        yield from (
            screen[y][x]
            for x in range(x1, x2 + 1)
            for y in range(y1, y2 + 1)
            if (x, y) not in [(x1, y1), (x2, y2)]
        )


@pytest.mark.parametrize("size", SIZES)
async def test_the_pipe_is_unbroken_up_to_the_marker(size):
    async with playing(size=size) as player:
        floor = player.app.screen.get_style_at(*player.centre_of(0, 4)).bgcolor
        await player.press(*SAMPLE_ROUTE[:8])
        assert all(style.bgcolor != floor for _, style in between_centres(player, player.app.state.path))


@pytest.mark.parametrize("size", SIZES)
async def test_a_best_route_is_unbroken(size):
    async with playing(size=size) as player:
        await player.press("b", "enter")
        drawn = {char for char, _ in between_centres(player, after(SAMPLE, SAMPLE_ROUTE).path[1:-1])}
        assert drawn <= set("─│━┃")
        assert drawn


async def test_floor_shows_between_parallel_runs_and_a_gem_stays_visible():
    async with playing(GEMS) as player:
        floor = player.app.screen.get_style_at(*player.centre_of(3, 3)).bgcolor
        await player.press(*"rrrrdlld")
        x, y = player.centre_of(0, 3)
        assert player.app.screen.get_style_at(x, y + 2).bgcolor == floor
        assert player.sees_board()[2] == "$"


async def test_a_move_repaints_all_that_it_changes():
    async with playing(GEMS) as player:
        board = player.app.query_one(Board)
        for key in [*"rrdhzzy", "e", "space", "down", "right", "e", "b", "enter", "t", "h", "d"]:
            await player.press(key)
            painted = cells(player)
            board.refresh()
            await player.settle()
            assert cells(player) == painted, key
        assert board.region_of(Square(0, 0)).size == (9, 5)


async def test_fill_shows_no_par():
    async with playing("mode: fill/*__/___/___") as player:
        assert "Par" not in player.sees()
