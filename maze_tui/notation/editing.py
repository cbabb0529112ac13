"""Writing a changed board back into the text that it was read from."""

import json
from itertools import accumulate

from maze_tui.notation.json_lines import board_record
from maze_tui.notation.reader.lines import list_spans
from maze_tui.notation.reader.symbols import LoadedBoard
from maze_tui.notation.sources import is_json
from maze_tui.notation.writing import rows_text
from maze_tui.rules.puzzle import Puzzle

_ABOUT_THE_OLD_BOARD = {"code", "status", "par", "route", "tier", "level", "routes", "steps", "conclusion"}


def with_first_board(text: str, first: LoadedBoard, puzzle: Puzzle) -> str:
    """The text with its first board's rows replaced by the puzzle's, in Maze's own symbols."""
    if is_json(text):
        start = text.index("{")
        record, end = json.JSONDecoder().raw_decode(text, start)
        kept = {key: value for key, value in record.items() if key not in _ABOUT_THE_OLD_BOARD}
        return text[:start] + json.dumps(kept | board_record(puzzle)) + text[end:]
    line_starts = [0, *accumulate(map(len, text.splitlines(keepends=True)))]
    start, end = line_starts[first.line - 1], line_starts[first.last_line]
    for list_start, list_end in list_spans(text):
        if list_start < end and start < list_end:  # The list's name and brackets go with its rows.
            start, end = min(start, list_start), max(end, list_end)
    line_break = "\n" if text[:end].endswith("\n") else ""
    return text[:start] + rows_text(puzzle) + line_break + text[end:]
