"""`maze solve` prints par, a best route and its reasons; `maze check` says whether a given route wins."""

import json
import sys
from argparse import Namespace
from itertools import pairwise

from maze_tui.cli.arguments import read_options
from maze_tui.cli.streams import each_board
from maze_tui.engine.budget import Budget
from maze_tui.engine.grading import Grading, can_be_graded, grade_board
from maze_tui.engine.solver import solve
from maze_tui.messages import events
from maze_tui.messages.steps import Names, conclusion, step_text
from maze_tui.messages.words import count, place
from maze_tui.notation.codes import to_code
from maze_tui.notation.json_lines import to_json
from maze_tui.notation.moves import parse_route
from maze_tui.notation.writing import board_text, route_drawing
from maze_tui.rules.grid import Route
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.solution import Solution, Status
from maze_tui.rules.state import GameState, IllegalMove

EXIT_STATUS = {Status.SOLVED: 0, Status.UNSOLVABLE: 1, Status.UNKNOWN: 3}


def solve_boards(options: Namespace) -> int:
    worst, timeout = 0, options.timeout
    for number, board in enumerate(each_board(options.boards, read_options(options))):
        puzzle, start = board.puzzle, GameState.begin(board.puzzle)
        solution = solve(start, Budget(timeout))
        grading = grade_board(puzzle, solution, timeout) if options.explain else None
        if options.json:
            print(to_json(puzzle, solution, **_explanation_json(start, grading) if grading else {}))
        else:
            print(("\n" if number else "") + _report(puzzle, solution, timeout))
            if grading:
                print(f"Code: {to_code(puzzle)}\n{_explanation_text(start, solution, grading)}")
        sys.stdout.flush()
        worst = max(worst, EXIT_STATUS[solution.status])
    return worst


def _report(puzzle: Puzzle, solution: Solution, timeout: float) -> str:
    if solution.route:
        drawing = route_drawing(GameState.begin(puzzle).follow(solution.route))
        return f"{drawing}\nPar {solution.par}: {''.join(solution.route)}"
    if solution.status is Status.UNSOLVABLE:
        return f"{board_text(puzzle)}\nUnsolvable: no route exists.\n{events.why_no_route(puzzle)}".rstrip()
    return f"{board_text(puzzle)}\nUnknown: no answer within the limits of memory and time ({timeout:g} s)."


def _explanation_json(start: GameState, grading: Grading) -> dict[str, object]:
    explanation, names = grading.explanation, Names(start, "the start")
    steps = [
        {"rule": step.rule.label, "used": step.used, "unused": step.unused, "text": step_text(step, names)}
        for step in explanation.steps
    ]
    return {
        "tier": explanation.tier,
        "steps": steps,
        "conclusion": conclusion(explanation, names) if can_be_graded(start.puzzle) else None,
        "routes": grading.routes,
        "level": grading.level,
    }


def _explanation_text(start: GameState, solution: Solution, grading: Grading) -> str:
    if not can_be_graded(start.puzzle):
        return f"Only fill and numbers boards are explained, and this one is {start.puzzle.mode}."
    explanation, names = grading.explanation, Names(start, "the start")
    lines = []
    for number, step in enumerate(explanation.steps, 1):
        earlier = f" (from {', '.join(str(other + 1) for other in step.rests_on)})" if step.rests_on else ""
        lines.append(f"{number}. {step.rule.label.capitalize()}{earlier}: {step_text(step, names)}")
    # The verdict comes after the steps, or they would scroll it off the screen.
    return "\n".join([*lines, _verdict(start, solution, grading), conclusion(explanation, names)])


def _verdict(start: GameState, solution: Solution, grading: Grading) -> str:
    if solution.route and grading.second_route:
        comparison = _comparison(start.follow(solution.route), start.follow(grading.second_route))
        return f"Verdict: several routes, so the board has no level.\n{comparison}"
    if grading.level:
        return f"Verdict: one route, level {grading.level}."
    if grading.routes == 1:
        verdict = "Verdict: one route, but the rules did not find it, so the board has no level."
        if not (solution.route and grading.explanation.stuck_at):
            return verdict
        drawing = route_drawing(start.follow(solution.route), marked=grading.explanation.stuck_at)
        return f"{verdict}\n{drawing}\nThe rules stick at the squares marked !."
    if grading.routes == 0:
        return "Verdict: no route."
    return "Verdict: the routes could not be counted within the limits of memory and time."


def _comparison(first: GameState, second: GameState) -> str:
    """Draw the second of two winning routes, and say where it differs."""
    shared = {frozenset(step) for step in pairwise(first.path)}
    own = [step for step in pairwise(second.path) if frozenset(step) not in shared]
    fork, onward = own[0]
    drawing = route_drawing(second, marked={square for step in own for square in step})
    return (
        f"{drawing}\nA second route: {''.join(second.route)}\n"
        f"It differs at the squares marked !, first by going from {place(fork)} to {place(onward)}."
    )


def check_route(options: Namespace) -> int:
    route, status = parse_route(" ".join(options.route)), 0
    for board in each_board([options.source], read_options(options)):
        start = GameState.begin(board.puzzle)
        state, fault = _try_route(start, route)
        par = solve(start, Budget(options.timeout)).par
        if options.json:
            print(json.dumps({"wins": not fault, "moves": state.moves, "par": par, "fault": fault}))
        else:
            print(fault or f"The route wins in {events.against_par(state.moves, par, assisted=False)}.")
        sys.stdout.flush()
        status = 1 if fault else status
    return status


def _try_route(start: GameState, route: Route) -> tuple[GameState, str | None]:
    """The position that the route reaches, and a sentence on why it does not win, or `None` if it does."""
    try:
        state = start.follow(route)
    except IllegalMove as error:
        where = f"Move {error.state.moves + 1}, from {place(error.state.position)},"
        return error.state, f"{where} is illegal: {events.refusal(error)}."
    if state.won:
        return state, None
    remaining = count(len(state.remaining), state.puzzle.mode.info.noun)
    left = f", with {remaining} left" if state.remaining else ""
    ending = f"The route ends after {count(state.moves, 'move')} at {place(state.position)}"
    return state, f"{ending}, short of the exit{left}."
