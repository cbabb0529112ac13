"""A game's moves, marks and history, as the text that is stored. A history is a JSON list of `_Step`."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated

import msgspec

from maze_tui.frozen import Frozen
from maze_tui.notation.moves import pencil_text, read_pencil
from maze_tui.play.history import LONGEST_HISTORY, Attempt, History, Snapshot
from maze_tui.rules.grid import route_along, shared_length
from maze_tui.rules.pencil import Pencil
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.state import GameState, IllegalMove

ATTEMPT_COLUMNS = "moves", "undone", "marks", "guess", "earlier", "later"
_BLANK = Snapshot("", Pencil())


class _Step(Frozen, array_like=True):
    """How a snapshot differs from the one before. In JSON it is a list, less what is unchanged at its end."""

    kept: int
    moves: Annotated[str, msgspec.Meta(pattern=r"\A[lrud]*\Z")]
    """The moves that follow the first `kept` of the snapshot before."""
    links: str = ""
    crosses: str = ""
    """With `links`, the marks that appear or vanish."""
    guess: str | msgspec.UnsetType | None = msgspec.UNSET
    """The marks from before a guess, or null when a guess ends."""


def attempt_columns(attempt: Attempt) -> tuple[str | None, ...]:
    """The values of `ATTEMPT_COLUMNS`."""
    state, pencil, history = attempt.state, attempt.pencil, attempt.history
    moves, undone = "".join(state.route), "".join(route_along((state.position, *state.undone)))
    guess = pencil_text(pencil.before_guess) if pencil.before_guess else None
    return moves, undone, pencil_text(pencil), guess, steps_text(history.earlier), steps_text(history.later)


def read_attempt(puzzle: Puzzle, *columns: object) -> Attempt | None:
    """Read what `attempt_columns` wrote. The moves are played again, and an illegal one gives `None`."""
    moves, undone, marks, guess, earlier, later = columns
    try:
        state = GameState.begin(puzzle).follow(f"{moves}{undone}").rewind(len(str(moves)))
    except (IllegalMove, ValueError):
        return None
    pencil = read_pencil(str(marks), puzzle).replace(before_guess=_read_guess(guess, puzzle))
    return Attempt(state, pencil, History(read_steps(earlier, puzzle), read_steps(later, puzzle)))


def steps_text(steps: Sequence[Snapshot]) -> str:
    return f"[{','.join(map(_step_text, (_BLANK, *steps), steps))}]" if steps else ""


@lru_cache(maxsize=2 * LONGEST_HISTORY)
def _step_text(before: Snapshot, step: Snapshot) -> str:
    """Cached, because each save writes the whole history, and only its ends have changed."""
    kept = shared_length(before.route, step.route)
    marks = () if before.pencil is step.pencil else _changed_marks(before.pencil, step.pencil)
    return msgspec.json.encode([kept, step.route[kept:], *marks]).decode()


@lru_cache(maxsize=2)
def _changed_marks(before: Pencil, after: Pencil) -> tuple[object, ...]:
    links = pencil_text(Pencil(links=before.links ^ after.links))
    crosses = pencil_text(Pencil(crosses=before.crosses ^ after.crosses))
    if after.before_guess == before.before_guess:
        return links, crosses
    return links, crosses, after.before_guess and pencil_text(after.before_guess)


def read_steps(text: object, puzzle: Puzzle) -> tuple[Snapshot, ...]:
    """Read what `steps_text` wrote. Damaged text gives no steps."""
    try:
        stored = msgspec.json.decode(str(text), type=list[_Step])
    except msgspec.DecodeError:
        return ()
    steps = [_BLANK]
    for step in stored:
        pencil = steps[-1].pencil
        if step.links or step.crosses:
            links, crosses = read_pencil(step.links, puzzle).links, read_pencil(step.crosses, puzzle).crosses
            pencil = pencil.replace(links=pencil.links ^ links, crosses=pencil.crosses ^ crosses)
        if step.guess is not msgspec.UNSET:
            pencil = pencil.replace(before_guess=_read_guess(step.guess, puzzle))
        steps.append(Snapshot(steps[-1].route[: step.kept] + step.moves, pencil))
    return tuple(steps[1:])


def _read_guess(text: object, puzzle: Puzzle) -> Pencil | None:
    return None if text is None else read_pencil(str(text), puzzle)
