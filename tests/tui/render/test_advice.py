import pytest

from maze_tui.play.overlay import Overlay
from maze_tui.rules.grid import Square
from maze_tui.rules.pencil import Pencil
from maze_tui.tui.render.layout import Scale
from maze_tui.tui.render.tiles import Frame
from maze_tui.tui.themes import Palette
from tests.boards import SAMPLE, SAMPLE_ROUTE, after
from tests.tui.player import playing
from tests.tui.render.pictures import (
    EXIT,
    GEM,
    MARKER,
    MIDDLE,
    ROOMY,
    SCALES,
    SIZES,
    at_scales,
    between_centres,
    colour_of,
    contrast,
    edges,
    painted,
    shape_at,
    text_at,
)


@pytest.mark.parametrize("size", SIZES)
async def test_a_best_route_is_unbroken(size):
    async with playing(size=size) as player:
        await player.press("b", "enter")
        drawn = list(between_centres(player, after(SAMPLE, SAMPLE_ROUTE).path[1:-1]))
        advice = Palette.of(player.app).colour("advice")
        assert {colour_of(char, style) for char, style in drawn} == {advice}


@at_scales(SCALES)
def test_a_lit_square_differs_by_shape_and_keeps_what_it_shows(scale):
    pencil = Pencil(edges(Square(2, 1), "rr"))
    for square, sign in ((MARKER, "*"), (GEM, "$"), (EXIT, "E"), (MIDDLE, ""), (Square(1, 1), "")):
        lit = shape_at(scale, square, Frame.LIT, pencil=pencil, overlay=Overlay(lit=frozenset([square])))
        assert lit != shape_at(scale, square, Frame.LIT, pencil=pencil)
        assert sign in lit[0]


@at_scales(SCALES)
def test_a_labelled_piece_keeps_its_sign(scale):
    overlay = Overlay(labels={GEM: "12", EXIT: "B", MARKER: "A", MIDDLE: "C"})
    for square, text in ((GEM, "$12"), (EXIT, "E=B"), (MARKER, "*A"), (MIDDLE, "C")):
        assert text in text_at(scale, square, overlay=overlay)


def test_in_the_smallest_squares_a_label_is_never_cut():
    overlay = Overlay(labels={GEM: "12", EXIT: "B"})
    assert [text_at(Scale(2, 1), square, overlay=overlay) for square in (GEM, EXIT)] == ["12", "EB"]


@at_scales(SCALES)
def test_each_square_of_a_counted_room_shows_its_colour_once_for_each_link_that_it_needs(scale):
    needs = {MARKER: 1, Square(0, 1): 2, Square(1, 1): 1}
    overlay = Overlay(shaded=frozenset(needs), needs=needs)
    for square, text in zip(needs, ("*■", "□□", "■") if scale.solid else ("*#", "::", "#"), strict=True):
        assert text in text_at(scale, square, overlay=overlay)


@at_scales([scale for scale in SCALES if not scale.solid])
def test_with_no_colour_a_shaded_square_differs_even_if_it_has_a_link(scale):
    link = Pencil(edges(MIDDLE, "r"))
    shaded = text_at(scale, MIDDLE, pencil=link, overlay=Overlay(shaded=frozenset([MIDDLE])))
    assert shaded != text_at(scale, MIDDLE, pencil=link)


@at_scales(SCALES)
def test_a_judged_mark_and_a_way_that_is_asked_about_have_signs(scale):
    for way in (edges(MIDDLE, "r"), edges(MIDDLE, "d")):
        cases = [("?", {"overlay": Overlay(asked=way)})]
        for pencil in (Pencil(links=way), Pencil(crosses=way)):
            cases.append(("!", {"pencil": pencil, "overlay": Overlay(wrong=way)}))
            cases.append(("✓", {"pencil": pencil, "overlay": Overlay(right=way)}))
        for sign, parts in cases:
            assert [char for char, _ in painted(scale, **parts).values()].count(sign) == 1


@at_scales(ROOMY)
def test_a_supposed_link_differs_from_a_pencilled_one_by_shape(scale):
    link = Pencil(edges(MIDDLE, "r"))
    assert text_at(scale, MIDDLE, pencil=link) != text_at(scale, MIDDLE, overlay=Overlay(supposed=link))


@at_scales(SCALES)
def test_a_letter_on_a_linked_square_stands_alone_on_a_badge(scale):
    parts = {
        "pencil": Pencil(edges(Square(2, 1), "rr")),
        "overlay": Overlay(labels={MIDDLE: "A"}, lit=frozenset([MIDDLE])),
    }
    picture, (x, y) = painted(scale, **parts), scale.region(MIDDLE).offset + scale.middle
    char, style = picture[x, y]
    assert (char, style.bold) == ("A", True)
    assert contrast(style.color.get_truecolor(), style.bgcolor.get_truecolor()) >= 12
    assert not set("{}") & set(text_at(scale, MIDDLE, **parts))
    if scale.height > 1:
        for char, beside in (picture[x - 1, y], picture[x + 1, y]):
            assert (char, beside.bgcolor) == (" ", style.bgcolor)
