"""A tile is what one square shows, before it has a size or a theme."""

from enum import Enum, auto
from typing import NamedTuple

from maze_tui.rules.grid import Direction


class Piece(Enum):
    """Something that stands on a square. Its value is its colour in the palette, and its glyph."""

    MARKER = "marker", "*"
    BUMPED_MARKER = "alarm", ">*<"
    GEM = "gem", "$"
    TAKEN_GEM = "pipe", "$"
    EXIT = "exit", "E"
    LOCKED_EXIT = "locked", "[E]"
    MARKER_ON_EXIT = "exit", "*E*"
    SLIP = "alarm", "!"
    NUMBER = "number", ""
    NEXT_NUMBER = "next", ""
    PASSED_NUMBER = "pipe", ""

    def __init__(self, colour: str, glyph: str) -> None:
        self.colour, self.glyph = colour, glyph


class Stroke(Enum):
    """A mark on the edge between two squares. Each of the two draws its own part."""

    LINK = auto()
    CROSS = auto()
    DASHED = auto()
    """A link that is only supposed or guessed."""
    SLASH = auto()
    """A cross that is only supposed or guessed: it has one of its two strokes."""
    QUESTION = auto()
    """The ? on a way that a hint asks about."""

    @property
    def is_cross(self) -> bool:
        return self in (Stroke.CROSS, Stroke.SLASH)


class Frame(Enum):
    """What picks a square out. It stands in the corners, where it hides neither a piece nor a mark.

    Its value is its colour, its four corners, and two brackets for either side of the middle.
    """

    LIT = "advice", "⌜⌝⌞⌟", "{}"
    SHADED = "dot", "░░░░", "░░"
    """Only where there may be no colour."""
    RAISED_PEN = "marker", "╭╮╰╯", "()"
    LOWERED_PEN = "marker", "┏┓┗┛", "><"

    def __init__(self, colour: str, corners: str, sides: str) -> None:
        self.colour, self.corners, self.sides = colour, corners, sides


class Pipe(NamedTuple):
    """The trail's way through a square."""

    came_from: Direction | None
    leads_to: Direction | None
    move_number: int
    step: float
    """How far along the gradient one move goes."""
    glowing: bool = False


class Rim(NamedTuple):
    """A side or a corner of a square, as the way to it from the middle. `x` and `y` are -1, 0 or 1."""

    x: int
    y: int


class Tile(NamedTuple):
    """What one square shows. `ground`, `ink` and the strokes' colours are names in the palette."""

    ground: str = "floor"
    glyph: str = ""
    """The text in the middle. Where there is none, a piece shows its own."""
    ink: str = "dot"
    piece: Piece | None = None
    pipe: Pipe | None = None
    strokes: tuple[tuple[Direction, Stroke, str], ...] = ()
    label: str = ""
    """What a hint calls the square. It stands on a badge, or on a piece beside that piece's sign."""
    frame: Frame | None = None
    number: int = 0
    """The number of a numbered square, whose piece is then a badge."""
    carried: int = 0
    """At the loose end of a pencilled line, the number that the line comes from."""
    walls: frozenset[Rim] = frozenset()
    needs: str = ""
    """In a room whose colours are counted, the sign of its colour once for each link that it needs."""


FLOORS = "floor", "shaded-floor"
"""The grounds that squares take in turn, so that each can be told from its neighbours."""
DOT, LEGAL_DOT, SHADE = "·", "•", "░"
