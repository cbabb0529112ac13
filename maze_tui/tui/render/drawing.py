"""One tile drawn on a small canvas: in quarter blocks, in whole cells or in lines."""

from maze_tui.rules.grid import Direction
from maze_tui.tui.render.badges import badge_text, draw_badge
from maze_tui.tui.render.canvas import GROUND, LARGE, PIECE, PIPE, TINT, Canvas, Dot, arm, junction
from maze_tui.tui.render.layout import Scale, Shapes
from maze_tui.tui.render.marks import draw_frame, draw_marks
from maze_tui.tui.render.tiles import DOT, FLOORS, LEGAL_DOT, SHADE, Frame, Piece, Pipe, Tile
from maze_tui.tui.render.walls import draw_walls
from maze_tui.tui.themes import Palette, blend, ink_on


def draw(tile: Tile, scale: Scale, palette: Palette) -> Canvas:
    canvas = Canvas(scale, Dot(GROUND if tile.ground in FLOORS else TINT, palette.colour(tile.ground)))
    draw_pipe, draw_piece = _DRAWERS[scale.shapes]
    if tile.pipe:
        draw_pipe(canvas, tile.pipe, scale, palette)
    if tile.piece and tile.number:
        draw_badge(canvas, tile, len(_text(tile, scale)), _colour_of(tile.piece, tile.pipe, palette), scale)
    elif tile.piece:
        draw_piece(canvas, tile.piece, _colour_of(tile.piece, tile.pipe, palette), scale)
    elif tile.label:
        draw_badge(canvas, tile, len(_text(tile, scale)), palette.colour("label"), scale)
    if tile.strokes:
        draw_marks(canvas, tile, scale, palette)
    _glyph(canvas, tile, scale, palette)
    if tile.walls:
        draw_walls(canvas, tile.walls, scale, palette)
    if tile.frame and not (tile.frame is Frame.SHADED and scale.solid):
        # On a barrier, only black or white stands out in every palette.
        on_barrier = tile.ground == "barrier"
        ink = ink_on(palette.colour("barrier")) if on_barrier else palette.colour(tile.frame.colour)
        draw_frame(canvas, tile.frame, ink, scale)
    return canvas


def _colour_of(piece: Piece, pipe: Pipe | None, palette: Palette) -> str:
    return _shade(pipe, None, 0, palette) if pipe and piece.colour == "pipe" else palette.colour(piece.colour)


def _shade(pipe: Pipe, way: Direction | None, part: float, palette: Palette) -> str:
    """The pipe's colour at `part` of the way from the middle to a side. Neighbours agree where they meet."""
    onward = round(2 * part) / 4 * (1 if way is pipe.leads_to else -1)
    colour = palette.pipe((pipe.move_number + onward) * pipe.step)
    return blend(colour, palette.colour("marker"), 0.6) if pipe.glowing else colour


# In quarter blocks


def _block_pipe(canvas: Canvas, pipe: Pipe, scale: Scale, palette: Palette) -> None:
    thickness, sides = scale.pipe_thickness, (pipe.came_from, pipe.leads_to)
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
    down = scale.piece_reach
    if piece is Piece.GEM:
        # A diamond with its tips cut off.
        radius, reach = down + 1, max(down, 2)
        canvas.fill(PIECE, lambda x, y: colour if abs(x) / 2 + abs(y) < radius else None, 2 * radius, reach)
    else:
        canvas.fill(PIECE, lambda x, y: colour, {1: 3, 2: 4}.get(down, 2 * down - 1), down)
    if down == 2:
        # A character cannot show piece, pipe and floor at once, so the piece reaches to the end of its line.
        canvas.recolour(PIPE, Dot(PIECE, colour), across=2, down=3)


# In whole cells. A shape is an odd number of characters each way, so that its glyph is in its middle.


def _cell_pipe(canvas: Canvas, pipe: Pipe, scale: Scale, palette: Palette) -> None:
    across, down = (1, 0) if scale.height < 7 else (3, 1)
    for way in filter(None, (pipe.came_from, pipe.leads_to)):
        places = arm(way, scale)
        for step, (x, y) in enumerate(places, 1):
            colour = _shade(pipe, way, step / (len(places) + 1), palette)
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
        for x, y in arm(way, scale):
            canvas.write(x, y, "━" if x else "┃", _shade(pipe, way, 1, palette), bold=True)
    canvas.write(0, 0, junction(sides, heavy=True), _shade(pipe, None, 0, palette), bold=True)


def _line_piece(canvas: Canvas, piece: Piece, colour: str, scale: Scale) -> None:
    canvas.patch(PIECE, colour, 0, 0, across=0 if piece is Piece.TAKEN_GEM else 1)


_DRAWERS = {
    Shapes.QUARTER_BLOCKS: (_block_pipe, _block_piece),
    Shapes.WHOLE_CELLS: (_cell_pipe, _cell_piece),
    Shapes.LINES: (_line_pipe, _line_piece),
}


# Text, which is the same in all three


def _glyph(canvas: Canvas, tile: Tile, scale: Scale, palette: Palette) -> None:
    glyph = _text(tile, scale)
    is_dot = glyph in (DOT, LEGAL_DOT, SHADE)
    if glyph in (DOT, LEGAL_DOT) and scale.solid and scale.height >= LARGE:
        glyph = LEGAL_DOT if glyph == DOT else "●"
    if tile.piece or tile.label:
        ink = None
    elif tile.pipe and glyph == "X":
        ink = _shade(tile.pipe, None, 0, palette)
        # One row leaves no room for the line that tells the trail from a barrier.
        glyph = "x" if scale.height == 1 and not scale.solid else glyph
    else:
        ink = palette.colour(tile.ink)
    if not (is_dot and canvas.is_drawn_on(0, 0)):
        glyph = glyph if len(glyph) <= scale.width else glyph[1:] if glyph[1] == "*" else glyph[:2]
        left = min(len(glyph) // 2, scale.middle.x)
        is_faint = is_dot or tile.ground == "barrier" or tile.piece is Piece.PASSED_NUMBER
        canvas.write(-left, 0, glyph, ink, bold=not is_faint)


def _text(tile: Tile, scale: Scale) -> str:
    """What is written in the middle of the square."""
    if tile.needs:
        name = str(tile.number or "") if tile.piece is not Piece.MARKER else "*"
        return name + tile.needs if len(name + tile.needs) <= max(scale.width - 2, 3) else tile.needs
    if tile.piece and tile.number:
        return badge_text(tile.piece, tile, scale)
    if tile.label:
        return _label(tile, scale)
    if tile.carried:
        # The brackets keep it clear of its line, and tell it from a printed number where there is no colour.
        return f"({tile.carried})" if len(str(tile.carried)) + 4 <= scale.width else f"~{tile.carried}"
    return tile.glyph or (tile.piece.glyph if tile.piece else "")


def _label(tile: Tile, scale: Scale) -> str:
    """A hint's name for the square, after the sign of its piece if that fits: `$3`, `*A` or `E=B`."""
    if not tile.piece:
        return tile.label
    sign = tile.piece.glyph.strip("[]")
    choices = [f"E={tile.label}"] if sign == "E" else []
    choices.append(sign + tile.label)
    return next((text for text in choices if len(text) <= scale.width), tile.label)
