"""Grading a `fill` or `numbers` board for the person who set it: how many routes it has, and its level."""

from collections.abc import Iterator
from itertools import chain

from maze_tui.engine.bitboard import Path, each_bit
from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.engine.edges import Choices, Edges
from maze_tui.engine.reasoning.steps import Explanation, explain
from maze_tui.engine.search.fill import fill_paths
from maze_tui.frozen import Frozen
from maze_tui.rules.grid import Route, edges_along
from maze_tui.rules.modes import Level
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.solution import Solution, Status
from maze_tui.rules.state import GameState

LEVEL_OF_TIER = {1: Level.EASY, 2: Level.EASY, 3: Level.MEDIUM, 4: Level.HARD, 5: Level.EXPERT}
NODES_FOR_A_NEARER_ROUTE = 2000
"""Once a second route is known, only this much more search goes into finding one nearer to the first."""


class Grading(Frozen):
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
    return puzzle.mode.info.visits_every_square


def grade_board(puzzle: Puzzle, solution: Solution, seconds: float, budget: Budget | None = None) -> Grading:
    """Solve the board by deduction, and if need be search for a second route. Each may take `seconds`."""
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
    edges = Edges.of(state, budget.part(seconds))
    first, second = edges.bits(edges_along(puzzle.start, solution.route or ())), None
    try:
        for path in _ever_nearer_routes(edges, first):
            second = edges.position.grid.route(path)
            edges.budget.nodes = min(edges.budget.nodes, NODES_FOR_A_NEARER_ROUTE)
    except OutOfBudget:
        if not second:
            return Grading(explanation)
    return Grading(explanation, 2 if second else 1, second)


def _ever_nearer_routes(edges: Edges, first: int) -> Iterator[Path]:
    """Other routes, each sharing more edges with the first, so that a setter sees one small difference."""
    shared = 0
    for edge in chain([0], each_bit(first)):
        if edge & shared:
            continue
        paths = fill_paths(edges.position, edges.budget, Choices(shared | edge, edges.every_edge))
        if path := next((path for path in paths if edges.along(path) != first), None):
            shared = first & edges.along(path)
            yield path
        elif not edge:
            return  # There is no other route at all.
