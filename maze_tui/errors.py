"""The errors for bad input, and how to show a user's text safely."""

import re
from collections.abc import Mapping

_UNSAFE = re.compile(
    r"[\x00-\x1f\x7f-\x9f"  # Control characters.
    r"\u2028\u2029"  # The line and paragraph separators.
    r"\u202a-\u202e\u2066-\u2069"  # What overrides the direction of the text that follows.
    r"\ud800-\udfff]"  # Surrogates, which stand for bytes that could not be decoded.
)


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the place."""


class BoardRefused(InputError):
    """A board file that cannot be read with the options given. The message is the cause, in one line."""

    def __init__(self, cause: str, unknown: Mapping[str, int] | None = None, advice: str = "") -> None:
        super().__init__(cause)
        self.unknown = unknown or {}
        """Each symbol that needs a meaning, with its count, commonest first. Empty if none would help."""
        self.advice = advice
        """The options to try, as a shell takes them, with SYMBOL and ROW,COLUMN for the user to fill in."""


def printable(text: str) -> str:
    """Spell out the characters with which a user's text could drive the terminal, and keep all others."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)
