"""Everything that can happen to a game, as data."""

from enum import Enum, auto
from typing import NamedTuple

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


class Move(NamedTuple):
    """Make these moves, stopping at the first illegal one."""

    route: Route


class Click(NamedTuple):
    square: Square


class Drag(NamedTuple):
    """The pointer, holding the marker, has reached this square."""

    square: Square


class Switch(NamedTuple):
    """Leave this game for another."""

    game: Game


class Tell(NamedTuple):
    """Put a front end's own news in the log."""

    text: str


Command = Action | Move | Click | Drag | Switch | Answer | Tell
