"""One tile drawn on a small canvas: in quarter blocks, in whole cells or in lines."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from maze_tui.rules.grid import Direction, Square
from maze_tui.tui.render.layout import Scale, Shapes
from maze_tui.tui.render.tiles import DOT, LEGAL_DOT, Frame, Piece, Pipe, Stroke, Tile
from maze_tui.tui.themes import Palette, blend

GROUND, PIPE, PIECE = range(3)
"""The layers, from the bottom up."""


class Dot(NamedTuple):
    """A quarter of a character cell, which is the least that block characters can colour."""

    layer: int
    colour: str | None


class Letter(NamedTuple):
    """A character written over the dots. With no ink, or on a shape, it is black or white."""

    char: str
    ink: str | None
    bold: bool


Text = dict[tuple[int, int], Letter]
"""Letters by their column and line."""


class Canvas:
    """One square as 2x2 dots to a character, with text on top.

    Places are counted from the middle of the square: in dots for `fill`, and otherwise in characters.
    """

    def __init__(self, scale: Scale, ground: str | None) -> None:
        self.width, self.height = scale.width, scale.height
        # The upper left dot of the middle character.
        self._left, self._top = 2 * scale.middle.x, 2 * scale.middle.y - (1 if scale.shares_lines else 0)
        self.ground = Dot(GROUND, ground)
        self.dots = [[self.ground] * (2 * self.width) for _ in range(2 * self.height)]
        self.text: Text = {}

    def fill(
        self, layer: int, colour_at: Callable[[float, float], str | None], across: int, down: int
    ) -> None:
        """Colour the dots within this reach of the middle, wherever the function gives a colour."""
        for y in range(max(self.height - down, 0), min(self.height + down, 2 * self.height)):
            for x in range(max(self.width - across, 0), min(self.width + across, 2 * self.width)):
                if colour := colour_at(x - self.width + 0.5, y - self.height + 0.5):
                    self.dots[y][x] = Dot(layer, colour)

    def patch(self, layer: int, colour: str, x: int, y: int, across: int = 0, down: int = 0) -> None:
        """Colour the character at this place, and those within this reach of it. Their text is rubbed out."""
        for place in product(range(x - across, x + across + 1), range(y - down, y + down + 1)):
            self.text.pop(place, None)
            for column, row in self._dots_of(*place):
                self.dots[row][column] = Dot(layer, colour)

    def is_covered(self, x: int, y: int) -> bool:
        """Whether a piece fills this character from top to bottom."""
        dots = self._dots_of(x, y)
        covered_rows = {row for column, row in dots if self.dots[row][column].layer == PIECE}
        return covered_rows == {row for _, row in dots}

    def _dots_of(self, x: int, y: int) -> list[tuple[int, int]]:
        """The column and row of each dot of a character, as far as it is on the canvas."""
        left, top = self._left + 2 * x, self._top + 2 * y
        dots = product((left, left + 1), (top, top + 1))
        return [
            (column, row)
            for column, row in dots
            if 0 <= column < 2 * self.width and 0 <= row < 2 * self.height
        ]

    def write(self, x: int, y: int, text: str, ink: str | None, bold: bool = False) -> None:
        for offset, char in enumerate(text):
            self.text[x + offset, y] = Letter(char, ink, bold)


LARGE = 5
"""In squares of this height or more, thin lines and small dots would be lost."""

# The index of a line character has a bit for each side that it joins: left, right, up and down.
_THIN = " ••─•╯╰┴•╮╭┬│┤├┼"
_HEAVY = " ╸╺━╹┛┗┻╻┓┏┳┃┫┣╋"
_BITS = {way: 1 << number for number, way in enumerate(Direction)}


def draw(tile: Tile, scale: Scale, palette: Palette) -> Canvas:
    canvas = Canvas(scale, palette.colour(tile.ground))
    draw_pipe, draw_piece = _DRAWERS[scale.shapes]
    if tile.pipe:
        draw_pipe(canvas, tile.pipe, scale, palette)
    if tile.pipe and tile.piece is Piece.TAKEN_GEM:
        draw_piece(canvas, tile.piece, _shade(tile.pipe, None, 0, palette), scale)
    elif tile.piece:
        draw_piece(canvas, tile.piece, palette.colour(tile.piece.colour), scale)
    if tile.strokes:
        _links(canvas, tile, scale, palette)
        _signs(canvas, tile, scale, palette)
    _glyph(canvas, tile, scale, palette)
    if tile.frame:
        _frame(canvas, tile.frame, scale, palette)
    return canvas


def _shade(pipe: Pipe, way: Direction | None, part: float, palette: Palette) -> str:
    """The pipe's colour at `part` of the way from the middle to a side. Neighbours agree where they meet."""
    onward = round(2 * part) / 4 * (1 if way is pipe.leads_to else -1)
    colour = palette.pipe((pipe.move_number + onward) * pipe.step)
    return blend(colour, palette.colour("marker"), 0.6) if pipe.glowing else colour


# In quarter blocks


def _thickness(scale: Scale) -> int:
    """The pipe's height in rows. It is twice as many columns wide."""
    return 1 + (scale.height - 1) // 4


def _block_pipe(canvas: Canvas, pipe: Pipe, scale: Scale, palette: Palette) -> None:
    thickness, sides = _thickness(scale), (pipe.came_from, pipe.leads_to)
    shades = {(way, part): _shade(pipe, way, part / 2, palette) for way in sides for part in range(3)}

    def colour_at(x: float, y: float) -> str | None:
        # By whole characters, since each can show one shade at most.
        column, row = round(abs(x) / 2), round(abs(y) / 2)
        if abs(x) > 2 * thickness:
            way, part = Direction.RIGHT if x > 0 else Direction.LEFT, column / (scale.width // 2)
            part = 0 if column <= thickness else part
        elif abs(y) > thickness:
            way, part = Direction.DOWN if y > 0 else Direction.UP, row / (scale.height // 2)
            part = 0 if row <= thickness // 2 else part
        else:
            return shades[pipe.came_from, 0]
        return shades.get((way, round(2 * part)))

    canvas.fill(PIPE, colour_at, scale.width, thickness)
    canvas.fill(PIPE, colour_at, 2 * thickness, scale.height)


def _block_piece(canvas: Canvas, piece: Piece, colour: str, scale: Scale) -> None:
    down = 1 if scale.height <= 2 else _thickness(scale) + 1
    if piece is Piece.GEM:
        # A diamond with its tips cut off.
        radius, reach = down + 1, max(down, 2)
        canvas.fill(PIECE, lambda x, y: colour if abs(x) / 2 + abs(y) < radius else None, 2 * radius, reach)
    else:
        canvas.fill(PIECE, lambda x, y: colour, max(2 * down, 3), down)


# In whole cells. A shape is an odd number of characters each way, so that its glyph is in its middle.


def _cell_pipe(canvas: Canvas, pipe: Pipe, scale: Scale, palette: Palette) -> None:
    across, down = (1, 0) if scale.height < 7 else (3, 1)
    for way in filter(None, (pipe.came_from, pipe.leads_to)):
        arm = _arm(way, scale)
        for step, (x, y) in enumerate(arm, 1):
            colour = _shade(pipe, way, step / (len(arm) + 1), palette)
            canvas.patch(PIPE, colour, x, y, 0 if x else across, 0 if y else down)
    canvas.patch(PIPE, _shade(pipe, None, 0, palette), 0, 0, across, down)


def _cell_piece(canvas: Canvas, piece: Piece, colour: str, scale: Scale) -> None:
    down = (scale.height - 1) // 3
    if down == 0:
        canvas.patch(PIECE, colour, 0, 0, across=scale.height - 1)
    elif piece is Piece.GEM:
        # A diamond with its tips cut off.
        for y in range(-down, down + 1):
            canvas.patch(PIECE, colour, 0, y, across=min(2 * (down - abs(y)) + 1, 2 * down))
    else:
        canvas.patch(PIECE, colour, 0, 0, 2 * down, down)


# In lines


def _line_pipe(canvas: Canvas, pipe: Pipe, scale: Scale, palette: Palette) -> None:
    sides = [way for way in (pipe.came_from, pipe.leads_to) if way]
    for way in sides:
        for x, y in _arm(way, scale):
            canvas.write(x, y, "━" if x else "┃", _shade(pipe, way, 1, palette), bold=True)
    canvas.write(0, 0, _HEAVY[sum(_BITS[way] for way in sides)], _shade(pipe, None, 0, palette), bold=True)


def _line_piece(canvas: Canvas, piece: Piece, colour: str, scale: Scale) -> None:
    canvas.patch(PIECE, colour, 0, 0, across=0 if piece is Piece.TAKEN_GEM else 1)


_DRAWERS = {
    Shapes.QUARTER_BLOCKS: (_block_pipe, _block_piece),
    Shapes.WHOLE_CELLS: (_cell_pipe, _cell_piece),
    Shapes.LINES: (_line_pipe, _line_piece),
}


# Text, which is the same in all three


def _links(canvas: Canvas, tile: Tile, scale: Scale, palette: Palette) -> None:
    # Where the pipe is itself a heavy line, links stay thin.
    heavy, joined = scale.solid and scale.height >= LARGE, 0
    for way, stroke, name in tile.strokes:
        if stroke is Stroke.CROSS:
            continue
        colour = palette.colour(name)
        level, upright = "╌╎" if stroke is Stroke.DASHED else "━┃" if heavy else "─│"
        for x, y in _arm(way, scale):
            if not canvas.is_covered(x, y):
                canvas.write(x, y, level if x else upright, colour)
        joined |= _BITS[way]
        if not tile.piece:
            canvas.write(0, 0, (_HEAVY if heavy else _THIN)[joined], colour)


def _signs(canvas: Canvas, tile: Tile, scale: Scale, palette: Palette) -> None:
    """The crosses, and the `!` on each wrong link. Of the two squares at an edge, one writes its sign."""
    places = {Direction.RIGHT: _arm(Direction.RIGHT, scale)[-1]}
    if scale.height > 1:
        places[Direction.UP] = _arm(Direction.UP, scale)[-1]
    else:
        # There is no place between the rows, so a sign for the edge below stands as far left as it can.
        places[Direction.DOWN] = -scale.middle.x, 0
    for way, stroke, name in tile.strokes:
        if way in places and stroke is Stroke.CROSS:
            canvas.write(*places[way], "‸" if way is Direction.DOWN else "×", palette.colour(name), bold=True)
        elif way in places and stroke is Stroke.WRONG_LINK:
            canvas.write(*places[way], "!", palette.colour(name), bold=True)


def _glyph(canvas: Canvas, tile: Tile, scale: Scale, palette: Palette) -> None:
    glyph = _label(tile, scale) or tile.glyph or (tile.piece.glyph if tile.piece else "")
    is_dot = glyph in (DOT, LEGAL_DOT)
    if is_dot and scale.solid and scale.height >= LARGE:
        glyph = LEGAL_DOT if glyph == DOT else "●"
    if tile.piece:
        ink = None
    elif tile.pipe and glyph == "X":
        ink = _shade(tile.pipe, None, 0, palette)
        # One row leaves no room for the line that tells the trail from a barrier.
        glyph = "x" if scale.height == 1 and not scale.solid else glyph
    else:
        ink = palette.colour(tile.ink)
    if not (is_dot and (0, 0) in canvas.text):
        glyph = glyph if len(glyph) <= scale.width else glyph[1:] if glyph[1] == "*" else glyph[:2]
        left = min(len(glyph) // 2, scale.middle.x)
        canvas.write(-left, 0, glyph, ink, bold=not is_dot and tile.ground != "barrier")


def _label(tile: Tile, scale: Scale) -> str:
    """A hint's name for the square, after the sign of its piece if that fits: `$3`, `*A` or `E=B`."""
    if not (tile.label and tile.piece):
        return tile.label
    sign = tile.piece.glyph.strip("[]")
    choices = [f"E={tile.label}"] if sign == "E" else []
    choices.append(sign + tile.label)
    return next((text for text in choices if len(text) <= scale.width), tile.label)


def _frame(canvas: Canvas, frame: Frame, scale: Scale, palette: Palette) -> None:
    colour, (across, down) = palette.colour(frame.colour), scale.middle
    corners = product((-down, scale.lines - 1 - down), (-across, across))
    for char, (y, x) in zip(frame.corners, corners, strict=True):
        if y:  # The middle line belongs to the marks.
            canvas.write(x, y, char, colour, bold=True)
    if frame is Frame.LIT and scale.height > 1:
        return
    reach = 2 if scale.width > 3 else 1
    # With no corners to stand in, it may cover half a link, since the next square shows the other half.
    may_cover = "─━╌[]" if scale.width == 3 else ""
    for char, x in zip(frame.sides, (-reach, reach), strict=True):
        if (x, 0) not in canvas.text or canvas.text[x, 0].char in may_cover:
            canvas.write(x, 0, char, colour, bold=True)


def _arm(way: Direction, scale: Scale) -> list[tuple[int, int]]:
    """The characters from the middle out to a side."""
    down, right = Square(0, 0).step(way)
    middle_x, middle_y = scale.middle
    lengths = {
        Direction.LEFT: middle_x,
        Direction.RIGHT: scale.width - 1 - middle_x,
        Direction.UP: middle_y,
        Direction.DOWN: scale.lines - 1 - middle_y,
    }
    return [(right * step, down * step) for step in range(1, lengths[way] + 1)]
