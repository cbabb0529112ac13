"""A deduction as plain data, with all that it takes to put it into words or to draw it."""

from typing import NamedTuple

from maze_tui.engine.edges import Choices, Edges
from maze_tui.engine.reasoning import room
from maze_tui.engine.reasoning.deduction import Deduction, Fault, Flaw, Rule
from maze_tui.rules.grid import Edge, Square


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
