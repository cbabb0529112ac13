"""Work out a hint: its text, the squares that it highlights and the marks that it pencils in."""

from collections.abc import Callable

from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.engine.coach import Verdict, cost_of_move, cost_of_taking_first, nearer_gem, other_ways
from maze_tui.engine.reasoning.next_move import NextSteps, next_steps
from maze_tui.engine.reasoning.steps import Step, explain
from maze_tui.engine.solver import solve
from maze_tui.messages import events, hints
from maze_tui.messages.steps import Letters, Names
from maze_tui.messages.words import sentence
from maze_tui.play.overlay import Hint, Overlay
from maze_tui.rules.grid import Route, Square
from maze_tui.rules.modes import MODES, Required
from maze_tui.rules.pencil import Pencil
from maze_tui.rules.state import GameState

REASON_SECONDS = 3
"""The time allowed for finding the reason for a move, once the move itself is known."""


def work_out_hint(
    state: GameState, pencil: Pencil, verdict: Verdict, assisted: bool, budget: Budget
) -> Hint | None:
    """The hint for this position, or `None` if the search found no route. It can take seconds."""
    route = verdict.finish.route
    budget = budget.part(REASON_SECONDS)
    if events.setback(state, verdict):
        return _take_back(state, verdict, budget)
    if not route:
        return None
    ahead = Overlay(next_square=state.position.step(route[0]))
    required = MODES[state.puzzle.mode].required
    # Naming the only legal move is not help, but naming its gem is: do that only if already assisted.
    names_the_gem = assisted and required is Required.MARKED_SQUARES
    if len(state.legal_moves) == 1 and not names_the_gem:
        text = hints.only_move(route[0])
        return Hint(text, text, ahead, helps=False)
    match required:
        case Required.NOTHING:
            costs = hints.other_ways(state, other_ways(state, route, budget))
            text = f"{hints.go(route[0])}. {costs}".strip()
            return Hint(text, text, ahead)
        case Required.MARKED_SQUARES:
            return _gem_hint(state, route, ahead, budget)
        case Required.EVERY_SQUARE:
            return _fill_hint(state, pencil, route, budget)


def _still_to_visit(state: GameState, route: Route) -> list[Square]:
    return [square for square in state.follow(route).path if square in state.remaining]


def _gem_hint(state: GameState, route: Route, ahead: Overlay, budget: Budget) -> Hint:
    order = _still_to_visit(state, route)
    nearer = nearer_gem(state, order[0]) if order else None
    if nearer:
        cost = cost_of_taking_first(state, nearer, len(route), budget)
        why = hints.temptation(state, order.index(nearer) + 1, cost)
    else:
        why = hints.other_ways(state, other_ways(state, route, budget))
    shown = f"{hints.making_for(state, route[0], order, numbered=True)} {why}".strip()
    spoken = f"{hints.making_for(state, route[0], order, numbered=False)} {why}".strip()
    numbers = {gem: str(number) for number, gem in enumerate(order, 1)} if len(order) > 1 else {}
    return Hint(shown, spoken, ahead._replace(labels=numbers))


def _fill_hint(state: GameState, pencil: Pencil, route: Route, budget: Budget) -> Hint:
    try:
        found = next_steps(state, pencil, budget)
    except OutOfBudget:
        found = NextSteps(frozenset())
    wrong = found.wrong_marks
    reasoned = bool(found.steps or found.move)

    def words(names: Names) -> str:
        correction = hints.wrong_marks(wrong, min(wrong) in pencil.links, names) if wrong else ""
        text = hints.deduction(found, names) if reasoned else f"{hints.go(route[0])}. {hints.NOT_A_DEDUCTION}"
        return f"{correction} {sentence(text)}" if wrong else text

    move = found.move if reasoned else route[0]
    overlay = Overlay(next_square=state.position.step(move) if move else None)
    drawn = Pencil()
    for step in found.steps:
        drawn = drawn.adding(step.used, step.unused)
        overlay = _showing(overlay, step)._replace(new_marks=drawn.edges)
    return _lettered(state, words, overlay)._replace(pencil=pencil.without(wrong).adding(*drawn))


def _showing(overlay: Overlay, step: Step) -> Overlay:
    if step.room:
        return overlay._replace(room=frozenset(step.squares))
    if step.breach and step.rule.supposes:
        supposed = Pencil().adding(step.breach.used + step.unused, step.breach.unused + step.used)
        return overlay._replace(supposed=supposed, broken=frozenset(step.breach.squares))
    return overlay


def _take_back(state: GameState, verdict: Verdict, budget: Budget) -> Hint:
    """The hint after a mistake: how many moves to take back, and what the first bad one cost."""
    setback, route = events.setback(state, verdict), verdict.finish.route
    good_moves = verdict.good_moves(state)
    if good_moves is None:
        return Hint(setback, setback, Overlay())
    before, slipped = state.rewind(good_moves), state.rewind(good_moves + 1)
    overlay = Overlay(costly=slipped.position)
    opening = f"{setback} {hints.slip(state, good_moves)}"
    if MODES[state.puzzle.mode].required is Required.EVERY_SQUARE:
        why = explain(slipped, budget)

        def words(names: Names) -> str:
            return f"{opening} {hints.slip_by_reasoning(why, names)}"

        return _lettered(slipped, words, overlay, "the marked square")
    best = solve(before, budget).route
    if best:
        cost = cost_of_move(before, state.route[good_moves], len(best), budget)
        target = next(iter(_still_to_visit(before, best)), state.puzzle.exit)
        text = f"{opening} {hints.slip_by_cost(state, cost, best[0], target)}"
    else:
        text = f"{opening} {hints.FIRST_COSTLY}."
    if route:
        text += f" Or {hints.go(route[0])}, to win over par."
        overlay = overlay._replace(next_square=state.position.step(route[0]))
    return Hint(text, text, overlay)


def _lettered(
    state: GameState, words: Callable[[Names], str], overlay: Overlay, marker: str = "your square"
) -> Hint:
    """A hint worded twice: with squares named by letters on the board, and by row and column."""
    letters = Letters(state, marker)
    shown = words(letters)
    return Hint(shown, words(Names(state, marker)), overlay._replace(labels=letters.given))
