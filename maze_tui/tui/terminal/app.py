"""A base app that takes its input in order, and copes with signals, keyboard layouts and ASCII terminals."""

import asyncio
import os
import signal
import sys
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from itertools import dropwhile
from time import monotonic
from typing import Protocol, runtime_checkable

from rich.console import RenderableType
from textual import constants, events
from textual._styles_cache import StylesCache
from textual.app import App
from textual.await_complete import AwaitComplete
from textual.binding import Binding
from textual.driver import Driver
from textual.errors import NoWidget
from textual.filter import LineFilter
from textual.geometry import Offset
from textual.screen import SystemModalScreen
from textual.widget import Widget
from textual.worker import Worker

from maze_tui.tui.terminal.characters import AsciiFilter, Keyboard

QUIET_TURNS = 8
"""How many turns of the event loop must pass with no message waiting before an input counts as dealt with."""
PATIENCE = 2.0
"""The most seconds that one input can keep the next waiting, unless `input_must_wait` says so."""
POLL_SECONDS = 0.002
PAINT_SECONDS = 0.008
GRACE = 0.3
"""Seconds for which held input keeps its order. After that, quitting and closing a dialog go first."""
HOLDS_INPUT = "holds input"
"""The group for a dialog's worker that later input must wait for. Closing the dialog cancels it."""


@runtime_checkable
class CopyingScreen(Protocol):
    """A screen on which Ctrl+C copies, and does not quit."""

    def action_copy(self) -> None: ...


class TerminalApp(App[None]):
    """An app in which each key or click has had its whole effect before the next one starts.

    Textual gives every widget a queue of its own, so a key can overtake the click before it, or reach a
    dialog that the key before it is closing. Here all input waits in one queue, and is handed on one event
    at a time. Widgets can then use ordinary handlers, bindings and messages.
    """

    BINDINGS = [
        Binding("ctrl+c", "app.quit", priority=True),
        Binding("ctrl+z", "suspend_process", priority=True),
    ]

    # The command palette crashes if it has no column left for its text.
    CSS = "CommandPalette > Vertical { min-width: 16; }"

    def __init__(self, ascii_only: bool = False) -> None:
        self.ascii_only = ascii_only
        self.waiting_input: deque[events.Event] = deque()
        """The keys, mouse events and pastes that have not had their whole effect yet, oldest first."""
        self._input_arrived = asyncio.Event()
        self._delivery: asyncio.Task[None] | None = None
        self._last_delivered: events.Event | None = None
        self._last_press: events.MouseDown | None = None
        self._last_target: object = None
        self._press_was_dropped = False
        self._keyboard = Keyboard()
        self._ascii_filters = [AsciiFilter()] if ascii_only else []
        _correct_environment()
        super().__init__()

    # Input

    @property
    def input_must_wait(self) -> bool:
        """A subclass returns true here while it is not ready for the next input."""
        return False

    @property
    def subject(self) -> object:
        """What the app is showing, such as a document. A double-click ends where this changes."""
        return None

    @property
    def message_queue_size(self) -> int:
        """Counts waiting input too, so that the driver stops reading during a flood."""
        return super().message_queue_size + len(self.waiting_input)

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.InputEvent | events.Paste) or event.is_forwarded:
            await super().on_event(event)
            return
        if isinstance(event, events.Key):
            event.key = self._keyboard.latin(event.key)
        self.waiting_input.append(event)
        self._input_arrived.set()

    async def _deliver_input(self) -> None:
        while await self._input_arrived.wait():
            await self._wait_until_ready()
            if self.waiting_input:
                await self._deliver(self.waiting_input[0])
                self.waiting_input.popleft()
            if not self.waiting_input:
                self._input_arrived.clear()

    async def _deliver(self, event: events.Event) -> None:
        if self.return_code is not None or self._must_be_dropped(event):
            return
        self._last_delivered = event
        if isinstance(event, events.MouseDown):
            self._last_press, self._last_target = event, self._target_at(event.screen_offset)
        if _key_of(event) == "ctrl+c" and isinstance(self.screen, CopyingScreen):
            self.screen.action_copy()  # No binding of a screen can outrank the app's.
        else:
            await super().on_event(event)
        await self._wait_until_quiet()

    def _must_be_dropped(self, event: events.Event) -> bool:
        if isinstance(event, events.MouseDown):
            self._press_was_dropped = self._is_stray_second_click(event)
        if isinstance(event, events.MouseDown | events.MouseUp):
            return self._press_was_dropped
        # The command palette's page keys crash while its list is not laid out.
        return _key_of(event) in ("pageup", "pagedown") and isinstance(self.screen, SystemModalScreen)

    def _is_stray_second_click(self, press: events.MouseDown) -> bool:
        """Whether this is the rest of a double-click, and what the first click was aimed at has gone."""
        first = self._last_press
        if first is None or press.time - first.time > self.CLICK_CHAIN_TIME_THRESHOLD:
            return False
        moved = press.screen_offset - first.screen_offset
        is_near = abs(moved.x) <= 2 and abs(moved.y) <= 1
        return is_near and self._target_at(first.screen_offset) != self._last_target

    def _target_at(self, offset: Offset) -> object:
        """All that decides what a click there means."""
        try:
            widget, _ = self.get_widget_at(*offset)
        except NoWidget:
            return None
        return self.subject, widget, self._click_action_at(offset)

    def _click_action_at(self, offset: Offset) -> object:
        return self.screen.get_style_at(*offset).meta.get("@click")

    # Waiting

    async def _wait_until_ready(self) -> None:
        """Hold the input while the app or a dialog is not ready for it, but let the user leave."""
        if not (self.input_must_wait or self._holding_workers()):
            return
        impatient_at = monotonic() + GRACE
        while (self.input_must_wait or self._holding_workers()) and self.return_code is None:
            await asyncio.sleep(10 * POLL_SECONDS)
            self._drop_what_piles_up()
            if monotonic() > impatient_at:
                self._leave_if_asked()
        await self._wait_until_quiet()

    def _holding_workers(self) -> list[Worker[object]]:
        running = (worker for worker in self.workers if not worker.is_finished and not worker.is_cancelled)
        return [worker for worker in running if worker.group == HOLDS_INPUT]

    def _drop_what_piles_up(self) -> None:
        """Drop the pointer's idle moves, and the repeats of the key that began the wait."""
        waiting = (event for event in self.waiting_input if not _is_hover(event))
        held_key = _key_of(self._last_delivered)
        self.waiting_input = deque(dropwhile(lambda event: held_key and _key_of(event) == held_key, waiting))

    def _leave_if_asked(self) -> None:
        actions = [self._action_of(event) for event in self.waiting_input]
        if "app.quit" in actions:
            self.exit()
        elif "screen.dismiss" in actions and self._holding_workers():
            self.workers.cancel_group(self.screen, HOLDS_INPUT)
            # The input before it was meant for what the worker would have opened.
            for _ in range(actions.index("screen.dismiss")):
                self.waiting_input.popleft()

    def _action_of(self, event: events.Event) -> object:
        """The name of the action that this input would run now, if any."""
        if isinstance(event, events.MouseDown) and not self._is_stray_second_click(event):
            return self._click_action_at(event.screen_offset)
        if _key_of(event) == "ctrl+c":  # A dialog does not list the app's bindings.
            return "app.quit"
        if isinstance(event, events.Key) and event.key in self.active_bindings:
            return self.active_bindings[event.key].binding.action
        return None

    async def _wait_until_quiet(self) -> None:
        if len(self.waiting_input) == 1:
            # No other input is waiting, so let the screen be painted first.
            await asyncio.sleep(PAINT_SECONDS)
        deadline = monotonic() + PATIENCE
        while monotonic() < deadline and self.return_code is None and not await self._stays_quiet():
            pass

    async def _stays_quiet(self) -> bool:
        """Whether a few turns of the loop pass with no message waiting and no screen worker running."""
        screen = self.screen
        widgets = [*self.screen_stack, *screen.walk_children(Widget)]
        workers = (worker for worker in self.workers if worker.node is screen and worker.group != HOLDS_INPUT)
        working = any(not worker.is_finished for worker in workers)
        for _ in range(QUIET_TURNS):
            # The command palette also does some of its work on timers, so it needs real time.
            await asyncio.sleep(POLL_SECONDS if working or isinstance(screen, SystemModalScreen) else 0)
            busy = any(widget.message_queue_size or not widget.is_mounted for widget in widgets)
            if busy or working or super().message_queue_size:
                return False
        return self.screen is screen

    # The terminal

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32" or constants.DRIVER:
            return super().get_driver_class()
        # It needs termios, which Windows lacks.
        from maze_tui.tui.terminal.driver import PosixDriver

        return PosixDriver

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._ascii_filters]

    def on_load(self) -> None:
        """Leave by the usual way on a signal, so that the terminal is put back."""
        with suppress(RuntimeError):  # Only the main thread on Unix can handle signals.
            for name in ("SIGINT", "SIGTERM", "SIGHUP"):
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), self.exit)

    def on_mount(self) -> None:
        # This is no worker, since it never ends. If it fails, asking for its result makes the app fail.
        self._delivery = asyncio.create_task(self._deliver_input())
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


def _key_of(event: events.Event | None) -> str | None:
    return event.key if isinstance(event, events.Key) else None


def _is_hover(event: events.Event) -> bool:
    return isinstance(event, events.MouseMove) and not event.button


def _correct_environment() -> None:
    """Remove the environment variables that Textual would misread."""
    if not os.environ.get("NO_COLOR"):
        os.environ.pop("NO_COLOR", None)
    # These would freeze the size. Only the web driver needs them, as it has no terminal to ask.
    if "web_driver" not in (constants.DRIVER or ""):
        for name in ("COLUMNS", "LINES"):
            os.environ.pop(name, None)
