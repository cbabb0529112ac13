"""Searches, run beside the game so that they never hold up a key."""

from textual.dom import DOMNode
from textual.message import Message
from textual.worker import get_current_worker

from maze_tui.engine.budget import Budget
from maze_tui.play.advice import SEARCH_SECONDS, Answer, Question


class Answered(Message):
    def __init__(self, answer: Answer) -> None:
        super().__init__()
        self.answer = answer


class Searches:
    """Keeps one worker on the open question, and posts `Answered` to its owner."""

    def __init__(self, owner: DOMNode) -> None:
        self._owner = owner
        self._question: Question | None = None

    def run(self, question: Question | None) -> None:
        if question != self._question:
            self._question = question
            self._owner.workers.cancel_group(self._owner, "search")
            if question:
                self._owner.run_worker(lambda: self._search(question), group="search", thread=True)

    def _search(self, question: Question) -> None:
        # Cancelling cannot stop a thread, so the search has to ask.
        worker = get_current_worker()
        answer = question.search(Budget(SEARCH_SECONDS, cancelled=lambda: worker.is_cancelled))
        if not worker.is_cancelled:
            self._owner.post_message(Answered(answer))
