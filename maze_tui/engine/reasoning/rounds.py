"""A round draws every conclusion of count and no loop at once, all from the same state."""

from maze_tui.engine.edges import Choices, Edges
from maze_tui.engine.reasoning import count, no_loop


def after_rounds(edges: Edges, used: int, possible: int, new_links: int, rounds: int) -> Choices | None:
    """`None` if the board is broken by then. Only the strands that hold `new_links` need looking at."""
    while True:
        edges.budget.spend()
        starved, crowded, tight, full = count.survey(edges, used, possible)
        if starved or crowded:
            return None
        banned = edges.touching(full)
        if new_links:
            for strand in no_loop.strands(edges, used, (new_links | new_links >> edges.high) & edges.low):
                if no_loop.flaw_of(edges, used, strand):
                    return None
                if rounds:
                    banned |= edges.within(no_loop.kept_apart(edges, used, strand))
        undecided = possible ^ used
        new_links, banned = edges.touching(tight) & undecided, banned & undecided
        if not (rounds and (new_links or banned)):
            return Choices(used, possible)
        if new_links & banned:
            return None
        used, possible, rounds = used | new_links, possible ^ banned, rounds - 1
