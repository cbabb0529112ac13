"""A board as a black and white drawing."""

from collections.abc import Sequence

from maze_tui.rules.grid import Square
from maze_tui.rules.puzzle import Puzzle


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
    if path:
        points = " ".join(f"{column + 0.5},{row + 0.5}" for row, column in path)
        pen = 'fill="none" stroke="#000" stroke-width=".16" stroke-linejoin="round"'
        parts.append(f'<polyline points="{points}" {pen}/>')
    parts += (_piece(gem, "M0-.42.42 0 0 .42-.42 0z", "$") for gem in sorted(puzzle.gems))
    parts.append(_piece(puzzle.start, "M-.36 0a.36.36 0 1 0 .72 0a.36.36 0 1 0-.72 0", "S"))
    parts.append(_piece(puzzle.exit, "M-.34-.34h.68v.68h-.68z", "E"))
    box = f"-.1 -.1 {width + 0.2} {height + 0.2}"
    return f'<svg viewBox="{box}" role="img" aria-label="{height} by {width} board">{"".join(parts)}</svg>'


def _piece(square: Square, outline: str, letter: str) -> str:
    return (
        f'<g transform="translate({square.column + 0.5} {square.row + 0.5})">'
        f'<path d="{outline}" fill="#fff" stroke="#000" stroke-width=".05"/>'
        '<text transform="scale(.04)" y="4" font-size="11" font-weight="bold" text-anchor="middle">'
        f"{letter}</text></g>"
    )
