"""The error for bad input, and how to show a user's text safely."""

import re

_UNSAFE = re.compile(
    r"[\x00-\x1f\x7f-\x9f"  # Control characters.
    r"\u2028\u2029"  # The line and paragraph separators.
    r"\u202a-\u202e\u2066-\u2069"  # What overrides the direction of the text that follows.
    r"\ud800-\udfff]"  # Surrogates, which stand for bytes that could not be decoded.
)


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the place."""


def printable(text: str) -> str:
    """Spell out the characters with which a user's text could drive the terminal, and keep all others."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)
