"""The mode, level and size of a board to deal."""

from collections.abc import Iterable

from maze_tui.errors import InputError
from maze_tui.frozen import Frozen
from maze_tui.rules.grid import Square
from maze_tui.rules.modes import Level, LevelInfo, Mode
from maze_tui.rules.puzzle import Puzzle


class BoardSpec(Frozen):
    """A kind of board. A size out of range raises `InputError`."""

    mode: Mode = Mode.CLASSIC
    level: Level = Level.EASY
    height: int = 5
    width: int = 5

    def __post_init__(self) -> None:
        allowed = self.level_info.sides
        if self.height not in allowed or self.width not in allowed:
            raise InputError(
                f"size {self.height}x{self.width} is out of range:"
                f" each side is {allowed[0]} to {allowed[-1]} in {self.mode} {self.level}"
            )

    @classmethod
    def preset(cls, mode: Mode, level: Level) -> "BoardSpec":
        side = mode.info.levels[level].side
        return cls(mode, level, side, side)

    @property
    def is_preset(self) -> bool:
        return self.height == self.width == self.level_info.side

    @property
    def level_info(self) -> LevelInfo:
        return self.mode.info.levels[self.level]

    @property
    def start(self) -> Square:
        return Square(0, 0)

    @property
    def straight_distance(self) -> int:
        """The moves from corner to corner, with nothing in the way."""
        return self.exit.row + self.exit.column

    @property
    def exit(self) -> Square:
        return Square(self.height - 1, self.width - 1)

    def squares(self) -> list[Square]:
        """Every square in reading order, so the start is first and the exit last."""
        return [Square(row, column) for row in range(self.height) for column in range(self.width)]

    def puzzle(
        self,
        barriers: Iterable[Square],
        gems: Iterable[Square] = (),
        ends: tuple[Square, Square] | None = None,
    ) -> Puzzle:
        start, exit = ends or (self.start, self.exit)
        return Puzzle(self.height, self.width, start, exit, frozenset(barriers), frozenset(gems), self.mode)
