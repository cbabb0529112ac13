"""The glance and look ahead rules, which are short proofs by contradiction.

Suppose that an edge is used, or unused. If the board breaks within a few rounds of the basic rules, the
opposite is true.
"""

from collections.abc import Iterator

from maze_tui.engine.bitboard import each_bit
from maze_tui.engine.edges import Choices, Edges
from maze_tui.engine.reasoning.basic_rules import DEDUCTIONS, after_rounds, faults
from maze_tui.engine.reasoning.deduction import Deduction, Refutation, Rule

ROUNDS = {Rule.GLANCE: 1, Rule.LOOK_AHEAD: 3}


def deductions(edges: Edges, known: Choices, rule: Rule, route: int = 0) -> Iterator[Deduction]:
    """The deductions of either rule, once the basic rules are stuck. `explained` adds their reasons.

    `route` is the edges of a solution, if one is known. A supposition that agrees with it cannot be refuted,
    so is skipped.
    """
    used, possible = known
    undecided, rounds = possible ^ used, ROUNDS[rule]
    # Suppose only where something can follow: beside a used edge, an end, a number or beside a missing edge.
    linked = edges.degrees(used)[0] | edges.ends | edges.numbered
    to_use = undecided & edges.touching(linked) & ~route
    to_drop = undecided & edges.touching(_nearly_tight(edges, possible)) & (route or undecided)
    for edge in each_bit(to_use | to_drop):
        if edge & to_use and not after_rounds(edges, used | edge, possible, edge, rounds):
            yield Deduction(rule, 0, edge, edges.degrees(edge)[0], 0)
        elif edge & to_drop and not after_rounds(edges, used, possible ^ edge, 0, rounds):
            yield Deduction(rule, edge, 0, edges.degrees(edge)[0], 0)


def _nearly_tight(edges: Edges, possible: int) -> int:
    """Every square but those that still have all four edges."""
    right, down = possible & edges.low, possible >> edges.high
    return edges.squares & ~(right & right << 1 & down & down << edges.stride)


def explained(edges: Edges, known: Choices, found: Deduction) -> Deduction:
    """Add a deduction's reasons: replay its rounds, and keep the shortest chain that leads to a fault."""
    state = Choices(known.forced | found.unused, known.possible & ~found.used)
    drawn: list[Deduction] = []
    while not (broken := list(faults(edges, state, state.forced))):
        this_round = [deduction for rule in DEDUCTIONS.values() for deduction in rule(edges, state)]
        # If a round both forces and forbids an edge, treat it as used: the next check then finds the fault.
        needed = state.forced
        for deduction in this_round:
            needed |= deduction.used
        for deduction in this_round:
            if not deduction.unused & needed:
                drawn.append(deduction)
                state = deduction.applied_to(state)
    refutations = (Refutation.of(fault, drawn) for fault in broken)
    shortest = min(refutations, key=lambda refutation: refutation.premises.bit_count())
    return found.replace(premises=shortest.premises & ~known.undecided, refutation=shortest)
