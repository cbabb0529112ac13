"""Everything that can happen to a game, as data."""

from enum import Enum, auto

from maze_tui.frozen import Frozen
from maze_tui.play.advice import Answer
from maze_tui.rules.grid import Direction, Edge, Route, Square
from maze_tui.rules.pencil import Mark


class Action(Enum):
    """The commands that need no detail."""

    UNDO = auto()
    """Take one step back through the history, be it of moves or marks."""
    REDO = auto()
    UNDO_MOVE = auto()
    REDO_MOVE = auto()
    RESTART = auto()
    HINT = auto()
    SOLUTION = auto()
    HIDE_SOLUTION = auto()
    COACH = auto()
    CLEAR_MARKS = auto()
    BEGIN_GUESS = auto()
    KEEP_GUESS = auto()
    DROP_GUESS = auto()
    PENCIL = auto()
    """Pick the pencil up, or put it away."""
    PEN_DOWN = auto()
    PEN_MARK = auto()
    END_STROKE = auto()
    FOLLOW = auto()
    """Move on for as long as one link leads on, or only one move is legal."""


class Move(Frozen):
    """Make these moves, stopping at the first illegal one."""

    route: Route
    by_key: bool = False
    """Whether a key of the full-screen game asks for it. Outside `classic`, a step back is then an undo."""


class Run(Frozen):
    """Move, then go on while there is no choice to make."""

    direction: Direction


class Draw(Frozen):
    """Pencil this mark on each of these edges, or rub it out where it already is."""

    mark: Mark
    edges: tuple[Edge, ...]
    in_stroke: bool = False
    """Whether it is part of a stroke, which undo takes back whole. `Action.END_STROKE` ends that."""


class Click(Frozen):
    """Step to this square, or go back to it if it is on the trail."""

    square: Square


class Drag(Frozen):
    """The pointer, holding the marker, has reached this square."""

    square: Square


class Press(Frozen):
    """A mouse button has gone down on this square."""

    square: Square
    right_button: bool = False


class Slide(Frozen):
    """The pointer has reached this square with the button still down."""

    square: Square


class Release(Frozen):
    """The button has come up on this square, or off the board."""

    square: Square | None


class Tell(Frozen):
    """Put a front end's own news in the log."""

    text: str


Gesture = Press | Slide | Release
"""What the mouse does. `hand.interpret` turns it into a `Click`, a `Drag` or a `Draw`."""
Command = Action | Move | Run | Draw | Click | Drag | Gesture | Answer | Tell


def is_move_or_mark(command: Command) -> bool:
    """Whether it makes moves or marks, or takes them away. Undo and redo do not count."""
    is_by_action = command in (Action.FOLLOW, Action.RESTART, Action.CLEAR_MARKS)
    return is_by_action or isinstance(command, Move | Run | Draw | Click | Drag | Gesture)
