"""The shortest route by dynamic programming over a line that sweeps the board.

Behind the line lie pieces of route. All that matters for the rest is where they cross the line and which
crossings belong together, so only the shortest way to each such *profile* is kept. The cost grows with the
board's width but not with its difficulty, which makes this the answer to IDA*'s rare bad boards.

A profile has two bits for each crossing. Pieces never cross each other, so they pair up like brackets.
"""

from typing import NamedTuple

from maze_tui.engine.budget import OutOfBudget, Search
from maze_tui.engine.edges import Choices, Edges

NONE, OPENS, CLOSES, TO_AN_END = range(4)
MEMORY_BYTES = 40_000_000
PROFILES_PER_NODE = 8
"""How many profiles take as long as one node of IDA*."""


class Outcome(NamedTuple):
    """The crossings that leave a square. Joining two pieces also changes the far end of one of them."""

    pair: int = NONE
    cost: int = 0
    far_end_of: int = 0
    becomes: int = NONE


def frontier_dp(edges: Edges, choices: Choices) -> Search:
    """Raises `OutOfBudget` when the profiles outgrow their memory."""
    rows, columns = edges.high // edges.stride, edges.stride - 1
    across, down = (1, 0, columns), (edges.stride, edges.high, rows)
    # The line lies along the shorter side.
    (step, beside, length), (line_step, ahead, lines) = (across, down) if columns <= rows else (down, across)
    # A tally is a set of edges with their number above it, so the smaller of two is the shorter.
    one_move = 1 << 2 * edges.high
    tallies = {0: 0}
    for line in range(lines):
        for place in range(length):
            square = 1 << line * line_step + place * step
            ways_on = {
                offset: edge + one_move
                for offset, edge in ((0, square << ahead), (2, square << beside))
                if edge & choices.possible
            }
            end, gem = bool(square & edges.ends), bool(square & edges.position.required)
            due = (square << ahead | square << beside) & choices.forced
            outcomes = [
                [
                    outcome
                    for outcome in _outcomes(pair & 3, pair >> 2, ways_on, end, gem)
                    if outcome.cost & due == due
                ]
                for pair in range(16)
            ]
            tallies = _pass_square(tallies, 2 * place, outcomes)
            yield 1 + len(tallies) // PROFILES_PER_NODE
            if len(tallies) * (edges.high // 4 + 150) > MEMORY_BYTES:
                raise OutOfBudget
        tallies = {profile << 2: tally for profile, tally in tallies.items()}
    return edges.path(tallies[0] % one_move) if tallies else None


def _pass_square(tallies: dict[int, int], at: int, outcomes: list[list[Outcome]]) -> dict[int, int]:
    """Move the line past one square, whose two crossings are at bit `at`."""
    after: dict[int, int] = {}
    for profile, tally in tallies.items():
        pair = profile >> at & 15
        for new_pair, cost, far_end_of, becomes in outcomes[pair]:
            changed = profile ^ (pair ^ new_pair) << at
            if becomes:
                partner = _partner(profile, at + far_end_of)
                changed = changed & ~(3 << partner) | becomes << partner
            total = tally + cost
            if changed not in after or total < after[changed]:
                after[changed] = total
    return after


def _outcomes(first: int, second: int, ways_on: dict[int, int], end: bool, gem: bool) -> list[Outcome]:
    """What may become of the two crossings that lead into a square. `ways_on` prices those that lead out."""
    # The start and the exit act as if one more piece, which reaches an end, led into them.
    third = TO_AN_END if end else NONE
    arriving = [(kind, offset) for kind, offset in ((first, 0), (second, 2), (third, 4)) if kind]
    match arriving:
        case []:
            stay_out = [] if gem else [Outcome()]
            corner = [Outcome(OPENS | CLOSES << 2, sum(ways_on.values()))] if len(ways_on) == 2 else []
            return stay_out + corner
        case [(kind, _)]:
            return [Outcome(kind << offset, cost) for offset, cost in ways_on.items()]
        case [(kind, offset), (other, other_offset)] if (kind, other) != (OPENS, CLOSES):
            if (kind, other) in ((CLOSES, OPENS), (TO_AN_END, TO_AN_END)):
                return [Outcome()]
            if kind == TO_AN_END or kind == other == OPENS:
                return [Outcome(far_end_of=other_offset, becomes=kind)]
            return [Outcome(far_end_of=offset, becomes=other)]
    return []


def _partner(profile: int, at: int) -> int:
    """Where the bracket that matches this one is."""
    kind = profile >> at & 3
    step, depth = 2 if kind == OPENS else -2, 1
    while depth:
        at += step
        found = profile >> at & 3
        depth += (found == kind) - (found == OPENS + CLOSES - kind)
    return at
