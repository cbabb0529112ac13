"""Small phrases that other messages are built from: counts, places, lists, times and stars."""

from collections.abc import Sequence

from maze_tui.rules.grid import Square
from maze_tui.rules.puzzle import Puzzle


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def place(square: Square) -> str:
    return f"row {square.row + 1}, column {square.column + 1}"


def landmark(puzzle: Puzzle, square: Square) -> str:
    """Names the exit, or a square that must be visited, for text with no board beside it."""
    if square in puzzle.number_at:
        return f"number {puzzle.number_at[square]}"
    return "the exit" if square == puzzle.exit else f"the {puzzle.mode.info.noun} at {place(square)}"


def exit_name(puzzle: Puzzle) -> str:
    return landmark(puzzle, puzzle.exit)


def listed(items: Sequence[str], last_word: str = "and") -> str:
    *first, last = items
    return f"{', '.join(first)} {last_word} {last}" if first else last


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def clock(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def star_marks(stars: int) -> str:
    return ("★" * stars).ljust(3, "☆")


def in_ascii(text: str) -> str:
    """The text with its stars, dots and bars replaced by ASCII characters."""
    return text.translate(str.maketrans("★☆·▁▂▃▄▅▆", "*o._.-=+#"))
