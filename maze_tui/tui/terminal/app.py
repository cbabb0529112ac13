"""An app that behaves in any terminal: signals, suspending, keyboards and ASCII."""

import asyncio
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress

from textual import constants, events
from textual.app import App
from textual.binding import Binding
from textual.driver import Driver
from textual.filter import LineFilter

from maze_tui.tui.terminal.ascii import AsciiFilter

_RUSSIAN = str.maketrans("йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm")


class TerminalApp(App[None]):
    BINDINGS = [
        Binding("ctrl+c", "quit", priority=True),
        Binding("ctrl+z", "suspend_process", priority=True),
    ]

    def __init__(self, ascii_only: bool, theme: str) -> None:
        self.ascii_only = ascii_only
        self._ascii_filters = [AsciiFilter()] if ascii_only else []
        super().__init__()
        if theme in self.available_themes:
            # Assigning the theme later would have the stylesheet read twice.
            self.set_reactive(App.theme, theme)
            self.stylesheet.set_variables(self.get_css_variables())
        self.set_class(self.few_colours, "-few-colours", update=False)

    @property
    def few_colours(self) -> bool:
        """Whether there are only the 16 named ones."""
        return self.native_ansi_color or self.console.color_system not in ("256", "truecolor")

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32" or constants.DRIVER:
            return super().get_driver_class()
        from maze_tui.tui.terminal.posix_driver import PosixDriver

        return PosixDriver

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._ascii_filters]

    def on_load(self) -> None:
        """Leave by the usual way on a signal, so that the terminal is put back."""
        with suppress(RuntimeError):  # Only the main thread on Unix can.
            for name in ("SIGINT", "SIGTERM", "SIGHUP"):
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), self.exit)

    def on_mount(self) -> None:
        # The shell has had the screen meanwhile.
        self.app_resume_signal.subscribe(self, lambda _: self.refresh())

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            event.key = _latin(event.key)
        await super().on_event(event)


def _latin(key: str) -> str:
    """A letter as the lower-case Latin one on the same key, whatever Caps Lock and the layout say."""
    *modifiers, name = key.split("+")
    if len(name) != 1 or not name.isalpha():
        return key
    held = [modifier for modifier in modifiers if modifier not in ("shift", "caps_lock")]
    return "+".join([*held, name.lower().translate(_RUSSIAN)])
