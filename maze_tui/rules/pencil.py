"""Pencil marks: a player's notes on the edges. They never change what is legal."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from maze_tui.rules.grid import Edge


class Mark(StrEnum):
    """A link says that the route uses an edge, and a cross that it does not."""

    LINK = auto()
    CROSS = auto()


class Pencil(NamedTuple):
    links: frozenset[Edge] = frozenset()
    crosses: frozenset[Edge] = frozenset()

    @property
    def edges(self) -> frozenset[Edge]:
        return self.links | self.crosses

    def marks(self) -> list[tuple[Mark, Edge]]:
        """Every mark with its edge, in reading order."""
        return [(Mark.LINK if edge in self.links else Mark.CROSS, edge) for edge in sorted(self.edges)]

    def without(self, edges: Iterable[Edge]) -> "Pencil":
        gone = frozenset(edges)
        return Pencil(self.links - gone, self.crosses - gone)

    def adding(self, links: Iterable[Edge] = (), crosses: Iterable[Edge] = ()) -> "Pencil":
        new = Pencil(frozenset(links), frozenset(crosses))
        kept = self.without(new.edges)
        return Pencil(kept.links | new.links, kept.crosses | new.crosses)

    def toggled(self, mark: Mark, edge: Edge) -> "Pencil":
        if mark is Mark.LINK:
            return self.without([edge]) if edge in self.links else self.adding(links=[edge])
        return self.without([edge]) if edge in self.crosses else self.adding(crosses=[edge])
