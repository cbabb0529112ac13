from dataclasses import replace
from itertools import accumulate, pairwise, product

import pytest
from rich.color import ColorSystem
from rich.style import Style
from textual.color import Color
from textual.geometry import Offset, Size

from maze_tui.play.game import Pen
from maze_tui.play.overlay import Overlay
from maze_tui.rules.grid import Direction, Edge, Square
from maze_tui.rules.pencil import Pencil
from maze_tui.rules.state import GameState
from maze_tui.tui.render.layout import Scale, Shapes, arrange
from maze_tui.tui.render.painter import QUADRANTS, Painter
from maze_tui.tui.render.scene import Scene
from maze_tui.tui.terminal.characters import AsciiFilter
from maze_tui.tui.themes import DARK, THEMES, Palette
from maze_tui.tui.widgets.board import Board
from tests.boards import SAMPLE, SAMPLE_ROUTE, after, numbers_boards
from tests.storage.visits import TODAY
from tests.terminal import Terminal
from tests.tui.player import playing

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
    names += ["number", "next"]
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


def colour_of(char, style):
    return (style.bgcolor if char == " " else style.color).get_truecolor().hex.lower()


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
        drawn = list(between_centres(player, after(SAMPLE, SAMPLE_ROUTE).path[1:-1]))
        advice = Palette.of(player.app).colour("advice")
        assert {colour_of(char, style) for char, style in drawn} == {advice}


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


# Shapes, marks and advice, at every scale

PALETTE = Palette(DARK.dark, DARK.surface)
SCALES = [Scale(2 * height + 1, height, shapes) for shapes in Shapes for height in range(1, 10)]
ROOMY = [scale for scale in SCALES if scale.height > 1]
FIELD = after("*____/_____/_____/___$_/____E")
MARKER, MIDDLE, GEM, EXIT = Square(0, 0), Square(2, 2), Square(3, 3), Square(4, 4)


def at_scales(scales):
    return pytest.mark.parametrize("scale", scales, ids=lambda scale: f"{scale.shapes.name}-{scale.height}")


def edges(square, route):
    ways = dict(zip("lrud", Direction, strict=True))
    squares = accumulate((ways[letter] for letter in route), Square.step, initial=square)
    return frozenset(Edge.leaving(one, one.direction_to(other)) for one, other in pairwise(squares))


def painted(scale, state=FIELD, ascii_only=False, **parts):
    """Each character of the board with its style, by column and line."""
    painter, scene = Painter(scale, PALETTE, Style(bgcolor=DARK.background)), Scene(state, **parts)
    width, height = scale.extent(state.puzzle)
    picture = {}
    for y in range(height):
        segments = list(painter.strip(scene, Offset(0, 0), width, y))
        segments = AsciiFilter().apply(segments, None) if ascii_only else segments
        line = [(char, segment.style) for segment in segments for char in segment.text]
        picture.update({(x, y): cell for x, cell in enumerate(line)})
    return picture


def text_at(scale, square, **parts):
    """What a square shows with no colour, and in ASCII where it is drawn in lines."""
    picture, region = painted(scale, ascii_only=not scale.solid, **parts), scale.region(square)
    return "".join(picture[x, y][0] for y, x in product(region.line_range, region.column_range))


def quarters_in(colour, picture):
    """The quarters of characters that are filled with a colour of the palette."""
    wanted, found = Color.parse(PALETTE.colour(colour)).rgb, set()
    for (x, y), (char, style) in picture.items():
        for number in range(4):
            is_inked = char in BLOCKS and QUADRANTS.index(char) >> number & 1
            if (style.color if is_inked else style.bgcolor).get_truecolor() == wanted:
                found.add((2 * x + number % 2, 2 * y + number // 2))
    return found


def is_rectangle(quarters):
    columns, rows = zip(*quarters, strict=True)
    return quarters == set(product(columns, rows))


@at_scales([s for s in ROOMY if s.shapes is Shapes.QUARTER_BLOCKS or (s.solid and s.height > 3)])
def test_a_gem_is_a_diamond_wider_than_the_square_marker_and_exit(scale):
    picture = painted(scale)
    gem, marker, exit = (quarters_in(colour, picture) for colour in ("gem", "marker", "locked"))
    assert is_rectangle(marker)
    assert is_rectangle(exit)
    assert not is_rectangle(gem)
    assert len({x for x, _ in gem}) >= len({x for x, _ in marker})
    assert len({y for _, y in gem}) >= len({y for _, y in marker})


@at_scales(SCALES)
def test_a_lit_square_differs_by_shape_and_keeps_what_it_shows(scale):
    pencil = Pencil(edges(Square(2, 1), "rr"))
    for square, sign in ((MARKER, "*"), (GEM, "$"), (EXIT, "E"), (MIDDLE, ""), (Square(1, 1), "")):
        lit = text_at(scale, square, pencil=pencil, overlay=Overlay(lit=frozenset([square])))
        assert lit != text_at(scale, square, pencil=pencil)
        assert sign in lit


@at_scales(SCALES)
def test_a_labelled_piece_keeps_its_sign(scale):
    overlay = Overlay(labels={GEM: "12", EXIT: "B", MARKER: "A", MIDDLE: "C"})
    for square, text in ((GEM, "$12"), (EXIT, "E=B"), (MARKER, "*A"), (MIDDLE, "C")):
        assert text in text_at(scale, square, overlay=overlay)


def test_in_the_smallest_squares_a_label_is_never_cut():
    overlay = Overlay(labels={GEM: "12", EXIT: "B"})
    assert [text_at(Scale(2, 1), square, overlay=overlay) for square in (GEM, EXIT)] == ["12", "EB"]


@pytest.mark.parametrize(("chequered", "looks"), [(False, 1), (True, 2)])
def test_a_room_is_chequered_only_when_asked(chequered, looks):
    scale, room = Scale(7, 3), frozenset([MIDDLE, Square(2, 3)])
    picture = painted(scale, overlay=Overlay(room=room, chequered=chequered))
    middles = {picture[scale.region(square).offset + scale.middle] for square in room}
    assert len({char for char, _ in middles} - {"·"}) == looks
    assert len({style.bgcolor for _, style in middles} - {picture[0, 5][1].bgcolor}) == looks


@at_scales(SCALES)
def test_each_link_of_a_ring_is_shown_as_wrong_by_shape(scale):
    def warnings(**parts):
        return [char for char, _ in painted(scale, ascii_only=True, **parts).values()].count("!")

    ring = Pencil(edges(Square(1, 1), "rdlu"))
    assert warnings(pencil=ring) == 4
    assert warnings(pencil=Pencil(edges(Square(1, 1), "rdl"))) == 0
    assert warnings(overlay=Overlay(supposed=ring)) == 0


@at_scales(ROOMY)
def test_a_supposed_link_differs_from_a_pencilled_one_by_shape(scale):
    link = Pencil(edges(MIDDLE, "r"))
    assert text_at(scale, MIDDLE, pencil=link) != text_at(scale, MIDDLE, overlay=Overlay(supposed=link))


def test_links_that_become_wrong_or_right_are_repainted():
    line = Scene(FIELD, pencil=Pencil(edges(Square(1, 1), "rrrdlll")))
    ring = replace(line, pencil=line.pencil.adding(edges(Square(1, 1), "d")))
    squares = {Square(row, column) for row in (1, 2) for column in range(1, 5)}
    assert ring.differences(line) == line.differences(ring) == squares
    # The marker breaks the ring by passing through it.
    on_ring, past_it = (replace(ring, state=FIELD.follow(route)) for route in ("dr", "drr"))
    assert past_it.differences(on_ring) >= squares


@at_scales(ROOMY)
def test_every_cross_shows_beside_every_piece_and_under_the_pencil(scale):
    for square in (Square(0, 1), GEM, Square(3, 4), Square(4, 3)):
        around = {Edge.leaving(square, way) for way in Direction if FIELD.puzzle.contains(square.step(way))}
        picture = painted(scale, pencil=Pencil(crosses=frozenset(around)), pen=Pen(square, lowered=True))
        if scale.shapes is Shapes.QUARTER_BLOCKS and scale.height >= 5:
            # A cross in blocks is five pixels of two quarters each.
            assert len(quarters_in("pencil", picture)) == 10 * len(around)
        else:
            assert [char for char, _ in picture.values()].count("×") == len(around)


@at_scales([scale for scale in ROOMY if scale.solid])
def test_links_are_bold_but_thinner_than_the_pipe(scale):
    picture = painted(scale, pencil=Pencil(edges(Square(1, 1), "rd")))
    if scale.shapes is Shapes.QUARTER_BLOCKS and scale.height >= 5:
        link = quarters_in("pencil", picture)
        assert len({x for x, _ in link}) == 2 * scale.width + 2
        assert len(link) == 2 * (scale.width + 2 * scale.height + 1)
    else:
        assert set("━┓┃") <= {char for char, _ in picture.values()}


@at_scales([scale for scale in SCALES if not scale.solid])
def test_links_stay_thin_where_the_pipe_is_a_heavy_line(scale):
    assert set(text_at(scale, MIDDLE, pencil=Pencil(edges(Square(2, 1), "rr")))) - {" "} == {"-"}


@at_scales(SCALES)
def test_the_pencil_shows_by_shape_whether_it_is_lowered(scale):
    for pencil in (Pencil(), Pencil(edges(Square(2, 1), "rr"))):
        pens = (None, Pen(MIDDLE), Pen(MIDDLE, lowered=True))
        assert len({text_at(scale, MIDDLE, pencil=pencil, pen=pen) for pen in pens}) == 3


@at_scales(ROOMY)
def test_the_pencil_and_the_light_hide_no_link(scale):
    def links(**parts):
        picture = painted(scale, pencil=Pencil(edges(Square(2, 1), "ru")), **parts)
        ink = Style(color=PALETTE.colour("pencil")).color
        lines = {(place, char) for place, (char, style) in picture.items() if style.color == ink}
        return quarters_in("pencil", picture) or lines

    assert links()
    assert links(pen=Pen(MIDDLE, lowered=True)) == links()
    assert links(overlay=Overlay(lit=frozenset([MIDDLE]))) == links()


def test_the_pencil_keeps_its_corners_between_lit_squares():
    overlay = Overlay(lit=frozenset([Square(1, 2), Square(3, 2)]))
    shown = text_at(Scale(5, 2, Shapes.QUARTER_BLOCKS), MIDDLE, pen=Pen(MIDDLE), overlay=overlay)
    assert shown == "╭   ╮( · )╰   ╯"


# Numbers and walls

WALLED, RECORD = next(pair for pair in numbers_boards() if pair[0].height == 8 and pair[0].walls)
BEGUN = GameState.begin(WALLED)
SOME_SCALES = [scale for scale in ROOMY if scale.height in (2, 3, 5)]


@at_scales(SOME_SCALES)
def test_every_number_shows_and_the_next_and_the_last_differ_by_shape(scale):
    on_three = next(
        state for moves in range(64) if (state := BEGUN.follow(RECORD["route"][:moves])).last_number == 3
    )
    picture, last = painted(scale, on_three, ascii_only=True), len(WALLED.numbers)
    signed = {3: "*3", 4: "<4>", last: f"[{last}]"}
    for square, number in WALLED.number_at.items():
        region = scale.region(square)
        line = [picture[x, region.y + scale.middle.y] for x in region.column_range]
        assert "".join(char for char, _ in line if char in "0123456789*<>[]") in (
            signed.get(number, str(number)),
            f"{last}]" if number == last and scale.height == 2 else None,  # A wall may take a bracket.
        )
        for style in (style for char, style in line if char.isdigit()):
            assert contrast(style.color.get_truecolor(), style.bgcolor.get_truecolor()) >= 4.5


@at_scales(SOME_SCALES)
def test_nothing_covers_a_wall(scale):
    walls = quarters_in("barrier", painted(scale, BEGUN))
    for wall in WALLED.walls:
        (x1, y1), (x2, y2) = (scale.region(square).offset + scale.middle for square in wall.squares)
        assert walls & set(product(range(2 * x1, 2 * x2 + 2), range(2 * y1, 2 * y2 + 2)))
    everything = {
        "overlay": Overlay(lit=frozenset(WALLED.squares())),
        "pencil": Pencil(crosses=frozenset(Edge(*at, way) for at in WALLED.squares() for way in Direction)),
        "pen": Pen(min(WALLED.walls).squares[1], lowered=True),
    }
    for state in (BEGUN, BEGUN.follow(RECORD["route"])):
        assert quarters_in("barrier", painted(scale, state, **everything)) == walls


@at_scales([scale for scale in ROOMY if scale.shapes is Shapes.QUARTER_BLOCKS and scale.height < 5])
def test_a_badge_keeps_its_shape_beside_a_wall_and_under_links(scale):
    bare = quarters_in("number", painted(scale, GameState.begin(replace(WALLED, walls=frozenset()))))
    assert quarters_in("number", painted(scale, BEGUN)) <= bare
    links = Pencil(edges(WALLED.start, RECORD["route"]))
    assert quarters_in("number", painted(scale, BEGUN, pencil=links)) == quarters_in(
        "number", painted(scale, BEGUN)
    )


def test_in_the_lowest_squares_a_badge_is_as_wide_as_its_text():
    scale, state = Scale(3, 1), GameState.begin(replace(WALLED, walls=frozenset()))
    assert text_at(scale, WALLED.numbers[1], state=state) == "<2>"
    digits = "".join(map(str, range(3, len(WALLED.numbers))))
    assert len(quarters_in("number", painted(scale, state))) == 4 * len(digits)


@pytest.mark.parametrize(("number", "width"), [(3, 3), (10, 4)])
def test_in_whole_cells_a_badge_reaches_past_both_ends_of_its_number(number, width):
    scale = Scale(7, 3, Shapes.WHOLE_CELLS)
    squares = tuple(Square(row, column) for row in range(4) for column in range(4))
    puzzle = replace(WALLED, walls=frozenset(), start=squares[0], exit=squares[-1], numbers=squares)
    region = scale.region(squares[number - 1])
    badge = quarters_in("number", painted(scale, GameState.begin(puzzle)))
    assert len({x // 2 for x, y in badge if region.contains(x // 2, y // 2)}) == width


def test_pieces_are_bold_and_dots_and_barriers_are_not():
    picture = painted(Scale(7, 3), after("*_X/___/_$E"))
    assert {char for char, style in picture.values() if style.bold and char in "*$EX·•"} == set("*$E")
    assert {"X", "·", "•"} <= {char for char, _ in picture.values()}


def test_a_board_with_walls_scrolls_before_it_hides_one():
    assert arrange(Size(40, 12), WALLED).scale[:2] == (5, 2)


@at_scales(SOME_SCALES)
def test_a_hint_lights_a_number_and_puts_no_letter_on_it(scale):
    square = WALLED.numbers[4]
    named = text_at(scale, square, state=BEGUN, overlay=Overlay(labels={square: "A"}))
    assert "A" not in named
    assert named != text_at(scale, square, state=BEGUN)


def test_a_loose_end_shows_the_number_that_it_carries_and_every_change_is_repainted():
    route = RECORD["route"]
    path = BEGUN.follow(route).path
    at = next(at for at in range(20, 60) if [p in WALLED.number_at for p in path[at : at + 3]] == [1, 0, 0])
    line = Pencil(edges(path[at], route[at : at + 2]))
    assert f"~{WALLED.number_at[path[at]]}" in text_at(Scale(5, 2), path[at + 2], state=BEGUN, pencil=line)
    cut = line.without(edges(path[at], route[at]))
    assert "~" not in text_at(Scale(5, 2), path[at + 2], state=BEGUN, pencil=cut)
    scenes = [Scene(BEGUN, pencil=cut), *(Scene(BEGUN.follow(route[:n]), pencil=line) for n in range(64))]
    for before, scene in pairwise(scenes):
        changed = {square for square in WALLED.squares() if scene.tile(square) != before.tile(square)}
        assert scene.differences(before) == changed


async def test_the_counter_and_the_legend_know_numbers():
    async with playing(WALLED) as player:
        assert "Next: 2" in player.sees("MoveCounter")
        assert "‹n› next" in player.sees()
        assert "▒▒▒ wall" in player.sees()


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
    async with playing(TODAY) as player:
        assert "0:00" in player.sees("MoveCounter")
        await player.command("clock")
        assert "0:0" not in player.sees()
    async with playing(TODAY) as player:
        assert "0:0" not in player.sees()
        await player.press(*player.app.game.board.solution.route)
        assert player.app.query_one("WinCard Digits").value == "0:00"
