from itertools import pairwise

import pytest
from rich.color import ColorSystem
from textual.color import Color

from maze_tui.rules.grid import Square
from maze_tui.tui.themes import THEMES, Palette
from maze_tui.tui.widgets.board import Board
from tests.boards import SAMPLE, SAMPLE_ROUTE, after
from tests.terminal import Terminal
from tests.tui.player import NOON, playing

GEMS = "*_$__/_X___/__$__/_____/____E"
SIZES = [(40, 12), (50, 16), (80, 24), (120, 40), (200, 55)]
BLOCKS = set("▘▝▀▖▌▞▛▗▚▐▜▄▙▟█")
CONSOLE_FONT = set(bytes(range(32, 256)).decode("cp437") + "•○♦►◄←→↑↓")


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


# Whole cells


def shows_blocks(player):
    return bool(BLOCKS & set(player.sees()))


def background(player, x, y):
    return player.app.screen.get_style_at(x, y).bgcolor


@pytest.mark.parametrize("height", range(2, 10))
async def test_in_whole_cells_pipes_are_unbroken_and_apart_at_every_scale(height):
    async with playing(GEMS, size=(150, 5 * height + 2), whole_cells=True) as player:
        assert player.app.query_one(Board).region_of(Square(0, 0)).size == (2 * height + 1, height)
        floor = background(player, *player.centre_of(3, 3))
        await player.press(*"rrrrdlldddlu")
        assert not shows_blocks(player)
        assert player.sees_board() == "  $  /_X   /_•$__/•* __/_  _E"
        assert all(style.bgcolor != floor for _, style in between_centres(player, player.app.state.path))
        for neighbours in ([(0, 3), (1, 3)], [(3, 1), (3, 2)]):
            assert floor in [style.bgcolor for _, style in between_centres(player, neighbours)]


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


# The Linux console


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
        for keys, awaited in (("", "Moves: 0"), (SAMPLE_ROUTE, "Perfect"), ("m", "Visit every")):
            terminal.send(keys).wait_for(awaited)
            shown = [char for line in terminal.screen.buffer.values() for char in line.values()]
            black = [char for char in shown if (char.bg if char.reverse else char.fg) == "black"]
            assert black
            assert not [char for char in black if char.bold and char.data.strip()]
        x, y = terminal.wait_for("► Daily").find("Daily")
        focused = terminal.screen.buffer[y][x]
        assert not focused.reverse
        assert (focused.fg, focused.bold) in [("black", False), ("brightwhite", True)]


async def test_the_linux_console_gets_the_plot_of_times_in_ascii(monkeypatch):
    monkeypatch.setenv("TERM", "linux")
    async with playing(size=(120, 40)) as player:
        for _ in range(3):
            await player.press("n")
            await player.press(*player.app.game.board.solution.route)
        await player.command("records")
        plot = (
            next(line for line in player.screen_lines() if "classic easy" in line).split("│")[1].split()[-1]
        )
        assert len(plot) == 3
        assert set(plot) <= set("_.-=+#")


# Themes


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
        assert paper_in_16_colours(player, "1 The") != paper_in_16_colours(player, "2 The")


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


# The clock


async def test_the_running_clock_can_be_hidden():
    def daily(controller):
        return controller.go_to(NOON.date())

    async with playing(daily) as player:
        assert "0:00" in player.sees("MoveCounter")
        await player.command("clock")
        assert "0:0" not in player.sees()
    async with playing(daily) as player:
        assert "0:0" not in player.sees()
        await player.press(*player.app.game.board.solution.route)
        assert "in 0:0" in player.sees("WinCard")
