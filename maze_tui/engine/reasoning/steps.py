"""The steps that explain a `fill` or `numbers` position, in squares and edges, ready to word or draw."""

from collections.abc import Mapping
from enum import Enum, auto
from itertools import chain

from maze_tui.engine.bitboard import each_bit
from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.engine.edges import Choices, Edges
from maze_tui.engine.reasoning import basic_rules, room
from maze_tui.engine.reasoning.deduction import Deduction, Flaw, Refutation, Rule
from maze_tui.engine.reasoning.ladder import easiest_deduction, explained_deductions
from maze_tui.frozen import Frozen
from maze_tui.rules.grid import Edge, Square
from maze_tui.rules.pencil import Pencil
from maze_tui.rules.state import GameState

MOST_SQUARES_TO_COLOUR = 6


class Breach(Frozen):
    """A `Fault` with its bitboards unpacked, and the steps that lead to it."""

    flaw: Flaw
    squares: tuple[Square, ...]
    chain: tuple["Step", ...] = ()

    @property
    def marks(self) -> Pencil:
        """The links and crosses of the chain."""
        return Pencil().adding(self.used, self.unused)

    @property
    def used(self) -> tuple[Edge, ...]:
        return tuple(edge for step in self.chain for edge in step.used)

    @property
    def unused(self) -> tuple[Edge, ...]:
        return tuple(edge for step in self.chain for edge in step.unused)


class RoomArgument(Enum):
    """The simplest way to see what a room does with its doors."""

    LOOSE_ENDS = auto()
    IN_AND_OUT = auto()
    COLOURS = auto()


class Room(Frozen):
    """The part of the board that a step by the room rule is about."""

    doors: tuple[Edge, ...]
    needs: Mapping[Square, int]
    """The squares that still need links, each with how many."""
    argument: RoomArgument

    @property
    def loose_ends(self) -> list[Square]:
        return [square for square, need in self.needs.items() if need == 1]

    @property
    def is_hard_to_count(self) -> bool:
        return self.argument is RoomArgument.COLOURS and len(self.needs) > MOST_SQUARES_TO_COLOUR


class Step(Frozen):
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
    room: Room | None = None

    @property
    def decided(self) -> tuple[Edge, ...]:
        return self.used + self.unused

    def applied_to(self, edges: Edges, known: Choices) -> Choices:
        return Choices(known.forced | edges.bits(self.used), known.possible & ~edges.bits(self.unused))

    @property
    def argument(self) -> RoomArgument | Flaw | None:
        """The kind of argument that it makes."""
        return self.room.argument if self.room else self.breach.flaw if self.breach else None

    @property
    def effort(self) -> int:
        """How many things a player must look at to check it."""
        if self.room:
            counted = {RoomArgument.LOOSE_ENDS: self.room.loose_ends, RoomArgument.COLOURS: self.room.needs}
            return len(self.room.doors) + len(counted.get(self.room.argument, ()))
        if self.breach and self.rule.supposes:
            return 2 + len(self.breach.used + self.breach.unused)  # With the way itself, and what breaks.
        return len(self.squares)


class Explanation(Frozen):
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
        """Add a used edge. Returns whether it closes a loop, or joins the start to the exit."""
        first, second = link.squares
        tip, other = self._other_tip.pop(first, first), self._other_tip.pop(second, second)
        self._other_tip[tip], self._other_tip[other] = other, tip
        return tip == second or {tip, other} == self._ends


def explain(state: GameState, budget: Budget) -> Explanation:
    """Take the easiest step each time, until every edge is decided, the board breaks or no rule applies."""
    edges = Edges.of(state, budget)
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
            decided_by |= dict.fromkeys(step.decided, len(steps))
            steps.append(step.replace(rests_on=tuple(sorted({decided_by[edge] for edge in step.premises}))))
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
    used, unused, premises = map(edges.listed, (deduction.used, deduction.unused, deduction.premises))
    return Step(deduction.rule, used, unused, edges.position.grid.squares(deduction.squares), premises)


def _breach_of(edges: Edges, refutation: Refutation) -> Breach:
    steps = tuple(_unpacked(edges, deduction) for deduction in refutation.chain)
    return Breach(refutation.fault.flaw, edges.position.grid.squares(refutation.fault.squares), steps)


def step_of(edges: Edges, known: Choices, deduction: Deduction) -> Step:
    step, squares = _unpacked(edges, deduction), deduction.squares
    if deduction.refutation:
        return step.replace(breach=_breach_of(edges, deduction.refutation))
    if deduction.rule is Rule.NO_LOOP:
        flaw = Flaw.EARLY_EXIT if squares & edges.ends == edges.ends else Flaw.LOOP
        return step.replace(breach=Breach(flaw, step.squares))
    if deduction.rule is Rule.IN_ORDER:
        return step.replace(breach=Breach(Flaw.OUT_OF_ORDER, step.squares))
    if deduction.rule is Rule.ROOM:
        return step.replace(room=_room_of(edges, known, deduction))
    return step


def _room_of(edges: Edges, known: Choices, deduction: Deduction) -> Room:
    grid, border = edges.position.grid, edges.border(deduction.squares)
    needs = {grid.square(at): room.still_needed(edges, known, at) for at in each_bit(deduction.squares)}
    doors = edges.listed(border & ~deduction.premises)
    if len(doors) == 1:
        argument = RoomArgument.LOOSE_ENDS
    elif border & known.forced or sum(needs.values()) % 2:
        argument = RoomArgument.COLOURS
    else:
        argument = RoomArgument.IN_AND_OUT
    return Room(doors, {square: need for square, need in needs.items() if need}, argument)


def steps_by(rule: Rule, edges: Edges, known: Choices) -> list[Step]:
    """Every step that one rule makes from what is known, the easiest to check first."""
    steps = (step_of(edges, known, deduction) for deduction in explained_deductions(edges, known, rule))
    return sorted(steps, key=_how_hard)


def _how_hard(step: Step) -> tuple[bool, int, int]:
    squares = step.room.needs if step.room else step.breach.squares if step.breach else step.squares
    return bool(step.room and step.room.is_hard_to_count), step.effort, len(squares)


def marks_of(edges: Edges, known: Choices) -> Pencil:
    return Pencil().adding(edges.listed(known.forced), edges.listed(edges.every_edge & ~known.possible))
