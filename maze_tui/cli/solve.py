"""`maze solve`: print par and a best route."""

import sys
from collections.abc import Iterable

from maze_tui.cli.explain import explanation_json, explanation_text
from maze_tui.engine.budget import Budget
from maze_tui.engine.solver import solve
from maze_tui.notation.json_lines import to_json
from maze_tui.notation.reader.symbols import LoadedBoard
from maze_tui.notation.writing import board_text, route_drawing
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.solution import Solution, Status
from maze_tui.rules.state import GameState

EXIT_STATUS = {Status.SOLVED: 0, Status.UNSOLVABLE: 1, Status.UNKNOWN: 3}


def solve_boards(boards: Iterable[LoadedBoard], timeout: float, as_json: bool, explain: bool) -> int:
    worst = 0
    for number, puzzle in enumerate(board.puzzle for board in boards):
        solution = solve(GameState.begin(puzzle), Budget(timeout))
        if as_json:
            print(to_json(puzzle, solution, **(explanation_json(puzzle, timeout) if explain else {})))
        else:
            gap = "\n" if number else ""
            print(gap + _report(puzzle, solution, timeout))
            if explain:
                print(explanation_text(puzzle, timeout))
        sys.stdout.flush()
        worst = max(worst, EXIT_STATUS[solution.status])
    return worst


def _report(puzzle: Puzzle, solution: Solution, timeout: float) -> str:
    if solution.route:
        drawing = route_drawing(GameState.begin(puzzle).follow(solution.route))
        return f"{drawing}\nPar {solution.par}: {''.join(solution.route)}"
    if solution.status is Status.UNSOLVABLE:
        return f"{board_text(puzzle)}\nUnsolvable: no route exists."
    return f"{board_text(puzzle)}\nUnknown: no answer within the limits of memory and time ({timeout:g} s)."
