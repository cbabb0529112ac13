"""What the moves that a hint passes over would cost. Every figure comes from the exact solver."""

from typing import NamedTuple

from maze_tui.engine.bitboard import Position
from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.engine.dead_ends import cut_off
from maze_tui.engine.search.gems import gem_path
from maze_tui.engine.solver import solve
from maze_tui.rules.grid import Direction, Route, Square
from maze_tui.rules.solution import Status
from maze_tui.rules.state import GameState


class Cost(NamedTuple):
    extra_moves: int | None
    """`None` if there is then no win."""
    cut_off: Square | None = None


def cost_of_move(state: GameState, way: Direction, best: int, budget: Budget) -> Cost | None:
    """Against a finish in `best` moves. `None` if the search ran out."""
    after = state.move(way)
    if stranded := cut_off(after):
        return Cost(None, stranded)
    finish = solve(after, budget)
    if finish.status is Status.UNKNOWN:
        return None
    return Cost(None if finish.par is None else 1 + finish.par - best)


def other_ways(state: GameState, best: Route, budget: Budget) -> dict[Direction, Cost]:
    others = (way for way in state.legal_moves if way != best[0])
    return {way: cost for way in others if (cost := cost_of_move(state, way, len(best), budget))}


def nearer_gem(state: GameState, target: Square) -> Square | None:
    """A nearest gem, unless the target is one."""
    position = Position.of(state)
    grid = position.grid
    for ring in grid.rings(position.head, position.free):
        if gems := ring & position.required:
            return None if gems & grid.bit(target) else grid.square(gems)
    return None


def cost_of_taking_first(state: GameState, gem: Square, best: int, budget: Budget) -> Cost | None:
    position = Position.of(state)
    try:
        path = gem_path(position, budget, first_gem=position.grid.bit(gem).bit_length() - 1)
    except OutOfBudget:
        return None
    return Cost(len(path) - 1 - best if path else None)
