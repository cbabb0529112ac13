"""Count: a square with only as many edges left as it needs uses them all. One that has them uses no more."""

from collections.abc import Iterator

from maze_tui.engine.bitboard import each_bit
from maze_tui.engine.edges import Choices, Edges
from maze_tui.engine.reasoning.deduction import Deduction, Fault, Flaw, Rule


def survey(edges: Edges, used: int, possible: int) -> tuple[int, int, int, int]:
    """The squares with too few edges left, too many used, none to spare, and all that they need."""
    ends, inner = edges.ends, edges.position.free
    may_one, may_two, may_three = edges.degrees(possible)
    has_one, has_two, has_three = edges.degrees(used)
    return (
        inner & ~may_two | ends & ~may_one,
        has_three | has_two & ends,
        inner & ~may_three | ends & ~may_two,
        has_two | has_one & ends,
    )


def deductions(edges: Edges, known: Choices) -> Iterator[Deduction]:
    used, possible = known
    _, _, tight, full = survey(edges, used, possible)
    undecided = possible ^ used
    for square in each_bit((tight | full) & edges.degrees(undecided)[0]):
        around = edges.touching(square) & edges.every_edge
        if square & tight:
            yield Deduction(Rule.COUNT, around & undecided, 0, square, around & ~possible)
        else:
            yield Deduction(Rule.COUNT, 0, around & undecided, square, around & used)


def faults(edges: Edges, known: Choices) -> Iterator[Fault]:
    starved, crowded, _, _ = survey(edges, *known)
    for square in each_bit(starved):
        yield Fault(Flaw.TOO_FEW_WAYS, square, edges.touching(square) & edges.every_edge & ~known.possible)
    for square in each_bit(crowded):
        yield Fault(Flaw.TOO_MANY_LINKS, square, edges.touching(square) & known.forced)
