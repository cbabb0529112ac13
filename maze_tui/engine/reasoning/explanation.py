"""A whole fill board reasoned out, one step at a time."""

from typing import NamedTuple

from maze_tui.engine.bitboard import Position
from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.engine.edges import Choices, Edges
from maze_tui.engine.reasoning import count, no_loop, room
from maze_tui.engine.reasoning.deduction import Fault, Rule
from maze_tui.engine.reasoning.ladder import lowest_deductions
from maze_tui.engine.reasoning.steps import Breach, Step, breach_of, step_of
from maze_tui.rules.grid import Edge
from maze_tui.rules.state import GameState


class Explanation(NamedTuple):
    steps: tuple[Step, ...] = ()
    tier: Rule | None = None
    """Set if the steps decide every edge."""
    breach: Breach | None = None
    """Set if they show that there is no route."""
    gave_up: bool = False


def explain(state: GameState, budget: Budget) -> Explanation:
    edges = Edges(Position.of(state), budget)
    known = Choices(0, edges.every_edge)
    steps: list[Step] = []
    decided_by: dict[Edge, int] = {}
    try:
        fault = next(count.faults(edges, known), None) or next(room.whole_board_faults(edges, known), None)
        while not fault and known.possible != known.forced:
            if not (deduction := next(lowest_deductions(edges, known), None)):
                fault = next(room.faults(edges, known), None)
                break
            step = step_of(edges, known, deduction)
            decided_by |= dict.fromkeys(step.used + step.unused, len(steps))
            steps.append(step._replace(rests_on=tuple(sorted({decided_by[edge] for edge in step.premises}))))
            known = deduction.applied_to(known)
            fault = _new_fault(edges, known, deduction.used)
    except OutOfBudget:
        return Explanation(tuple(steps), gave_up=True)
    if fault:
        return Explanation(tuple(steps), breach=breach_of(edges, fault))
    if known.possible != known.forced:
        return Explanation(tuple(steps))
    return Explanation(tuple(steps), max((step.rule for step in steps), default=Rule.COUNT))


def _new_fault(edges: Edges, known: Choices, new_links: int) -> Fault | None:
    return next(count.faults(edges, known), None) or next(no_loop.faults(edges, known, new_links), None)
