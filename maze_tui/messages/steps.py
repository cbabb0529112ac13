"""The reasoning engine's steps as sentences, for hints and `--explain`.

A way is an edge between two squares, a link is a way that the route uses, and a breach is a broken rule.
A room is a part of the board, and its doors are the ways into it.
"""

from collections.abc import Sequence
from itertools import cycle, groupby

from maze_tui.engine.reasoning.deduction import Flaw, Rule
from maze_tui.engine.reasoning.steps import Breach, Explanation, RoomCount, Step
from maze_tui.messages.words import count, exit_name, landmark, listed, place, required_noun, sentence
from maze_tui.rules.grid import Edge, Square
from maze_tui.rules.state import GameState

LETTERS = "ABCDFGHJKLMNPQRSTUVW"
"""Labels for squares. E marks the exit, and I and O look like digits."""
MOST_MARKS_LISTED = 20


class Names:
    """Names squares by row and column, for plain text. `marker` is what to call the player's square."""

    def __init__(self, state: GameState, marker: str) -> None:
        self.puzzle = state.puzzle
        self.ends = {state.position: marker, state.puzzle.exit: exit_name(state.puzzle)}
        self.named = {at: f"number {number}" for at, number in state.puzzle.number_at.items()} | self.ends
        """The squares that need no letter or place, as the board shows what they are."""
        self.numbers = {**state.puzzle.number_at, state.position: state.last_number}
        """The number that each of these squares stands for. The marker stands for the last one passed."""

    def of(self, square: Square) -> str:
        return self.named.get(square) or f"({place(square)})"

    def pair(self, edge: Edge) -> str:
        return " to ".join(map(self.of, edge.squares))

    def landmark(self, square: Square) -> str:
        """Names the exit, or a square that must be visited, by what it is."""
        return landmark(self.puzzle, square)

    def lit(self, squares: Sequence[Square], noun: str = "square") -> str:
        """Names squares that a hint lights and does not letter."""
        if len(squares) == 1 and squares[0] not in self.named:
            return f"the {noun} at {place(squares[0])}"
        return listed([self.of(square) for square in squares])

    def line(self, squares: Sequence[Square]) -> str:
        """Names the squares of one strand."""
        return f"the links that lead on from {self.of(squares[0])}"

    def room(self, squares: Sequence[Square]) -> str:
        return f"the room of {len(squares)} squares from {self.of(squares[0])} to {self.of(squares[-1])}"

    def whole_room(self, squares: Sequence[Square]) -> str:
        """Names a room so that the player can find every square of it."""
        rows = (
            f"row {row + 1}, {_columns([square.column + 1 for square in in_row])}"
            for row, in_row in groupby(sorted(squares), lambda square: square.row)
        )
        return f"the room made of {'; '.join(rows)}"

    def forced(self, used: Sequence[Edge], unused: Sequence[Edge]) -> str:
        """Names the marks that would follow from a slip."""
        if len(used) + len(unused) > MOST_MARKS_LISTED:
            return f"a chain of {len(used) + len(unused)} links and crosses"
        links = "a link" if len(used) == 1 else "links"
        crosses = "a cross" if len(unused) == 1 else "crosses"
        return "; and ".join(
            f"{marks} from {listed([self.pair(edge) for edge in edges])}"
            for marks, edges in ((links, used), (crosses, unused))
            if edges
        )

    def colours(self, square: Square) -> tuple[str, str]:
        """Names a square's colour on a chequerboard, and then the other colour."""
        return f"the colour of {self.of(square)}", "the other colour"


class Letters(Names):
    """Names squares by letter. `given` collects the letters, for the board to show."""

    def __init__(self, state: GameState, marker: str) -> None:
        super().__init__(state, marker)
        self.given: dict[Square, str] = {}
        self._unused = cycle(LETTERS)

    def of(self, square: Square) -> str:
        if square not in self.named and square not in self.given:
            self.given[square] = next(self._unused)
        return self.named.get(square) or self.given[square]

    def landmark(self, square: Square) -> str:
        return self.named.get(square) or f"{required_noun(self.puzzle)} {self.of(square)}"

    def lit(self, squares: Sequence[Square], noun: str = "square") -> str:
        if self.given and noun == "square":
            # Squares with letters look lit too, so "lit" would not tell these from them.
            return listed([self.of(square) for square in squares])
        if len(squares) == 1:
            return self.named.get(squares[0]) or f"the lit {noun}"
        return f"the lit {noun}s"

    def line(self, squares: Sequence[Square]) -> str:
        return super().line(squares) if self.given else self.lit(squares)

    def room(self, squares: Sequence[Square]) -> str:
        return "the shaded room"

    def whole_room(self, squares: Sequence[Square]) -> str:
        return self.room(squares)

    def forced(self, used: Sequence[Edge], unused: Sequence[Edge]) -> str:
        links = "the dashed link" if len(used) == 1 else "the dashed links"
        crosses = "a cross" if len(unused) == 1 else f"{len(unused)} crosses"
        return " and ".join(name for name, edges in ((links, used), (crosses, unused)) if edges)

    def colours(self, square: Square) -> tuple[str, str]:
        dark, light = "the ■ squares", "the □ squares"
        return (dark, light) if sum(square) % 2 == 0 else (light, dark)


def _columns(numbers: Sequence[int]) -> str:
    if len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"columns {numbers[0]} to {numbers[-1]}"
    return f"column{'s' if len(numbers) > 1 else ''} {listed([str(number) for number in numbers])}"


def steps_text(steps: Sequence[Step], names: Names) -> str:
    """The argument of one step, or of a few alike by count."""
    return _count(steps, names) if len(steps) > 1 else step_text(steps[0], names)


def step_text(step: Step, names: Names) -> str:
    if step.room:
        return _room(step, step.room, names)
    if not step.breach:
        return _count([step], names)
    pair = names.pair((step.used + step.unused)[0])
    if step.rule is Rule.IN_ORDER:
        first_number, second_number = clashing_squares(step.squares, names)
        if set(step.unused[0].squares) == {first_number, second_number}:
            return sentence(f"{_skip(step.squares, names)}, so cross out the way between them.")
        return f"Linking {pair} would make {_join(step.squares, names)}. So cross that way out."
    if step.rule is Rule.NO_LOOP:
        ring = step.breach.flaw is Flaw.LOOP
        harm = "close a ring" if ring else "join the route to the exit with squares left over"
        return f"Linking {pair} would {harm}, so cross that way out."
    first, second = map(names.of, (step.used + step.unused)[0].squares)
    supposed, verdict = ("link", "cross out the way from") if step.unused else ("cross", "link")
    clauses = [_consequence(list(alike), names) for _, alike in groupby(step.breach.chain, _kind)]
    chain = f"Then {'; '.join(clauses)}. Now" if clauses else "Then"
    harm = breach_text(step.breach, names)
    return f"Suppose a {supposed} between {first} and {second}. {chain} {harm}. So {verdict} {pair}."


def _kind(step: Step) -> tuple[Rule, bool]:
    return step.rule, bool(step.used)


def _consequence(steps: Sequence[Step], names: Names) -> str:
    """Says why some steps of one kind follow from a supposition."""
    step, is_one = steps[0], len(steps) == 1
    if step.rule is Rule.COUNT:
        subject = listed([names.of(step.squares[0]) for step in steps])
        if step.used:
            return f"{subject} must use every way left to {'it' if is_one else 'them'}"
        return f"{subject} {'is full, so its' if is_one else 'are full, so their'} other ways are out"
    ways = [names.pair(edge) for step in steps for edge in step.unused]
    harms = dict.fromkeys(cross_prevents(step, names) for step in steps)
    return f"{listed(ways)} {'is' if len(ways) == 1 else 'are'} out, as a link would {' or '.join(harms)}"


def cross_prevents(step: Step, names: Names) -> str:
    """What a link would do in the place of a step's cross."""
    if step.rule is Rule.NO_LOOP:
        return "end the route too soon" if names.ends.keys() <= set(step.squares) else "close a ring"
    harms = {Rule.COUNT: "join a full square", Rule.IN_ORDER: "skip a number"}
    return harms.get(step.rule, f"fail by {step.rule.label}")


def breach_text(breach: Breach, names: Names) -> str:
    first = breach.squares[0]
    match breach.flaw:
        case Flaw.TOO_FEW_WAYS if first in names.ends:
            return f"{names.of(first)} has no way left"
        case Flaw.TOO_FEW_WAYS:
            return f"{names.of(first)} is a dead end"
        case Flaw.TOO_MANY_LINKS:
            return f"{names.of(first)} gets {'a second' if first in names.ends else 'a third'} link"
        case Flaw.LOOP:
            return f"a ring closes through {names.of(first)}"
        case Flaw.EARLY_EXIT:
            return "the route reaches the exit too soon"
        case Flaw.OUT_OF_ORDER:
            return f"there is {_join(breach.squares, names)}"
        case Flaw.SEALED_ROOM:
            return f"{names.of(first)} is cut off"
        case Flaw.COLOURS:
            dark = sum(sum(square) % 2 == 0 for square in breach.squares)
            return (
                f"{names.room(breach.squares)}, as a chequerboard, has {dark} of one colour and"
                f" {len(breach.squares) - dark} of the other, which no route there can take by turns"
            )


def clashing_squares(squares: Sequence[Square], names: Names) -> tuple[Square, Square]:
    """The squares with the lowest and the highest number among these."""
    numbered = sorted(
        (square for square in squares if square in names.numbers), key=names.numbers.__getitem__
    )
    return numbered[0], numbered[-1]


def _skip(squares: Sequence[Square], names: Names) -> str:
    lower, higher = clashing_squares(squares, names)
    return f"{names.numbers[lower] + 1} must come between {names.of(lower)} and {names.of(higher)}"


def _join(squares: Sequence[Square], names: Names) -> str:
    lower, higher = clashing_squares(squares, names)
    return f"a line from {names.of(lower)} to {names.of(higher)} that skips {names.numbers[lower] + 1}"


def conclusion(explanation: Explanation, names: Names) -> str:
    if explanation.breach:
        return f"No route: {breach_text(explanation.breach, names)}."
    if explanation.gave_up:
        return "Reasoning gave up: the board is too large, or the time ran out."
    if rule := explanation.hardest:
        return f"That decides every edge. The highest rule was {rule.label}: tier {rule.tier}."
    return "The rules decide nothing more, so this board has no tier."


def _count(steps: Sequence[Step], names: Names) -> str:
    step, subject = steps[0], listed([names.of(step.squares[0]) for step in steps])
    left = " left" if any(step.premises for step in steps) else ""
    if step.squares[0] in names.ends:
        if step.used:
            return sentence(f"{subject} has only one way{left}, so the route uses it.")
        return sentence(f"{subject} has its one link, so cross out its other ways.")
    has, its = ("has", "its") if len(steps) == 1 else ("each have", "their")
    if step.used:
        return sentence(f"{subject} {has} only two ways{left or ' in and out'}, so the route uses both.")
    return sentence(f"{subject} {has} two links, so cross out {its} other ways.")


def _room(step: Step, room: RoomCount, names: Names) -> str:
    """A room step, told by the simplest argument that decides its doors."""
    if room.by_colours:
        reason = _room_by_colours(step, room, names)
    elif len(room.doors) == 1:
        reason = _room_by_crossings(step, room, names)
    else:
        uncrossed = f" besides {room.crossed_out} crossed out" if room.crossed_out else ""
        name = names.room(step.squares)
        reason = f"{name} has only two openings{uncrossed}, and the route must get both in and out"
    verdicts = [
        f"{verb} {' and '.join(map(names.pair, doors))}"
        for verb, doors in (("link", step.used), ("cross out", step.unused))
        if doors
    ]
    return sentence(f"{reason}. So {', and '.join(verdicts)}.")


def _room_by_crossings(step: Step, room: RoomCount, names: Names) -> str:
    name = names.room(step.squares)
    start_inside, exit_inside = (end in step.squares for end in names.ends)
    if start_inside == exit_inside:
        reason = f"the route enters and leaves {name} equally often, so it uses an even number"
    else:
        reason = f"the route {'starts' if start_inside else 'ends'} in {name}, so it uses an odd number"
    return f"{reason} of its openings ({_openings(room)})"


def _room_by_colours(step: Step, room: RoomCount, names: Names) -> str:
    first_door = (step.used + step.unused)[0]
    inside = next(square for square in first_door.squares if square in step.squares)
    own, other = room.needs if sum(inside) % 2 == 0 else room.needs[::-1]
    own_name, other_name = names.colours(inside)
    needier = own_name if own > other else other_name
    balance = "keep that even" if own == other else f"give {needier} {abs(own - other)} more"
    return (
        f"in {names.room(step.squares)}, {own_name} lacked {count(own, 'link')} before this step,"
        f" and {other_name} {other}. A link inside serves one of each,"
        f" so the openings ({_openings(room)}) must {balance}"
    )


def _openings(room: RoomCount) -> str:
    """Accounts for every way into a room that a player can see, marked or not."""
    kinds = {"linked": room.linked, "crossed out": room.crossed_out, "to decide": len(room.doors)}
    return ", ".join(f"{number} {kind}" for kind, number in kinds.items() if number)
