"""Boards from wherever the command line points."""

import sys
from collections.abc import Iterator
from contextlib import nullcontext

from maze_tui.errors import InputError
from maze_tui.notation.json_lines import from_json
from maze_tui.notation.text import parse_board
from maze_tui.rules.puzzle import Mode, Puzzle

MAX_BYTES = 1 << 20


def read_boards(source: str, mode: Mode | None = None) -> Iterator[Puzzle]:
    """The boards in a file, or on standard input for `-`."""
    try:
        with nullcontext(sys.stdin.buffer) if source == "-" else open(source, "rb") as stream:
            data = stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise InputError("too large: the limit is 1 MB")
        text = data.decode(errors="replace")
        if text.startswith("{"):
            yield from (from_json(line, number, mode) for number, line in enumerate(text.splitlines(), 1))
        else:
            yield parse_board(text, mode)
    except OSError as error:
        raise InputError(f"{source}: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def read_board(source: str, mode: Mode | None = None) -> Puzzle:
    """The one board to play."""
    if source == "-":
        raise InputError("--board cannot read standard input, which carries the moves; name a file")
    boards = read_boards(source, mode)
    puzzle = next(boards)
    if next(boards, None):
        raise InputError(f"{source}: holds several boards; --board plays one")
    return puzzle
