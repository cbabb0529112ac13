"""The reasoning behind a `fill` hint: the first few steps from the player's marks to the next move."""

from typing import NamedTuple

from maze_tui.engine.bitboard import Position, each_bit
from maze_tui.engine.budget import Budget
from maze_tui.engine.edges import Choices, Edges
from maze_tui.engine.reasoning.basic_rules import count_deductions
from maze_tui.engine.reasoning.deduction import Deduction, Rule
from maze_tui.engine.reasoning.ladder import grade, lowest_deductions
from maze_tui.engine.reasoning.steps import Step, step_of
from maze_tui.rules.grid import Direction, Edge, edges_along
from maze_tui.rules.pencil import Pencil
from maze_tui.rules.state import GameState

MOST_STEPS = 3


class NextSteps(NamedTuple):
    wrong_marks: frozenset[Edge]
    steps: tuple[Step, ...] = ()
    move: Direction | None = None
    """The next move, if the steps or the player's marks prove it."""


def next_steps(state: GameState, pencil: Pencil, budget: Budget) -> NextSteps:
    """Check the marks, and reason on from the right ones. The game must be winnable. Raises `OutOfBudget`."""
    edges = Edges(Position.of(state), budget)
    graded = grade(edges)
    if not graded:
        return NextSteps(frozenset())
    used, possible = graded.known
    links, crosses = edges.bits(pencil.links), edges.bits(pencil.crosses)
    wrong = _marks_against_the_trail(state, pencil) | set(edges.listed(links & ~possible | crosses & used))
    # A mark that reasoning can neither confirm nor refute is left alone, and is not built on.
    known = Choices(links & used, edges.every_edge & ~(crosses & ~possible))
    move = edges.touching(edges.position.head) & used
    if not move:
        return NextSteps(wrong)
    steps = []
    for deduction in _first_few(_proof(edges, known, move)):
        if deduction.rule is Rule.COUNT:
            # The proof skips steps, so count again: more of this square's edges may be undecided.
            deduction = next(count_deductions(edges, known, deduction.squares), deduction)
        steps.append(step_of(edges, known, deduction))
        known = deduction.applied_to(known)
    proven = edges.listed(known.forced & move)
    ways = (way for way in state.legal_moves if Edge.leaving(state.position, way) in proven)
    return NextSteps(wrong, tuple(steps), next(ways, None))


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


def _first_few(proof: list[Deduction]) -> list[Deduction]:
    """The steps to show. One by glance or a higher rule comes alone, unless the whole proof fits."""
    few = proof[:MOST_STEPS]
    higher = [number for number, deduction in enumerate(few) if deduction.rule >= Rule.GLANCE]
    if not higher or (len(higher) == 1 and few == proof):
        return few
    return few[: max(higher[0], 1)]
