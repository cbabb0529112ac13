"""The legend: what each symbol on the board means."""

from textual.content import Content

from maze_tui.rules.puzzle import Puzzle
from maze_tui.tui.render.walls import TEXTURE
from maze_tui.tui.widgets.text import MUTED


def legend(puzzle: Puzzle) -> list[Content]:
    """An entry for each symbol that this board has, in the symbol's own colours."""
    entries = [(" * ", "marker", "you")]
    if puzzle.numbers:
        entries += [("‹n›", "next", "next"), (f"[{len(puzzle.numbers)}]", "locked", "exit")]
    else:
        entries.append(("[E]", "locked", "exit") if puzzle.required else (" E ", "exit", "exit"))
    if puzzle.barriers or not puzzle.numbers:
        entries.append((" X ", "barrier", "barrier"))
    if puzzle.walls:
        entries.append((TEXTURE * 3, "barrier", "wall"))
    if puzzle.gems:
        entries.append((" $ ", "gem", "gem"))
    return [_legend_entry(*entry) for entry in entries]


def _legend_entry(glyph: str, colour: str, meaning: str) -> Content:
    # As on the board, a wall's texture shows only where there is no colour.
    ink = colour if TEXTURE in glyph else f"on-{colour}"
    words = f" {meaning}".ljust(12 - len(glyph))
    return Content.assemble((glyph, f"$board-{ink} on $board-{colour}"), (words, MUTED))
