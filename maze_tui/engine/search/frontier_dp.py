"""The shortest route by dynamic programming over a frontier that passes the junctions one by one.

Behind the frontier lie pieces of route. All that matters for the rest is which corridors they cross it by,
and which crossings belong together, so only the shortest way to each such *profile* is kept. The cost grows
with the frontier's width but not with the board's difficulty.

Each corridor across the frontier has a slot of a few bits in the profile. A slot holds 0 if unused,
`TO_AN_END` if its piece comes from the start or the exit, or else the place of the piece's other slot.
"""

from itertools import combinations
from typing import NamedTuple

from maze_tui.engine.budget import OutOfBudget, Search
from maze_tui.engine.edges import Choices, Edges
from maze_tui.engine.search.corridors import contract, narrow_order

TO_AN_END = 1
SLOT_BITS = 5
SLOTS = range(2, 1 << SLOT_BITS)
MEMORY_BYTES = 40_000_000
MOST_JUNCTIONS = 2000
PROFILES_PER_NODE = 40
"""How many profiles count as one node of IDA*, when the two take turns."""

Change = tuple[int, int]
"""The bits of a profile to flip, and what to add to its tally."""


def frontier_dp(edges: Edges, choices: Choices) -> Search:
    """Raises `OutOfBudget` when the profiles outgrow their memory."""
    corridors, junctions = contract(edges, choices)
    if len(junctions) > MOST_JUNCTIONS:
        raise OutOfBudget
    order = yield from narrow_order(corridors, junctions)
    # A tally is a set of corridors with their length above it, so the smaller of two is the shorter.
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


class _Junction(NamedTuple):
    arriving: list[int]
    """The slots of the corridors that lead in from behind the frontier."""
    leaving: dict[int, int]
    """The slot and the price of each that leads on."""
    required: set[int]
    is_end: bool
    is_gem: bool

    def passed(self, tallies: dict[int, int]) -> dict[int, int]:
        """What arrives settles the whole change, so it is worked out once for all profiles alike in that."""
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
        partners = {
            slot: held for slot in self.arriving if (held := arrived // _holding(slot, 1) & SLOTS[-1])
        }
        # The start and the exit act as if one more piece, which reaches an end, led into them.
        far_ends = [*partners.values(), TO_AN_END] if self.is_end else [*partners.values()]
        if len(far_ends) > 2 or not partners.keys().isdisjoint(far_ends):
            return []  # A fork, or a ring.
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
