"""Applying the rules from the easiest up. A board's *tier* is that of the hardest rule that it needs."""

from collections.abc import Iterator

from maze_tui.engine.budget import OutOfBudget
from maze_tui.engine.edges import Choices, Edges
from maze_tui.engine.reasoning import room, supposition
from maze_tui.engine.reasoning.basic_rules import DEDUCTIONS, after_rounds, count_deductions
from maze_tui.engine.reasoning.deduction import Deduction, Rule
from maze_tui.frozen import Frozen

HIGHER_RULES = Rule.GLANCE, Rule.ROOM, Rule.LOOK_AHEAD
UNTIL_NOTHING_FOLLOWS = 1 << 30
MOST_SQUARES = 2500
"""The largest board to reason about. The memory needed grows with the square of the area."""


class Grade(Frozen):
    """What the rules decided on a board, and which of them were needed."""

    known: Choices
    uses: dict[Rule, int]
    """How often each rule above count was needed, because all easier ones were stuck.

    No loop and in order share the key `NO_LOOP`, and count once however often they were needed.
    """

    @property
    def tier(self) -> int | None:
        return None if self.known.undecided else max(self.uses, default=Rule.COUNT).tier


def deductions(edges: Edges, known: Choices, rule: Rule, route: int = 0) -> Iterator[Deduction]:
    if rule.supposes:
        return supposition.deductions(edges, known, rule, route)
    return room.deductions(edges, known) if rule is Rule.ROOM else DEDUCTIONS[rule](edges, known)


def explained_deductions(edges: Edges, known: Choices, rule: Rule) -> list[Deduction]:
    """Every deduction of one rule, with its reasons."""
    found = list(deductions(edges, known, rule))
    return [supposition.explained(edges, known, one) for one in found] if rule.supposes else found


def where_easier_rules_stick(edges: Edges, known: Choices, rule: Rule) -> Choices:
    """All that the rules below this one decide."""
    easier = [lower for lower in Rule if lower < rule]
    while wave := next(filter(None, (list(deductions(edges, known, lower)) for lower in easier)), None):
        edges.budget.spend()
        for deduction in wave:
            known = deduction.applied_to(known)
    return known


def lowest_deductions(edges: Edges, known: Choices, top: Rule = Rule.LOOK_AHEAD) -> list[Deduction]:
    """Every deduction of the lowest rule up to `top` that has any, with its reasons, shortest first."""
    _check_size(edges)
    for rule in (rule for rule in Rule if rule <= top):
        found = explained_deductions(edges, known, rule)
        edges.budget.spend(len(found))
        if found:
            return sorted(found, key=_effort)
    return []


def easiest_deduction(edges: Edges, known: Choices) -> Deduction | None:
    """The first of `lowest_deductions`. Those by count are equally easy, so only the first is computed."""
    _check_size(edges)
    edges.budget.spend()
    return next(count_deductions(edges, known), None) or next(iter(lowest_deductions(edges, known)), None)


def _effort(deduction: Deduction) -> int:
    if refutation := deduction.refutation:
        return (refutation.decided | refutation.fault.squares).bit_count()
    return deduction.squares.bit_count()


def _check_size(edges: Edges) -> None:
    if edges.squares.bit_count() > MOST_SQUARES:
        raise OutOfBudget


def grade(edges: Edges, top: Rule = Rule.LOOK_AHEAD, route: int = 0) -> Grade | None:
    """Apply the rules up to `top`, and always the basic ones, until they are stuck.

    Returns `None` if the board breaks.
    `route` is the edges of a solution, if one is known. It only saves time.
    """
    _check_size(edges)
    counted = edges.deduce(0, edges.every_edge)
    if not counted:
        return None
    known = after_rounds(edges, *counted, edges.every_edge, UNTIL_NOTHING_FOLLOWS)
    uses = {} if known == counted else {Rule.NO_LOOP: 1}
    while known and known.undecided:
        rules = (rule for rule in HIGHER_RULES if rule <= top)
        findings = (one for rule in rules for one in deductions(edges, known, rule, route))
        found = next(findings, None)
        if not found:
            break
        uses[found.rule] = uses.get(found.rule, 0) + 1
        known = after_rounds(edges, *found.applied_to(known), found.used, UNTIL_NOTHING_FOLLOWS)
    return Grade(known, uses) if known else None


def sticking_points(
    edges: Edges, top: Rule = Rule.LOOK_AHEAD, route: int = 0, deepest: int | None = None
) -> list[Rule] | None:
    """The rule that is needed each time the basic ones get stuck. The list's length is the board's *depth*.

    Unlike in `grade`, that rule then decides all that it can at once, so the order in which it finds things
    makes no difference.

    Returns `None` if the rules up to `top` do not solve the board, or the depth would exceed `deepest`.
    """
    _check_size(edges)
    needed: list[Rule] = []
    known = after_rounds(edges, 0, edges.every_edge, edges.every_edge, UNTIL_NOTHING_FOLLOWS)
    while known and known.undecided:
        if len(needed) == deepest:
            return None
        findings = (list(deductions(edges, known, rule, route)) for rule in HIGHER_RULES if rule <= top)
        found = next(filter(None, findings), None)
        if not found:
            return None
        needed.append(found[0].rule)
        decided = known
        for deduction in found:
            decided = deduction.applied_to(decided)
        if decided.forced & ~decided.possible:
            return None
        known = after_rounds(edges, *decided, decided.forced ^ known.forced, UNTIL_NOTHING_FOLLOWS)
    return needed if known else None
