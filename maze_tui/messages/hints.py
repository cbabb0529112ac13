"""The text of hints. A hint that names a move says "go" and the direction exactly once."""

from collections.abc import Mapping, Sequence

from maze_tui.engine.coach import Cost
from maze_tui.engine.reasoning.deduction import Flaw, Rule
from maze_tui.engine.reasoning.next_move import NextSteps
from maze_tui.engine.reasoning.steps import Explanation
from maze_tui.messages.steps import Names, breach_text, steps_text
from maze_tui.messages.words import count, landmark, listed, place, required_noun
from maze_tui.rules.grid import Direction, Edge, Square
from maze_tui.rules.state import GameState

FIRST_COSTLY = "was the first that cost you"
NOT_A_DEDUCTION = "That is one way on, not a deduction: the rules cannot decide this move."
_RULE_THAT_SEES = {
    Flaw.LOOP: Rule.NO_LOOP,
    Flaw.EARLY_EXIT: Rule.NO_LOOP,
    Flaw.SEALED_ROOM: Rule.ROOM,
    Flaw.COLOURS: Rule.ROOM,
}


def go(way: Direction) -> str:
    return f"go {way.name.lower()}"


def only_move(way: Direction) -> str:
    return f"{go(way)}. It is the only legal move."


def deduction(found: NextSteps, names: Names) -> str:
    """A fill hint: the names of the rules that it uses, their reasoning, and any move that follows."""
    rules = ", then ".join(dict.fromkeys(step.rule.label for step in found.steps)) or Rule.COUNT.label
    reasons = steps_text(found.steps, names) or "You leave by just one link, and it is already pencilled in."
    ending = f" That gives your move: {go(found.move)}." if found.move else ""
    return f"{rules}. {reasons}{ending}"


def wrong_marks(wrong: frozenset[Edge], is_link: bool, names: Names) -> str:
    ends = listed([names.of(end) for end in min(wrong).squares])
    first = f"{'link' if is_link else 'cross'} between {ends}"
    if len(wrong) == 1:
        return f"your {first} was wrong, and is rubbed out."
    return f"{len(wrong)} of your marks were wrong, such as the {first}, and are rubbed out."


def other_ways(state: GameState, costs: Mapping[Direction, Cost]) -> str:
    alike: dict[str, list[str]] = {}
    for way, cost in costs.items():
        alike.setdefault(_would(state, cost), []).append(way.name.lower())
    outcomes = [f"{listed(ways, 'or')} would {outcome}" for outcome, ways in alike.items()]
    return f"Going {'; '.join(outcomes)}." if outcomes else ""


def making_for(state: GameState, way: Direction, order: Sequence[Square], numbered: bool) -> str:
    """Names the move and the gem that it heads for. `numbered` is whether the board shows the order."""
    noun = required_noun(state.puzzle)
    if not order:
        return f"{go(way)}, making for the exit."
    if len(order) == 1:
        return f"{go(way)}, making for the last {noun}, at {place(order[0])}."
    if numbered:
        return f"{go(way)}, making for {noun} 1. The numbers show one best order."
    places = "; ".join(f"{number} at {place(gem)}" for number, gem in enumerate(order, 1))
    return f"{go(way)}, making for {noun} 1. One best order is {places}."


def temptation(state: GameState, number: int, cost: Cost | None) -> str:
    """Says what it would cost to take a nearer gem first. `number` is its place in the best order."""
    nearer = f"{required_noun(state.puzzle).title()} {number} is nearer"
    if cost is None:
        return f"{nearer}, but the search found no better route that takes it first."
    joining_word = "and" if cost.extra_moves == 0 else "but"
    return f"{nearer}, {joining_word} taking it first would {_would(state, cost)}."


def slip(state: GameState, good_moves: int) -> str:
    """Names the slip: the first move that put a win or par out of reach."""
    return f"Move {good_moves + 1} ({state.route[good_moves].name.lower()}, marked !)"


def slip_by_reasoning(explanation: Explanation, names: Names) -> str:
    """Says, by the deduction rules, why no route is left after the slip."""
    breach = explanation.breach
    if not breach:
        return "left no route through every square."
    rule = max([_RULE_THAT_SEES.get(breach.flaw, Rule.COUNT), *(step.rule for step in explanation.steps)])
    lead = "forces one link after another, until" if explanation.steps else "was the slip: after it,"
    return f"{lead} {breach_text(breach, names)}. The rule that shows it is {rule.label}."


def slip_by_cost(state: GameState, cost: Cost | None, better: Direction, target: Square) -> str:
    if cost and cost.cut_off:
        return f"cut off {landmark(state.puzzle, cost.cut_off)}."
    if cost and cost.extra_moves:
        harm = f"cost {count(cost.extra_moves, 'move')}"
    elif cost:
        harm = f"left no way to take every {required_noun(state.puzzle)} without crossing your trail"
    else:
        harm = FIRST_COSTLY
    return f"{harm}: a best route heads {better.name.lower()} there, for {landmark(state.puzzle, target)}."


def _would(state: GameState, cost: Cost) -> str:
    if cost.cut_off:
        return f"cut off {landmark(state.puzzle, cost.cut_off)}"
    if cost.extra_moves is None:
        return "leave no way to win"
    return f"cost {cost.extra_moves} more moves" if cost.extra_moves else "be just as good"
