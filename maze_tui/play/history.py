"""The order in which moves were made and marks were drawn, so that undo can take back the last thing done.

`GameState` keeps the moves themselves, and saves them. This lasts for one visit.
"""

from typing import NamedTuple

from maze_tui.rules.pencil import Pencil
from maze_tui.rules.state import GameState

LONGEST_HISTORY = 500

Entry = int | Pencil
"""One thing done: a number of moves made at once, or the marks as they were on the other side of a change."""


class History(NamedTuple):
    """Both stacks have their next entry last. Beyond their ends, undo and redo go on one move at a time."""

    done: tuple[Entry, ...] = ()
    undone: tuple[Entry, ...] = ()

    def after_marks(self, before: Pencil) -> "History":
        """New marks end the chance to redo other marks, but never the chance to redo moves."""
        moves = (entry for entry in self.undone if isinstance(entry, int))
        return History((*self.done, before)[-LONGEST_HISTORY:], tuple(moves))

    def after_moves(self, before: GameState, after: GameState, as_one: bool = False) -> "History":
        """Follow a change of position that was made by anything but `undo` and `redo`."""
        made = after.moves - before.moves
        if made < 0:
            return History(_without_moves(self.done, -made), self.undone + (1,) * -made)
        retraced = after.path[before.moves + 1 :] == before.undone[:made]
        done = self.done + ((made,) if as_one else (1,) * made)
        return History(done[-LONGEST_HISTORY:], _without_moves(self.undone, made) if retraced else ())

    def undo(self, pencil: Pencil) -> tuple["History", Entry]:
        """The history after an undo, and the moves to take back or the marks to put back."""
        entry = self.done[-1] if self.done else 1
        return History(self.done[:-1], (*self.undone, entry if isinstance(entry, int) else pencil)), entry

    def redo(self, pencil: Pencil) -> tuple["History", Entry]:
        mirrored, entry = History(self.undone, self.done).undo(pencil)
        return History(mirrored.undone, mirrored.done), entry


def _without_moves(stack: tuple[Entry, ...], moves: int) -> tuple[Entry, ...]:
    """A stack with so many moves taken off its top. Marks stay where they are."""
    rest, marks = list(stack), []
    while rest and moves > 0:
        entry = rest.pop()
        if isinstance(entry, int):
            moves -= entry
        else:
            marks.append(entry)
    # What is left of a walk that was cut in two becomes single moves.
    return (*rest, *[1] * -moves, *reversed(marks))
