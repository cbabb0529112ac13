"""The text in Open: reading it as a path, a code or boards, and writing a changed board back into it."""

import json
import os
import re
import shlex
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import accumulate
from urllib.parse import unquote, urlsplit

from maze_tui.errors import BoardRefused, InputError
from maze_tui.frozen import Frozen
from maze_tui.notation.codes import find_code, from_code
from maze_tui.notation.json_lines import board_record
from maze_tui.notation.reader.lines import list_spans
from maze_tui.notation.reader.symbols import USUAL, LoadedBoard, Meanings, ReadOptions
from maze_tui.notation.sources import boards_in, is_json, read_boards
from maze_tui.notation.text import AS_NUMBERS
from maze_tui.notation.writing import rows_text
from maze_tui.rules.puzzle import Puzzle

LONGEST_PATH = 4096

_LIKE_A_PATH = re.compile(r".*(\w[/\\]|[/\\]\w|\w\.[a-z]{3})")


class Pasted(Frozen):
    """The boards that a text stands for, or else why it was refused. An empty text has neither."""

    boards: Sequence[LoadedBoard] = ()
    refusal: str = ""
    symbols: Mapping[str, int] = {}
    """The symbols that Maze does not know, with their counts. Some may have been given a meaning."""
    needs_mode: bool = False
    """Whether it would load with a line that says `mode: numbers`."""


def read_pasted(text: str, meanings: Meanings, checkpoint: Callable[[], None]) -> Pasted:
    """Read a text with the meanings that the player has chosen, unless it is all in Maze's own symbols."""
    unaided = _read(text, ReadOptions(checkpoint=checkpoint))
    present = (symbol for symbol in meanings if symbol in text or symbol in unaided.symbols)
    chosen = {symbol: meanings[symbol] for symbol in present}
    if not chosen or (unaided.boards and not any(board.note for board in unaided.boards)):
        return unaided
    pasted = _read(text, ReadOptions(symbols=chosen, checkpoint=checkpoint))
    # The order is that of the unaided reading, so that a choice does not move the others.
    counts = {**unaided.symbols, **pasted.symbols}
    counts |= {symbol: text.count(symbol) for symbol in chosen if symbol not in counts}
    wanted = chosen if pasted.boards else counts
    return pasted.replace(symbols={symbol: counts[symbol] for symbol in counts if symbol in wanted})


def _read(text: str, options: ReadOptions) -> Pasted:
    try:
        return Pasted(_boards(text, options))
    except BoardRefused as refusal:
        return Pasted((), str(refusal), refusal.unknown, needs_mode=refusal.advice == AS_NUMBERS)
    except InputError as refusal:
        return Pasted(refusal=str(refusal))


def _boards(text: str, options: ReadOptions) -> list[LoadedBoard]:
    if path := path_in(text):
        # A pipe or a device might never answer.
        if os.path.exists(path) and not os.path.isfile(path):
            raise InputError(f"{text.strip()} is not a file")
        return list(read_boards(path, options))
    if code := code_in(text):
        return [LoadedBoard(from_code(code))]
    return boards_in(text, options) if text.strip() else []


def names_a_board(text: str) -> bool:
    """Whether a text is a code, a result or a path, and not a board written out."""
    return bool(path_in(text) or code_in(text))


def code_in(text: str) -> str | None:
    """The code in a text. A board as JSON has one too, but is read by its rows."""
    return None if '"rows"' in text or path_in(text) else find_code(text)


def path_in(text: str) -> str | None:
    """The file that a text names, or seems meant to name. One that is dragged in comes quoted or as a URL."""
    typed = text.strip()
    if len(typed) > LONGEST_PATH or USUAL.keys() >= set(typed):  # A row such as x.xxx is no path.
        return None
    spellings = [typed, typed.strip("\"'"), typed.replace("\n", "")]
    with suppress(ValueError):
        if typed.startswith("file://"):
            spellings.append(unquote(urlsplit(typed).path))
        elif len(words := shlex.split(typed)) == 1:
            spellings += words
    paths = [os.path.expanduser(spelling) for spelling in spellings]
    is_missing = "\n" not in typed and _LIKE_A_PATH.match(typed) and not find_code(typed)
    return next(filter(os.path.exists, paths), paths[1] if is_missing else None)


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
