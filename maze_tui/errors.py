"""The error for bad input, and how to show a user's text safely."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the place."""


def printable(text: str) -> str:
    """Spell out control characters, so that text from a user cannot drive the terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
