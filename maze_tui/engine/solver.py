"""The exact solver. It picks the search that suits what is left to visit."""

from maze_tui.engine.bitboard import Position
from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.engine.search.fill import fill_paths
from maze_tui.engine.search.gems import gem_path
from maze_tui.rules.grid import Direction, Edge
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.solution import Solution, Status
from maze_tui.rules.state import GameState


def solve(state: GameState, budget: Budget | None = None) -> Solution:
    """Find a shortest way to win from a position. With no budget, search until there is an answer."""
    if state.won:
        return Solution(Status.SOLVED, ())
    position, budget = Position.of(state), budget or Budget()
    try:
        if not position.required and not position.walls:
            path = position.grid.shortest_path(position.head, position.exit, position.free)
        elif position.required == position.free:
            path = next(fill_paths(position, budget), None)
        else:
            path = gem_path(position, budget)
    except OutOfBudget:
        return Solution(Status.UNKNOWN)
    return Solution(Status.SOLVED, position.grid.route(path)) if path else Solution(Status.UNSOLVABLE)


def winnable_by_revisiting(puzzle: Puzzle) -> bool:
    """Whether the board could be won if a square might be visited twice, and all other rules held."""
    goals = puzzle.numbers[1:] or (puzzle.exit,)
    locked = set(goals)
    reached, to_explore = {puzzle.start}, [puzzle.start]
    for goal in goals:
        while to_explore:
            square = to_explore.pop()
            for way in Direction:
                neighbour = square.step(way)
                if neighbour not in reached and puzzle.has_edge(Edge.leaving(square, way)):
                    reached.add(neighbour)
                    if neighbour not in locked:
                        to_explore.append(neighbour)
        if goal not in reached:
            return False
        to_explore.append(goal)
    return puzzle.required <= reached
