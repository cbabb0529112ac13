"""One queue for all keys, mouse events and pastes, which keeps their effects in order."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from itertools import dropwhile
from time import monotonic

from textual import events
from textual.app import App
from textual.errors import NoWidget
from textual.geometry import Offset
from textual.screen import SystemModalScreen
from textual.widget import Widget
from textual.worker import Worker

QUIET_TURNS = 8
"""How many turns of the event loop must pass with no message waiting before an input counts as dealt with."""
LONGEST_WAIT_SECONDS = 2.0
"""The most seconds that one input can keep the next waiting, unless the app says that input must wait."""
POLL_SECONDS = 0.002
PAINT_SECONDS = 0.008
KEEP_ORDER_SECONDS = 0.3
"""Seconds for which held input keeps its order. After that, quitting and closing a dialog go first."""
HOLDS_INPUT = "holds input"
"""The group for a dialog's worker that later input must wait for. Closing the dialog cancels it."""


class InputQueue:
    """Hands each input to `handle` once the one before it has had its whole effect.

    Textual gives every widget a queue of its own, so a key can overtake the click before it, or reach a
    dialog that the key before it is closing. Here all input waits in one queue, and is handed on one event
    at a time. Widgets can then use ordinary handlers, bindings and messages.

    The queue is held while `must_wait` returns true. A double-click ends where `subject` changes.
    """

    def __init__(
        self,
        app: App[None],
        handle: Callable[[events.Event], Awaitable[None]],
        must_wait: Callable[[], bool],
        subject: Callable[[], object],
    ) -> None:
        self.waiting: deque[events.Event] = deque()
        self._app, self._handle = app, handle
        self._must_wait, self._subject = must_wait, subject
        self._arrived = asyncio.Event()
        self._last_delivered: events.Event | None = None
        self._last_press: events.MouseDown | None = None
        self._last_target: object = None
        self._press_was_dropped = False

    def add(self, event: events.Event) -> None:
        self.waiting.append(event)
        self._arrived.set()
        if _key_of(event) == "ctrl+c":  # If it is stuck behind a flood of input, it quits out of turn.
            app = self._app
            app.set_timer(LONGEST_WAIT_SECONDS, lambda: app.exit() if event in self.waiting else None)

    async def run(self) -> None:
        """Hand on the input as it comes. This never returns."""
        while await self._arrived.wait():
            await self._wait_until_ready()
            if self.waiting:
                await self._deliver(self.waiting[0])
                self.waiting.popleft()
            if not self.waiting:
                self._arrived.clear()

    async def _deliver(self, event: events.Event) -> None:
        if self._app.return_code is not None or self._must_be_dropped(event):
            return
        self._last_delivered = event
        if isinstance(event, events.MouseDown):
            self._last_target = self._target_at(event.screen_offset)
        await self._handle(event)
        await self._wait_until_quiet()

    def _must_be_dropped(self, event: events.Event) -> bool:
        # Some terminals report a drag beyond their edge, and Textual would then take the focus away.
        place = event.screen_offset if isinstance(event, events.MouseEvent) else None
        if place is not None and not self._app.size.contains_point(place) and not self._app.mouse_captured:
            return True
        if isinstance(event, events.MouseDown):
            self._press_was_dropped = self._is_stray_second_click(event)
            self._last_press = event  # Even if it is dropped, so that a third click is measured from it.
        if isinstance(event, events.MouseDown | events.MouseUp):
            return self._press_was_dropped
        # The command palette's page keys crash while its list is not laid out.
        return _key_of(event) in ("pageup", "pagedown") and isinstance(self._app.screen, SystemModalScreen)

    def _is_stray_second_click(self, press: events.MouseDown) -> bool:
        """Whether this is the second half of a double-click whose target has changed or gone."""
        first = self._last_press
        if first is None or press.time - first.time > self._app.CLICK_CHAIN_TIME_THRESHOLD:
            return False
        moved = press.screen_offset - first.screen_offset
        is_near = abs(moved.x) <= 2 and abs(moved.y) <= 1
        return is_near and self._target_at(first.screen_offset) != self._last_target

    def _target_at(self, offset: Offset) -> object:
        """The subject, widget, scroll position and action under a point. A click there depends on them."""
        try:
            widget, _ = self._app.get_widget_at(*offset)
        except NoWidget:
            return None
        return self._subject(), widget, widget.scroll_offset, self._click_action_at(offset)

    def _click_action_at(self, offset: Offset) -> object:
        return self._app.screen.get_style_at(*offset).meta.get("@click")

    # Waiting

    async def _wait_until_ready(self) -> None:
        """Hold the input while the app or a dialog is not ready for it, but let the user leave."""
        if not (self._must_wait() or self._holding_workers()):
            return
        impatient_at = monotonic() + KEEP_ORDER_SECONDS
        while (self._must_wait() or self._holding_workers()) and self._app.return_code is None:
            await asyncio.sleep(10 * POLL_SECONDS)
            self._drop_what_piles_up()
            if monotonic() > impatient_at:
                self._leave_if_asked()
        await self._wait_until_quiet()

    def _holding_workers(self) -> list[Worker[object]]:
        holding = (worker for worker in self._app.workers if worker.group == HOLDS_INPUT)
        return [worker for worker in holding if not worker.is_finished and not worker.is_cancelled]

    def _drop_what_piles_up(self) -> None:
        """Drop the pointer's idle moves, and the repeats of the key that began the wait."""
        waiting = (event for event in self.waiting if not _is_hover(event))
        held_key = _key_of(self._last_delivered)
        self.waiting = deque(dropwhile(lambda event: held_key and _key_of(event) == held_key, waiting))

    def _leave_if_asked(self) -> None:
        actions = [self._action_of(event) for event in self.waiting]
        if "app.quit" in actions:
            self._app.exit()
        elif "screen.dismiss" in actions and self._holding_workers():
            self._app.workers.cancel_group(self._app.screen, HOLDS_INPUT)
            # The input before it was meant for what the worker would have opened.
            for _ in range(actions.index("screen.dismiss")):
                self.waiting.popleft()

    def _action_of(self, event: events.Event) -> object:
        """The name of the action that this input would run now, if any."""
        if isinstance(event, events.MouseDown) and not self._is_stray_second_click(event):
            return self._click_action_at(event.screen_offset)
        if _key_of(event) == "ctrl+c":  # A dialog does not list the app's bindings.
            return "app.quit"
        if isinstance(event, events.Key) and event.key in self._app.active_bindings:
            return self._app.active_bindings[event.key].binding.action
        return None

    async def _wait_until_quiet(self) -> None:
        if len(self.waiting) == 1:
            # No other input is waiting, so let the screen be painted first.
            await asyncio.sleep(PAINT_SECONDS)
        deadline = monotonic() + LONGEST_WAIT_SECONDS
        while monotonic() < deadline and self._app.return_code is None and not await self._stays_quiet():
            pass

    async def _stays_quiet(self) -> bool:
        """Whether a few turns of the loop pass with no message waiting and no screen worker running."""
        screen = self._app.screen
        widgets = [*self._app.screen_stack, *screen.walk_children(Widget)]
        workers = (worker for worker in self._app.workers if worker.node is screen)
        working = any(not worker.is_finished and worker.group != HOLDS_INPUT for worker in workers)
        for _ in range(QUIET_TURNS):
            # The command palette also does some of its work on timers, so it needs real time.
            await asyncio.sleep(POLL_SECONDS if working or isinstance(screen, SystemModalScreen) else 0)
            busy = any(widget.message_queue_size or not widget.is_mounted for widget in widgets)
            # The app counts the input that waits here among its messages.
            if busy or working or self._app.message_queue_size > len(self.waiting):
                return False
        return self._app.screen is screen


def _key_of(event: events.Event | None) -> str | None:
    return event.key if isinstance(event, events.Key) else None


def _is_hover(event: events.Event) -> bool:
    return isinstance(event, events.MouseMove) and not event.button
