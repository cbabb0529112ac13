"""One use of one rule, as data. Sets of squares and of edges are integers, as in `engine.edges`."""

from enum import Enum, IntEnum, auto
from typing import NamedTuple

from maze_tui.engine.edges import Choices


class Rule(IntEnum):
    """Its value is its tier."""

    COUNT = 1
    NO_LOOP = 2
    GLANCE = 3
    ROOM = 4
    LOOK_AHEAD = 5

    @property
    def supposes(self) -> bool:
        return self in (Rule.GLANCE, Rule.LOOK_AHEAD)

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")


class Flaw(Enum):
    """How a board is broken."""

    TOO_FEW_WAYS = auto()
    TOO_MANY_LINKS = auto()
    LOOP = auto()
    EARLY_EXIT = auto()
    SEALED_ROOM = auto()
    COLOURS = auto()


class Fault(NamedTuple):
    flaw: Flaw
    squares: int
    premises: int = 0
    """The decided edges that show it."""


class Refutation(NamedTuple):
    """What follows from a supposition, as far as it leads to the fault."""

    used: int
    unused: int
    fault: Fault


class Deduction(NamedTuple):
    rule: Rule
    used: int
    unused: int
    squares: int
    """What it is about: a square, a strand, a room, or the ends of a supposed edge."""
    premises: int
    """The decided edges that it rests on."""
    refutation: Refutation | None = None

    @property
    def decided(self) -> int:
        return self.used | self.unused

    def applied_to(self, known: Choices) -> Choices:
        return Choices(known.forced | self.used, known.possible & ~self.unused)
