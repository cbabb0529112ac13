"""The steps that explain a `fill` or `numbers` position, in squares and edges, ready to word or draw."""

from collections.abc import Mapping
from itertools import chain
from typing import NamedTuple

from maze_tui.engine.bitboard import Position, each_bit
from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.engine.edges import Choices, Edges
from maze_tui.engine.reasoning import basic_rules, room
from maze_tui.engine.reasoning.deduction import Deduction, Flaw, Refutation, Rule
from maze_tui.engine.reasoning.ladder import easiest_deduction
from maze_tui.rules.grid import Edge, Square
from maze_tui.rules.state import GameState


class Breach(NamedTuple):
    """A `Fault` with its bitboards unpacked, and the steps that lead to it."""

    flaw: Flaw
    squares: tuple[Square, ...]
    chain: tuple["Step", ...] = ()

    @property
    def used(self) -> tuple[Edge, ...]:
        return tuple(edge for step in self.chain for edge in step.used)

    @property
    def unused(self) -> tuple[Edge, ...]:
        return tuple(edge for step in self.chain for edge in step.unused)


class RoomCount(NamedTuple):
    """The figures behind a step by the room rule."""

    doors: tuple[Edge, ...]
    linked: int
    """How many used edges cross the border already."""
    crossed_out: int
    """How many edges of the border are unused."""
    lacks: Mapping[Square, int]
    """How many more used edges each of its squares needs."""

    @property
    def needs(self) -> tuple[int, int]:
        """What its dark squares lack in all, and its light ones. The board's upper left square is dark."""
        dark = sum(lack for square, lack in self.lacks.items() if sum(square) % 2 == 0)
        return dark, sum(self.lacks.values()) - dark

    @property
    def by_colours(self) -> bool:
        """Whether the doors are decided by the chequerboard argument, not just by counting crossings."""
        return len(self.doors) == 2 and (self.linked > 0 or sum(self.needs) % 2 == 1)


class Step(NamedTuple):
    """A `Deduction`, with its bitboards unpacked."""

    rule: Rule
    used: tuple[Edge, ...]
    unused: tuple[Edge, ...]
    squares: tuple[Square, ...]
    premises: tuple[Edge, ...]
    rests_on: tuple[int, ...] = ()
    """The indexes of the earlier steps that decided its premises."""
    breach: Breach | None = None
    """How the board would break if the step were false."""
    room: RoomCount | None = None


class Explanation(NamedTuple):
    steps: tuple[Step, ...] = ()
    hardest: Rule | None = None
    """The hardest rule used, if the steps decide every edge."""
    breach: Breach | None = None
    """Why there is no route, if the steps show that."""
    gave_up: bool = False
    stuck_at: tuple[Square, ...] = ()
    """The squares that still have an open edge, if the rules can decide no more."""

    @property
    def tier(self) -> int | None:
        return self.hardest.tier if self.hardest else None


class _StrandTips:
    """The two tips of each strand of used edges, so that a long strand need not be walked at every step."""

    def __init__(self, state: GameState) -> None:
        self._ends = {state.position, state.puzzle.exit}
        self._other_tip: dict[Square, Square] = {}

    def join(self, link: Edge) -> bool:
        """Add a used edge. Returns whether it closes a ring, or joins the start to the exit."""
        first, second = link.squares
        tip, other = self._other_tip.pop(first, first), self._other_tip.pop(second, second)
        self._other_tip[tip], self._other_tip[other] = other, tip
        return tip == second or {tip, other} == self._ends


def explain(state: GameState, budget: Budget) -> Explanation:
    """Take the easiest step each time, until every edge is decided, the board breaks or no rule applies."""
    edges = Edges(Position.of(state), budget)
    known = Choices(0, edges.every_edge)
    drawn: list[Deduction] = []
    steps: list[Step] = []
    decided_by: dict[Edge, int] = {}
    strands = _StrandTips(state)
    try:
        fault = next(chain(basic_rules.faults(edges, known), room.whole_board_faults(edges, known)), None)
        while not fault and known.undecided:
            deduction = easiest_deduction(edges, known)
            if not deduction:
                fault = next(room.faults(edges, known), None)
                break
            drawn.append(deduction)
            step = step_of(edges, known, deduction)
            decided_by |= dict.fromkeys(step.used + step.unused, len(steps))
            steps.append(step._replace(rests_on=tuple(sorted({decided_by[edge] for edge in step.premises}))))
            known = deduction.applied_to(known)
            closing = [link for link in step.used if strands.join(link)]
            fault = next(basic_rules.faults(edges, known, deduction.used if closing else 0), None)
    except OutOfBudget:
        return Explanation(tuple(steps), gave_up=True)
    if fault:
        return Explanation(tuple(steps), breach=_breach_of(edges, Refutation.of(fault, drawn)))
    if known.undecided:
        open_squares = edges.position.grid.squares(edges.degrees(known.undecided)[0])
        return Explanation(tuple(steps), stuck_at=open_squares)
    return Explanation(tuple(steps), max((step.rule for step in steps), default=Rule.COUNT))


def _unpacked(edges: Edges, deduction: Deduction) -> Step:
    return Step(
        deduction.rule,
        edges.listed(deduction.used),
        edges.listed(deduction.unused),
        edges.position.grid.squares(deduction.squares),
        edges.listed(deduction.premises),
    )


def _breach_of(edges: Edges, refutation: Refutation) -> Breach:
    steps = tuple(_unpacked(edges, deduction) for deduction in refutation.chain)
    return Breach(refutation.fault.flaw, edges.position.grid.squares(refutation.fault.squares), steps)


def step_of(edges: Edges, known: Choices, deduction: Deduction) -> Step:
    step, squares = _unpacked(edges, deduction), deduction.squares
    if deduction.refutation:
        return step._replace(breach=_breach_of(edges, deduction.refutation))
    if deduction.rule is Rule.NO_LOOP:
        flaw = Flaw.EARLY_EXIT if squares & edges.ends == edges.ends else Flaw.LOOP
        return step._replace(breach=Breach(flaw, step.squares))
    if deduction.rule is Rule.IN_ORDER:
        return step._replace(breach=Breach(Flaw.OUT_OF_ORDER, step.squares))
    if deduction.rule is Rule.ROOM:
        border = edges.border(squares)
        lacks = {
            edges.position.grid.squares(square)[0]: room.still_needed(edges, known, square)
            for square in each_bit(squares)
        }
        doors = edges.listed(border & ~deduction.premises)
        linked, crossed_out = (border & known.forced).bit_count(), (border & ~known.possible).bit_count()
        return step._replace(room=RoomCount(doors, linked, crossed_out, lacks))
    return step
