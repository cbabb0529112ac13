"""Grading a `fill` or `numbers` board for the person who set it: how many routes it has, and its level."""

from typing import NamedTuple

from maze_tui.engine.bitboard import Position
from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.engine.reasoning.steps import Explanation, explain
from maze_tui.engine.search.fill import fill_paths
from maze_tui.rules.grid import Route
from maze_tui.rules.modes import MODES, Level
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.solution import Solution, Status
from maze_tui.rules.state import GameState

LEVEL_OF_TIER = {1: Level.EASY, 2: Level.EASY, 3: Level.MEDIUM, 4: Level.HARD, 5: Level.EXPERT}


class Grading(NamedTuple):
    """What is known of a board's routes: the reasoning, their number, and a second one if there is one."""

    explanation: Explanation = Explanation()
    routes: int | None = None
    """0, 1, or 2 for two or more. `None` if that is unknown, or boards of this mode are not graded."""
    second_route: Route | None = None

    @property
    def level(self) -> Level | None:
        tier = self.explanation.tier
        return LEVEL_OF_TIER[tier] if tier else None


def can_be_graded(puzzle: Puzzle) -> bool:
    return MODES[puzzle.mode].visits_every_square


def grade_board(puzzle: Puzzle, solution: Solution, seconds: float, budget: Budget | None = None) -> Grading:
    """Solve the board by deduction and, if that does not settle it, search for a second route.

    Each of the two stages may take up to `seconds` of the budget.
    """
    if not can_be_graded(puzzle):
        return Grading()
    state, budget = GameState.begin(puzzle), budget or Budget()
    explanation = explain(state, budget.part(seconds))
    if explanation.breach or solution.status is Status.UNSOLVABLE:
        return Grading(explanation, routes=0)
    if explanation.tier:
        return Grading(explanation, routes=1)
    if solution.status is Status.UNKNOWN:
        return Grading(explanation)
    position = Position.of(state)
    routes = map(position.grid.route, fill_paths(position, budget.part(seconds)))
    try:
        second = next((route for route in routes if route != solution.route), None)
    except OutOfBudget:
        return Grading(explanation)
    return Grading(explanation, 2 if second else 1, second)
