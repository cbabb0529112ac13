"""An app that behaves in any terminal: signals, suspending, keyboards and ASCII."""

import asyncio
import os
import signal
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress

from rich.console import RenderableType
from textual import constants, events
from textual._compositor import ChopsUpdate
from textual.app import App
from textual.binding import Binding
from textual.driver import Driver
from textual.filter import LineFilter
from textual.screen import Screen
from textual.theme import Theme

from maze_tui.tui.terminal.ascii import AsciiFilter
from maze_tui.tui.terminal.input_queue import InputQueueApp
from maze_tui.tui.terminal.keyboard import Keyboard
from maze_tui.tui.terminal.partial_update import cropped


class TerminalApp(InputQueueApp):
    BINDINGS = [
        Binding("ctrl+c", "quit", priority=True),
        Binding("ctrl+z", "suspend_process", priority=True),
    ]

    def __init__(self, ascii_only: bool, themes: Mapping[str, Theme], theme: str, default_theme: str) -> None:
        """The first theme that exists is used: `theme`, then `$TEXTUAL_THEME`, then the default."""
        self.ascii_only = ascii_only
        self.keyboard = Keyboard()
        self._ascii_filters = [AsciiFilter()] if ascii_only else []
        _correct_environment()
        super().__init__()
        for own in themes.values():
            self.register_theme(own)
        wanted = (theme, os.environ.get("TEXTUAL_THEME", ""), default_theme)
        self.first_theme = next(name for name in wanted if name in self.available_themes)
        # Assigning the theme later would have the stylesheet read twice.
        self.set_reactive(App.theme, self.first_theme)
        self.stylesheet.set_variables(self.get_css_variables())

    @property
    def few_colours(self) -> bool:
        """Whether there are only the 16 named ones."""
        return self.native_ansi_color or self.console.color_system not in ("256", "truecolor")

    @property
    def has_blocks(self) -> bool:
        """Whether shapes can be drawn in coloured blocks."""
        return not (self.ascii_only or self.no_color)

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32" or constants.DRIVER:
            return super().get_driver_class()
        from maze_tui.tui.terminal.posix_driver import PosixDriver

        return PosixDriver

    def panic(self, *renderables: RenderableType) -> None:
        # Textual leaves the status at 0 when it is the input thread that crashes.
        self._return_code = 1
        super().panic(*renderables)

    def _display(self, screen: Screen[object], renderable: RenderableType | None) -> None:
        super()._display(screen, cropped(renderable) if isinstance(renderable, ChopsUpdate) else renderable)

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

    async def take_input(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            event.key = self.keyboard.latin(event.key)
        await super().take_input(event)


def _correct_environment() -> None:
    """Take away the variables that Textual would misread."""
    if not os.environ.get("NO_COLOR"):
        os.environ.pop("NO_COLOR", None)
    # They would freeze the size. Only the web driver has no terminal to ask.
    if "web_driver" not in (constants.DRIVER or ""):
        for name in ("COLUMNS", "LINES"):
            os.environ.pop(name, None)
