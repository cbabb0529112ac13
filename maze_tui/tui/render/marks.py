"""What is drawn over a square: links and crosses on its edges, and a frame in its corners."""

from collections.abc import Iterable
from itertools import product

from maze_tui.rules.grid import Direction, Square
from maze_tui.tui.render.canvas import LARGE, MARK, PIECE, Canvas, arm, junction
from maze_tui.tui.render.layout import Scale, Shapes
from maze_tui.tui.render.tiles import Frame, Stroke, Tile
from maze_tui.tui.themes import Palette

_SIGNS = {Stroke.CROSS: "×", Stroke.SLASH: "/"}
_SIGNS_FOR_BELOW = {Stroke.CROSS: "^", Stroke.SLASH: "\\", Stroke.DASHED: "╎"}
"""For the edge below a square that is one line high. Its sign cannot stand on the edge itself."""
_STOPS_SHORT = {Direction.UP: "╹", Direction.DOWN: "╻"}
"""The end of a line above or below a carried number, which leaves the number some room."""
_BADGES = {"alarm": "!", "right": "✓", "label": "?"}
"""The sign that goes with a stroke of each of these colours, so that it differs by shape too."""


def draw_marks(canvas: Canvas, tile: Tile, scale: Scale, palette: Palette) -> None:
    # On a large square even a heavy line is a hairline, so marks there are blocks if they can be.
    in_blocks = scale.shapes is Shapes.QUARTER_BLOCKS and scale.height >= LARGE
    # Where the pipe is itself a heavy line, or squares are tiny, links stay thin.
    heavy = scale.solid and scale.height > 1
    joined = []
    for way, stroke, name in tile.strokes:
        colour = palette.colour(name)
        if stroke is Stroke.QUESTION:
            continue
        if in_blocks and stroke.is_cross:
            _block_cross(canvas, way, stroke, colour)
        elif in_blocks:
            _block_link(canvas, way, stroke, colour, first_step=3 if tile.carried else 0)
        elif not stroke.is_cross:
            _line_link(canvas, way, stroke, colour, scale, heavy)
            joined.append(way)
            if tile.carried and heavy and way in _STOPS_SHORT:
                canvas.write(*arm(way, scale)[0], _STOPS_SHORT[way], colour)
            if not tile.piece:
                canvas.write(0, 0, junction(joined, heavy), colour)
    for way, stroke, name in tile.strokes:
        place = _sign_place(way, scale)
        signs = _SIGNS_FOR_BELOW if way is Direction.DOWN and scale.height == 1 else _SIGNS
        if place and stroke in signs and not in_blocks:
            canvas.write(*place, signs[stroke], palette.colour(name), bold=True)
        if place and name in _BADGES:
            x, y = place
            if stroke.is_cross:  # The badge stands beside the cross, not on it.
                step = 3 if in_blocks else 1
                x += step if x < 0 else -step
            _badge(canvas, x, y, _BADGES[name], palette.colour(name), scale)


def _line_link(
    canvas: Canvas, way: Direction, stroke: Stroke, colour: str, scale: Scale, heavy: bool
) -> None:
    level, upright = "╌╎" if stroke is Stroke.DASHED else "━┃" if heavy else "─│"
    for x, y in arm(way, scale):
        if not canvas.is_covered(x, y):
            canvas.write(x, y, level if x else upright, colour)


def _block_link(canvas: Canvas, way: Direction, stroke: Stroke, colour: str, first_step: int) -> None:
    """A line one pixel thick. It is a quarter as thick as the pipe, or less."""
    down, right = Square(0, 0).step(way)
    steps = range(first_step, canvas.height + 1, 2 if stroke is Stroke.DASHED else 1)
    _pixels(canvas, {(right * step, down * step) for step in steps}, colour)


def _block_cross(canvas: Canvas, way: Direction, stroke: Stroke, colour: str) -> None:
    """This square's part of a cross, three pixels each way, that stands on the edge."""
    down, right = Square(0, 0).step(way)
    x, y = right * (canvas.height + 0.5), down * canvas.height
    _pixels(canvas, {(x - 1, y + 1), (x, y), (x + 1, y - 1)}, colour)
    if stroke is Stroke.CROSS:
        _pixels(canvas, {(x - 1, y - 1), (x + 1, y + 1)}, colour)


def _pixels(canvas: Canvas, pixels: Iterable[tuple[float, int]], colour: str) -> None:
    """Colour pixels, counted from the middle. A pixel is two dots side by side, and so looks square."""
    dots = {(2 * x + side, y + 0.5) for x, y in pixels for side in (-0.5, 0.5)}
    canvas.fill(MARK, lambda x, y: colour if (x, y) in dots else None, canvas.width, canvas.height)


def _badge(canvas: Canvas, x: int, y: int, sign: str, colour: str, scale: Scale) -> None:
    """Write a sign, on a patch of its colour where there is room."""
    if scale.solid and scale.height >= LARGE:
        x = min(x, scale.middle.x - 1)
        canvas.patch(PIECE, colour, x, y, across=1)
    elif scale.solid and scale.height > 1:
        canvas.patch(PIECE, colour, x, y)
    canvas.write(x, y, sign, colour, bold=True)


def _sign_place(way: Direction, scale: Scale) -> tuple[int, int] | None:
    """Where a cross or a `!` for an edge stands, or `None` if the square on its other side writes it."""
    if way is Direction.RIGHT or (way is Direction.UP and scale.height > 1):
        return arm(way, scale)[-1]
    if way is Direction.DOWN and scale.shares_lines:
        return arm(way, scale)[-1]  # Both squares have half of that character.
    if way is Direction.DOWN and scale.height == 1:
        # There is no place between the rows, so the sign for the edge below stands on the left.
        return -scale.middle.x, 0
    return None


def draw_frame(canvas: Canvas, frame: Frame, colour: str, scale: Scale) -> None:
    across, down = scale.middle
    # A character on a shared line would take its paper into the next square, so corners keep off those.
    inset = 1 if scale.shares_lines and scale.height > 2 else 0
    corners = list(product((inset - down, scale.lines - 1 - down - inset), (-across, across)))
    for char, (y, x) in zip(frame.corners, corners, strict=True):
        if scale.shares_lines and not inset:
            _block_corner(canvas, x, y, frame, colour)
        elif y:  # The middle line belongs to the marks.
            canvas.write(x, y, char, colour, bold=True)
    if scale.height == 1:
        # With no corners to stand in, a bracket may cover half a link: the next square shows the other half.
        may_cover = "─━╌[]" if scale.width == 3 else ""
        for char, x in zip(frame.sides, (-1, 1), strict=True):
            if (x, 0) not in canvas.text or canvas.text[x, 0].char in may_cover:
                canvas.write(x, 0, char, colour, bold=True)
    elif all(y == 0 or (x, y) in canvas.reserved for y, x in corners):
        _bracket_text(canvas, frame, colour)
    elif frame not in (Frame.LIT, Frame.SHADED) and not any(canvas.is_drawn_on(x, 0) for x in (-2, 2)):
        for char, x in zip(frame.sides, (-2, 2), strict=True):
            canvas.write(x, 0, char, colour, bold=True)


def _block_corner(canvas: Canvas, x: int, y: int, frame: Frame, colour: str) -> None:
    """A corner in this square's half of a shared line. The lowered pencil's is twice as long."""
    for column in (x, x // 2) if frame is Frame.LOWERED_PEN else (x,):
        if (column, y) not in canvas.reserved and not canvas.is_drawn_on(column, y):
            canvas.patch(MARK, colour, column, y)


def _bracket_text(canvas: Canvas, frame: Frame, colour: str) -> None:
    """Where walls take every corner, the brackets stand close on either side of the square's text."""
    for char, side in zip(frame.sides, (-1, 1), strict=True):
        free = (x for x in (side, 2 * side) if (x, 0) not in canvas.text or canvas.text[x, 0].char in "─━╌")
        if x := next(free, None):
            canvas.write(x, 0, char, colour, bold=True)
