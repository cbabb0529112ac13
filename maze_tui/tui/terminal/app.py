"""A base app that takes its input in order, and copes with signals, keyboard layouts and ASCII terminals."""

import asyncio
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial

from rich.console import RenderableType
from textual import constants, events
from textual._styles_cache import StylesCache
from textual.app import App
from textual.await_complete import AwaitComplete
from textual.binding import Binding
from textual.driver import Driver
from textual.filter import LineFilter

from maze_tui.tui.terminal.characters import AsciiFilter, Keyboard
from maze_tui.tui.terminal.clipboard import copy_everywhere
from maze_tui.tui.terminal.input_queue import InputQueue


class TerminalApp(App[None]):
    """An app in which each key or click has had its whole effect before the next one starts."""

    BINDINGS = [
        Binding("ctrl+c", "app.quit", priority=True),
        Binding("ctrl+z", "suspend_process", priority=True),
    ]

    # The command palette crashes if it has no column left for its text.
    CSS = "CommandPalette > Vertical { min-width: 16; }"

    def __init__(self, ascii_only: bool = False) -> None:
        self.ascii_only = ascii_only
        self.input_queue = InputQueue(self, self._handle_input, self.input_must_wait, self.subject)
        self._delivery: asyncio.Task[None] | None = None
        self._keyboard = Keyboard()
        self._just_copied = False
        self._ascii_filters = [AsciiFilter()] if ascii_only else []
        _correct_environment()
        super().__init__()

    # Input

    def input_must_wait(self) -> bool:
        """A subclass returns true here while it is not ready for the next input."""
        return False

    def subject(self) -> object:
        """What the app is showing, such as a document. A double-click ends where this changes."""
        return None

    def before_input(self, event: events.Event) -> None:
        """A subclass can bring itself up to date here, before each key, press or paste."""

    @property
    def message_queue_size(self) -> int:
        """Counts waiting input too, so that the driver stops reading during a flood."""
        return super().message_queue_size + len(self.input_queue.waiting)

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.InputEvent | events.Paste) or event.is_forwarded:
            await super().on_event(event)
            return
        if isinstance(event, events.Key):
            event.key = self._keyboard.latin(event.key)
        self.input_queue.add(event)

    async def _handle_input(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.MouseDown | events.Paste):
            self._regain_focus()
            self.before_input(event)
            # No binding of a screen or a widget can outrank the app's, so copying is done here.
            is_ctrl_c = isinstance(event, events.Key) and event.key == "ctrl+c"
            self._just_copied = is_ctrl_c and not self._just_copied and self._copy()
            if self._just_copied:
                return
        await super().on_event(event)

    def _copy(self) -> bool:
        """Copy the focused field's selection, or else run the screen's `action_copy`. False if neither."""
        if selected := getattr(self.focused, "selected_text", ""):
            copy_everywhere(self, selected)
        elif copy := getattr(self.screen, "action_copy", None):
            copy()
        else:
            return False
        return True

    def _regain_focus(self) -> None:
        """A screen that opened while the window was in the background has no focused widget. Give it one."""
        self.app_focus = True
        if self.screen.focused is None and self.screen.AUTO_FOCUS != "":
            self.screen.focus_next()

    # The terminal

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32" or constants.DRIVER:
            return super().get_driver_class()
        # It needs termios, which Windows lacks.
        from maze_tui.tui.terminal.driver import PosixDriver

        return PosixDriver

    def while_suspended(self) -> AbstractContextManager[None]:
        """A subclass can let go of its files here. The driver stops the process inside this context."""
        return nullcontext()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._ascii_filters]

    def on_load(self) -> None:
        """Leave by the usual way on a signal, so that the terminal is put back."""
        with suppress(RuntimeError):  # Only the main thread on Unix can handle signals.
            for name, status in {"SIGINT": 128 + signal.SIGINT, "SIGTERM": 0, "SIGHUP": 0}.items():
                leave = partial(self.exit, return_code=status)
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), leave)

    def on_mount(self) -> None:
        # This is no worker, since it never ends. If it fails, asking for its result makes the app fail.
        self._delivery = asyncio.create_task(self.input_queue.run())
        self._delivery.add_done_callback(lambda task: task.cancelled() or self.call_later(task.result))
        # While the app was suspended, the shell wrote on the screen.
        self.app_resume_signal.subscribe(self, lambda _: self.refresh())

    def on_unmount(self) -> None:
        if self._delivery:
            self._delivery.cancel()

    def panic(self, *renderables: RenderableType) -> None:
        # Textual leaves the exit status at 0 when it is the input thread that crashes.
        self.exit(return_code=1)
        super().panic(*renderables)

    def pop_screen(self) -> AwaitComplete:
        # This private cache would keep some 30 MB of closed dialogs alive.
        StylesCache.get_inner_outer.cache_clear()
        return super().pop_screen()


def _correct_environment() -> None:
    """Remove the environment variables that Textual would misread."""
    if not os.environ.get("NO_COLOR"):
        os.environ.pop("NO_COLOR", None)
    # These would freeze the size. Only the web driver needs them, as it has no terminal to ask.
    if "web_driver" not in (constants.DRIVER or ""):
        for name in ("COLUMNS", "LINES"):
            os.environ.pop(name, None)
