"""How a game stands, and where it went wrong."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.engine.solver import solve
from maze_tui.rules.grid import Route
from maze_tui.rules.solution import Solution, Status
from maze_tui.rules.state import GameState


class Verdict(NamedTuple):
    """What the solver makes of the moves so far. `None` is whatever it could not prove."""

    finish: Solution
    """The best way on from here."""
    winnable_moves: int | None = None
    """How many of the moves left a win within reach."""
    sound_moves: int | None = None
    """How many of them left par within reach."""
    best: Route | None = None
    """A best route from the start that begins with all the sound moves."""

    def good_moves(self, state: GameState) -> int | None:
        """How many came before the move that lost the game, or else the one that lost par."""
        counts = (self.winnable_moves, self.sound_moves)
        return next((good for good in counts if good is not None and good < state.moves), None)


def assess(state: GameState, solution: Solution, budget: Budget) -> Verdict:
    """Judge a game, given the answer from its start."""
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
            # What is spoilt stays spoilt, so the moves can be bisected.
            last = (
                bisect_left(range(state.moves), True, key=is_spoilt) - 1
                if is_spoilt(state.moves)
                else state.moves
            )
        except OutOfBudget:
            return None
        return last if last >= 0 else None

    winnable = last_move_before(lambda _, rest: rest is None)
    sound = None
    if solution.par is not None:
        sound = last_move_before(lambda moves, rest: rest is None or moves + rest != solution.par)
    best = solution.route if sound is None else played[:sound] + (finish_after(sound).route or ())
    return Verdict(finish_after(state.moves), winnable, sound, best)
