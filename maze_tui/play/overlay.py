"""Advice as values: what was asked for, what a hint says, and what it draws over the board."""

from collections.abc import Callable, Mapping
from enum import Enum, auto

from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.frozen import Frozen
from maze_tui.messages.steps import Letters, Names
from maze_tui.rules.grid import Edge, Square
from maze_tui.rules.pencil import Pencil
from maze_tui.rules.state import GameState


class Request(Enum):
    HINT = auto()
    BEST_ROUTE = auto()


class Stage(Enum):
    """How far a hint has gone. Asking again goes on from here."""

    NONE = auto()
    ONLY_MOVE = auto()
    NUDGE = auto()
    """The first step: where to look in `fill`, and the next move in the other modes."""
    ANSWER = auto()


class Overlay(Frozen):
    """What advice has drawn on the board."""

    next_square: Square | None = None
    costly: Square | None = None
    best_route: GameState | None = None
    labels: Mapping[Square, str] = {}
    """The squares that a hint names, by letter or by number."""
    lit: frozenset[Square] = frozenset()
    """Squares to look at, which have no label."""
    asked: frozenset[Edge] = frozenset()
    """The ways that a hint asks about."""
    new_marks: frozenset[Edge] = frozenset()
    shown: Pencil = Pencil()
    """Marks that are drawn, but are not among the player's."""
    supposed: Pencil = Pencil()
    """The marks that would follow from a supposition or a slip."""
    right: frozenset[Edge] = frozenset()
    wrong: frozenset[Edge] = frozenset()
    """With `right`, the marks that practice has judged."""
    shaded: frozenset[Square] = frozenset()
    """A room, a loop, or a part of a lesson's board."""
    needs: Mapping[Square, int] = {}
    """In a room whose colours are counted, how many links each square needs."""
    broken: frozenset[Square] = frozenset()
    """The squares at which the player's own move or mark breaks a rule."""
    stage: Stage = Stage.NONE
    """How far the hint that drew this has gone. Clearing the overlay starts hints afresh."""


class Hint(Frozen):
    """A hint's words, what it draws, and the marks after it."""

    text: str
    spoken: str
    """The same words for the plain game, where nothing is drawn on the board."""
    overlay: Overlay
    pencil: Pencil | None = None
    rule: Rule | None = None

    @classmethod
    def of(cls, state: GameState, words: Callable[[Names], str], overlay: Overlay) -> "Hint":
        """Word a hint twice: with squares named by letters, which the overlay gets, and by row and column."""
        marker = "the ! square" if state.position == overlay.costly else "your square"
        letters = Letters(state, marker)
        letters.given.update(overlay.labels)
        return cls(words(letters), words(Names(state, marker)), overlay.replace(labels=letters.given))


class Advice(Frozen):
    """The state of hints and the coach, for the present position."""

    request: Request | None = None
    judged: bool = False
    """Whether the solver has looked at this position."""
    overlay: Overlay = Overlay()
    warned_of: tuple[Square, ...] = ()
    """The path up to the mistake that the coach last pointed out, so that it is not repeated."""
