"""The coach judges a game: whether it can be won, where it went wrong, and what other moves would cost."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache

from maze_tui.engine.bitboard import Position
from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.engine.edges import Edges
from maze_tui.engine.search.gems import gem_path
from maze_tui.engine.solver import solve
from maze_tui.frozen import Frozen
from maze_tui.rules.grid import Direction, Route, Square
from maze_tui.rules.solution import Solution, Status
from maze_tui.rules.state import GameState


class Verdict(Frozen):
    """The solver's judgement of the moves so far. A count or route that it could not prove is `None`."""

    finish: Solution
    """The solver's answer from the current position."""
    winnable_moves: int | None = None
    """The number of moves, from the start, after which the game could still be won."""
    sound_moves: int | None = None
    """The number of *sound* moves: those after which it could still be won at par, the fewest moves."""
    best: Route | None = None
    """A best route from the start that begins with all the sound moves."""

    def good_moves(self, state: GameState) -> int | None:
        """The number of moves before the one that lost the game, or else before the one that lost par."""
        counts = (self.winnable_moves, self.sound_moves)
        return next((good for good in counts if good is not None and good < state.moves), None)


class Cost(Frozen):
    extra_moves: int | None
    """How many moves longer than the best finish a choice makes the game. `None` if it loses."""
    cut_off: Square | None = None


def cut_off(state: GameState, may_revisit: bool = False) -> Square | None:
    """A number, or else the exit, or else a required square, that the player can no longer reach."""
    if state.won:
        return None
    edges = Edges.of(state)
    position, grid = edges.position, edges.position.grid
    # A number blocks the way until its turn comes.
    passable = position.head | position.free & ~edges.numbered
    reached = edges.component(position.head, edges.within(passable) & edges.every_edge)
    for number in position.numbers[1:-1]:
        if not edges.across(number, edges.every_edge) & reached:
            return grid.square(number)
        passable |= number
        reached = edges.component(reached, edges.within(passable) & edges.every_edge)
    last_squares = reached ^ position.head if position.required and not may_revisit else reached
    if not edges.across(position.exit, edges.every_edge) & last_squares:
        return state.puzzle.exit
    stranded = position.required & ~reached
    return grid.square(stranded) if stranded else None


def assess(state: GameState, solution: Solution, budget: Budget) -> Verdict:
    """Judge the moves of a game. `solution` is the solver's answer from its start."""
    played = state.route

    @cache
    def finish_after(moves: int) -> Solution:
        if solution.route is not None and solution.route[:moves] == played[:moves]:
            return Solution(Status.SOLVED, solution.route[moves:])
        return solve(state.rewind(moves), budget) if moves else solution

    def last_move_before(spoilt: Callable[[int, int | None], bool]) -> int | None:
        def is_spoilt(moves: int) -> bool:
            if finish_after(moves).status is Status.UNKNOWN:
                raise OutOfBudget
            return spoilt(moves, finish_after(moves).par)

        try:
            if not is_spoilt(state.moves):
                return state.moves
            # A game that is spoilt stays spoilt, so the moves can be bisected.
            first_spoilt = bisect_left(range(state.moves), True, key=is_spoilt)
        except OutOfBudget:
            return None
        return first_spoilt - 1 if first_spoilt else None

    winnable = last_move_before(lambda _, rest: rest is None)
    sound = None
    if solution.par is not None:
        sound = last_move_before(lambda moves, rest: rest is None or moves + rest != solution.par)
    best = solution.route if sound is None else played[:sound] + (finish_after(sound).route or ())
    return Verdict(finish_after(state.moves), winnable, sound, best)


def cost_of_move(state: GameState, way: Direction, best: int, budget: Budget) -> Cost | None:
    """What a move costs, compared with a finish in `best` moves. `None` if the budget ran out."""
    after = state.move(way)
    if stranded := cut_off(after):
        return Cost(None, stranded)
    finish = solve(after, budget)
    if finish.status is Status.UNKNOWN:
        return None
    return Cost(None if finish.par is None else 1 + finish.par - best)


def other_ways(state: GameState, best: Route, budget: Budget) -> dict[Direction, Cost]:
    costs = {way: cost_of_move(state, way, len(best), budget) for way in state.legal_moves if way != best[0]}
    return {way: cost for way, cost in costs.items() if cost}


def nearer_gem(state: GameState, target: Square) -> Square | None:
    """A gem that is nearer to the player than `target`, if there is one."""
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
