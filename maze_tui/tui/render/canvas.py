"""The small canvas on which one square is drawn, and the places on it."""

from collections.abc import Callable, Iterable
from itertools import product
from typing import NamedTuple

from maze_tui.rules.grid import Direction, Square
from maze_tui.tui.render.layout import Scale

GROUND, TINT, PIPE, MARK, PIECE, WALL = range(6)
"""The layers, from the bottom up. A tint is any ground but the floor."""


class Dot(NamedTuple):
    """A quarter of a character cell, which is the least that block characters can colour."""

    layer: int
    colour: str | None


class Letter(NamedTuple):
    """A character written over the dots. With no ink, or on a shape, it is black or white."""

    char: str
    ink: str | None
    bold: bool


Lettering = dict[tuple[int, int], Letter]
"""Letters by their column and line."""


class Canvas:
    """One square as 2x2 dots to a character, with text on top.

    Places are counted from the middle of the square: in dots for `fill`, and otherwise in characters.
    """

    def __init__(self, scale: Scale, ground: Dot) -> None:
        self.width, self.height = scale.width, scale.height
        # The upper left dot of the middle character.
        self._left, self._top = 2 * scale.middle.x, 2 * scale.middle.y - (1 if scale.shares_lines else 0)
        self.dots = [[ground] * (2 * self.width) for _ in range(2 * self.height)]
        self.text: Lettering = {}
        self.reserved: set[tuple[int, int]] = set()
        """The characters that show a wall, and so cannot be written on."""

    def fill(
        self, layer: int, colour_at: Callable[[float, float], str | None], across: int, down: int
    ) -> None:
        """Colour the dots within this reach of the middle, wherever the function gives a colour.

        What is already there on a higher layer stays.
        """
        for y in range(max(self.height - down, 0), min(self.height + down, 2 * self.height)):
            for x in range(max(self.width - across, 0), min(self.width + across, 2 * self.width)):
                colour = colour_at(x - self.width + 0.5, y - self.height + 0.5)
                if colour and layer >= self.dots[y][x].layer:
                    self.dots[y][x] = Dot(layer, colour)

    def recolour(self, layer: int, dot: Dot, across: int, down: int) -> None:
        """Replace the dots of one layer, within this reach of the middle."""
        rows = range(self.height - down, self.height + down)
        for y, x in product(rows, range(self.width - across, self.width + across)):
            if self.dots[y][x].layer == layer:
                self.dots[y][x] = dot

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

    def is_drawn_on(self, x: int, y: int) -> bool:
        """Whether this character shows anything but the ground."""
        layers = (self.dots[row][column].layer for column, row in self._dots_of(x, y))
        return (x, y) in self.text or any(layer > TINT for layer in layers)

    def _dots_of(self, x: int, y: int) -> list[tuple[int, int]]:
        """The column and row of each dot of a character, as far as it is on the canvas."""
        left, top = self._left + 2 * x, self._top + 2 * y
        dots = product((left, left + 1), (top, top + 1))
        return [(x, y) for x, y in dots if 0 <= x < 2 * self.width and 0 <= y < 2 * self.height]

    def write(self, x: int, y: int, text: str, ink: str | None, bold: bool = False) -> None:
        for offset, char in enumerate(text):
            if (x + offset, y) not in self.reserved:
                self.text[x + offset, y] = Letter(char, ink, bold)

    def reserve(self, column: int, row: int, letter: Letter | None = None) -> None:
        """Keep text off the character that has this dot. It shows `letter`, if there is one."""
        place = (column - self._left) // 2, (row - self._top) // 2
        self.reserved.add(place)
        self.text.pop(place, None)
        if letter:
            self.text[place] = letter


LARGE = 5
"""In squares of this height or more, thin lines and small dots would be lost."""

# The index of a line character has a bit for each side that it joins: left, right, up and down.
_THIN = " ••─•╯╰┴•╮╭┬│┤├┼"
_HEAVY = " ╸╺━╹┛┗┻╻┓┏┳┃┫┣╋"
_BITS = {way: 1 << number for number, way in enumerate(Direction)}


def junction(ways: Iterable[Direction], heavy: bool) -> str:
    """The line character that joins these sides."""
    return (_HEAVY if heavy else _THIN)[sum(_BITS[way] for way in ways)]


def arm(way: Direction, scale: Scale) -> list[tuple[int, int]]:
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
