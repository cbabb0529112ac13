"""The shortest route by dynamic programming (DP), sweeping a frontier across the board.

A *corridor* is a chain of squares with two edges each, and corridors meet at *junctions*. The sweep passes
the junctions one by one, and the *frontier* separates those passed from the rest. Behind it lie pieces of
route. A *profile* records which corridors those pieces cross the frontier by, and which crossings are the two
ends of one piece. Nothing else matters to the rest of the route, so only the shortest way to each profile is
kept, as a *tally*: one integer that holds the corridors used and their total length.

Each corridor across the frontier has a slot of a few bits in the profile. A slot holds 0 if unused,
`TO_AN_END` if its piece comes from the start or the exit, or else the number of the piece's other slot.
"""

from collections.abc import Generator
from heapq import nsmallest
from itertools import combinations

from maze_tui.engine.bitboard import Path, Search
from maze_tui.engine.budget import OutOfBudget
from maze_tui.engine.edges import Choices, Edges, graph_of
from maze_tui.frozen import Frozen

TO_AN_END = 1
SLOT_BITS = 5
SLOTS = range(2, 1 << SLOT_BITS)
MEMORY_BYTES = 40_000_000
MOST_JUNCTIONS = 2000
PROFILES_PER_NODE = 40
"""How many profiles count as one node of IDA*, when the two take turns."""
BEAM_WORK = 8000
"""The width of the beam search times the number of junctions, so a larger board gets a narrower beam."""
OPTIONAL_GROWTH, REQUIRED_GROWTH = 2.3, 1.4
"""Roughly the factor by which one more optional, or required, corridor across the frontier adds profiles."""

Change = tuple[int, int]
"""The bits of a profile to flip, and what to add to its tally."""


class Corridor(Frozen):
    squares: Path
    """From one junction to the next."""
    required: bool


Junctions = dict[int, list[int]]
"""The numbers of the corridors that meet at each junction. The start and the exit are junctions too."""


def frontier_dp(edges: Edges, choices: Choices) -> Search:
    """Search for a shortest route. Raises `OutOfBudget` on too many junctions, slots or profiles."""
    corridors, junctions = _contract(edges, choices)
    if len(junctions) > MOST_JUNCTIONS:
        raise OutOfBudget
    order = yield from _narrow_order(corridors, junctions)
    # A tally has a bit for each corridor, and their length in the bits above, so the smaller is the shorter.
    prices = [len(one.squares) - 1 << len(corridors) | 1 << number for number, one in enumerate(corridors)]
    tallies, slots = {0: 0}, dict[int, int]()
    for square in order:
        leaving = [number for number in junctions[square] if number not in slots]
        arriving = [slots.pop(number) for number in junctions[square] if number in slots]
        spare = [slot for slot in SLOTS if slot not in slots.values()]
        if len(spare) < len(leaving) or len(tallies) * (len(corridors) // 8 + 150) > MEMORY_BYTES:
            raise OutOfBudget
        slots.update(zip(leaving, spare, strict=False))
        junction = _Junction(
            arriving,
            {slots[number]: prices[number] for number in leaving},
            {slots[number] for number in leaving if corridors[number].required},
            is_end=bool(edges.ends >> square & 1),
            is_gem=bool(edges.position.required >> square & 1),
        )
        tallies = junction.passed(tallies)
        yield 1 + len(tallies) // PROFILES_PER_NODE
    if not tallies:
        return None
    used = (one for number, one in enumerate(corridors) if tallies[0] >> number & 1)
    return edges.path(sum(edges.along(corridor.squares) for corridor in used))


def _contract(edges: Edges, choices: Choices) -> tuple[list[Corridor], Junctions]:
    """Split the board into corridors and junctions. Every edge must lie on some route, as after `narrow`."""
    graph, forced = graph_of(edges, choices.possible), graph_of(edges, choices.forced)
    junctions: Junctions = {at: [] for at in graph if len(graph[at]) != 2 or edges.ends >> at & 1}
    corridors: list[Corridor] = []
    for junction in junctions:
        for step in graph[junction]:
            squares = [junction, step]
            while squares[-1] not in junctions:
                one, other = graph[squares[-1]]
                squares.append(other if one == squares[-2] else one)
            if junction < squares[-1]:
                junctions[junction].append(len(corridors))
                junctions[squares[-1]].append(len(corridors))
                # Deduction has forced every edge of a corridor that holds a gem.
                corridors.append(Corridor(squares, step in forced.get(junction, ())))
    return corridors, junctions


class _Sweep(Frozen):
    """A partial order of the junctions, as one candidate of the beam search.

    `profiles` estimates the number of profiles at this point, and `work` is its sum over the order so far.
    """

    work: float
    profiles: float
    crossing: frozenset[int]
    """The corridors that have just one end passed."""
    passed: int
    order: tuple[int, ...]


def _narrow_order(corridors: list[Corridor], junctions: Junctions) -> Generator[int, None, tuple[int, ...]]:
    """A beam search for an order that keeps few corridors across the frontier. It yields the work done."""
    growth = [REQUIRED_GROWTH if corridor.required else OPTIONAL_GROWTH for corridor in corridors]
    beam, width = [_Sweep(0, 1, frozenset(), 0, ())], max(BEAM_WORK // len(junctions), 1)
    for _ in junctions:
        steps: dict[int, tuple[float, float, _Sweep, int]] = {}
        for sweep in beam:
            ends = {corridors[number].squares[end] for number in sweep.crossing for end in (0, -1)}
            for junction in ends or junctions:
                passed = sweep.passed | 1 << junction
                if passed != sweep.passed and passed not in steps:
                    profiles = sweep.profiles
                    for number in junctions[junction]:
                        profiles *= 1 / growth[number] if number in sweep.crossing else growth[number]
                    steps[passed] = sweep.work + profiles, profiles, sweep, junction
        best = nsmallest(width, steps.items(), key=lambda step: step[1][0] + 8 * step[1][1])
        beam = [
            _Sweep(
                work, profiles, sweep.crossing ^ set(junctions[junction]), passed, (*sweep.order, junction)
            )
            for passed, (work, profiles, sweep, junction) in best
        ]
        yield 1 + len(steps) // 4
    return beam[0].order


class _Junction(Frozen):
    arriving: list[int]
    """The slots of the corridors that lead in from behind the frontier."""
    leaving: dict[int, int]
    """For each corridor that leads on, its slot and its *price*: what using it adds to a tally."""
    required: set[int]
    is_end: bool
    is_gem: bool

    def passed(self, tallies: dict[int, int]) -> dict[int, int]:
        """The tally of each profile after this junction.

        How a profile changes depends only on its `arriving` slots, so each such pattern is worked out once.
        """
        mask = sum(_holding(slot, SLOTS[-1]) for slot in self.arriving)
        changes = {arrived: self._changes(arrived) for arrived in {profile & mask for profile in tallies}}
        after: dict[int, int] = {}
        for profile, tally in tallies.items():
            for flipped, price in changes[profile & mask]:
                changed, total = profile ^ flipped, tally + price
                if changed not in after or total < after[changed]:
                    after[changed] = total
        return after

    def _changes(self, arrived: int) -> list[Change]:
        held = {slot: arrived // _holding(slot, 1) & SLOTS[-1] for slot in self.arriving}
        partners = {slot: partner for slot, partner in held.items() if partner}
        # The start and the exit need only one edge, so treat them as having one piece arriving already.
        far_ends = [*partners.values(), TO_AN_END] if self.is_end else [*partners.values()]
        if len(far_ends) > 2 or not partners.keys().isdisjoint(far_ends):
            return []  # A fork, or a loop.
        changes = [] if far_ends or self.is_gem or self.required else [(0, 0)]
        emptied = arrived ^ sum(_holding(far, slot) for slot, far in partners.items())
        for taken in combinations(self.leaving, 2 - len(far_ends)):
            if self.required.issubset(taken):
                one, other = *far_ends, *taken
                joined = _holding(one, other) | _holding(other, one)
                changes.append((emptied ^ joined, sum(self.leaving[slot] for slot in taken)))
        return changes


def _holding(slot: int, value: int) -> int:
    """The profile that has this value in this slot. An end has no slot."""
    return 0 if slot == TO_AN_END else value << SLOT_BITS * (slot - SLOTS[0])
