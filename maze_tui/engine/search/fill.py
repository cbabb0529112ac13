"""Routes that visit every free square.

The search decides edges instead of extending a path. Each node finds a cover; if that has a loop, the
route must leave the loop somewhere, and the search branches on where.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from maze_tui.engine.bitboard import Path, Position, each_bit
from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.engine.edges import Choices, Edges
from maze_tui.engine.search.cover import Covers

STACK_BITS = 1 << 26
"""Bounds the depth of the search, and so its memory, on huge boards."""

PRIME = 1_000_000_007
"""Shrinks an edge set to a small key. Unlike `hash`, it does so alike on every machine."""

Node = tuple[int, int, int]
"""Forced edges, possible edges, and a cover to start from."""


def fill_paths(position: Position, budget: Budget) -> Iterator[Path]:
    """Every route, each once. Raises `OutOfBudget`."""
    edges = Edges(position, budget)
    covers = Covers(edges)
    stack: list[Iterator[Node]] = [iter([(0, edges.every_edge, 0)])]
    tried: Counter[int] = Counter()
    while stack:
        if len(stack) * edges.high > STACK_BITS:
            raise OutOfBudget
        if (node := next(stack[-1], None)) is None:
            stack.pop()
            continue
        forced, possible, near = node
        choices = edges.deduce(forced, possible)
        cover = choices and covers.find(choices, near)
        if not (choices and cover):
            continue
        cover, loops = covers.join_loops(cover, choices)
        if loops:
            # A loop has as many dark squares as light, so the route leaves it from a square of each colour.
            colours = (covers.dark, covers.light)
            cuts = [
                edges.touching(loop & colour) & ~edges.within(loop) for loop in loops for colour in colours
            ]
            # Few ways out make few branches, and a loop that keeps coming back is where the trouble is.
            cut = min(cuts, key=lambda cut: (cut & choices.possible).bit_count() / (1 + tried[cut % PRIME]))
            tried[cut % PRIME] += 1
            stack.append(_using_one_of(cut & choices.possible, choices, cover))
        else:
            yield edges.path(cover)
            stack.append(_other_than(cover, choices))


def count_fills(position: Position, limit: int) -> int:
    """How many routes there are, up to a limit."""
    return sum(1 for _ in islice(fill_paths(position, Budget()), limit))


def _using_one_of(exits: int, choices: Choices, cover: int) -> Iterator[Node]:
    forced, possible = choices
    for edge in each_bit(exits):
        yield forced | edge, possible, cover
        possible ^= edge


def _other_than(route: int, choices: Choices) -> Iterator[Node]:
    forced, possible = choices
    for edge in each_bit(route ^ forced):
        yield forced, possible ^ edge, route
        forced |= edge
