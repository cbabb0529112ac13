"""The few steps that bring a fill game nearest to its next move, given the player's pencil marks."""

from typing import NamedTuple

from maze_tui.engine.bitboard import Position, each_bit
from maze_tui.engine.budget import Budget
from maze_tui.engine.edges import Choices, Edges
from maze_tui.engine.reasoning import count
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
    """Set if the steps, or the marks alone, prove it."""


def next_steps(state: GameState, pencil: Pencil, budget: Budget) -> NextSteps:
    """For a game that can be won. Raises `OutOfBudget`."""
    edges = Edges(Position.of(state), budget)
    if not (graded := grade(edges)):
        return NextSteps(frozenset())
    links, crosses, (used, possible) = edges.bits(pencil.links), edges.bits(pencil.crosses), graded.known
    wrong = _belied_by_the_trail(state, pencil) | set(edges.listed(links & ~possible | crosses & used))
    # A mark that reasoning can neither confirm nor refute is left alone, and is not built on.
    known = Choices(links & used, edges.every_edge & ~(crosses & ~possible))
    move = edges.touching(edges.position.head) & used
    if not move:
        return NextSteps(wrong)
    steps = []
    for deduction in _first_few(_proof(edges, known, move)):
        if deduction.rule is Rule.COUNT:
            # With fewer edges decided than when it was found, it decides more of them.
            at_square = (one for one in count.deductions(edges, known) if one.squares == deduction.squares)
            deduction = next(at_square, deduction)
        steps.append(step_of(edges, known, deduction))
        known = deduction.applied_to(known)
    ways = (
        way for way in state.legal_moves if edges.bits([Edge.leaving(state.position, way)]) & known.forced
    )
    return NextSteps(wrong, tuple(steps), next(ways, None))


def _belied_by_the_trail(state: GameState, pencil: Pencil) -> frozenset[Edge]:
    walked, behind = set(edges_along(state.puzzle.start, state.route)), set(state.path[:-1])
    passed_by = {edge for edge in pencil.links - walked if not behind.isdisjoint(edge.squares)}
    return pencil.crosses & walked | passed_by


def _proof(edges: Edges, known: Choices, goal: int) -> list[Deduction]:
    """Reason breadth first until the goal is decided, and keep for each edge its shortest proof."""
    drawn: list[Deduction] = []
    proofs: dict[int, frozenset[int]] = {}
    while not known.forced & goal and (wave := list(lowest_deductions(edges, known))):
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
    """A step by one of the higher rules takes some thought, so it comes alone unless the move is in sight."""
    few = proof[:MOST_STEPS]
    higher = [number for number, deduction in enumerate(few) if deduction.rule >= Rule.GLANCE]
    if not higher or (len(higher) == 1 and few == proof):
        return few
    return few[: higher[0] or 1]
