"""A board as a black and white drawing."""

from collections.abc import Mapping, Sequence

from maze_tui.rules.grid import Direction, Edge, Square
from maze_tui.rules.puzzle import Puzzle

_CIRCLE = "M-.36 0a.36.36 0 1 0 .72 0a.36.36 0 1 0-.72 0"
_BOX = "M-.34-.34h.68v.68h-.68z"


def board_svg(puzzle: Puzzle, path: Sequence[Square] = ()) -> str:
    """An `<svg>` element to put in HTML. A square is one unit wide, and `path` is a route to draw."""
    height, width = puzzle.height, puzzle.width
    rules = [f"M0 {row}h{width}" for row in range(1, height)]
    rules += [f"M{column} 0v{height}" for column in range(1, width)]
    # The barriers are one outline, so that no hairline shows between neighbours.
    barriers = "".join(f"M{column} {row}h1v1h-1z" for row, column in sorted(puzzle.barriers))
    parts = [
        f'<path d="{"".join(rules)}" stroke="#999" stroke-width=".025"/>',
        f'<path d="{barriers}" fill="#444"/>',
        f'<rect width="{width}" height="{height}" fill="none" stroke="#000" stroke-width=".07"/>',
    ]
    if puzzle.walls:
        walls = "".join(map(_wall, sorted(puzzle.walls)))
        parts.append(f'<path d="{walls}" stroke="#000" stroke-width=".13" stroke-linecap="square"/>')
    if path:
        points = " ".join(f"{column + 0.5},{row + 0.5}" for row, column in path)
        ink = "#999" if puzzle.numbers else "#000"  # A black route would look like the walls.
        pen = f'fill="none" stroke="{ink}" stroke-width=".16" stroke-linejoin="round"'
        parts.append(f'<polyline points="{points}" {pen}/>')
    parts += (_piece(gem, "M0-.42.42 0 0 .42-.42 0z", "$") for gem in sorted(puzzle.gems))
    labels: Mapping[Square, int | str] = puzzle.number_at or {puzzle.start: "S", puzzle.exit: "E"}
    parts += (_piece(at, _BOX if at == puzzle.exit else _CIRCLE, str(label)) for at, label in labels.items())
    box = f"-.1 -.1 {width + 0.2} {height + 0.2}"
    return f'<svg viewBox="{box}" role="img" aria-label="{height} by {width} board">{"".join(parts)}</svg>'


def _wall(wall: Edge) -> str:
    row, column = wall.squares[1]
    return f"M{column} {row}{'v' if wall.way == Direction.RIGHT else 'h'}1"


def _piece(square: Square, outline: str, label: str) -> str:
    return (
        f'<g transform="translate({square.column + 0.5} {square.row + 0.5})">'
        f'<path d="{outline}" fill="#fff" stroke="#000" stroke-width=".05"/>'
        '<text transform="scale(.04)" y="4" font-size="11" font-weight="bold" text-anchor="middle">'
        f"{label}</text></g>"
    )
