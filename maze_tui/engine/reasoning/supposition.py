"""Glance and look ahead: an edge is the opposite of any supposition that soon breaks the board."""

from collections.abc import Iterator

from maze_tui.engine.bitboard import each_bit
from maze_tui.engine.edges import Choices, Edges
from maze_tui.engine.reasoning import count, no_loop
from maze_tui.engine.reasoning.deduction import Deduction, Fault, Refutation, Rule
from maze_tui.engine.reasoning.rounds import after_rounds

ROUNDS = {Rule.GLANCE: 1, Rule.LOOK_AHEAD: 3}


def deductions(edges: Edges, known: Choices, rule: Rule, route: int = 0) -> Iterator[Deduction]:
    """Count and no loop must have nothing left to say. The results lack their reasons: see `explained`.

    What a known `route` does can never be refuted, so giving one halves the work.
    """
    used, possible = known
    undecided, rounds = possible ^ used, ROUNDS[rule]
    # Elsewhere a supposition leaves both its squares with room to spare, and nothing follows from it.
    linked = edges.degrees(used)[0] | edges.ends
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
    """Go through the rounds again slowly, and keep the shortest chain from the supposition to a fault."""
    state = Choices(known.forced | found.unused, known.possible & ~found.used)
    drawn: list[Deduction] = []
    while not (faults := _faults(edges, state)):
        this_round = [*count.deductions(edges, state), *no_loop.deductions(edges, state)]
        # An edge that is both needed and ruled out is drawn as used, which shows what is wrong with it.
        needed = state.forced
        for deduction in this_round:
            needed |= deduction.used
        for deduction in this_round:
            if not deduction.unused & needed:
                drawn.append(deduction)
                state = deduction.applied_to(state)
    chains = (_chain_to(fault, drawn) for fault in faults)
    rests_on, refutation = min(chains, key=lambda chain: chain[0].bit_count())
    undecided = known.possible ^ known.forced
    return found._replace(premises=rests_on & ~undecided, refutation=refutation)


def _faults(edges: Edges, state: Choices) -> list[Fault]:
    return [*count.faults(edges, state), *no_loop.faults(edges, state, state.forced)]


def _chain_to(fault: Fault, drawn: list[Deduction]) -> tuple[int, Refutation]:
    """Every edge that the fault rests on, and those of them that the rounds decided."""
    rests_on, used, unused = fault.premises, 0, 0
    wanted = rests_on
    for deduction in reversed(drawn):
        if deduction.decided & wanted:
            used, unused = used | deduction.used & wanted, unused | deduction.unused & wanted
            wanted = wanted & ~deduction.decided | deduction.premises
            rests_on |= deduction.premises
    return rests_on, Refutation(used, unused, fault)
