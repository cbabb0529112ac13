"""A badge: a patch of colour round a square's number, or round a hint's label."""

from maze_tui.tui.render.canvas import LARGE, PIECE, Canvas
from maze_tui.tui.render.layout import Scale, Shapes
from maze_tui.tui.render.tiles import Piece, Rim, Tile

# What stands before and after the number, so that badges differ by more than colour.
_SIGNS = {
    Piece.NUMBER: ("", ""),
    Piece.PASSED_NUMBER: ("", ""),
    Piece.NEXT_NUMBER: ("‹", "›"),
    Piece.LOCKED_EXIT: ("[", "]"),
    Piece.EXIT: ("‹", "›"),
    Piece.MARKER: ("*", ""),
    Piece.MARKER_ON_EXIT: ("*", ""),
    Piece.BUMPED_MARKER: (">*", ""),
    Piece.SLIP: ("!", ""),
}


def badge_text(piece: Piece, tile: Tile, scale: Scale) -> str:
    """The number between its signs, or with one of them where both do not fit."""
    before, after = _SIGNS[piece]
    text = f"{before}{tile.number}{after}"
    room = scale.width - 1 if Rim(1, 0) in tile.walls else scale.width
    return text if len(text) <= room else f"{before[-1:]}{tile.number}"


def draw_badge(canvas: Canvas, tile: Tile, length: int, colour: str, scale: Scale) -> None:
    """Draw the patch for a text of this length. A passed number's is little wider than the pipe."""
    if scale.shapes is Shapes.QUARTER_BLOCKS:
        _block_badge(canvas, tile, length, colour, scale)
    else:
        _cell_badge(canvas, length, tile.piece is Piece.PASSED_NUMBER, colour, scale)


def _block_badge(canvas: Canvas, tile: Tile, length: int, colour: str, scale: Scale) -> None:
    is_small = tile.piece is Piece.PASSED_NUMBER
    is_round = scale.height >= LARGE and not tile.pipe  # The pipe would show through rounded corners.
    if is_small and scale.height >= LARGE:
        return  # The pipe is wide enough to hold the number.
    # It fills whole characters. One that it shared with a link or a wall would look notched.
    down = 1 if is_small or scale.height <= 3 else scale.piece_reach
    across = max(2 * down - 1, length, 3)
    # Text of an even length stands half a character to the left, and the patch goes with it.
    shift = 1 if length % 2 == 0 else 0
    if down > 1 and (across + shift) % 2 == 0:
        across += 1

    def colour_at(x: float, y: float) -> str | None:
        is_cap = is_round and abs(y) > down - 1
        return colour if abs(x + shift) < (across - 2 if is_cap else across) else None

    canvas.fill(PIECE, colour_at, across + shift, down)


def _cell_badge(canvas: Canvas, length: int, is_small: bool, colour: str, scale: Scale) -> None:
    down = (scale.height - 1) // 3 if scale.solid and not is_small else 0
    least = length if is_small or scale.height == 1 else max(4 * down + 1, 3)
    # As much on one side of the text as on the other.
    width = max(length, least + (least - length) % 2)
    for x in range(-(width // 2), width - width // 2):
        canvas.patch(PIECE, colour, x, 0, down=down)
