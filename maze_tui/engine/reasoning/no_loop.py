"""No loop: an edge is unused if it would close a ring, or join the start to the exit too soon.

A strand is a set of squares joined by used edges.
"""

from collections.abc import Iterator

from maze_tui.engine.bitboard import each_bit
from maze_tui.engine.edges import Choices, Edges
from maze_tui.engine.reasoning.deduction import Deduction, Fault, Flaw, Rule


def strands(edges: Edges, used: int, among: int) -> Iterator[int]:
    """Those that hold one of these squares."""
    while among:
        strand = edges.component(among & -among, used)
        among &= ~strand
        yield strand


def flaw_of(edges: Edges, used: int, strand: int) -> Flaw | None:
    if (edges.within(strand) & used).bit_count() >= strand.bit_count():
        return Flaw.LOOP
    if strand & edges.ends == edges.ends and strand != edges.squares:
        return Flaw.EARLY_EXIT
    return None


def kept_apart(edges: Edges, used: int, strand: int) -> int:
    """The squares between which no further edge can be used."""
    if strand & edges.ends:
        both = edges.component(strand | edges.ends, used)
        if both != edges.squares:
            return both
    return strand


def deductions(edges: Edges, known: Choices) -> Iterator[Deduction]:
    used, possible = known
    for strand in strands(edges, used, edges.degrees(used)[0] | edges.ends):
        edges.budget.spend()
        apart = kept_apart(edges, used, strand)
        for edge in each_bit(edges.within(apart) & (possible ^ used)):
            squares = edges.component(edges.degrees(edge)[0], used)
            yield Deduction(Rule.NO_LOOP, 0, edge, squares, edges.within(squares) & used)


def faults(edges: Edges, known: Choices, new_links: int) -> Iterator[Fault]:
    used = known.forced
    for strand in strands(edges, used, edges.degrees(new_links)[0]):
        edges.budget.spend()
        if flaw := flaw_of(edges, used, strand):
            yield Fault(flaw, strand, edges.within(strand) & used)
