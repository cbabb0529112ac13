"""Styles for runs of text, in the theme's colours, and ways to set such runs out."""

from collections.abc import Iterable

from textual.content import Content

KEY = "bold $text-accent"
ACCENT = "$text-accent"
MUTED = "$foreground-muted"
CURSOR = "bold reverse $text-accent"


def lines(parts: Iterable[Content | str]) -> Content:
    """A string is text, never markup."""
    return Content("\n").join(parts)


def apart(left: Content, right: Content, width: int) -> Content:
    """At either end of a line. The left gives way."""
    room = max(width - right.cell_length - (1 if right else 0), 0)
    return left.truncate(room, ellipsis=True, pad=True) + (" " + right if right else "")


def centred(content: Content, width: int) -> Content:
    spare = max(width - content.cell_length, 0)
    return Content.assemble(" " * (spare // 2), content, " " * (spare - spare // 2))


def logo() -> Content:
    return Content.assemble(
        *((letter, f"bold $board-logo-{number}") for number, letter in enumerate("MAZE", 1))
    )
