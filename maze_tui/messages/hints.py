"""The text of hints. A hint that names a move says "go" and the direction exactly once."""

from collections.abc import Mapping, Sequence

from maze_tui.engine.coach import Cost
from maze_tui.engine.reasoning.deduction import Flaw, Rule
from maze_tui.engine.reasoning.steps import Breach, Room, RoomArgument, Step
from maze_tui.messages.steps import Letters, Names, clashing_squares, consequences, steps_text
from maze_tui.messages.words import count, listed, place, sentence
from maze_tui.rules.grid import Direction, Edge, Square
from maze_tui.rules.state import GameState

FIRST_COSTLY = "was the first that cost you"
NO_CHOICE_LEFT = "There is no other choice to make before the exit."
ALL_PENCILLED = f"The links lead all the way to the exit. Rule: {Rule.COUNT.label}."
EASIER_MARKS = "Easier marks are drawn in."
FORCED_MOVES = "Forced moves are drawn in."
FULL_SQUARES = "The new crosses are at full squares."
OVERRULED = "It overrules your cross there, as no route was found that fits all your marks."
_RULE_THAT_SEES = {
    Flaw.LOOP: Rule.NO_LOOP,
    Flaw.EARLY_EXIT: Rule.NO_LOOP,
    Flaw.OUT_OF_ORDER: Rule.IN_ORDER,
    Flaw.SEALED_ROOM: Rule.ROOM,
    Flaw.COLOURS: Rule.ROOM,
}


def go(way: Direction) -> str:
    return f"go {way.name.lower()}"


def paragraph(*sentences: str) -> str:
    """Joins the sentences that are not empty. The first follows "Hint:", so it has no capital."""
    first, *others = (text for text in sentences if text)
    # A square's letter keeps its case.
    opening = first[0].lower() + first[1:] if first[1].islower() else first
    # Scripts look for "go" in lower case, so it never begins a later sentence.
    rest = (f"Now {text}" if text.startswith("go ") else sentence(text) for text in others)
    return " ".join([opening, *rest])


def only_move(way: Direction) -> str:
    return f"{go(way)}. It is the only legal move. Ask again to see further."


def meanwhile(way: Direction, names: Names) -> str:
    """Names a move that is pencilled already, unless the board shows its link."""
    return "" if isinstance(names, Letters) else f"Meanwhile, {go(way)}."


def nudge(steps: Sequence[Step], names: Names) -> str:
    """Says where to look and what for, and keeps the conclusion back."""
    step = steps[0]
    each = "it" if len(steps) == 1 else "each"
    match step.rule:
        case Rule.COUNT:
            subject = names.lit([step.squares[0] for step in steps])
            ways = "way" if step.squares[0] in names.ends else "ways"
            look = f"Look at {subject}. Which {ways} must {each} use?"
        case Rule.NO_LOOP if step.breach and step.breach.flaw is Flaw.LOOP:
            look = f"Which link would close a loop {names.line(step.squares)}?"
        case Rule.NO_LOOP:
            ends = listed(list(names.ends.values()))
            look = f"Follow the links from {ends}. Which link would join them too soon?"
        case Rule.IN_ORDER:
            lower, higher = map(names.of, clashing_squares(step.squares, names))
            look = f"Look at {lower} and {higher}. Which link would join them out of order?"
        case Rule.ROOM:
            assert step.room
            look = _room_nudge(step.room, names)
        case Rule.GLANCE | Rule.LOOK_AHEAD:
            look = f"Imagine a link, then a cross, {names.asked(step.decided)}. Which fails?"
    return f"{look} {_rule(step.rule)}"


def _room_nudge(room: Room, names: Names) -> str:
    doors = names.asked(room.doors)
    subject = f"{names.room(room)} has {count(len(room.doors), 'unmarked door')}, {doors}"
    match room.argument:
        case RoomArgument.LOOSE_ENDS:
            lit = " lit" if isinstance(names, Letters) and room.loose_ends else ""
            question = f"Can its{lit} loose ends pair up?" if room.loose_ends else "It has no loose ends."
        case RoomArgument.IN_AND_OUT:
            question = "How does the route get in and out?"
        case RoomArgument.COLOURS if isinstance(names, Letters):
            question = "Each ■ or □ is a link end that it needs. Which kind is left over?"
        case RoomArgument.COLOURS:
            question = "As a chequerboard, which colour needs more links?"
    return sentence(f"{subject}. {question}")


def argument(steps: Sequence[Step], names: Names) -> str:
    return f"{steps_text(steps, names)} {_rule(steps[0].rule)}"


def one_way(link: str = "") -> str:
    """Says that a move, or the `link` after the pencilled ones, comes from the search and not from a rule."""
    subject = f"Linking {link} next" if link else "That"
    return f"{subject} is one way on, not a deduction: the rules cannot decide it."


def wrong_marks(wrong: frozenset[Edge], is_link: bool, names: Names) -> str:
    ends = listed([names.of(end) for end in min(wrong).squares])
    first = f"{'link' if is_link else 'cross'} between {ends}"
    if len(wrong) == 1:
        return f"your {first} was wrong, and is rubbed out."
    return f"{len(wrong)} wrong marks are rubbed out, such as the {first}."


def at_the_choice(square: Square, way: Direction, names: Names) -> str:
    return f"At your next choice, {names.of(square)}, head {way.name.lower()}"


def other_ways(costs: Mapping[Direction, Cost], names: Names, ahead: Square | None = None) -> str:
    """Says what the other moves would cost, from the marker or else from a square `ahead`."""
    alike: dict[str, list[str]] = {}
    # "Just as good" comes first, or it would seem to compare with the worse way before it.
    for way, cost in sorted(costs.items(), key=lambda item: item[1].extra_moves != 0):
        outcome = f"cut off {names.landmark(cost.cut_off)}" if cost.cut_off else _would(cost)
        alike.setdefault(outcome, []).append(way.name.lower())
    outcomes = [f"{listed(ways, 'or')} would {outcome}" for outcome, ways in alike.items()]
    opening = f"From {names.of(ahead)}, going" if ahead else "Going"
    return f"{opening} {'; '.join(outcomes)}." if outcomes else ""


def making_for(order: Sequence[Square], names: Names) -> str:
    """Names the first of the gems in `order`, or the exit if there is none."""
    return f"making for {names.lit(order[:1], names.puzzle.mode.info.noun) if order else 'the exit'}"


def whole_order(way: Direction, order: Sequence[Square], names: Names) -> str:
    opening = f"{go(way)}, making for {names.puzzle.mode.info.noun} 1."
    if isinstance(names, Letters):
        return f"{opening} The numbers show one best order."
    places = "; ".join(f"{number} at {place(gem)}" for number, gem in enumerate(order, 1))
    return f"{opening} One best order is {places}."


def temptation(state: GameState, number: int, cost: Cost | None) -> str:
    """Says what it would cost to take a nearer gem first. `number` is its place in the best order."""
    nearer = f"{state.puzzle.mode.info.noun.title()} {number} is nearer"
    if cost is None:
        return f"{nearer}, but the search found no better route that takes it first."
    joining_word = "and" if cost.extra_moves == 0 else "but"
    return f"{nearer}, {joining_word} taking it first would {_would(cost)}."


def slip(state: GameState, good_moves: int) -> str:
    """Names the slip: the first move that put a win or par out of reach."""
    return f"Move {good_moves + 1} ({state.route[good_moves].name.lower()}, marked !)"


def rule_that_shows(breach: Breach) -> Rule:
    return max([_RULE_THAT_SEES.get(breach.flaw, Rule.COUNT), *(step.rule for step in breach.chain)])


def slip_by_reasoning(breach: Breach | None, names: Names) -> str:
    """Says, by the deduction rules, why no route is left after the slip."""
    if not breach:
        return "left no route through every square."
    return f"would {consequences(breach, names)}. {_rule(rule_that_shows(breach))}"


def slip_by_cost(before: Square, cost: Cost | None, better: Direction, names: Names) -> str:
    """Says what the slip cost, and which way was better from the square `before` it."""
    if cost and cost.cut_off:
        return f"cut off {names.landmark(cost.cut_off)}."
    if cost and cost.extra_moves:
        harm = f"cost {count(cost.extra_moves, 'move')}"
    elif cost:
        harm = f"left no way to take every {names.puzzle.mode.info.noun}"
    else:
        harm = FIRST_COSTLY
    return f"{harm}: from {names.of(before)}, a best route heads {better.name.lower()}."


def _rule(rule: Rule) -> str:
    return f"Rule: {rule.label}."


def _would(cost: Cost) -> str:
    if cost.extra_moves is None:
        return "leave no way to win"
    return f"cost {cost.extra_moves} more moves" if cost.extra_moves else "be just as good"
