"""Keys, clicks and pastes, taken one at a time in the order in which they came."""

import asyncio
from collections import deque
from time import monotonic

from textual import events
from textual.app import App
from textual.screen import Screen, SystemModalScreen

POLL_SECONDS = 0.005
PATIENCE = 2.0


class InputQueueApp(App[None]):
    """Input can be made to wait. It waits for the command palette, which crashes if keys overtake it."""

    def __init__(self) -> None:
        super().__init__()
        self.held_input: deque[events.Event] = deque()
        self._settled_palette: Screen[object] | None = None
        self._palette_is_busy = False
        self._sent_keys: deque[tuple[events.Key, Screen[object]]] = deque(maxlen=100)

    @property
    def input_must_wait(self) -> bool:
        """Whoever makes this true calls `release_input` afterwards."""
        return self._palette_is_busy

    async def take_input(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            self._sent_keys.append((event, self.screen))
        await super().on_event(event)

    def hold_input(self, event: events.Event) -> None:
        self.held_input.append(event)

    async def on_event(self, event: events.Event) -> None:
        # The pilot hands its clicks to the screen, so they get here only by bubbling up.
        from_pilot = self.is_headless and isinstance(event, events.MouseEvent)
        if (
            isinstance(event, events.Key)
            and event.is_forwarded
            and (event, self.screen) not in self._sent_keys
        ):
            return  # It has bubbled up too late, and would act on a screen that it was not meant for.
        if not isinstance(event, events.InputEvent | events.Paste) or (event.is_forwarded and not from_pilot):
            await super().on_event(event)
        elif isinstance(event, events.MouseMove) and not event.button:
            if not self.input_must_wait:
                await self.take_input(event)
        else:
            self.hold_input(event)
            await self.release_input()

    async def release_input(self) -> None:
        while self.held_input and not self.input_must_wait:
            # Let the widgets catch up, or a flood of input would freeze the screen.
            await asyncio.sleep(0)
            palette = self.screen if isinstance(self.screen, SystemModalScreen) else None
            if palette is None or palette is self._settled_palette:
                event = self.held_input.popleft()
                # The palette's page keys crash while its list is not laid out.
                paging = palette and isinstance(event, events.Key) and event.key in ("pageup", "pagedown")
                if self.return_code is None and not paging:
                    await self.take_input(event)
            if palette:
                self._palette_is_busy = True
                self.run_worker(self._wait_for(palette), group="palette")

    async def _wait_for(self, palette: Screen[object]) -> None:
        deadline, quiet_polls = monotonic() + PATIENCE, 0
        while quiet_polls < 3 and monotonic() < deadline:
            await asyncio.sleep(POLL_SECONDS)
            closing = palette.is_running and palette not in self.screen_stack
            searching = any(worker.node is palette and not worker.is_finished for worker in self.workers)
            has_mail = any(node.message_queue_size for node in palette.walk_children(with_self=True))
            quiet_polls = 0 if closing or searching or (has_mail and palette.is_running) else quiet_polls + 1
        # By way of the app's queue, so that a command that was chosen has run by then.
        self.call_later(self._end_wait, palette)

    async def _end_wait(self, palette: Screen[object]) -> None:
        self._settled_palette, self._palette_is_busy = palette if palette.is_running else None, False
        await self.release_input()
