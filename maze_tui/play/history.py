"""The one history of moves and marks, which undo and redo step through."""

from maze_tui.frozen import Frozen
from maze_tui.rules.pencil import Pencil
from maze_tui.rules.state import GameState

LONGEST_HISTORY = 500


class Snapshot(Frozen, eq=False):
    """The moves and marks at one moment. It is compared by identity, so that its saved text can be cached."""

    route: str
    pencil: Pencil


class History(Frozen):
    """The snapshots before and after the present. In both, the one nearest to the present is last."""

    earlier: tuple[Snapshot, ...] = ()
    later: tuple[Snapshot, ...] = ()

    def after(self, *steps: Snapshot) -> "History":
        """The history once these snapshots have been left behind. Nothing is ahead any more."""
        return History((self.earlier + steps)[-LONGEST_HISTORY:])

    def back(self, present: Snapshot) -> "History":
        return History(self.earlier[:-1], (*self.later, present)[-LONGEST_HISTORY:])

    def forward(self, present: Snapshot) -> "History":
        return History((*self.earlier, present)[-LONGEST_HISTORY:], self.later[:-1])


class Attempt(Frozen):
    """A player's attempt at a board: the position, the marks and the history of both."""

    state: GameState
    pencil: Pencil = Pencil()
    history: History = History()

    @property
    def snapshot(self) -> Snapshot:
        return Snapshot("".join(self.state.route), self.pencil)

    @property
    def is_blank(self) -> bool:
        return self == Attempt(GameState.begin(self.state.puzzle))

    @property
    def moves_and_marks(self) -> int:
        return self.state.moves + len(self.pencil.edges)

    def has_been_at(self, other: "Attempt") -> bool:
        """Whether undo or redo leads to the other game's moves and marks."""
        wanted = other.snapshot
        return any((step.route, step.pencil) == (wanted.route, wanted.pencil) for step in self._snapshots())

    def looks_like(self, other: "Attempt") -> bool:
        """Whether the two differ in nothing but their histories."""
        return self.state == other.state and self.pencil == other.pencil

    def stepping_to(self, state: GameState, pencil: Pencil) -> "Attempt":
        """The attempt with other moves and marks, as one step for undo."""
        if state.path == self.state.path and pencil == self.pencil:
            return self
        return Attempt(state, pencil, self.history.after(self.snapshot))

    def including(self, other: "Attempt") -> "Attempt":
        """This attempt, with the snapshots that only the other one has added at the start of its history."""
        known = {(step.route, step.pencil) for step in self._snapshots()}
        missing = (step for step in other._snapshots() if (step.route, step.pencil) not in known)
        earlier = (*missing, *self.history.earlier)[-LONGEST_HISTORY:]
        return self.replace(history=self.history.replace(earlier=earlier))

    def in_place_of(self, shown: "Attempt") -> "Attempt":
        """This attempt, with the one that it replaces a single undo away."""
        history = self.history
        if not self.looks_like(shown):
            history = history.replace(earlier=(*history.earlier, shown.snapshot))
        return self.replace(history=history).including(shown)

    def _snapshots(self) -> tuple[Snapshot, ...]:
        return (*self.history.earlier, self.snapshot, *reversed(self.history.later))
