"""The words in the board's frame."""

from maze_tui.play.game import Notes
from maze_tui.rules.puzzle import Puzzle


def captions(puzzle: Puzzle, notes: Notes) -> tuple[str, str]:
    """What the board is, and what help it has had."""
    kind = [puzzle.mode, notes.level]
    title = [f"daily {notes.daily.day}", *kind] if notes.daily else [*kind, f"{puzzle.height}x{puzzle.width}"]
    remarks = {"searching…": notes.request, "coach": notes.coach, "assisted": notes.assisted}
    return " · ".join(filter(None, title)), " · ".join(filter(remarks.get, remarks))
