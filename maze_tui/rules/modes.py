"""The modes and their levels, in one table."""

from enum import StrEnum

from maze_tui.frozen import Frozen


class Mode(StrEnum):
    CLASSIC = "classic"
    GEMS = "gems"
    FILL = "fill"
    NUMBERS = "numbers"

    @property
    def info(self) -> "ModeInfo":
        return MODES[self]


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


class LevelInfo(Frozen):
    side: int
    """The height and width of the level's default board."""
    sides: range
    """The heights and widths that a player may ask for."""
    summary: str


class ModeInfo(Frozen):
    letter: str
    """Stands for the mode in a board's code, so it can never change."""
    noun: str
    """What a required square is called."""
    summary: str
    goal: str
    levels: dict[Level, LevelInfo]
    has_gems: bool = False
    visits_every_square: bool = False
    has_numbers: bool = False
    """Whether its boards have numbers to pass in order, and may have walls."""


MODES = {
    Mode.CLASSIC: ModeInfo(
        letter="c",
        noun="square",
        summary="The shortest way",
        goal="Reach the exit in as few moves as you can.",
        levels={
            Level.EASY: LevelInfo(5, range(5, 41), "One X on each row"),
            Level.MEDIUM: LevelInfo(7, range(5, 41), "No straight way"),
            Level.HARD: LevelInfo(9, range(5, 41), "A long way round"),
            Level.EXPERT: LevelInfo(15, range(9, 41), "Twice the distance"),
        },
    ),
    Mode.GEMS: ModeInfo(
        letter="g",
        has_gems=True,
        noun="gem",
        summary="Take every $",
        goal="Take every $, then reach the exit, in as few moves as you can.",
        levels={
            Level.EASY: LevelInfo(5, range(5, 13), "A gentle start"),
            Level.MEDIUM: LevelInfo(7, range(5, 13), "Nearest is a trap"),
            Level.HARD: LevelInfo(9, range(5, 13), "Your trail blocks you"),
            Level.EXPERT: LevelInfo(10, range(8, 13), "Your trail costs dear"),
        },
    ),
    Mode.FILL: ModeInfo(
        letter="f",
        visits_every_square=True,
        noun="square",
        summary="Use every square",
        goal="Visit every free square, then reach the exit.",
        levels={
            Level.EASY: LevelInfo(5, range(5, 13), "Count, and no loops"),
            Level.MEDIUM: LevelInfo(7, range(5, 13), "Needs a glance"),
            Level.HARD: LevelInfo(8, range(5, 10), "Needs a room"),
            Level.EXPERT: LevelInfo(9, range(7, 11), "Needs a look ahead"),
        },
    ),
    Mode.NUMBERS: ModeInfo(
        letter="n",
        visits_every_square=True,
        noun="square",
        summary="Fill it in order",
        goal="Visit every square, and the numbers in order.",
        levels={
            Level.EASY: LevelInfo(6, range(6, 10), "Count, in order"),
            Level.MEDIUM: LevelInfo(7, range(6, 10), "Needs a glance"),
            Level.HARD: LevelInfo(7, range(6, 10), "Needs a room"),
            Level.EXPERT: LevelInfo(8, range(6, 10), "Needs a look ahead"),
        },
        has_numbers=True,
    ),
}
