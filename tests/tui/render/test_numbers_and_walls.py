from dataclasses import replace
from itertools import pairwise, product

import pytest
from textual.color import Color
from textual.geometry import Size

from maze_tui.play.game import Pen
from maze_tui.play.overlay import Overlay
from maze_tui.rules.grid import Direction, Edge, Square
from maze_tui.rules.pencil import Pencil
from maze_tui.rules.state import GameState
from maze_tui.tui.render.badges import badge_text
from maze_tui.tui.render.layout import Scale, Shapes, arrange
from maze_tui.tui.render.scene import Scene
from maze_tui.tui.render.tiles import Piece, Rim, Tile
from tests.tui.player import playing
from tests.tui.render.pictures import (
    BEGUN,
    PALETTE,
    RECORD,
    ROOMY,
    SOME_SCALES,
    WALLED,
    at_scales,
    cells,
    contrast,
    edges,
    painted,
    quarters_in,
    quarters_of,
    text_at,
)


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
        assert "".join(char for char, _ in line if char in "0123456789*<>[]") == signed.get(
            number, str(number)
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


@at_scales(ROOMY)
def test_walls_on_both_sides_take_no_sign_from_a_number(scale):
    squares = [Square(row, column) for row in (0, 1) for column in range(8)][:9]
    end = Square(2, 1)
    walls = frozenset(Edge.leaving(end, way) for way in (Direction.LEFT, Direction.RIGHT))
    puzzle = replace(WALLED, walls=walls, start=squares[0], exit=end, numbers=(*squares, end))
    for parts in ({}, {"pen": Pen(end)}, {"overlay": Overlay(lit=frozenset([end]))}):
        assert "[10]" in text_at(scale, end, state=GameState.begin(puzzle), **parts)


@at_scales(SOME_SCALES)
def test_the_markers_sign_always_comes_before_its_number(scale):
    path = BEGUN.follow(RECORD["route"]).path
    for square, number in WALLED.number_at.items():
        shown = text_at(scale, square, state=BEGUN.follow(RECORD["route"][: path.index(square)]))
        assert f"*{number}" in shown
        assert shown.count("*") == 1


async def test_a_wall_is_solid_in_the_legend_and_in_lines_and_hatched_only_without_colour():
    async with playing(WALLED) as player:
        in_legend = [style for row in cells(player) for char, style in row if char == "▒"]
    in_lines = [style for char, style in painted(Scale(5, 2), BEGUN).values() if char == "▒"]
    for styles in (in_legend, in_lines):
        colours = {colour.get_truecolor() for style in styles for colour in (style.color, style.bgcolor)}
        assert colours == {Color.parse(PALETTE.colour("barrier")).rgb}


@pytest.mark.parametrize(
    ("shapes", "height", "area"),
    [
        (Shapes.QUARTER_BLOCKS, 5, 13),
        (Shapes.WHOLE_CELLS, 4, 15),
        (Shapes.LINES, 4, 3),
        (Shapes.LINES, 1, 1),
    ],
)
def test_a_badge_covers_this_many_characters(shapes, height, area):
    scale = Scale(2 * height + 1, height, shapes)
    badge = quarters_in("number", painted(scale, BEGUN)) & quarters_of(scale, WALLED.numbers[4])
    assert len(badge) == 4 * area


def test_a_number_too_long_for_both_its_signs_keeps_the_first_beside_a_wall():
    tile = Tile(piece=Piece.LOCKED_EXIT, number=100)
    assert badge_text(tile.piece, tile, Scale(5, 2)) == "[100]"
    assert badge_text(tile.piece, tile._replace(walls=frozenset([Rim(1, 0)])), Scale(5, 2)) == "[100"
