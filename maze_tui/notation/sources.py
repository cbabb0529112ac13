"""Boards from wherever the command line points: a file, standard input or a code."""

import io
import math
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, count

from charset_normalizer import from_bytes

from maze_tui.errors import BoardRefused, InputError
from maze_tui.notation.codes import from_code, is_code
from maze_tui.notation.json_lines import from_json, from_json_document, read_rows
from maze_tui.notation.reader.numbers import check_options
from maze_tui.notation.reader.symbols import LoadedBoard, ReadOptions
from maze_tui.notation.reader.tokens import NO_NUMBERS, error_at
from maze_tui.notation.text import parse_boards
from maze_tui.notation.writing import symbol_rows
from maze_tui.rules.modes import Mode
from maze_tui.rules.state import GameState

MAX_BYTES = 1 << 20
LONGEST_NAME_SHOWN = 200

_JSON_LINES = re.compile(r"""^[ \t]*\{[ \t]*["'}]""", re.MULTILINE)
_JSON_DOCUMENT = re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:')


def source_name(source: str) -> str:
    return "standard input" if source == "-" else source[:LONGEST_NAME_SHOWN]


def read_boards(source: str, options: ReadOptions) -> Iterator[LoadedBoard]:
    """The boards in a file or a code, or on standard input for `-`. JSON Lines come as they arrive."""
    try:
        if is_code(source) and not os.path.exists(source):
            yield _board_of_code(source, options)
            return
        with open(0 if source == "-" else source, "rb", closefd=source != "-") as stream:
            yield from _read_stream(stream, options)
    except OSError as error:
        raise InputError(f"{source_name(source)}: {error.strerror}") from None
    except BoardRefused as refusal:
        raise BoardRefused(f"{source_name(source)}: {refusal}", refusal.unknown, refusal.advice) from None
    except ValueError as error:
        raise InputError(f"{source_name(source)}: {error}") from None


def read_text(path: str) -> str:
    """A whole file as text. Raises `OSError`, or `InputError` if it is too large or binary."""
    with open(path, "rb") as stream:
        return _decoded(stream.read(MAX_BYTES + 1))


def _decoded(data: bytes, line: int = 1) -> str:
    """`line` is the number of the first line, for an error to name."""
    if len(data) > MAX_BYTES:
        raise InputError("too large: the limit is 1 MB")
    # With any lower threshold, the library takes some boards of symbols for binary data.
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=math.inf)
    # The library's own ranking can prefer Windows-1252 for a short text that is good UTF-8.
    match = max(matches, key=lambda match: "utf_8" in match.could_be_from_charset, default=None)
    if match is None:
        raise error_at(line, 1, "a binary file, or text that is not UTF-8, UTF-16 or Windows-1252")
    text = str(match)
    if "\0" in text:
        before = text[: text.index("\0")]
        column = len(before.rpartition("\n")[2]) + 1
        raise error_at(line + before.count("\n"), column, "a binary file, not text")
    return text


def boards_in(text: str, options: ReadOptions) -> list[LoadedBoard]:
    """The boards in a text, which may be JSON."""
    text = text.replace("\ufeff", "")  # Files that were joined end to end each bring their byte-order mark.
    if _is_json_lines(text):
        return list(_json_lines(text.splitlines(), options))
    return list(from_json_document(text, options)) if is_json(text) else parse_boards(text, options)


def is_json(text: str) -> bool:
    return bool(_JSON_DOCUMENT.match(text.lstrip("\ufeff"))) or _is_json_lines(text)


def _is_json_lines(text: str) -> bool:
    """An object that begins a line is one of JSON Lines, unless an array or a list has been opened."""
    start = text.lstrip()
    opens_a_list = start.partition("\n")[0].rstrip().endswith(("[", "{"))
    is_an_array = start.startswith("[") and _JSON_DOCUMENT.match(start)
    return not (opens_a_list or is_an_array) and bool(_JSON_LINES.search(text))


def _board_of_code(code: str, options: ReadOptions) -> LoadedBoard:
    puzzle = from_code(code)
    if puzzle.numbers:
        check_options(puzzle, options)
        return LoadedBoard(puzzle)
    if options.mode == Mode.NUMBERS:
        raise InputError(NO_NUMBERS)
    puzzle = replace(puzzle, mode=options.mode or puzzle.mode)
    if options.start or options.exit:
        rows = symbol_rows(GameState.begin(puzzle))
        puzzle = read_rows(rows, ReadOptions(puzzle.mode, {}, options.start, options.exit)).puzzle
    return LoadedBoard(puzzle)


def _read_stream(stream: io.BufferedReader, options: ReadOptions) -> Iterator[LoadedBoard]:
    """JSON Lines have no limit on the whole, so they are read line by line if the file begins with one."""
    first = stream.readline(MAX_BYTES + 1)
    if _JSON_LINES.match(first.decode("utf-8-sig", "replace")):
        lines = chain([first], iter(lambda: stream.readline(MAX_BYTES + 1), b""))
        yield from _json_lines(map(_json_line, lines, count(1)), options)
    else:
        yield from boards_in(_decoded(first + stream.read(MAX_BYTES + 1 - len(first))), options)


def _json_line(data: bytes, number: int) -> str:
    if len(data) > MAX_BYTES:
        raise InputError(f"line {number}: too long: the limit is 1 MB")
    return _decoded(data, number)


def _json_lines(lines: Iterable[str], options: ReadOptions) -> Iterator[LoadedBoard]:
    for number, line in enumerate(lines, 1):
        if record := line.lstrip("\ufeff").rstrip():
            yield from_json(record, number, options)
