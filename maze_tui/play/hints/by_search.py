"""Hints that come from the solver: for `classic` and `gems`, and after a move that cannot win at par."""

from maze_tui.engine import coach
from maze_tui.engine.budget import Budget
from maze_tui.engine.coach import Verdict
from maze_tui.engine.solver import solve
from maze_tui.messages import events, hints
from maze_tui.messages.steps import Names
from maze_tui.play.hints.by_rule import refute_slip
from maze_tui.play.overlay import Hint, Overlay, Stage
from maze_tui.rules.grid import Route, Square
from maze_tui.rules.state import GameState


def only_move(state: GameState) -> Hint:
    (way,) = state.legal_moves
    text = hints.only_move(way)
    return Hint(text, text, Overlay(next_square=state.position.step(way), stage=Stage.ONLY_MOVE))


def classic_hint(state: GameState, last: Stage, route: Route, budget: Budget) -> Hint:
    """The move and what the other ways would cost. Asked again, the same for the next choice."""
    overlay = Overlay(next_square=state.position.step(route[0]), stage=Stage.NUDGE)
    choice = state if last is Stage.NONE else state.move(route[0]).run_on()
    onward = route[choice.moves - state.moves :]
    costs = coach.other_ways(choice, onward, budget) if onward else {}

    def words(names: Names) -> str:
        move = f"{hints.go(route[0])}."
        if not onward:
            return hints.paragraph(move, hints.NO_CHOICE_LEFT)
        if choice == state:
            return hints.paragraph(move, hints.other_ways(costs, names))
        further = f"{hints.at_the_choice(choice.position, onward[0], names)}."
        return hints.paragraph(move, further, hints.other_ways(costs, names, choice.position))

    return Hint.of(state, words, overlay)


def gem_hint(state: GameState, last: Stage, route: Route, budget: Budget) -> Hint:
    """The move at the next real choice, and the gem that it makes for. Asked again, the whole order."""
    if last in (Stage.NUDGE, Stage.ANSWER):
        return _gem_order(state, route, budget)
    choice = state.run_on()
    onward = route[choice.moves - state.moves :]
    order = _still_to_visit(choice, onward)

    def words(names: Names) -> str:
        move = hints.go(route[0])
        if not onward:
            return f"{move}. {hints.NO_CHOICE_LEFT}"
        if choice != state:
            move += f". {hints.at_the_choice(choice.position, onward[0], names)}"
        return f"{move}, {hints.making_for(order, names)}."

    overlay = Overlay(next_square=state.position.step(route[0]), lit=frozenset(order[:1]), stage=Stage.NUDGE)
    return Hint.of(state, words, overlay)


def _gem_order(state: GameState, route: Route, budget: Budget) -> Hint:
    order = _still_to_visit(state, route)
    nearer = coach.nearer_gem(state, order[0]) if order else None
    cost = coach.cost_of_taking_first(state, nearer, len(route), budget) if nearer else None
    costs = {} if nearer else coach.other_ways(state, route, budget)

    def words(names: Names) -> str:
        if order:
            move = hints.whole_order(route[0], order, names)
        else:
            move = f"{hints.go(route[0])}, {hints.making_for(order, names)}."
        if nearer:
            return hints.paragraph(move, hints.temptation(state, order.index(nearer) + 1, cost))
        return hints.paragraph(move, hints.other_ways(costs, names))

    numbers = {gem: str(number) for number, gem in enumerate(order, 1)}
    overlay = Overlay(next_square=state.position.step(route[0]), labels=numbers, stage=Stage.ANSWER)
    return Hint.of(state, words, overlay)


def _still_to_visit(state: GameState, route: Route) -> list[Square]:
    return [square for square in state.follow(route).path if square in state.remaining]


def take_back(state: GameState, verdict: Verdict, budget: Budget) -> Hint:
    """The hint after a mistake: how many moves to take back, and what the first bad one cost."""
    setback, route = events.setback(state, verdict), verdict.finish.route
    good_moves = verdict.good_moves(state)
    if good_moves is None:
        return Hint(setback, setback, Overlay(stage=Stage.ANSWER))
    before, slipped = state.rewind(good_moves), state.rewind(good_moves + 1)
    overlay = Overlay(costly=slipped.position, stage=Stage.ANSWER)
    opening = f"{setback} {hints.slip(state, good_moves)}"
    if state.puzzle.mode.info.visits_every_square:
        return refute_slip(slipped, opening, overlay, budget)
    best = solve(before, budget).route
    cost = coach.cost_of_move(before, state.route[good_moves], len(best), budget) if best else None

    def words(names: Names) -> str:
        harm = hints.slip_by_cost(before.position, cost, best[0], names) if best else f"{hints.FIRST_COSTLY}."
        way_on = f"Or {hints.go(route[0])} now, to win over par." if route else ""
        return hints.paragraph(f"{opening} {harm}", way_on)

    next_square = state.position.step(route[0]) if route else None
    return Hint.of(state, words, overlay.replace(next_square=next_square))
