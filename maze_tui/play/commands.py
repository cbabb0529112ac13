"""Everything that can happen to a game, as data."""

from dataclasses import dataclass
from enum import Enum, auto

from maze_tui.play.advice import Answer
from maze_tui.play.game import Game
from maze_tui.rules.grid import Direction, Edge, Route, Square
from maze_tui.rules.pencil import Mark


class Action(Enum):
    """The commands that need no detail."""

    UNDO = auto()
    REDO = auto()
    RESTART = auto()
    HINT = auto()
    SOLUTION = auto()
    HIDE_SOLUTION = auto()
    COACH = auto()
    CLEAR_MARKS = auto()


@dataclass(frozen=True)
class Move:
    """Make these moves, stopping at the first illegal one."""

    route: Route


@dataclass(frozen=True)
class Run:
    """Move, then go on while there is no choice to make."""

    direction: Direction


@dataclass(frozen=True)
class Draw:
    """Pencil this mark on each of these edges, or rub it out where it already is."""

    mark: Mark
    edges: tuple[Edge, ...]


@dataclass(frozen=True)
class Click:
    square: Square


@dataclass(frozen=True)
class Drag:
    """The pointer, holding the marker, has reached this square."""

    square: Square


@dataclass(frozen=True)
class Switch:
    """Leave this game for another."""

    game: Game


@dataclass(frozen=True)
class Tell:
    """Put a front end's own news in the log."""

    text: str


Command = Action | Move | Run | Draw | Click | Drag | Switch | Answer | Tell
