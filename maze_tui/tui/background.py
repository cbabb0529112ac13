"""Searches and deals, run beside the game so that they never hold up a key."""

from collections.abc import Callable
from contextlib import suppress
from inspect import isawaitable
from typing import Generic, TypeVar

from textual.app import App
from textual.worker import get_current_worker

from maze_tui.engine.budget import Budget, OutOfBudget

Task = TypeVar("Task")
Result = TypeVar("Result")


class Background(Generic[Task, Result]):
    """Keeps one worker on the task of the moment. Its result joins the app's queue, among the keys."""

    def __init__(
        self, app: App[None], work: Callable[[Task, Budget], Result], deliver: Callable[[Result], object]
    ) -> None:
        self._app, self._work, self._deliver = app, work, deliver
        self._task: Task | None = None

    def run(self, task: Task | None) -> None:
        if task != self._task:
            self._task, group = task, self._work.__name__
            self._app.workers.cancel_group(self._app, group)
            if task is not None:
                self._app.run_worker(lambda: self._do(task), group=group, thread=True)

    def _do(self, task: Task) -> None:
        # Cancelling cannot stop a thread, so the work has to ask.
        worker = get_current_worker()
        with suppress(OutOfBudget):
            result = self._work(task, Budget(cancelled=lambda: worker.is_cancelled))
            if not worker.is_cancelled:
                self._app.call_later(self._finish, task, result)

    async def _finish(self, task: Task, result: Result) -> None:
        if task == self._task:
            self._task = None
            if isawaitable(outcome := self._deliver(result)):
                await outcome
