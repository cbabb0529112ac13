import pytest
from rich.color import ColorSystem
from textual.color import Color

from maze_tui.tui.themes import THEMES, Palette
from tests.boards import SAMPLE_ROUTE
from tests.tui.player import playing
from tests.tui.render.pictures import (
    GEMS,
    cells,
    contrast,
    floors_of,
)


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_everything_on_the_board_stands_out_from_the_floor(theme):
    palette = Palette(theme.dark, theme.surface)
    names = ["barrier", "gem", "marker", "exit", "locked", "pencil", "advice", "supposed", "alarm"]
    names += ["number", "next", "label"]
    for colour in [
        *(palette.colour(name) for name in names),
        *(palette.pipe(step / 50) for step in range(101)),
    ]:
        for floor in floors_of(palette):
            assert contrast(Color.parse(colour).rgb, floor) >= 3, colour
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


def paper_in_16_colours(player, text):
    y, line = next((y, line) for y, line in enumerate(player.screen_lines()) if text in line)
    style = cells(player)[y][line.index(text)][1]
    return (style.color if style.reverse else style.bgcolor).downgrade(ColorSystem.STANDARD).number


@pytest.mark.parametrize("theme", [*THEMES, "textual-light"])
async def test_with_16_colours_the_selected_row_shows(theme):
    async with playing(theme=theme) as player:
        for keys, selected, other in (
            (["ctrl+p", "down"], "Best route", "Calendar"),
            (["escape", "m"], "Daily", "Calendar"),
            (["up"], "Learn", "Calendar"),
        ):
            await player.press(*keys)
            assert paper_in_16_colours(player, selected) != paper_in_16_colours(player, other)
        await player.press("enter")
        assert paper_in_16_colours(player, "The trail") != paper_in_16_colours(player, "The order")


async def test_light_and_dark_are_commands_and_our_themes_come_first():
    async with playing() as player:
        for name in ("light", "dark"):
            await player.command(name)
            assert player.app.theme == f"maze-{name}"
        await player.command("theme")
        assert player.sees("CommandList").split()[:2] == ["maze-dark", "maze-light"]


@pytest.mark.parametrize(
    ("colours", "named", "theme"),
    [
        ("0;15", "", "maze-light"),
        ("0;default;7", "", "maze-light"),
        ("15;0", "", "maze-dark"),
        ("7;8", "", "maze-dark"),
        ("default", "", "maze-dark"),
        ("0;15", "nord", "nord"),
    ],
)
async def test_the_theme_follows_the_terminal(monkeypatch, colours, named, theme):
    monkeypatch.setenv("COLORFGBG", colours)
    monkeypatch.setenv("TEXTUAL_THEME", named)
    async with playing() as player:
        assert player.app.theme == theme


async def test_choosing_the_theme_in_use_ends_following_the_terminal(monkeypatch):
    async with playing() as player:
        await player.command("dark")
    monkeypatch.setenv("COLORFGBG", "0;15")
    async with playing() as player:
        assert player.app.theme == "maze-dark"
