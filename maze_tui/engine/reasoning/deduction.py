"""The types that describe a deduction. Sets of squares and of edges are integers, as in `engine.edges`."""

from collections.abc import Sequence
from enum import Enum, IntEnum, auto
from functools import reduce
from operator import or_

from maze_tui.engine.edges import Choices
from maze_tui.frozen import Frozen


class Rule(IntEnum):
    """A deduction rule. The members are ordered as they are tried, easiest first."""

    COUNT = auto()
    NO_LOOP = auto()
    IN_ORDER = auto()
    GLANCE = auto()
    ROOM = auto()
    LOOK_AHEAD = auto()

    @property
    def tier(self) -> int:
        """The rule's difficulty, from 1 to 5."""
        return _TIERS[self]

    @property
    def supposes(self) -> bool:
        return self in (Rule.GLANCE, Rule.LOOK_AHEAD)

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")

    @property
    def slug(self) -> str:
        """Its name as one word, as it is typed and stored."""
        return self.name.lower().replace("_", "-")


_TIERS = {Rule.COUNT: 1, Rule.NO_LOOP: 2, Rule.IN_ORDER: 2, Rule.GLANCE: 3, Rule.ROOM: 4, Rule.LOOK_AHEAD: 5}


class Flaw(Enum):
    """A way in which a board can be broken, so that it has no route."""

    TOO_FEW_WAYS = auto()
    TOO_MANY_LINKS = auto()
    LOOP = auto()
    EARLY_EXIT = auto()
    OUT_OF_ORDER = auto()
    SEALED_ROOM = auto()
    COLOURS = auto()


class Fault(Frozen):
    flaw: Flaw
    squares: int
    premises: int = 0
    """The decided edges that show it."""


class Refutation(Frozen):
    """Why a supposition or a position fails: the deductions that lead to a fault, in order."""

    chain: tuple["Deduction", ...]
    fault: Fault

    @classmethod
    def of(cls, fault: Fault, drawn: Sequence["Deduction"]) -> "Refutation":
        """Keep only those of the deductions drawn, and of their edges, that the fault rests on."""
        wanted, chain = fault.premises, []
        for deduction in reversed(drawn):
            if deduction.decided & wanted:
                used, unused = deduction.used & wanted, deduction.unused & wanted
                chain.append(deduction.replace(used=used, unused=unused))
                wanted = wanted & ~deduction.decided | deduction.premises
        return cls(tuple(reversed(chain)), fault)

    @property
    def decided(self) -> int:
        return reduce(or_, (deduction.decided for deduction in self.chain), 0)

    @property
    def premises(self) -> int:
        """Every edge that the fault rests on, whether the chain decided it or not."""
        return reduce(or_, (deduction.premises for deduction in self.chain), self.fault.premises)


class Deduction(Frozen):
    """The edges that one use of a rule shows to be used or unused, and why."""

    rule: Rule
    used: int
    unused: int
    squares: int
    """The squares that the argument is about."""
    premises: int
    """The decided edges that it rests on."""
    refutation: Refutation | None = None

    @property
    def decided(self) -> int:
        return self.used | self.unused

    def applied_to(self, known: Choices) -> Choices:
        return Choices(known.forced | self.used, known.possible & ~self.unused)
