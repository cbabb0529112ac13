"""Styled text: the styles, ways to set text out, and buttons made of text."""

from collections.abc import Iterable

from textual.content import Content
from textual.reactive import reactive, var
from textual.style import Style
from textual.widgets import Static

from maze_tui.tui.actions import ActionInfo

KEY = "bold $text-accent"
ACCENT = "$text-accent"
MUTED = "$foreground-muted"
DIMMED = "italic $foreground-muted"
CURSOR = "bold reverse $text-accent"


class Text(Static):
    """A `Static` that never reads a string as markup, and does not restyle the parts that can be clicked."""

    auto_links = reactive(False)

    def __init__(
        self, content: Content | str = "", id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(content, markup=False, id=id, classes=classes)


class Rows(Text):
    """Shows its `rows`, and takes no room while it has none."""

    rows: var[list[Content]] = var(list, init=False, always_update=True)  # `Content` compares without styles.

    def watch_rows(self, before: list[Content], rows: list[Content]) -> None:
        if len(rows) != len(before) or not all(map(Content.is_same, rows, before)):
            self.display = bool(rows)
            self.update(lines(rows), layout=len(rows) != len(before))


def lines(parts: Iterable[Content | str]) -> Content:
    """The parts, one to a line. A string is text, never markup."""
    return Content("\n").join(parts)


def apart(left: Content, right: Content, width: int) -> Content:
    """A line with a text at each end. If they do not fit, the left one is cut short."""
    room = max(width - right.cell_length - (1 if right else 0), 0)
    return left.truncate(room, ellipsis=True, pad=True) + (" " + right if right else "")


def centred(content: Content, width: int) -> Content:
    spare = max(width - content.cell_length, 0)
    return Content.assemble(" " * (spare // 2), content, " " * (spare - spare // 2))


def logo(caption: str) -> Content:
    letters = ((letter, f"bold $board-logo-{number}") for number, letter in enumerate("MAZE", 1))
    return Content.assemble(*letters, (f"  {caption}", MUTED))


def clickable(content: Content, action: str) -> Content:
    """The same text, which runs a Textual action when it is clicked."""
    return content.stylize(Style.from_meta({"@click": action}))


def button_row(*actions: ActionInfo) -> Content:
    """Each action's first key and its label, which can be clicked if the action applies."""
    return Content("  ").join(map(_button, actions))


def _button(action: ActionInfo) -> Content:
    key = action.key_names[0]
    if not action.applies:
        return Content.styled(f"{key} {action.label}", DIMMED)
    return clickable(Content.assemble((key, KEY), " ", (action.label, MUTED)), action.name)


def button_rows(width: int, *actions: ActionInfo) -> list[Content]:
    """The buttons in as many rows as it takes to break none in two."""
    rows: list[list[ActionInfo]] = []
    for action in actions:
        if not rows or button_row(*rows[-1], action).cell_length > width:
            rows.append([])
        rows[-1].append(action)
    return [button_row(*row) for row in rows]
