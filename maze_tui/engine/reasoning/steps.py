"""A deduction as plain data, with all that it takes to put it into words or to draw it."""

from typing import NamedTuple

from maze_tui.engine.bitboard import Position
from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.engine.edges import Choices, Edges
from maze_tui.engine.reasoning import count, no_loop, room
from maze_tui.engine.reasoning.deduction import Deduction, Fault, Flaw, Rule
from maze_tui.engine.reasoning.ladder import lowest_deductions
from maze_tui.rules.grid import Edge, Square
from maze_tui.rules.state import GameState


class Breach(NamedTuple):
    """Where and how a board breaks, and the edges that would be forced on the way there."""

    flaw: Flaw
    squares: tuple[Square, ...]
    used: tuple[Edge, ...] = ()
    unused: tuple[Edge, ...] = ()


class RoomCount(NamedTuple):
    doors: tuple[Edge, ...]
    crossed: bool
    """Whether a used edge crosses the border already."""
    needs: tuple[int, int]
    """How many more edges its squares need: those whose row and column add up to an even number, and odd."""


class Step(NamedTuple):
    rule: Rule
    used: tuple[Edge, ...]
    unused: tuple[Edge, ...]
    squares: tuple[Square, ...]
    premises: tuple[Edge, ...]
    rests_on: tuple[int, ...] = ()
    """The numbers of the earlier steps that decided its premises."""
    breach: Breach | None = None
    """What the opposite would lead to."""
    room: RoomCount | None = None


def step_of(edges: Edges, known: Choices, deduction: Deduction) -> Step:
    grid, squares = edges.position.grid, deduction.squares
    step = Step(
        deduction.rule,
        edges.listed(deduction.used),
        edges.listed(deduction.unused),
        grid.squares(squares),
        edges.listed(deduction.premises),
    )
    if refutation := deduction.refutation:
        breach = breach_of(edges, refutation.fault)
        return step._replace(
            breach=breach._replace(used=edges.listed(refutation.used), unused=edges.listed(refutation.unused))
        )
    if deduction.rule is Rule.NO_LOOP:
        flaw = Flaw.EARLY_EXIT if squares & edges.ends == edges.ends else Flaw.LOOP
        return step._replace(breach=Breach(flaw, step.squares))
    if deduction.rule is Rule.ROOM:
        border = edges.border(squares)
        dark, light = (
            room.still_needed(edges, known, squares & colour) for colour in (grid.dark, ~grid.dark)
        )
        doors = edges.listed(border & ~deduction.premises)
        return step._replace(room=RoomCount(doors, bool(border & known.forced), (dark, light)))
    return step


def breach_of(edges: Edges, fault: Fault) -> Breach:
    return Breach(fault.flaw, edges.position.grid.squares(fault.squares))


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
