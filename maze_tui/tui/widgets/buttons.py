"""Text that can be clicked.

The action rides in the text's style, and the app reads it where the mouse went down. A `Button` would hear
of the click through a queue of its own, out of order with the keys.
"""

from functools import lru_cache

from textual.content import Content
from textual.style import Style

from maze_tui.tui.actions import ActionInfo
from maze_tui.tui.widgets.text import KEY, MUTED

ACTION = "action"


def clickable(content: Content, action: str) -> Content:
    return content.stylize(Style.from_meta({ACTION: action}))


def button(action: ActionInfo) -> Content:
    return clickable(Content.assemble((action.key_names[0], KEY), " ", (action.label, MUTED)), action.name)


def button_row(*actions: ActionInfo) -> Content:
    return Content("  ").join(map(button, actions))


def row_width(*actions: ActionInfo) -> int:
    return len("  ".join(f"{action.key_names[0]} {action.label}" for action in actions))


@lru_cache(maxsize=8)
def fitted_row(width: int, shown: tuple[ActionInfo, ...], droppable: tuple[ActionInfo, ...]) -> Content:
    """Drop buttons, in this order, until the rest fit."""
    for action in droppable:
        if row_width(*shown) > width:
            shown = tuple(other for other in shown if other != action)
    return button_row(*shown)


def button_rows(width: int, *actions: ActionInfo) -> list[Content]:
    """As many rows as it takes to break no button in two."""
    rows: list[list[ActionInfo]] = [[]]
    for action in actions:
        if rows[-1] and row_width(*rows[-1], action) > width:
            rows.append([])
        rows[-1].append(action)
    return [button_row(*row) for row in rows]
