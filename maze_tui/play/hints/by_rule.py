"""Hints that come from the deduction rules, for `fill`, `numbers` and practice."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.engine.reasoning.deduction import Flaw, Rule
from maze_tui.engine.reasoning.next_move import RuleInUse, check_marks, steps_towards
from maze_tui.engine.reasoning.steps import Breach, RoomArgument, Step, explain
from maze_tui.messages import hints
from maze_tui.messages.steps import Names
from maze_tui.play.game import Game
from maze_tui.play.overlay import Hint, Overlay, Stage
from maze_tui.rules.grid import Direction, Edge, Route, edges_along
from maze_tui.rules.pencil import Pencil
from maze_tui.rules.state import GameState

REASON_SECONDS = 3
"""The time allowed for finding the reason for a move, and as much again for checking the marks."""

Told = tuple[Callable[[Names], str], Overlay]
"""A hint's text, given a way to name its squares, and its drawing."""


def reasoned_hint(game: Game, route: Route, taught: RuleInUse | None, budget: Budget) -> Hint:
    """Rub out the wrong marks, and take one step towards the first link of the route that is missing."""
    state, marks = game.state, game.pencil
    wrong, route = check_marks(state, marks, route, budget.part(REASON_SECONDS))
    links = list(edges_along(state.position, route))
    # The hint starts from marks that need no argument: a lesson's easier ones, or moves with no choice.
    forced_moves = state.run_on().moves - state.moves
    groundwork = taught.groundwork if taught else Pencil().adding(links[:forced_moves])
    pencil = marks.without(wrong).adding(groundwork.links, groundwork.crosses)
    goal = next((link for link in links if link not in pencil.links), None)
    steps: Sequence[Step] = [taught.step] if taught else []
    if goal and not taught:
        with suppress(OutOfBudget):
            steps = steps_towards(state, pencil, goal, budget.part(REASON_SECONDS))
    # The only premises that can be unmarked are the crosses beside full squares.
    unmarked = {edge for step in steps for edge in step.premises} - pencil.edges
    pencil = pencil.adding(crosses=unmarked)

    if not steps:
        words, overlay = _one_way(state, pencil, route[0], goal)
        pencil = pencil.adding(overlay.new_marks)
    elif _was_nudged(state, game.advice.overlay, steps) and not wrong:
        words, overlay = _argument(state, pencil, route[0], steps)
        for step in steps:
            pencil = pencil.adding(step.used, step.unused)
    else:
        note = hints.FULL_SQUARES if unmarked and not steps[0].room else ""
        if groundwork.edges - marks.edges:
            note = hints.EASIER_MARKS if taught else hints.FORCED_MOVES
        words, overlay = _nudge(state, pencil, route[0], steps, "" if wrong else note)

    def with_correction(names: Names) -> str:
        correction = hints.wrong_marks(wrong, min(wrong) in marks.links, names) if wrong else ""
        return hints.paragraph(correction, words(names))

    rule = steps[0].rule if steps else None if goal else Rule.COUNT
    return Hint.of(state, with_correction, overlay).replace(pencil=pencil, rule=rule)


def _nudge(state: GameState, pencil: Pencil, way: Direction, steps: Sequence[Step], note: str) -> Told:
    def words(names: Names) -> str:
        move = hints.meanwhile(way, names) if Edge.leaving(state.position, way) in pencil.links else ""
        return hints.paragraph(hints.nudge(steps, names), note, move)

    return words, where_to_look(state, steps)


def _was_nudged(state: GameState, shown: Overlay, steps: Sequence[Step]) -> bool:
    """Whether the overlay on show already points at these steps, so that the argument comes next."""
    return shown.replace(labels={}) == where_to_look(state, steps)


def _argument(state: GameState, pencil: Pencil, way: Direction, steps: Sequence[Step]) -> Told:
    overlay, next_link = drawing_of(state, steps), Edge.leaving(state.position, way)
    decides_the_move = next_link not in pencil.links and any(next_link in step.used for step in steps)
    if decides_the_move and steps[0].rule is Rule.COUNT:  # Any other drawing has enough to look at.
        overlay = overlay.replace(next_square=state.position.step(way))

    def words(names: Names) -> str:
        move = hints.meanwhile(way, names) if next_link in pencil.links else ""
        move = f"{hints.go(way)}." if decides_the_move else move
        return hints.paragraph(hints.argument(steps, names), move)

    return words, overlay


def _one_way(state: GameState, pencil: Pencil, way: Direction, missing: Edge | None) -> Told:
    """The hint when the rules have nothing to add. `missing` is the route's first link that is not drawn."""
    move, overlay = f"{hints.go(way)}.", Overlay(next_square=state.position.step(way), stage=Stage.ANSWER)
    if missing is None:
        return lambda _: f"{move} {hints.ALL_PENCILLED}", overlay
    note = hints.OVERRULED if missing in pencil.crosses else ""
    if missing == Edge.leaving(state.position, way):
        return lambda _: hints.paragraph(move, hints.one_way(), note), overlay
    overlay = overlay.replace(new_marks=frozenset([missing]))
    return lambda names: hints.paragraph(move, hints.one_way(names.pair(missing)), note), overlay


def where_to_look(state: GameState, steps: Sequence[Step]) -> Overlay:
    """The drawing for the first half of a hint."""
    step, overlay = steps[0], Overlay(stage=Stage.NUDGE)
    if room := step.room:
        lit = room.loose_ends if room.argument is RoomArgument.LOOSE_ENDS else []
        needs = room.needs if room.argument is RoomArgument.COLOURS else {}
        overlay = overlay.replace(shaded=frozenset(room.needs), asked=frozenset(room.doors))
        return overlay.replace(lit=frozenset(lit), needs=needs)
    if step.rule.supposes:
        return overlay.replace(asked=frozenset(step.decided))
    if step.breach:
        return _with_breach(overlay, state, step.breach)
    return overlay.replace(lit=frozenset(step.squares[0] for step in steps))


def drawing_of(state: GameState, steps: Sequence[Step]) -> Overlay:
    """The drawing for an argument: its new marks, and what would follow from their opposite."""
    new_marks = frozenset(edge for step in steps for edge in step.decided)
    overlay = where_to_look(state, steps).replace(asked=frozenset(), new_marks=new_marks, stage=Stage.ANSWER)
    return _with_breach(overlay, state, steps[0].breach) if steps[0].breach else overlay


def _with_breach(overlay: Overlay, state: GameState, breach: Breach) -> Overlay:
    """Add the marks that lead to a breach, and show where it is. A single square gets a letter instead."""
    overlay = overlay.replace(supposed=breach.marks)
    if breach.flaw is Flaw.EARLY_EXIT:  # The two strands can fill the board, so only their ends are lit.
        return overlay.replace(lit=frozenset([state.position, state.puzzle.exit]))
    if breach.flaw is Flaw.OUT_OF_ORDER:
        return overlay.replace(lit=frozenset(breach.squares) & {state.position, *state.puzzle.numbers})
    if len(breach.squares) > 1:
        return overlay.replace(shaded=frozenset(breach.squares))
    return overlay.replace(lit=frozenset(breach.squares) & {state.puzzle.exit, *state.puzzle.numbers})


def with_mistake(overlay: Overlay, breach: Breach) -> Overlay:
    """Add what the player's own move or mark forces, with the squares where that breaks the board in red."""
    return overlay.replace(supposed=breach.marks, broken=frozenset(breach.squares))


def refute_slip(slipped: GameState, opening: str, overlay: Overlay, budget: Budget) -> Hint:
    """The hint that shows why no route is left after a move."""
    breach = explain(slipped, budget).breach
    overlay = with_mistake(overlay, breach) if breach else overlay
    hint = Hint.of(slipped, lambda names: f"{opening} {hints.slip_by_reasoning(breach, names)}", overlay)
    return hint.replace(rule=hints.rule_that_shows(breach) if breach else None)
