"""Boards from wherever the command line points: a file, standard input or a code."""

import codecs
import io
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from maze_tui.errors import InputError
from maze_tui.notation.cells import error_at
from maze_tui.notation.codes import from_code, is_code
from maze_tui.notation.json_lines import from_json
from maze_tui.notation.text import parse_board
from maze_tui.rules.puzzle import Mode, Puzzle

MAX_BYTES = 1 << 20
LONGEST_NAME_SHOWN = 200

_JSON_OBJECT = re.compile(r"""\s*\{\s*(["'}]|$)""")


def read_boards(source: str, mode: Mode | None = None) -> Iterator[Puzzle]:
    """The boards in a file or a code, or on standard input for `-`, each as soon as it has arrived."""
    name = "standard input" if source == "-" else source[:LONGEST_NAME_SHOWN]
    try:
        if is_code(source) and not os.path.exists(source):
            puzzle = from_code(source)
            yield replace(puzzle, mode=mode or puzzle.mode)
            return
        with open(0 if source == "-" else source, "rb", closefd=source != "-") as stream:
            yield from _read_stream(stream, mode)
    except OSError as error:
        raise InputError(f"{name}: {error.strerror}") from None
    except ValueError as error:
        raise InputError(f"{name}: {error}") from None


def read_board(source: str, mode: Mode | None = None) -> Puzzle:
    """The one board to play."""
    if source == "-":
        raise InputError("--board cannot read standard input, which carries the moves; name a file")
    boards = read_boards(source, mode)
    puzzle = next(boards)
    if next(boards, None):
        raise InputError(f"{source}: holds several boards; --board plays one")
    return puzzle


def _read_stream(stream: io.BufferedReader, mode: Mode | None) -> Iterator[Puzzle]:
    marks = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
    encoding = marks.get(stream.peek(2)[:2], "utf-8")
    reader = io.TextIOWrapper(stream, encoding, errors="replace", newline="")
    lines = iter(lambda: reader.readline(MAX_BYTES + 1), "")
    read: list[str] = []
    size = 0
    for line in lines:
        if "\0" in line:
            raise error_at(len(read) + 1, line.index("\0") + 1, "a binary file, not text")
        if (size := size + len(line.encode(encoding))) > MAX_BYTES:
            raise InputError("too large: the limit is 1 MB")
        read.append(line.lstrip("\ufeff"))
        if _JSON_OBJECT.match(read[-1]):
            yield from _json_boards(chain(read, lines), mode)
            return
    yield parse_board("".join(read), mode)


def _json_boards(lines: Iterator[str], mode: Mode | None) -> Iterator[Puzzle]:
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_BYTES:
            raise InputError(f"line {number}: too long: the limit is 1 MB")
        # Files that were joined end to end each bring their byte-order mark.
        if record := line.lstrip("\ufeff").rstrip():
            yield from_json(record, number, mode)
