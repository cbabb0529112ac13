"""The three basic rules, and the ways in which a board can break them.

Count: a square with only as many edges left as it needs uses them all. One that already uses as many as it
needs uses no more.
No loop: an edge is unused if it would close a loop, or join the start to the exit too soon.
In order: an edge is unused if its two squares carry numbers that clash, as `Edges.clashes` defines that.

A *strand* is a set of squares joined by used edges. A *round* draws every conclusion of these rules at once.
"""

from collections.abc import Callable, Iterator

from maze_tui.engine.bitboard import each_bit
from maze_tui.engine.edges import Choices, Edges
from maze_tui.engine.reasoning.deduction import Deduction, Fault, Flaw, Rule


def count_deductions(edges: Edges, known: Choices, among: int = 0) -> Iterator[Deduction]:
    """What counting shows at each square, or only at the squares `among`."""
    used, possible = known
    _, _, tight, closed = edges.survey(used, possible)
    undecided = possible ^ used
    for square in each_bit((tight | closed) & edges.degrees(undecided)[0] & (among or edges.squares)):
        around = edges.touching(square) & edges.every_edge
        if square & tight:
            yield Deduction(Rule.COUNT, around & undecided, 0, square, around & ~possible)
        else:
            yield Deduction(Rule.COUNT, 0, around & undecided, square, around & used)


def no_loop_deductions(edges: Edges, known: Choices) -> Iterator[Deduction]:
    used, possible = known
    for strand in _strands(edges, used, edges.degrees(used)[0] | edges.ends):
        edges.budget.spend()
        apart = _kept_apart(edges, used, strand)
        for edge in each_bit(edges.within(apart) & (possible ^ used)):
            squares = edges.component(edges.degrees(edge)[0], used)
            yield Deduction(Rule.NO_LOOP, 0, edge, squares, edges.within(squares) & used)


def in_order_deductions(edges: Edges, known: Choices) -> Iterator[Deduction]:
    for edge in each_bit(edges.clashes(known.forced) & known.undecided):
        squares = _back_to_numbers(edges, known.forced, edge)
        yield Deduction(Rule.IN_ORDER, 0, edge, squares, edges.within(squares) & known.forced)


DEDUCTIONS: dict[Rule, Callable[[Edges, Choices], Iterator[Deduction]]] = {
    Rule.COUNT: count_deductions,
    Rule.NO_LOOP: no_loop_deductions,
    Rule.IN_ORDER: in_order_deductions,
}


def _back_to_numbers(edges: Edges, used: int, edge: int) -> int:
    """An edge's squares, and the lines of used edges that lead from them to the nearest numbers."""
    ends = edges.degrees(edge)[0]
    plain = edges.squares ^ edges.numbered
    lines = edges.component(ends & plain, used & edges.within(plain))
    return ends | lines | edges.across(lines, used)


def faults(edges: Edges, known: Choices, new_links: int = 0) -> Iterator[Fault]:
    """The faults in what is known.

    Loops and early exits are looked for only in the strands that hold `new_links`, the edges just used.
    """
    starved, crowded, _, _ = edges.survey(*known)
    for square in each_bit(starved):
        yield Fault(Flaw.TOO_FEW_WAYS, square, edges.touching(square) & edges.every_edge & ~known.possible)
    for square in each_bit(crowded):
        yield Fault(Flaw.TOO_MANY_LINKS, square, edges.touching(square) & known.forced)
    clashing = edges.clashes(known.forced) & known.forced
    for squares in dict.fromkeys(_back_to_numbers(edges, known.forced, edge) for edge in each_bit(clashing)):
        yield Fault(Flaw.OUT_OF_ORDER, squares, edges.within(squares) & known.forced)
    for strand in _strands(edges, known.forced, edges.degrees(new_links)[0]):
        edges.budget.spend()
        if flaw := _flaw_of(edges, known.forced, strand):
            yield Fault(flaw, strand, edges.within(strand) & known.forced)


def after_rounds(edges: Edges, used: int, possible: int, new_links: int, rounds: int) -> Choices | None:
    """What is known after so many rounds, or `None` if the board breaks. It is quick, and keeps no reasons.

    `new_links` are the edges used since the strands were last checked.
    """
    while True:
        edges.budget.spend()
        starved, crowded, tight, closed = edges.survey(used, possible)
        if starved or crowded:
            return None
        banned = edges.touching(closed)
        if new_links:
            first_ends = (new_links | new_links >> edges.high) & edges.low
            for strand in _strands(edges, used, first_ends):
                if _flaw_of(edges, used, strand):
                    return None
                if rounds:
                    banned |= edges.within(_kept_apart(edges, used, strand))
        if new_links and edges.numbered:
            clashing = edges.clashes(used)
            if clashing & used:
                return None
            banned |= clashing
        undecided = possible ^ used
        new_links, banned = edges.touching(tight) & undecided, banned & undecided
        if rounds == 0 or not new_links | banned:
            return Choices(used, possible)
        if new_links & banned:
            return None
        used, possible, rounds = used | new_links, possible ^ banned, rounds - 1


def _strands(edges: Edges, used: int, among: int) -> Iterator[int]:
    """The strands that hold a square of `among`."""
    while among:
        strand = edges.component(among & -among, used)
        among &= ~strand
        yield strand


def _flaw_of(edges: Edges, used: int, strand: int) -> Flaw | None:
    if (edges.within(strand) & used).bit_count() >= strand.bit_count():
        return Flaw.LOOP
    if strand & edges.ends == edges.ends and strand != edges.squares:
        return Flaw.EARLY_EXIT
    return None


def _kept_apart(edges: Edges, used: int, strand: int) -> int:
    """The squares of which no two may be joined by a further edge.

    They are the strand, and the strand at the route's other end too if joining them would finish too soon.
    """
    if strand & edges.ends:
        both = edges.component(strand | edges.ends, used)
        if both != edges.squares:
            return both
    return strand
