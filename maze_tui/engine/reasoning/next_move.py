"""The reasoning behind a `fill` or `numbers` hint: which marks are wrong, and what the right ones prove."""

from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from maze_tui.engine.bitboard import Position, each_bit
from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.engine.edges import Choices, Edges
from maze_tui.engine.reasoning.basic_rules import count_deductions
from maze_tui.engine.reasoning.deduction import Deduction, Rule
from maze_tui.engine.reasoning.ladder import grade, lowest_deductions
from maze_tui.engine.reasoning.steps import Step, step_of
from maze_tui.engine.search.fill import fill_paths
from maze_tui.rules.grid import Edge, Route, edges_along
from maze_tui.rules.pencil import Pencil
from maze_tui.rules.state import GameState

MOST_STEPS = 3
"""The most steps by the count rule that one hint may combine."""


class CheckedMarks(NamedTuple):
    wrong: frozenset[Edge]
    """The marks that no route from here agrees with."""
    route: Route
    """A winning route. If possible it agrees with all the other marks, or else with those at the head."""


class RuleInUse(NamedTuple):
    """The first place on a lesson's board where the lesson's rule is needed."""

    groundwork: Pencil
    """The marks that the easier rules give first."""
    step: Step


def check_marks(state: GameState, pencil: Pencil, route: Route, budget: Budget) -> CheckedMarks:
    """Find the wrong marks, given one winning route. Marks unchecked when the budget runs out are kept."""
    edges = Edges(Position.of(state), budget)
    links, crosses = edges.bits(pencil.links), edges.bits(pencil.crosses)
    given = edges.bits(edges_along(state.position, route))
    doubtful, wrong = links & ~given | crosses & given, 0

    def route_agreeing_with(marks: int) -> Route | None:
        obeying = Choices(marks & links, edges.every_edge & ~(marks & crosses))
        path = next(fill_paths(edges.position, budget, obeying), None)
        return edges.position.grid.route(path) if path else None

    with suppress(OutOfBudget):
        if doubtful:
            for mark in each_bit(doubtful):
                if not route_agreeing_with(mark):
                    wrong |= mark
            right = (links | crosses) & ~wrong
            at_marker = right & edges.touching(edges.position.head)
            route = route_agreeing_with(right) or route_agreeing_with(at_marker) or route
    return CheckedMarks(_marks_against_the_trail(state, pencil) | set(edges.listed(wrong)), route)


def steps_towards(state: GameState, pencil: Pencil, goal: Edge, budget: Budget) -> tuple[Step, ...]:
    """The start of a proof that the edge `goal` is used: one step, or a few similar steps by count.

    A full square's other edges are taken as unused, marked or not, so no step is spent on them.
    It is empty if the rules cannot prove that. Raises `OutOfBudget`.
    """
    edges = Edges(Position.of(state), budget)
    graded = grade(edges)
    if not graded or not graded.known.forced & edges.bits([goal]):
        return ()
    known = _confirmed(edges, pencil, graded.known)
    _, _, _, full = edges.survey(*known)
    known = Choices(known.forced, known.forced | known.possible & ~edges.touching(full))
    steps = []
    for deduction in _proof(edges, known, edges.bits([goal]))[:MOST_STEPS]:
        if deduction.rule is Rule.COUNT:
            # The proof omits unrelated steps, so more of this square's edges may be undecided. Count again.
            deduction = next(count_deductions(edges, known, deduction.squares), deduction)
        steps.append(step_of(edges, known, deduction))
        known = deduction.applied_to(known)
    if not steps:
        return ()
    first, *others = steps

    def is_like_the_first(step: Step) -> bool:
        counts = first.rule is Rule.COUNT and step.rule is Rule.COUNT
        inner = {state.position, state.puzzle.exit}.isdisjoint(first.squares + step.squares)
        return counts and inner and bool(step.used) == bool(first.used)

    return (first, *takewhile(is_like_the_first, others))


def first_use_of(rule: Rule, state: GameState, pencil: Pencil, budget: Budget) -> RuleInUse | None:
    """Apply the easier rules until they are stuck, and return the step that `rule` then makes.

    Returns `None` if it makes none, or if the player's marks already cover one. Raises `OutOfBudget`.
    """
    edges = Edges(Position.of(state), budget)
    known = Choices(0, edges.every_edge)
    wave = lowest_deductions(edges, known)
    while wave and wave[0].rule < rule:
        for deduction in wave:
            known = deduction.applied_to(known)
        wave = lowest_deductions(edges, known)
    marked = edges.bits(pencil.edges)
    if not wave or wave[0].rule is not rule or any(not found.decided & ~marked for found in wave):
        return None
    groundwork = Pencil().adding(edges.listed(known.forced), edges.listed(edges.every_edge & ~known.possible))
    # A corner shows the count rule better than the marker does, which needs only one link.
    clearest = next((found for found in wave if found.squares != edges.position.head), wave[0])
    return RuleInUse(groundwork, step_of(edges, known, clearest))


def _confirmed(edges: Edges, pencil: Pencil, proven: Choices) -> Choices:
    """The player's marks that the rules confirm. The rest are guesses, which a hint must not rely on."""
    crosses = edges.bits(pencil.crosses) & ~proven.possible
    return Choices(edges.bits(pencil.links) & proven.forced, edges.every_edge & ~crosses)


def _marks_against_the_trail(state: GameState, pencil: Pencil) -> frozenset[Edge]:
    walked, behind = set(edges_along(state.puzzle.start, state.route)), set(state.path[:-1])
    passed_by = {edge for edge in pencil.links - walked if not behind.isdisjoint(edge.squares)}
    return pencil.crosses & walked | passed_by


def _proof(edges: Edges, known: Choices, goal: int) -> list[Deduction]:
    """The fewest deductions found that decide the edge `goal`, reasoning breadth first."""
    for deduction in count_deductions(edges, known, among=edges.degrees(goal)[0]):
        if deduction.used & goal:
            return [deduction]  # No proof is shorter, so the rest of the board need not be looked at.
    drawn: list[Deduction] = []
    proofs: dict[int, frozenset[int]] = {}
    while not known.forced & goal:
        wave = lowest_deductions(edges, known)
        if not wave:
            break
        for deduction in wave:
            premises = (proofs.get(edge, ()) for edge in each_bit(deduction.premises))
            proof = frozenset([len(drawn)]).union(*premises)
            drawn.append(deduction)
            for edge in each_bit(deduction.decided):
                if edge not in proofs or len(proof) < len(proofs[edge]):
                    proofs[edge] = proof
            known = deduction.applied_to(known)
    return [drawn[number] for number in sorted(proofs.get(goal, ()))]
