"""The five rules, tried from the lowest up."""

from collections.abc import Iterator
from typing import NamedTuple

from maze_tui.engine.budget import OutOfBudget
from maze_tui.engine.edges import Choices, Edges
from maze_tui.engine.reasoning import count, no_loop, room, supposition
from maze_tui.engine.reasoning.deduction import Deduction, Rule
from maze_tui.engine.reasoning.rounds import after_rounds

UNTIL_NOTHING_FOLLOWS = 1 << 30
MOST_SQUARES = 2500
"""Reasoning takes memory in the square of the board's area, so it gives up on a larger one."""


class Grade(NamedTuple):
    known: Choices
    uses: dict[Rule, int]
    """How often each rule above count was needed, because all below it were stuck."""

    @property
    def undecided(self) -> int:
        return self.known.possible ^ self.known.forced

    @property
    def tier(self) -> Rule | None:
        return None if self.undecided else max(self.uses, default=Rule.COUNT)


def deductions(edges: Edges, known: Choices, rule: Rule, route: int = 0) -> Iterator[Deduction]:
    match rule:
        case Rule.COUNT:
            return count.deductions(edges, known)
        case Rule.NO_LOOP:
            return no_loop.deductions(edges, known)
        case Rule.ROOM:
            return room.deductions(edges, known)
        case Rule.GLANCE | Rule.LOOK_AHEAD:
            return supposition.deductions(edges, known, rule, route)


def lowest_deductions(edges: Edges, known: Choices) -> Iterator[Deduction]:
    """All that the lowest rule that can decide anything does, with reasons. The easiest to see come first."""
    _check_size(edges)
    for rule in Rule:
        found = list(deductions(edges, known, rule))
        edges.budget.spend(len(found))
        if rule.supposes:
            found = [supposition.explained(edges, known, deduction) for deduction in found]
        if found:
            return iter(sorted(found, key=_effort))
    return iter(())


def _effort(deduction: Deduction) -> int:
    if refutation := deduction.refutation:
        return (refutation.used | refutation.unused | refutation.fault.squares).bit_count()
    return deduction.squares.bit_count()


def _check_size(edges: Edges) -> None:
    if edges.squares.bit_count() > MOST_SQUARES:
        raise OutOfBudget


def grade(edges: Edges, top: Rule = Rule.LOOK_AHEAD, route: int = 0) -> Grade | None:
    """Decide all that the first two rules and those up to `top` can. `None` if the board breaks.

    `route` is a solution, if one is known.
    """
    _check_size(edges)
    if not (counted := edges.deduce(0, edges.every_edge)):
        return None
    known = after_rounds(edges, *counted, edges.every_edge, UNTIL_NOTHING_FOLLOWS)
    uses = {} if known == counted else {Rule.NO_LOOP: 1}
    while known and known.possible != known.forced:
        rules = (rule for rule in Rule if Rule.GLANCE <= rule <= top)
        findings = (one for rule in rules for one in deductions(edges, known, rule, route))
        if not (found := next(findings, None)):
            break
        uses[found.rule] = uses.get(found.rule, 0) + 1
        known = after_rounds(edges, *found.applied_to(known), found.used, UNTIL_NOTHING_FOLLOWS)
    return Grade(known, uses) if known else None
