"""Codes: a whole board as one word. docs/formats.md gives the layout, which every release must read."""

import base64
import re
import zlib
from collections.abc import Set
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate, chain

from maze_tui.errors import InputError
from maze_tui.rules.grid import Direction, Edge, Square
from maze_tui.rules.modes import MODES
from maze_tui.rules.puzzle import Mode, Puzzle

PREFIX = "mz-"
VERSION = "1"
MOST_CODE_LINES = 700
"""Enough for the longest code, wrapped at 40 columns."""

_CODE_AMONG_WORDS = re.compile(rf"(?<![a-z0-9]){PREFIX}\s*[0-9]+[a-z]-[a-z0-9\s]{{0,30000}}", re.IGNORECASE)
_WALL_WAYS = (Direction.RIGHT, Direction.DOWN)
_MODE_OF_LETTER = {info.letter: mode for mode, info in MODES.items()}


def is_code(word: str) -> bool:
    """Whether a word begins like a code. It may still be mistyped."""
    return _tidied(word).startswith(PREFIX)


def find_code(text: str) -> str | None:
    """The first code among other words, as it comes from a chat. If it is mistyped, its first line."""
    found = _CODE_AMONG_WORDS.search(text)
    if not found:
        return None
    # A long code is wrapped, so only its checksum can tell where it ends and the next word begins.
    pieces = found[0].lower().split()[:MOST_CODE_LINES]
    return next(filter(_is_whole, accumulate(pieces)), pieces[0])


def _is_whole(code: str) -> bool:
    head, _, letters = code.rpartition("-")
    try:
        packed = _decoded(letters)
    except ValueError:
        return False
    return packed[-4:] == _checksum(f"{head}-", packed[:-4])


def mode_of_code(code: str) -> Mode | None:
    """The mode that a code names, without the work of reading its board."""
    return _MODE_OF_LETTER.get(code.removeprefix(PREFIX + VERSION)[:1]) if is_code(code) else None


def prefix_of_codes(mode: Mode, side: int) -> str:
    """How the code of every board of this mode and `side` squares each way begins. `side` is at most 16."""
    # Four letters hold the two sides, and the upper half of the start's row, which is then 0.
    return _head(mode) + base64.b32encode(bytes([side, side, 0]))[:4].decode().lower()


def _head(mode: Mode) -> str:
    return f"{PREFIX}{VERSION}{mode.info.letter}-"


@lru_cache(maxsize=2)
def to_code(puzzle: Puzzle) -> str:
    head = _head(puzzle.mode)
    body = bytes([puzzle.height, puzzle.width, *puzzle.start, *puzzle.exit])
    body += _bitmap(puzzle, puzzle.barriers)
    if puzzle.mode.info.has_gems:
        body += _bitmap(puzzle, puzzle.gems)
    if puzzle.mode.info.has_numbers:
        for way in _WALL_WAYS:
            body += _bitmap(puzzle, {wall.squares[0] for wall in puzzle.walls if wall.way == way})
        body += bytes(chain(*puzzle.numbers[1:-1]))
    return head + base64.b32encode(body + _checksum(head, body)).decode().rstrip("=").lower()


def from_code(code: str) -> Puzzle:
    """Read a code, ignoring case and spaces. Raises `InputError` unless it is exactly its board's code."""
    code = _tidied(code)
    if not is_code(code):
        raise InputError(f"not a board code: those begin with {PREFIX}")
    parts = re.fullmatch(rf"{PREFIX}([0-9]+)([a-z])-(.*)", code)
    if parts and parts[1] != VERSION:
        raise InputError("the code is mistyped, or was made by a newer version of Maze")
    if parts:
        with suppress(KeyError, ValueError, ZeroDivisionError):
            puzzle = _unpack(_MODE_OF_LETTER[parts[2]], parts[3])
            if to_code(puzzle) == code:  # This checks the checksum too.
                return puzzle
    raise InputError("the code is cut short or mistyped")


def _tidied(code: str) -> str:
    """Remove spaces and capitals: chats and terminals wrap a long code, and phones capitalise it."""
    return "".join(code.split()).lower()


def _checksum(head: str, body: bytes) -> bytes:
    return zlib.crc32(head.encode() + body).to_bytes(4)


def _decoded(letters: str) -> bytes:
    return base64.b32decode(letters.upper() + "=" * (-len(letters) % 8))


def _bitmap(puzzle: Puzzle, squares: Set[Square]) -> bytes:
    packed = bytearray((puzzle.height * puzzle.width + 7) // 8)
    for row, column in squares:
        index = row * puzzle.width + column
        packed[index // 8] |= 1 << index % 8
    return bytes(packed)


def _squares(bitmap: bytes, width: int) -> frozenset[Square]:
    indexes = (index for index in range(8 * len(bitmap)) if bitmap[index // 8] & (1 << index % 8))
    return frozenset(Square(*divmod(index, width)) for index in indexes)


def _unpack(mode: Mode, letters: str) -> Puzzle:
    body = _decoded(letters)[:-4]
    height, width, start_row, start_column, exit_row, exit_column = body[:6]
    length = (height * width + 7) // 8
    barriers = _squares(body[6 : 6 + length], width)
    start, exit = Square(start_row, start_column), Square(exit_row, exit_column)
    rest = body[6 + length :]
    if not mode.info.has_numbers:
        return Puzzle(height, width, start, exit, barriers, _squares(rest, width), mode)
    bitmaps, places = (rest[:length], rest[length : 2 * length]), rest[2 * length :]
    walls = (
        Edge(*at, way)
        for way, bitmap in zip(_WALL_WAYS, bitmaps, strict=True)
        for at in _squares(bitmap, width)
    )
    numbers = (start, *map(Square, places[::2], places[1::2]), exit)
    return Puzzle(height, width, start, exit, barriers, mode=mode, numbers=numbers, walls=frozenset(walls))
