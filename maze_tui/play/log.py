"""The messages that a game has produced."""

from enum import StrEnum, auto
from typing import NamedTuple

LOG_LENGTH = 12


class Tone(StrEnum):
    INFO = auto()
    NOTE = auto()
    """What the reader assumed."""
    ADVICE = auto()
    GOOD = auto()
    WARNING = auto()
    BAD = auto()


class Line(NamedTuple):
    text: str
    tone: Tone
    spoken: str
    """The same for a reader who cannot see the board's overlay."""


class Log(NamedTuple):
    lines: tuple[Line, ...] = ()
    total_lines: int = 0
    """How many have ever been added."""
    fresh_lines: int = 0
    """How many at the end came since the player's last command."""
    quiet_turns: int = 0
    """How many commands have come since the last line."""

    def adding(self, line: Line) -> "Log":
        """A repeat replaces its twin, so a held key cannot flood the log."""
        if self.lines[-1:] == (line,):
            return Log(self.lines, self.total_lines + 1, max(self.fresh_lines, 1))
        return Log((*self.lines, line)[-LOG_LENGTH:], self.total_lines + 1, self.fresh_lines + 1)

    def aged(self) -> "Log":
        return self._replace(fresh_lines=0, quiet_turns=self.quiet_turns + 1)

    def without_advice(self) -> "Log":
        fresh = self.lines[len(self.lines) - self.fresh_lines :]
        return self._replace(
            lines=tuple(line for line in self.lines if line.tone is not Tone.ADVICE),
            fresh_lines=sum(line.tone is not Tone.ADVICE for line in fresh),
        )

    def since(self, earlier: "Log") -> tuple[Line, ...]:
        added = self.total_lines - earlier.total_lines
        return self.lines[-added:] if added else ()
