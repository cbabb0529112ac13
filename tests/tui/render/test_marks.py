from itertools import product

from rich.style import Style

from maze_tui.play.game import Pen
from maze_tui.play.overlay import Overlay
from maze_tui.rules.grid import Direction, Edge, Square
from maze_tui.rules.pencil import Pencil
from maze_tui.tui.render.layout import Scale, Shapes
from maze_tui.tui.render.scene import Scene
from maze_tui.tui.render.tiles import Frame
from tests.tui.render.pictures import (
    FIELD,
    GEM,
    MIDDLE,
    PALETTE,
    ROOMY,
    SCALES,
    at_scales,
    edges,
    painted,
    quarters_in,
    quarters_of,
    shape_at,
    text_at,
)


@at_scales(SCALES)
def test_each_link_of_a_ring_is_shown_as_wrong_by_shape(scale):
    def warnings(**parts):
        return [char for char, _ in painted(scale, ascii_only=True, **parts).values()].count("!")

    ring = Pencil(edges(Square(1, 1), "rdlu"))
    assert warnings(pencil=ring) == 4
    assert warnings(pencil=ring.replace(before_guess=Pencil())) == 4
    assert warnings(pencil=Pencil(edges(Square(1, 1), "rdl"))) == 0
    assert warnings(overlay=Overlay(supposed=ring)) == 0


@at_scales([*SCALES, Scale(2, 1)])
def test_tentative_marks_differ_from_ordinary_ones_and_each_other_by_shape(scale):
    def shape(pencil):
        picture = painted(scale, ascii_only=not scale.solid, pencil=pencil)
        return "".join(char for char, _ in picture.values())

    bare, guessing = Pencil(), Pencil(before_guess=Pencil())
    for edge in (edges(MIDDLE, "r"), edges(MIDDLE, "d")):
        marked = [
            pencil.adding(**{mark: edge}) for pencil in (bare, guessing) for mark in ("links", "crosses")
        ]
        assert len(set(map(shape, [bare, *marked]))) == 5


def test_keeping_a_guess_repaints_its_marks_and_no_others():
    before = Pencil(edges(Square(1, 1), "r"))
    kept = before.adding(edges(Square(3, 0), "r"), edges(MIDDLE, "r"))
    guessing = Scene(FIELD, pencil=kept.replace(before_guess=before))
    assert Scene(FIELD, pencil=kept).differences(guessing) == {(3, 0), (3, 1), (2, 2), (2, 3)}


def test_links_that_become_wrong_or_right_are_repainted():
    line = Scene(FIELD, pencil=Pencil(edges(Square(1, 1), "rrrdlll")))
    ring = line.replace(pencil=line.pencil.adding(edges(Square(1, 1), "d")))
    squares = {Square(row, column) for row in (1, 2) for column in range(1, 5)}
    assert ring.differences(line) == line.differences(ring) == squares
    # The marker breaks the ring by passing through it.
    on_ring, past_it = (ring.replace(state=FIELD.follow(route)) for route in ("dr", "drr"))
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
        assert len({shape_at(scale, MIDDLE, Frame.RAISED_PEN, pencil=pencil, pen=pen) for pen in pens}) == 3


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
    scale = Scale(5, 2, Shapes.QUARTER_BLOCKS)
    text, blocks = shape_at(scale, MIDDLE, Frame.RAISED_PEN, pen=Pen(MIDDLE), overlay=overlay)
    assert "( · )" in text
    assert blocks & quarters_of(scale, MIDDLE) == set(product((20, 21, 28, 29), (9, 12)))
