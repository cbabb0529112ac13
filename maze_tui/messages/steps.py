"""The reasoning engine's steps as sentences, for hints, practice and `--explain`.

A player reads *way* for an edge, *link* for a way that the route uses, and *door* for a room's way in.
"""

from collections.abc import Sequence
from itertools import cycle

from maze_tui.engine.reasoning.deduction import Flaw
from maze_tui.engine.reasoning.steps import Breach, Explanation, Room, RoomArgument, Step
from maze_tui.messages.words import count, exit_name, landmark, listed, place, sentence
from maze_tui.rules.grid import Edge, Square
from maze_tui.rules.state import GameState

LETTERS = "ABCDFGHJKLMNPQRSTUVW"
"""Labels for squares. E marks the exit, and I and O look like digits."""
MOST_MARKS_LISTED, MOST_SQUARES_LISTED = 20, 6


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

    def asked(self, edges: Sequence[Edge]) -> str:
        """Says where the ways are that a hint asks about."""
        return " and ".join(f"from {self.pair(edge)}" for edge in edges)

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
        return f"with the links from {self.of(squares[0])}"

    def room(self, room: Room) -> str:
        """Names a room so that the player can find it."""
        if len(room.needs) <= MOST_SQUARES_LISTED:
            return f"the room of {listed([self.of(square) for square in room.needs])}"
        return f"the room of {len(room.needs)} squares around {self.of(_inside(room, room.doors[0]))}"

    def doors(self, doors: Sequence[Edge], room: Room) -> str:
        return " and ".join(map(self.pair, doors))

    def loose_ends(self, room: Room) -> str:
        places = [self.of(square) for square in room.loose_ends]
        return f": {listed(places)}" if 0 < len(places) <= 2 * MOST_SQUARES_LISTED else ""

    def forced(self, used: Sequence[Edge], unused: Sequence[Edge]) -> str:
        """Names the marks that would follow from a slip."""
        if len(used) + len(unused) > MOST_MARKS_LISTED:
            return f"a chain of {len(used) + len(unused)} links and crosses"
        links = "a link" if len(used) == 1 else "links"
        crosses = "a cross" if len(unused) == 1 else "crosses"
        kinds = ((marks, edges) for marks, edges in ((links, used), (crosses, unused)) if edges)
        return " and ".join(f"{marks} from {listed([*map(self.pair, edges)])}" for marks, edges in kinds)

    def colour(self, square: Square) -> str:
        """A square's colour on a chequerboard, whose upper left square is dark."""
        return "light" if sum(square) % 2 else "dark"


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

    def asked(self, edges: Sequence[Edge]) -> str:
        return "at the ? sign" if len(edges) == 1 else "at the ? signs"

    def landmark(self, square: Square) -> str:
        return self.named.get(square) or f"{self.puzzle.mode.info.noun} {self.of(square)}"

    def lit(self, squares: Sequence[Square], noun: str = "square") -> str:
        if self.given and noun == "square":
            # Squares with letters look lit too, so "lit" would not tell these from them.
            return listed([self.of(square) for square in squares])
        if len(squares) == 1:
            return self.named.get(squares[0]) or f"the lit {noun}"
        return f"the lit {noun}s"

    def line(self, squares: Sequence[Square]) -> str:
        return "in the shaded squares"

    def room(self, room: Room) -> str:
        return "the shaded room"

    def doors(self, doors: Sequence[Edge], room: Room) -> str:
        if len(doors) < len(room.doors):
            return f"the door at {self.colour(_inside(room, doors[0]))}"
        return "the door" if len(doors) == 1 else "both doors"

    def loose_ends(self, room: Room) -> str:
        return ""  # They are lit.

    def forced(self, used: Sequence[Edge], unused: Sequence[Edge]) -> str:
        if used and unused:
            return "the dashes and slashes"
        if used:
            return "the dashed link" if len(used) == 1 else "the dashed links"
        return "the slash" if len(unused) == 1 else "the slashes"

    def colour(self, square: Square) -> str:
        return "□" if sum(square) % 2 else "■"


def _inside(room: Room, door: Edge) -> Square:
    return next(square for square in door.squares if square in room.needs)


def steps_text(steps: Sequence[Step], names: Names) -> str:
    """The argument of one step, or of a few alike by count."""
    return _count(steps, names) if len(steps) > 1 else step_text(steps[0], names)


def step_text(step: Step, names: Names) -> str:
    if step.room:
        return _room(step, step.room, names)
    if not step.breach:
        return _count([step], names)
    pair = names.pair(step.decided[0])
    if step.unused:
        return f"Linking {pair} would {consequences(step.breach, names)}. So cross it out."
    return f"Not linking {pair} would {consequences(step.breach, names)}. So link them."


def consequences(breach: Breach, names: Names) -> str:
    """What a mark would do, to follow "would"."""
    harm = _harm(breach, names)
    return f"force {names.forced(breach.used, breach.unused)}, and {harm}" if breach.chain else harm


def _harm(breach: Breach, names: Names) -> str:
    first = breach.squares[0]
    match breach.flaw:
        case Flaw.TOO_FEW_WAYS:
            return f"leave {names.of(first)} {'no way' if first in names.ends else 'a dead end'}"
        case Flaw.TOO_MANY_LINKS:
            return f"give {names.of(first)} {'a second' if first in names.ends else 'a third'} link"
        case Flaw.LOOP:
            return "close a loop"
        case Flaw.EARLY_EXIT:
            return "reach the exit too soon"
        case Flaw.OUT_OF_ORDER:
            lower, higher = (names.numbers[square] for square in clashing_squares(breach.squares, names))
            return f"join {lower} to {higher}, skipping {lower + 1}"
        case Flaw.SEALED_ROOM:
            return f"cut off {names.of(first)}"
        case Flaw.COLOURS:
            dark = sum(sum(square) % 2 == 0 for square in breach.squares)
            light, where = len(breach.squares) - dark, names.of(first)
            return f"leave {dark} dark squares and {light} light around {where}, too uneven for a route"


def clashing_squares(squares: Sequence[Square], names: Names) -> tuple[Square, Square]:
    """The squares with the lowest and the highest number among these."""
    numbered = sorted((names.numbers[square], square) for square in squares if square in names.numbers)
    return numbered[0][1], numbered[-1][1]


def conclusion(explanation: Explanation, names: Names) -> str:
    if explanation.breach:
        return f"No route: any would {_harm(explanation.breach, names)}."
    if explanation.gave_up:
        return "Reasoning gave up: the board is too large, or the time ran out."
    if rule := explanation.hardest:
        return f"That decides every way. The highest rule was {rule.label}: tier {rule.tier}."
    return "The rules decide nothing more, so this board has no tier."


def _count(steps: Sequence[Step], names: Names) -> str:
    step, subject = steps[0], listed([names.of(step.squares[0]) for step in steps])
    left = " left" if any(step.premises for step in steps) else ""
    if step.squares[0] in names.ends:
        if step.used:
            return sentence(f"{subject} has only one way{left}, so link it.")
        return sentence(f"{subject} has its one link, so cross out its other ways.")
    has, its = ("has", "its") if len(steps) == 1 else ("each have", "their")
    if step.used:
        return sentence(f"{subject} {has} only two ways{left}, so link both.")
    return sentence(f"{subject} {has} two links, so cross out {its} other ways.")


def _room(step: Step, room: Room, names: Names) -> str:
    name = names.room(room)
    match room.argument:
        case RoomArgument.LOOSE_ENDS:
            ends = count(len(room.loose_ends), "loose end") + names.loose_ends(room)
            outcome = "the odd one leaves" if step.used else "none can leave"
            reason = f"{name} has one unmarked door and {ends}. Loose ends pair up, so {outcome}"
        case RoomArgument.IN_AND_OUT:
            with_links = ", with its links," if room.loose_ends else ""
            reason = f"{name}{with_links} has only two doors. The route must get in and out"
        case RoomArgument.COLOURS:
            dark, light = (names.colour(Square(0, column)) for column in (0, 1))
            dark_ends = sum(need for at, need in room.needs.items() if names.colour(at) == dark)
            light_ends = sum(room.needs.values()) - dark_ends
            reason = (
                f"{name} needs {dark_ends} {dark} and {light_ends} {light} link ends."
                " A link inside takes one of each, and the doors take the rest"
            )
    marks = (("link", step.used), ("cross out", step.unused))
    verdicts = [f"{verb} {names.doors(doors, room)}" for verb, doors in marks if doors]
    return sentence(f"{reason}: {', and '.join(verdicts)}.")
