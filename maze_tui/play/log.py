"""The messages of a game. Each is removed once it is no longer true."""

from enum import Enum, StrEnum, auto

from maze_tui.frozen import Frozen


class Tone(StrEnum):
    """The kind of a message, which decides how it looks."""

    INFO = auto()
    NOTE = auto()
    """What the reader assumed about a board's file."""
    ADVICE = auto()
    GOOD = auto()
    WARNING = auto()
    BAD = auto()


class Until(Enum):
    """What ends a message."""

    NEXT_COMMAND = auto()
    NEXT_CHANGE = auto()
    """A change of the position or of the pencil marks."""
    NEW_OVERLAY = auto()
    """Advice goes with the drawing on the board that it speaks of."""
    BOARD_IS_LEFT = auto()


class Line(Frozen):
    text: str
    tone: Tone = Tone.INFO
    until: Until = Until.NEXT_COMMAND
    spoken: str = ""
    """What the plain game prints instead, since it draws nothing on the board. It may be empty."""


class Log(Frozen):
    """The messages that are still true, oldest first, each with a serial number."""

    numbered: tuple[tuple[int, Line], ...] = ()
    total: int = 0

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple(line for _, line in self.numbered)

    def adding(self, line: Line) -> "Log":
        """The log with this line at its end, and not twice."""
        others = (entry for entry in self.numbered if entry[1] != line)
        return Log((*others, (self.total, line)), self.total + 1)

    def after(self, *events: Until) -> "Log":
        """The log without the lines that these events end."""
        return Log(tuple(entry for entry in self.numbered if entry[1].until not in events), self.total)

    def without(self, text: str) -> "Log":
        return Log(tuple(entry for entry in self.numbered if entry[1].text != text), self.total)

    def since(self, earlier: "Log") -> tuple[Line, ...]:
        """The lines that an earlier log did not have."""
        return tuple(line for number, line in self.numbered if number >= earlier.total)
