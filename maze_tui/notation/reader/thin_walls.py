"""Mazes drawn with `+--+` and `|`. Each cell, each wall and each corner becomes a square."""

import re
from collections.abc import Sequence
from itertools import pairwise

from maze_tui.notation.reader.cells import TOO_MANY, Cell, Grid, Line

THIN_WALLS = "each cell, wall and corner is a square, so a step between cells is two moves"


def has_thin_walls(lines: Sequence[Line]) -> bool:
    return len(lines) > 2 and all(
        re.search(r"\+-+\+|\+ +\+-|-\+ +\+", line.text) for line in (lines[0], lines[-1])
    )


def split_thin_walls(lines: Sequence[Line]) -> Grid:
    posts = sorted({at for line in lines[::2] for at, char in enumerate(line.text) if char == "+"})[:TOO_MANY]
    # Some leave out the corners along a straight wall, which is then still one even spacing.
    spacing = min((after - before for before, after in pairwise(posts)), default=2)
    posts = list(range(posts[0], posts[-1] + 1, spacing)[:TOO_MANY])
    spans = [
        span for before, after in pairwise(posts) for span in ((before, before + 1), (before + 1, after))
    ]
    spans.append((posts[-1], posts[-1] + 1))
    if spacing == 1 or len(lines) % 2 == 0:
        raise lines[-1].error("walls drawn with + must alternate with cells, both across and down")
    rows = []
    for number, line in enumerate(lines):
        if line.text[: posts[0]].strip() or line.text[posts[-1] + 1 :].strip():
            raise line.error("this line reaches outside the walls")
        rows.append(
            [
                _square(line, *span, is_cell=number % 2 == 1 and column % 2 == 1)
                for column, span in enumerate(spans)
            ]
        )
    return Grid(rows).assuming(THIN_WALLS, always_said=True)


def _square(line: Line, start: int, end: int, is_cell: bool) -> Cell:
    text = line.text[start:end]
    if not is_cell and (text in ("+", "|") or text == "-" * (end - start)):
        return line.cell("X", start)
    symbol = text.strip()
    if not set(symbol).isdisjoint("+-|"):
        raise line.cell(symbol, start).error("this wall is broken, or out of line with the corners")
    return line.cell(symbol or "_", start + text.find(symbol))
