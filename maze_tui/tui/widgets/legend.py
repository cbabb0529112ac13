"""What the symbols mean."""

from textual.content import Content

from maze_tui.rules.puzzle import Puzzle
from maze_tui.tui.widgets.text import MUTED


def legend(puzzle: Puzzle) -> list[Content]:
    """An entry for each symbol that this board has."""
    entries = [
        (" * ", "marker", "you"),
        ("[E]", "locked", "exit") if puzzle.required else (" E ", "exit", "exit"),
        (" X ", "barrier", "barrier"),
    ]
    if puzzle.gems:
        entries.append((" $ ", "gem", "gem"))
    return [
        Content.assemble((glyph, f"$board-on-{colour} on $board-{colour}"), (f" {meaning}".ljust(9), MUTED))
        for glyph, colour, meaning in entries
    ]
