"""Everything that can happen to a game, as data."""

from dataclasses import dataclass
from enum import Enum, auto

from maze_tui.play.advice import Answer
from maze_tui.play.game import Game
from maze_tui.rules.grid import Route, Square


class Action(Enum):
    """The commands that need no detail."""

    UNDO = auto()
    REDO = auto()
    RESTART = auto()
    HINT = auto()
    SOLUTION = auto()
    HIDE_SOLUTION = auto()
    COACH = auto()


@dataclass(frozen=True)
class Move:
    """Make these moves, stopping at the first illegal one."""

    route: Route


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


Command = Action | Move | Click | Drag | Switch | Answer | Tell
