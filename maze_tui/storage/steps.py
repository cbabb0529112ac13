"""A game's moves, marks and history, as the text that is stored.

A history is a JSON list, in which each step says how it differs from the one before.
A step is `[kept, moves, links, crosses, guess]`: how many moves it keeps and those that it adds, the links
and crosses that appear or vanish, and the marks from before a guess, or null when a guess ends. What has not
changed is left off the end.
"""

import json
import re
from collections.abc import Sequence
from functools import lru_cache
from os.path import commonprefix

from maze_tui.notation.moves import pencil_text, read_pencil
from maze_tui.play.history import LONGEST_HISTORY, History, Progress, Snapshot
from maze_tui.rules.grid import route_along
from maze_tui.rules.pencil import Pencil
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.state import GameState, IllegalMove

PROGRESS_COLUMNS = "moves", "undone", "marks", "guess", "earlier", "later"
_BLANK = Snapshot("", Pencil())


def progress_columns(progress: Progress) -> tuple[str | None, ...]:
    """The values of `PROGRESS_COLUMNS`."""
    state, pencil, history = progress.state, progress.pencil, progress.history
    moves, undone = "".join(state.route), "".join(route_along((state.position, *state.undone)))
    guess = pencil_text(pencil.before_guess) if pencil.before_guess else None
    return moves, undone, pencil_text(pencil), guess, steps_text(history.earlier), steps_text(history.later)


def read_progress(puzzle: Puzzle, *columns: object) -> Progress | None:
    """Read what `progress_columns` wrote. The moves are played again, and an illegal one gives `None`."""
    moves, undone, marks, guess, earlier, later = columns
    try:
        state = GameState.begin(puzzle).follow(f"{moves}{undone}").rewind(len(str(moves)))
    except (IllegalMove, ValueError):
        return None
    pencil = read_pencil(str(marks), puzzle).replace(before_guess=_read_guess(guess, puzzle))
    return Progress(state, pencil, History(read_steps(earlier, puzzle), read_steps(later, puzzle)))


def steps_text(steps: Sequence[Snapshot]) -> str:
    return f"[{','.join(map(_step_text, (_BLANK, *steps), steps))}]" if steps else ""


@lru_cache(maxsize=2 * LONGEST_HISTORY)
def _step_text(before: Snapshot, step: Snapshot) -> str:
    """Cached, because each save writes the whole history, and only its ends have changed."""
    kept = len(commonprefix([before.route, step.route]))
    marks = () if before.pencil is step.pencil else _changed_marks(before.pencil, step.pencil)
    return json.dumps([kept, step.route[kept:], *marks], separators=(",", ":"))


@lru_cache(maxsize=2)
def _changed_marks(before: Pencil, after: Pencil) -> tuple[object, ...]:
    links = pencil_text(Pencil(links=before.links ^ after.links))
    crosses = pencil_text(Pencil(crosses=before.crosses ^ after.crosses))
    if after.before_guess == before.before_guess:
        return links, crosses
    return links, crosses, after.before_guess and pencil_text(after.before_guess)


def read_steps(text: object, puzzle: Puzzle) -> tuple[Snapshot, ...]:
    """Read what `steps_text` wrote. Damaged text gives no steps."""
    steps = [_BLANK]
    try:
        for kept, moves, *marks in json.loads(str(text)):
            route, pencil = steps[-1].route[:kept] + moves, steps[-1].pencil
            if not re.fullmatch("[lrud]*", moves):
                return ()
            steps.append(Snapshot(route, _with_changes(pencil, puzzle, *marks) if marks else pencil))
    except (ValueError, TypeError):
        return ()
    return tuple(steps[1:])


def _with_changes(pencil: Pencil, puzzle: Puzzle, links: object, crosses: object, *guess: object) -> Pencil:
    changed = Pencil(
        pencil.links ^ read_pencil(str(links), puzzle).links,
        pencil.crosses ^ read_pencil(str(crosses), puzzle).crosses,
    )
    return changed.replace(before_guess=_read_guess(guess[0], puzzle) if guess else pencil.before_guess)


def _read_guess(text: object, puzzle: Puzzle) -> Pencil | None:
    return None if text is None else read_pencil(str(text), puzzle)
