"""One square as 2x2 dots to a character, which quarter blocks can show, with text on top."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
"""A character's index has a bit for each quarter that it fills."""
GROUND, PIPE, PIECE = range(3)


class Dot(NamedTuple):
    layer: int
    colour: str | None


class Cell(NamedTuple):
    char: str
    ink: str | None
    paper: str | None
    bold: bool = False


class Canvas:
    """Places are counted from the middle: in characters for text, and in dots for shapes."""

    def __init__(self, width: int, height: int, ground: str | None) -> None:
        self.width, self.height = width, height
        self.dots = [[Dot(GROUND, ground)] * (2 * width) for _ in range(2 * height)]
        self.text: dict[tuple[int, int], tuple[str, str | None, bool]] = {}

    def fill(
        self, layer: int, colour_at: Callable[[float, float], str | None], across: int, down: int
    ) -> None:
        """Colour the dots within this reach of the middle, wherever the function gives a colour."""
        for y in range(max(self.height - down, 0), min(self.height + down, 2 * self.height)):
            for x in range(max(self.width - across, 0), min(self.width + across, 2 * self.width)):
                if colour := colour_at(x - self.width + 0.5, y - self.height + 0.5):
                    self.dots[y][x] = Dot(layer, colour)

    def patch(self, colour: str, reach: int) -> None:
        """Colour whole characters, up to this many either side of the middle one."""
        column, row = (self.width - 1) // 2, self.height // 2
        for y in (2 * row, 2 * row + 1):
            for x in range(max(2 * (column - reach), 0), min(2 * (column + reach + 1), 2 * self.width)):
                self.dots[y][x] = Dot(PIECE, colour)
        for x in range(-reach, reach + 1):
            self.text.pop((x, 0), None)

    def is_covered(self, x: int, y: int) -> bool:
        """Whether a piece fills this character from top to bottom."""
        column = self.width + 2 * x
        rows = self.dots[max(self.height + 2 * y - 1, 0) : self.height + 2 * y + 1]
        return all(row[min(column, len(row) - 1)].layer == PIECE for row in rows)

    def write(self, x: int, y: int, text: str, ink: str | None, bold: bool = False) -> None:
        """With no ink, or on a shape, it is black or white."""
        for offset, char in enumerate(text):
            self.text[x + offset, y] = char, ink, bold


def block(quarters: Sequence[Dot]) -> Cell:
    """The character for four dots in reading order. It has just two colours."""
    first, *others = sorted(dict.fromkeys(quarters), key=lambda dot: dot.layer)
    if not others:
        return Cell(" ", None, first.colour)
    top = others[-1]
    if top.colour is None:
        first, top = top, first  # Only paper can be left to what is behind the board.
    # Where a pipe meets a piece the floor gives way, which makes a small flange.
    paper = others[-2] if len(others) > 1 and others[-2].layer else first
    index = sum(1 << number for number, dot in enumerate(quarters) if dot == top)
    return Cell(QUADRANTS[index], top.colour, paper.colour)
