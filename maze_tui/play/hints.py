"""Work out the next step of a hint: its text, the squares that it lights and the marks that it pencils in."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from maze_tui.engine import coach
from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.engine.coach import Verdict
from maze_tui.engine.reasoning.deduction import Flaw, Rule
from maze_tui.engine.reasoning.next_move import RuleInUse, check_marks, first_use_of, steps_towards
from maze_tui.engine.reasoning.steps import Step, explain
from maze_tui.engine.solver import solve
from maze_tui.messages import events, hints
from maze_tui.messages.steps import Letters, Names
from maze_tui.play.overlay import Hint, Overlay, Stage
from maze_tui.rules.grid import Direction, Edge, Route, Square, edges_along
from maze_tui.rules.modes import MODES, Required
from maze_tui.rules.pencil import Pencil
from maze_tui.rules.state import GameState

REASON_SECONDS = 3
"""The time allowed for finding the reason for a move, and as much again for checking the marks."""

Wording = Callable[[Names], str]
"""A hint's text, given a way to name its squares."""


@dataclass(frozen=True)
class UnnamedHint:
    """A `fill` or `numbers` hint before its squares have names."""

    words: Wording
    overlay: Overlay
    pencil: Pencil


@dataclass(frozen=True)
class Asking:
    """What a hint builds on, besides the position."""

    pencil: Pencil
    shown: Overlay
    """What the last step drew."""
    only_move: bool
    """Whether the step that is due is the one that names the only legal move."""
    may_help: bool
    """Whether this step may mark the board as assisted."""
    lesson_rule: Rule | None


def work_out_hint(state: GameState, asking: Asking, verdict: Verdict, budget: Budget) -> Hint | None:
    """The next step for this position, or `None` if the search found no route. It can take seconds."""
    if not asking.may_help:
        return _only_move(state)
    if events.setback(state, verdict):
        return _take_back(state, verdict, budget.part(REASON_SECONDS))
    route = verdict.finish.route
    if not route:
        return None
    taught = _lesson_step(state, asking, budget)
    if asking.only_move and not taught:
        return _only_move(state)
    match MODES[state.puzzle.mode].required:
        case Required.NOTHING:
            return _classic_hint(state, asking.shown.stage, route, budget.part(REASON_SECONDS))
        case Required.MARKED_SQUARES:
            return _gem_hint(state, asking.shown.stage, route, budget.part(REASON_SECONDS))
        case Required.EVERY_SQUARE:
            return _fill_hint(state, asking, route, taught, budget)


def where_to_look(state: GameState, pencil: Pencil, step: Step) -> Hint:
    """The first half of a hint for one step, with no word of a move. Practice uses it."""
    hint = _worded(state, lambda names: hints.nudge([step], names), _where_to_look(state, [step]))
    return replace(hint, rule=step.rule)


def argument(state: GameState, pencil: Pencil, step: Step) -> Hint:
    """The whole argument of one step, with its marks added and no word of a move. Practice uses it."""
    hint = _worded(state, lambda names: hints.argument([step], names), _why(state, [step]))
    return replace(hint, pencil=pencil.adding(step.used, step.unused), rule=step.rule)


def _only_move(state: GameState) -> Hint:
    (way,) = state.legal_moves
    text = hints.only_move(way)
    return Hint(text, text, Overlay(next_square=state.position.step(way), stage=Stage.ONLY_MOVE))


def _classic_hint(state: GameState, last: Stage, route: Route, budget: Budget) -> Hint:
    """The move and what the other ways would cost. Asked again, the same for the next choice."""
    overlay = Overlay(next_square=state.position.step(route[0]), stage=Stage.NUDGE)
    choice = state if last is Stage.NONE else coach.next_choice(state.move(route[0]))
    onward = route[choice.moves - state.moves :]
    costs = coach.other_ways(choice, onward, budget) if onward else {}

    def words(names: Names) -> str:
        move = f"{hints.go(route[0])}."
        if not onward:
            return hints.paragraph(move, hints.NO_CHOICE_LEFT)
        if choice is state:
            return hints.paragraph(move, hints.other_ways(costs, names))
        further = f"{hints.at_the_choice(choice.position, onward[0], names)}."
        return hints.paragraph(move, further, hints.other_ways(costs, names, choice.position))

    return _worded(state, words, overlay)


def _gem_hint(state: GameState, last: Stage, route: Route, budget: Budget) -> Hint:
    """The move at the next real choice, and the gem that it makes for. Asked again, the whole order."""
    if last in (Stage.NUDGE, Stage.ANSWER):
        return _gem_order(state, route, budget)
    choice = coach.next_choice(state)
    onward = route[choice.moves - state.moves :]
    order = _still_to_visit(choice, onward)

    def words(names: Names) -> str:
        move = hints.go(route[0])
        if not onward:
            return f"{move}. {hints.NO_CHOICE_LEFT}"
        if choice is not state:
            move += f". {hints.at_the_choice(choice.position, onward[0], names)}"
        return f"{move}, {hints.making_for(order, names)}."

    overlay = Overlay(next_square=state.position.step(route[0]), lit=frozenset(order[:1]), stage=Stage.NUDGE)
    return _worded(state, words, overlay)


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
    return _worded(state, words, overlay)


def _still_to_visit(state: GameState, route: Route) -> list[Square]:
    return [square for square in state.follow(route).path if square in state.remaining]


def _lesson_step(state: GameState, asking: Asking, budget: Budget) -> RuleInUse | None:
    """The step by a lesson's own rule, until the marks show it."""
    if asking.lesson_rule:
        with suppress(OutOfBudget):
            return first_use_of(asking.lesson_rule, state, asking.pencil, budget)
    return None


def _fill_hint(
    state: GameState, asking: Asking, route: Route, taught: RuleInUse | None, budget: Budget
) -> Hint:
    """Rub out the wrong marks, and take one step towards the first link of the route that is missing."""
    wrong, route = check_marks(state, asking.pencil, route, budget.part(REASON_SECONDS))
    links = list(edges_along(state.position, route))
    # The hint starts from marks that need no argument: a lesson's easier ones, or moves with no choice.
    forced_moves = coach.next_choice(state).moves - state.moves
    groundwork = taught.groundwork if taught else Pencil().adding(links[:forced_moves])
    pencil = asking.pencil.without(wrong).adding(groundwork.links, groundwork.crosses)
    goal = next((link for link in links if link not in pencil.links), None)
    steps: Sequence[Step] = ()
    if goal:
        with suppress(OutOfBudget):
            steps = (
                [taught.step] if taught else steps_towards(state, pencil, goal, budget.part(REASON_SECONDS))
            )

    # The only premises that can be unmarked are the crosses beside full squares.
    unmarked = {edge for step in steps for edge in step.premises} - pencil.edges
    pencil = pencil.adding(crosses=unmarked)

    if not steps:
        draft = _from_the_search(state, pencil, route[0], goal)
    elif _was_nudged(state, asking.shown, steps) and not wrong:
        draft = _argument(state, pencil, route[0], steps)
    else:
        notes = [hints.FULL_SQUARES] if unmarked else []
        if groundwork.edges - asking.pencil.edges and not wrong:
            notes.insert(0, hints.EASIER_MARKS if taught else hints.FORCED_MOVES)
        draft = _nudge(state, pencil, route[0], steps, " ".join(notes))
        draft = replace(draft, overlay=replace(draft.overlay, new_marks=frozenset(unmarked)))

    def words(names: Names) -> str:
        correction = hints.wrong_marks(wrong, min(wrong) in asking.pencil.links, names) if wrong else ""
        return hints.paragraph(correction, draft.words(names))

    rule = steps[0].rule if steps else None if goal else Rule.COUNT
    return replace(_worded(state, words, draft.overlay), pencil=draft.pencil, rule=rule)


def _nudge(state: GameState, pencil: Pencil, way: Direction, steps: Sequence[Step], note: str) -> UnnamedHint:
    def words(names: Names) -> str:
        move = hints.meanwhile(way, names) if Edge.leaving(state.position, way) in pencil.links else ""
        return hints.paragraph(hints.nudge(steps, names), note, move)

    return UnnamedHint(words, _where_to_look(state, steps), pencil)


def _was_nudged(state: GameState, shown: Overlay, steps: Sequence[Step]) -> bool:
    """Whether the last hint pointed at these steps. The player's marks since then may have led to others."""
    nudge = _where_to_look(state, steps)
    return shown.stage is Stage.NUDGE and shown.lit == nudge.lit and shown.room == nudge.room


def _argument(state: GameState, pencil: Pencil, way: Direction, steps: Sequence[Step]) -> UnnamedHint:
    marked, overlay = pencil, _why(state, steps)
    for step in steps:
        marked = marked.adding(step.used, step.unused)
    next_link = Edge.leaving(state.position, way)
    decides_the_move = next_link in marked.links - pencil.links
    # Lighting the next square would hide part of a room's shading.
    if decides_the_move and not overlay.room:
        overlay = replace(overlay, next_square=state.position.step(way))

    def words(names: Names) -> str:
        move = hints.meanwhile(way, names) if next_link in pencil.links else ""
        return hints.paragraph(
            hints.argument(steps, names), f"{hints.go(way)}." if decides_the_move else move
        )

    return UnnamedHint(words, overlay, marked)


def _from_the_search(state: GameState, pencil: Pencil, way: Direction, missing: Edge | None) -> UnnamedHint:
    """The hint when the rules have nothing to add. `missing` is the route's first link that is not drawn."""
    move = f"{hints.go(way)}."
    overlay = Overlay(next_square=state.position.step(way), stage=Stage.ANSWER)
    if missing is None:
        return UnnamedHint(lambda _: f"{move} {hints.ALL_PENCILLED}", overlay, pencil)
    note = hints.OVERRULED if missing in pencil.crosses else ""
    if missing == Edge.leaving(state.position, way):
        return UnnamedHint(lambda _: hints.paragraph(move, hints.one_way(), note), overlay, pencil)
    return UnnamedHint(
        lambda names: hints.paragraph(move, hints.one_way(names.pair(missing)), note),
        replace(overlay, new_marks=frozenset([missing])),
        pencil.adding([missing]),
    )


def _where_to_look(state: GameState, steps: Sequence[Step]) -> Overlay:
    step = steps[0]
    if step.room:
        lacks = step.room.lacks if step.room.by_colours else {}
        return Overlay(room=frozenset(step.squares), chequered=bool(lacks), lacks=lacks, stage=Stage.NUDGE)
    if step.rule is Rule.NO_LOOP and step.breach and step.breach.flaw is Flaw.EARLY_EXIT:
        # The two strands can fill the board, and lighting them would hide their links.
        return Overlay(lit=frozenset([state.position, state.puzzle.exit]), stage=Stage.NUDGE)
    return Overlay(lit=frozenset(square for step in steps for square in step.squares), stage=Stage.NUDGE)


def _why(state: GameState, steps: Sequence[Step]) -> Overlay:
    """The drawing that goes with an argument: its new marks, and any supposition with where it breaks."""
    new_marks = frozenset(edge for step in steps for edge in step.used + step.unused)
    overlay = replace(_where_to_look(state, steps), new_marks=new_marks, stage=Stage.ANSWER)
    step = steps[0]
    if step.breach and step.rule.supposes:
        supposed = Pencil().adding(step.breach.used + step.unused, step.breach.unused + step.used)
        return replace(overlay, supposed=supposed, broken=frozenset(step.breach.squares))
    return overlay


def _take_back(state: GameState, verdict: Verdict, budget: Budget) -> Hint:
    """The hint after a mistake: how many moves to take back, and what the first bad one cost."""
    setback, route = events.setback(state, verdict), verdict.finish.route
    good_moves = verdict.good_moves(state)
    if good_moves is None:
        return Hint(setback, setback, Overlay(stage=Stage.ANSWER))
    before, slipped = state.rewind(good_moves), state.rewind(good_moves + 1)
    overlay = Overlay(costly=slipped.position, stage=Stage.ANSWER)
    opening = f"{setback} {hints.slip(state, good_moves)}"
    if MODES[state.puzzle.mode].visits_every_square:
        return _refute_slip(slipped, opening, overlay, budget)
    best = solve(before, budget).route
    cost = coach.cost_of_move(before, state.route[good_moves], len(best), budget) if best else None

    def words(names: Names) -> str:
        harm = hints.slip_by_cost(before.position, cost, best[0], names) if best else f"{hints.FIRST_COSTLY}."
        return hints.paragraph(f"{opening} {harm}", hints.over_par(route[0]) if route else "")

    return _worded(
        state, words, replace(overlay, next_square=state.position.step(route[0]) if route else None)
    )


def _refute_slip(slipped: GameState, opening: str, overlay: Overlay, budget: Budget) -> Hint:
    """Draw what a slip forces, as a supposition is drawn, and where that breaks the board."""
    breach = explain(slipped, budget).breach
    if breach:
        overlay = replace(overlay, supposed=Pencil().adding(breach.used, breach.unused))
        if breach.flaw is Flaw.COLOURS:
            overlay = replace(overlay, room=frozenset(breach.squares), chequered=True)
        else:
            overlay = replace(overlay, broken=frozenset(breach.squares))
    hint = _worded(
        slipped, lambda names: f"{opening} {hints.slip_by_reasoning(breach, names)}", overlay, "the ! square"
    )
    return replace(hint, rule=hints.rule_that_shows(breach) if breach else None)


def _worded(state: GameState, words: Wording, overlay: Overlay, marker: str = "your square") -> Hint:
    """A hint worded twice: with squares named by their labels on the board, and by row and column."""
    letters = Letters(state, marker)
    letters.given.update(overlay.labels)
    shown = words(letters)
    return Hint(shown, words(Names(state, marker)), replace(overlay, labels=letters.given))
