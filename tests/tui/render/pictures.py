"""The board painted at any scale, and ways to read the picture."""

from itertools import accumulate, pairwise, product

import pytest
from rich.style import Style
from textual.color import Color
from textual.geometry import Offset

from maze_tui.rules.grid import Direction, Edge, Square
from maze_tui.rules.state import GameState
from maze_tui.tui.render.layout import Scale, Shapes
from maze_tui.tui.render.painter import QUADRANTS, Painter
from maze_tui.tui.render.scene import Scene
from maze_tui.tui.render.tiles import FLOORS
from maze_tui.tui.terminal.characters import AsciiFilter
from maze_tui.tui.themes import DARK, Palette
from tests.boards import after, numbers_boards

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


PALETTE = Palette(DARK.dark, DARK.surface)
HEIGHTS = {
    Shapes.QUARTER_BLOCKS: (1, 2, 3, 4, 5, 6, 9),
    Shapes.WHOLE_CELLS: (1, 2, 3, 4, 7),
    Shapes.LINES: (1, 2, 5),
}
"""A sample, with a height on each side of every point at which the drawing changes."""
SCALES = [Scale(2 * height + 1, height, shapes) for shapes in Shapes for height in HEIGHTS[shapes]]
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


WALLED, RECORD = next(pair for pair in numbers_boards() if pair[0].height == 8 and pair[0].walls)
BEGUN = GameState.begin(WALLED)
SOME_SCALES = [scale for scale in ROOMY if scale.height in (2, 3, 5)]


def floors_of(palette):
    return {Color.parse(palette.colour(name)).rgb for name in FLOORS}


def is_floor(player, style):
    return style.bgcolor.get_truecolor() in floors_of(Palette.of(player.app))


def quarters_of(scale, square):
    """The quarters of characters that belong to a square."""
    left, top = 2 * square.column * scale.width, 2 * square.row * scale.height + scale.shares_lines
    return set(product(range(left, left + 2 * scale.width), range(top, top + 2 * scale.height)))


def shape_at(scale, square, frame, **parts):
    """A square's text, and the blocks in a frame's colour."""
    return text_at(scale, square, **parts), frozenset(quarters_in(frame.colour, painted(scale, **parts)))
