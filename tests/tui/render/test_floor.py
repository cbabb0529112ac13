import pytest
from rich.color import ColorSystem
from textual.color import Color

from maze_tui.play.game import Pen
from maze_tui.play.overlay import Overlay
from maze_tui.rules.grid import Direction, Square
from maze_tui.rules.pencil import Pencil
from maze_tui.tui.render.layout import Scale
from maze_tui.tui.render.tiles import FLOORS
from maze_tui.tui.themes import THEMES, Palette
from tests.boards import after
from tests.tui.render.pictures import (
    MIDDLE,
    SCALES,
    at_scales,
    contrast,
    edges,
    floors_of,
    painted,
    quarters_in,
    quarters_of,
)


@at_scales(SCALES)
def test_neighbours_differ_in_shade(scale):
    picture = painted(scale)
    plain, shaded = (quarters_in(name, picture) for name in FLOORS)
    assert quarters_of(scale, MIDDLE) <= plain
    for way in Direction:
        assert quarters_of(scale, MIDDLE.step(way)) <= shaded


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_the_shading_is_quieter_than_a_hints(theme):
    palette = Palette(theme.dark, theme.surface)
    floor, shaded, lit, dark, light = (
        Color.parse(palette.colour(name)).rgb for name in (*FLOORS, "lit", "room-dark", "room-light")
    )
    assert 1.05 < contrast(floor, shaded) < min(contrast(floor, lit), contrast(dark, light))


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_with_256_colours_the_shading_is_a_faint_grey(theme):
    floor, shaded = (
        Color(*rgb).rich_color.downgrade(ColorSystem.EIGHT_BIT).get_truecolor()
        for rgb in floors_of(Palette(theme.dark, theme.surface, rounded=True))
    )
    assert len(set(floor)) == len(set(shaded)) == 1
    assert 1.05 < contrast(floor, shaded) < 1.2


def test_a_chequered_room_is_the_only_chequerboard():
    overlay = Overlay(shaded=frozenset([MIDDLE]), needs={MIDDLE: 2})
    assert not quarters_in("shaded-floor", painted(Scale(7, 3), overlay=overlay))


@at_scales([scale for scale in SCALES if scale.height <= 4])
@pytest.mark.parametrize("square", [Square(0, 2), Square(2, 2), Square(4, 2)])
def test_shading_stays_inside_its_square(scale, square):
    state, only = after("*____/__X__/_____/_____/____E"), frozenset([square])
    barrier = quarters_in("barrier", painted(scale, state))
    links = Pencil(edges(Square(2, 2), "dd"))
    for colour, parts in (
        ("lit", {"overlay": Overlay(lit=only)}),
        ("room-dark", {"overlay": Overlay(shaded=only)}),
        ("broken", {"overlay": Overlay(broken=only)}),
        ("touched", {"pen": Pen(square)}),
        ("pressed", {"pen": Pen(square, lowered=True)}),
    ):
        picture = painted(scale, state, pencil=links, **parts)
        assert set() < quarters_in(colour, picture) <= quarters_of(scale, square)
        assert quarters_in("barrier", picture) == barrier
