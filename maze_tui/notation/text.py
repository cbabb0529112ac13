"""Boards read from text, as people save them. Whatever is in doubt is refused, never guessed."""

import re
from collections.abc import Sequence

from maze_tui.errors import InputError
from maze_tui.notation.cells import SYMBOLS, build_puzzle, check_shape, error_at
from maze_tui.notation.layouts import DELIMITERS, QUOTES, Line, delimiter_of, split_rows
from maze_tui.notation.surroundings import PUNCTUATION, first_unknown, read_surroundings
from maze_tui.rules.puzzle import Mode, Puzzle

_IN_ROWS = SYMBOLS | set(PUNCTUATION)
_SPACES = str.maketrans(dict.fromkeys("\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{FIGURE SPACE}", " "))
_CAPITALISED = re.compile(r"[A-Z](?=[a-z]*[aeo])[a-z]{2,}( [A-Za-z]+)*")


def parse_board(text: str, mode: Mode | None = None) -> Puzzle:
    """Read one board. Raises `InputError` with the line, column and cause."""
    lines = [Line(*line) for line in enumerate(text.translate(_SPACES).splitlines(), 1)]
    first, last = _span_of_rows(lines)
    body = lines[first:last]
    for line in body:
        if not _IN_ROWS.issuperset(line.text):
            raise first_unknown(line).unknown()
    delimiter = delimiter_of(body)
    rows = split_rows(body, delimiter)
    check_shape(rows)
    mode = read_surroundings(lines[:first] + lines[last:], rows, delimiter, mode)
    if first and delimiter and delimiter in lines[first - 1].text and not body[0].text.strip(PUNCTUATION):
        raise error_at(first + 1, 1, "this empty row could be free squares or a gap under the title")
    return build_puzzle(rows, mode)


def _span_of_rows(lines: Sequence[Line]) -> tuple[int, int]:
    """From the first line that holds nothing but squares to the last, with the blank lines around them."""
    found = [
        at
        for at, line in enumerate(lines)
        if _IN_ROWS.issuperset(line.text) and line.text.strip(" \t" + QUOTES)
    ]
    if not found:
        raise _no_rows(lines)
    if len(found) > 1 and _is_stray(lines, found[0], found[1:]):
        del found[0]
    if len(found) > 1 and _is_stray(lines, found[-1], found[-2::-1]):
        del found[-1]
    first, last = found[0], found[-1] + 1
    while first and not lines[first - 1].text.strip(" \t"):
        first -= 1
    while last < len(lines) and not lines[last].text.strip(" \t"):
        last += 1
    return first, last


def _is_stray(lines: Sequence[Line], at: int, others: Sequence[int]) -> bool:
    """A shell's `$` beyond other words, or a title such as "Foxes" that happens to be spelt in symbols."""
    text, nearest = lines[at].text.strip(), lines[others[0]].text.strip()
    if text == "$":
        return any(line.text.strip() for line in lines[min(at, others[0]) + 1 : max(at, others[0])])
    return (
        bool(_CAPITALISED.fullmatch(text))
        and (len(text) != len(nearest) or " " in nearest)
        and not any("o" in lines[other].text.lower() for other in others)
    )


def _no_rows(lines: Sequence[Line]) -> InputError:
    written = [line for line in lines if line.text.strip(PUNCTUATION)]
    if not written:
        return error_at(1, 1, "the file is empty")

    def likeness(line: Line) -> int:
        return sum(not char.isalpha() for char in line.text if char not in " " + DELIMITERS)

    return first_unknown(max(written, key=likeness)).unknown()
