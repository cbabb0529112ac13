"""Text that can be clicked.

The action rides in the text's style, and the app reads it where the mouse went down. A `Button` would hear
of the click through a queue of its own, out of order with the keys.
"""

from typing import NamedTuple

from textual.content import Content
from textual.style import Style

ACTION = "action"


def clickable(content: Content, action: str) -> Content:
    return content.stylize(Style.from_meta({ACTION: action}))


class Shortcut(NamedTuple):
    key: str
    label: str
    action: str

    def button(self) -> Content:
        return clickable(Content.assemble((self.key, ".text--key"), " ", self.label), self.action)


UNDO = Shortcut("z", "Undo", "undo")
REDO = Shortcut("y", "Redo", "redo")
RESTART = Shortcut("t", "Try again", "restart")
NEW = Shortcut("n", "New", "new")
HINT = Shortcut("h", "Hint", "hint")
BEST = Shortcut("b", "Best", "best_route")
CODE = Shortcut("c", "Code", "copy_code")
SHARE = Shortcut("p", "Share", "copy_result")
MENU = Shortcut("m", "Menu", "menu")
HELP = Shortcut("?", "Help", "help")
QUIT = Shortcut("q", "Quit", "quit")


def button_row(*shortcuts: Shortcut) -> Content:
    return Content("  ").join(shortcut.button() for shortcut in shortcuts)


def row_width(*shortcuts: Shortcut) -> int:
    return len("  ".join(f"{key} {label}" for key, label, _ in shortcuts))


def button_rows(width: int, *shortcuts: Shortcut) -> list[Content]:
    """As many rows as it takes to break no button in two."""
    rows: list[list[Shortcut]] = [[]]
    for shortcut in shortcuts:
        if rows[-1] and row_width(*rows[-1], shortcut) > width:
            rows.append([])
        rows[-1].append(shortcut)
    return [button_row(*row) for row in rows]
