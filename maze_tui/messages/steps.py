"""The reasoning engine's steps as sentences, for hints and `--explain`.

A way is an edge between two squares, a link is a way that the route uses, and a breach is a broken rule.
A room is a part of the board, and its doors are the ways into it.
"""

from collections.abc import Sequence
from itertools import cycle, groupby

from maze_tui.engine.reasoning.deduction import Flaw, Rule
from maze_tui.engine.reasoning.steps import Breach, Explanation, RoomCount, Step
from maze_tui.messages.words import count, listed, place, sentence
from maze_tui.rules.grid import Edge, Square
from maze_tui.rules.state import GameState

LETTERS = "ABCDFGHJK"
"""Labels for squares. E is left out because it marks the exit."""


class Names:
    """Names squares by row and column, for plain text. `marker` is what to call the player's square."""

    def __init__(self, state: GameState, marker: str) -> None:
        self.ends = {state.position: marker, state.puzzle.exit: "the exit"}

    def of(self, square: Square) -> str:
        return self.ends.get(square) or f"({place(square)})"

    def pair(self, edge: Edge) -> str:
        return " to ".join(map(self.of, edge.squares))

    def room(self, squares: Sequence[Square]) -> str:
        return f"the room of {len(squares)} squares from {self.of(squares[0])} to {self.of(squares[-1])}"

    def forced(self, links: Sequence[Edge]) -> str:
        """The clause that lists the links which a supposition forces, before its breach."""
        return f"that forces {listed([self.pair(edge) for edge in links])}, and then " if links else "then "


class Letters(Names):
    """Names squares by letter. `given` collects the letters, for the board to show."""

    def __init__(self, state: GameState, marker: str) -> None:
        super().__init__(state, marker)
        self.given: dict[Square, str] = {}
        self._unused = cycle(LETTERS)

    def of(self, square: Square) -> str:
        if square not in self.ends and square not in self.given:
            self.given[square] = next(self._unused)
        return self.ends.get(square) or self.given[square]

    def room(self, squares: Sequence[Square]) -> str:
        return "the chequered room"

    def forced(self, links: Sequence[Edge]) -> str:
        return "that forces the dashed links, and then " if links else "then "


def steps_text(steps: Sequence[Step], names: Names) -> str:
    """The steps as a paragraph. Successive count steps that say the same thing share a sentence."""

    def shape(step: Step) -> object:
        inner = step.rule is Rule.COUNT and step.squares[0] not in names.ends
        return (bool(step.used), bool(step.used and step.premises)) if inner else step

    groups = (list(group) for _, group in groupby(steps, shape))
    return " ".join(
        _count(group, names) if len(group) > 1 else step_text(group[0], names) for group in groups
    )


def step_text(step: Step, names: Names) -> str:
    if step.room:
        return _room(step, step.room, names)
    if not step.breach:
        return _count([step], names)
    pair = names.pair((step.used + step.unused)[0])
    if step.rule is Rule.NO_LOOP:
        ring = step.breach.flaw is Flaw.LOOP
        harm = "close a ring" if ring else "reach the exit with squares left over"
        return f"Linking {pair} would {harm}, so cross that way out."
    outcome = f"{names.forced(step.breach.used)}{breach_text(step.breach, names)}"
    if step.unused:
        return f"Suppose you link {pair}: {outcome}. So cross that way out."
    return f"Suppose you do not link {pair}: {outcome}. So link them."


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
            return "the route reaches the exit with squares left over"
        case Flaw.SEALED_ROOM:
            return f"{names.of(first)} is cut off"
        case Flaw.COLOURS:
            dark = sum(sum(square) % 2 == 0 for square in breach.squares)
            return (
                f"as on a chequerboard, {names.room(breach.squares)} has {dark} of one colour and"
                f" {len(breach.squares) - dark} of the other, which no route there can take by turns"
            )


def conclusion(explanation: Explanation, names: Names) -> str:
    if explanation.breach:
        return f"No route: {breach_text(explanation.breach, names)}."
    if explanation.gave_up:
        return "Reasoning gave up: the board is too large, or the time ran out."
    tier = explanation.tier
    if tier:
        return f"That decides every edge. The highest rule was {tier.label}: tier {tier:d}."
    return "The five rules decide nothing more, so this board has no tier."


def _count(steps: Sequence[Step], names: Names) -> str:
    step, subject = steps[0], listed([names.of(step.squares[0]) for step in steps])
    left = " left" if step.premises else ""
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
    name = names.room(step.squares)
    if len(room.doors) == 1:
        door = names.pair(room.doors[0])
        ends = [names.of(square) for square in names.ends if square in step.squares]
        counting = f", counting {listed(ends)}" if ends else ""
        if sum(room.needs) % 2:
            opening = f"the lines in {name} have an odd number of loose ends{counting}."
            return sentence(f"{opening} One must leave by the only door: link {door}.")
        opening = f"the lines in {name} have no loose end to spare{counting}."
        return sentence(f"{opening} What went in by the only door could not come out: cross out {door}.")
    verdicts = []
    if step.used:
        verdicts.append(f"link {' and '.join(map(names.pair, step.used))}")
    if step.unused:
        verdicts.append(f"cross out {' and '.join(map(names.pair, step.unused))}")
    verdict = ", and ".join(verdicts)
    if len(step.used) == 2 and not room.crossed:
        return sentence(f"{name} has only two doors, and the route must go both in and out: {verdict}.")
    inside = next(square for square in room.doors[0].squares if square in step.squares)
    own, other = room.needs if sum(inside) % 2 == 0 else room.needs[::-1]
    balance = "the doors must make up the difference" if own != other else "its doors can add none"
    return (
        f"In {name}, the squares coloured like {names.of(inside)} still need {count(own, 'link')}, and the"
        f" others {other}. A link inside serves one of each, so {balance}: {verdict}."
    )
