"""Small controls that can take the focus: a link, and a value between two arrows."""

from dataclasses import dataclass

from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget

from maze_tui.tui.widgets.text import ACCENT, CURSOR, DIMMED, Text, clickable


def with_pointer(text: str, focused: bool, style: str = "") -> Content:
    """A label with a pointer while it has the focus, for terminals that show no colours."""
    return Content.styled(f"▸ {text} ", CURSOR) if focused else Content.styled(f"  {text} ", style)


class Link(Widget, can_focus=True):
    """A label that runs an action."""

    BINDINGS = [Binding("enter,space", "press")]

    label = reactive("")
    dimmed = reactive(False)

    def __init__(self, label: str, action: str, id: str | None = None) -> None:
        super().__init__(id=id)
        self.label, self._action = label, action

    def render(self) -> Content:
        return with_pointer(self.label, self.has_focus, DIMMED if self.dimmed else "")

    async def action_press(self) -> None:
        await self.run_action(self._action)

    on_click = action_press


class Stepper(Text, can_focus=True):
    """A value between two arrows. It posts `Stepped`, and its owner sets the next value."""

    BINDINGS = [Binding("left,4", "step(-1)"), Binding("right,6", "step(1)")]

    value = reactive("")
    caption = reactive("")

    @dataclass
    class Stepped(Message):
        stepper: "Stepper"
        step: int

    def __init__(self, value: str = "", caption: str = "") -> None:
        super().__init__()
        self.value, self.caption = value, caption

    def render(self) -> Content:
        gap = " " if self.screen.size.width >= 64 else ""
        less, more = Content(f"‹{gap}"), Content(f"{self.value}{gap}›")
        stepper = clickable(less, "step(-1)") + clickable(more, "step(1)")
        return stepper.stylize(CURSOR if self.has_focus else ACCENT) + (self.caption and f" {self.caption}")

    def action_step(self, step: int) -> None:
        self.post_message(self.Stepped(self, step))
