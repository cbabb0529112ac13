"""Boards from wherever the command line points: a file, standard input or a code."""

import codecs
import io
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from maze_tui.errors import InputError
from maze_tui.notation.codes import from_code, is_code
from maze_tui.notation.json_lines import from_json, from_json_document, read_rows
from maze_tui.notation.reader.numbers import check_options
from maze_tui.notation.reader.readings import NO_NUMBERS
from maze_tui.notation.reader.symbols import BoardRefused, LoadedBoard, ReadOptions
from maze_tui.notation.reader.tokens import error_at
from maze_tui.notation.text import parse_boards
from maze_tui.notation.writing import symbol_rows
from maze_tui.rules.modes import Mode
from maze_tui.rules.state import GameState

MAX_BYTES = 1 << 20
LONGEST_NAME_SHOWN = 200

_JSON_LINE = re.compile(r"""\s*\{\s*["'}]""")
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
    """A whole file as text. Raises `InputError` if it is too large, binary or unreadable."""
    try:
        with open(path, "rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{source_name(path)}: {error.strerror}") from None
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if len(data) > MAX_BYTES or match is None or "\0" in str(match):
        raise InputError(f"{source_name(path)}: too large, or not text")
    return re.sub("\r\n?", "\n", str(match))


def boards_in(text: str, options: ReadOptions) -> list[LoadedBoard]:
    """The boards in a text, which may be JSON."""
    return list(_read_stream(io.BufferedReader(io.BytesIO(text.encode(errors="replace"))), options))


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
    marks = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
    encoding = marks.get(stream.peek(2)[:2], "utf-8")
    reader = io.TextIOWrapper(stream, encoding, errors="replace", newline="")
    lines = iter(lambda: reader.readline(MAX_BYTES + 1), "")
    read: list[str] = []
    size, in_brackets = 0, None
    for line in lines:
        if "\0" in line:
            raise error_at(len(read) + 1, line.index("\0") + 1, "a binary file, not text")
        size += len(line.encode(encoding))
        if size > MAX_BYTES:
            raise InputError("too large: the limit is 1 MB")
        read.append(line.lstrip("\ufeff"))
        # An object that begins a line is one of JSON Lines, unless an array or a list has been opened.
        if not in_brackets and _JSON_LINE.match(read[-1]):
            yield from _json_lines(chain(read, lines), options)
            return
        first = read[-1].strip()
        if in_brackets is None and first:  # The first line that is not blank decides.
            in_brackets = first.endswith(("[", "{")) or bool(_JSON_DOCUMENT.match(first))
    text = "".join(read)
    parse = from_json_document if _JSON_DOCUMENT.match(text) else parse_boards
    yield from parse(text, options)


def _json_lines(lines: Iterator[str], options: ReadOptions) -> Iterator[LoadedBoard]:
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_BYTES:
            raise InputError(f"line {number}: too long: the limit is 1 MB")
        # Files that were joined end to end each bring their byte-order mark.
        if record := line.lstrip("\ufeff").rstrip():
            yield from_json(record, number, options)
