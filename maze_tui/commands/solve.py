"""`maze solve`: print par and a best route."""

from collections.abc import Sequence

from maze_tui.engine.solver import solve
from maze_tui.notation.json_lines import to_json
from maze_tui.notation.sources import read_boards
from maze_tui.notation.writing import board_text
from maze_tui.rules.solution import Status
from maze_tui.rules.state import GameState


def solve_boards(sources: Sequence[str], as_json: bool) -> int:
    status = 0
    for source in sources:
        for puzzle in read_boards(source):
            solution = solve(GameState.begin(puzzle))
            verdict = (
                f"Par {solution.par}: {''.join(solution.route)}" if solution.route else "No route exists."
            )
            print(to_json(puzzle, solution) if as_json else f"{board_text(puzzle)}\n{verdict}", flush=True)
            status |= solution.status is Status.UNSOLVABLE
    return status
