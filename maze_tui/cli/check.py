"""`maze check`: does this route win?"""

import json
from collections.abc import Iterable

from maze_tui.engine.budget import Budget
from maze_tui.engine.solver import solve
from maze_tui.messages import events
from maze_tui.messages.words import count, place, required_noun
from maze_tui.notation.reader.symbols import LoadedBoard
from maze_tui.rules.grid import Route
from maze_tui.rules.state import GameState, IllegalMove


def check(boards: Iterable[LoadedBoard], route: Route, timeout: float, as_json: bool) -> int:
    status = 0
    for board in boards:
        start = GameState.begin(board.puzzle)
        (state, fault), par = _mark(start, route), solve(start, Budget(timeout)).par
        if as_json:
            print(
                json.dumps({"wins": not fault, "moves": state.moves, "par": par, "fault": fault}), flush=True
            )
        else:
            print(
                fault or f"The route wins in {events.against_par(state.moves, par, assisted=False)}.",
                flush=True,
            )
        status = 1 if fault else status
    return status


def _mark(start: GameState, route: Route) -> tuple[GameState, str | None]:
    """How far the route gets, and why it does not win."""
    try:
        state = start.follow(route)
    except IllegalMove as error:
        where = f"Move {error.state.moves + 1}, from {place(error.state.position)},"
        return error.state, f"{where} is illegal: {events.refusal(error)}."
    if state.won:
        return state, None
    left = (
        f", with {count(len(state.remaining), required_noun(state.puzzle))} left" if state.remaining else ""
    )
    ending = f"The route ends after {count(state.moves, 'move')} at {place(state.position)}"
    return state, f"{ending}, short of the exit{left}."
