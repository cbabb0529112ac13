"""What a setter is told of a board. It gives no route away."""

from maze_tui.engine.grading import Grading
from maze_tui.messages.events import why_no_route
from maze_tui.messages.words import count
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.solution import Solution, Status


def verdict(puzzle: Puzzle, solution: Solution, grading: Grading) -> str:
    if solution.status is Status.UNSOLVABLE or grading.routes == 0:
        return f"No route. {why_no_route(puzzle)}".rstrip()
    if grading.level:
        return f"One route, level {grading.level}."
    if grading.routes == 1:
        return "One route, but the rules do not find it, so it has no level."
    if grading.routes:
        return "Several routes, so it has no level."
    if solution.par:
        return f"It can be won, in {count(solution.par, 'move')}."
    return "No verdict: the search found no answer in time."
