"""The board as junctions and the corridors between them, and a good order in which to pass the junctions."""

from collections.abc import Generator
from heapq import nsmallest
from typing import NamedTuple

from maze_tui.engine.bitboard import Path
from maze_tui.engine.edges import Choices, Edges
from maze_tui.engine.graph import graph_of

BEAM_WORK = 8000
"""Shared among the junctions, so that a larger board gets a narrower beam."""
OPTIONAL_GROWTH, REQUIRED_GROWTH = 2.3, 1.4
"""About how many times more profiles there are with one more such corridor across the frontier."""


class Corridor(NamedTuple):
    squares: Path
    """From one junction to the next."""
    required: bool


Junctions = dict[int, list[int]]
"""The numbers of the corridors at each. The start and the exit are junctions too."""


def contract(edges: Edges, choices: Choices) -> tuple[list[Corridor], Junctions]:
    """Every edge must lie on some route, as after `narrow`."""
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


class _Sweep(NamedTuple):
    work: float
    """The profiles so far."""
    profiles: float
    crossing: frozenset[int]
    """The corridors that have just one end passed."""
    passed: int
    order: tuple[int, ...]


def narrow_order(corridors: list[Corridor], junctions: Junctions) -> Generator[int, None, tuple[int, ...]]:
    """A beam search for an order that keeps few corridors across the frontier. It yields the work done."""
    growth = [REQUIRED_GROWTH if corridor.required else OPTIONAL_GROWTH for corridor in corridors]
    beam, width = [_Sweep(0, 1, frozenset(), 0, ())], max(BEAM_WORK // len(junctions), 1)
    for _ in junctions:
        steps: dict[int, tuple[float, float, _Sweep, int]] = {}
        for sweep in beam:
            ends = {corridors[number].squares[end] for number in sweep.crossing for end in (0, -1)}
            for junction in ends or junctions:
                if (passed := sweep.passed | 1 << junction) != sweep.passed and passed not in steps:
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
