"""Step 0: text into lines. A list, as Python, JSON or C would write it, becomes a line for each row."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from maze_tui.notation.reader.cells import QUOTES, Line

_LIST_OF_ROWS = re.compile(r"""(?:^|=)[^\S\n]*([\[({])\s*(?:[\[({]\s*(?:["']|[01]\b)|["'])""", re.MULTILINE)
_TOKEN = re.compile(r""""[^"\n]*"|'[^'\n]*'|[][(){}]|(?:#|//)[^\n]*""")
_LIST_PUNCTUATION = " \t,[](){}" + QUOTES
_COMMENT = re.compile("(#|//).*")
_LONE_ROW = re.compile(r"""\s*(?:\[([01'"][^][,]*,[^][]*)\]|"([^",;\t]{2,})"),?\s*""")
"""One row of a list whose outer brackets were left out."""
_SPACES = str.maketrans(dict.fromkeys("\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{FIGURE SPACE}", " "))


def lines_of(text: str) -> list[Line]:
    raw = text.translate(_SPACES).splitlines()
    text, starts = "\n".join(raw), [0, *accumulate(len(line) + 1 for line in raw)]

    def line_at(start: int, content: str) -> Line:
        number = bisect_right(starts, start)
        return Line(number, content, start - starts[number - 1])

    def as_written(start: int, end: int) -> Iterator[Line]:
        for content in text[start:end].split("\n"):
            if row := _LONE_ROW.fullmatch(content):
                yield line_at(start + row.start(row.lastindex or 0), row[row.lastindex or 0])
            else:
                yield line_at(start, content)
            start += len(content) + 1

    lines: list[Line] = []
    done = 0
    while (opening := _LIST_OF_ROWS.search(text, done)) and (found := _rows_of_list(text, opening.start(1))):
        rows, end = found
        lines += as_written(done, opening.start(1))
        done = opening.start(1)
        for first, last in [*rows, (end, end)]:
            # Whatever else is in the list is kept, so that it is refused and not lost.
            lines += (
                line
                for line in as_written(done, first)
                if _COMMENT.sub("", line.text).strip(_LIST_PUNCTUATION)
            )
            if first < end:
                lines.append(line_at(first, _row_text(text, first, last)))
            done = last
        done = end + 1 if text.startswith(";", end) else end
    return [*lines, *as_written(done, len(text))] if raw else []


def _row_text(text: str, first: int, last: int) -> str:
    is_string = text[last] in "\"'"
    return text[first:last] if is_string else text[first:last].replace("\n", " ").rstrip().removesuffix(",")


def _rows_of_list(text: str, start: int) -> tuple[list[tuple[int, int]], int] | None:
    """Where each row is, without its brackets or quotes, and where the list ends. `None` if it never does."""
    rows: list[tuple[int, int]] = []
    depth, row_start = 0, start
    for token in _TOKEN.finditer(text, start):
        if token[0] in "[({":
            depth, row_start = depth + 1, token.end()
        elif token[0] in "])}":
            depth -= 1
            if depth == 0:
                return rows, token.end()
            if depth == 1:
                rows.append((row_start, token.start()))
        elif depth == 1 and token[0][0] in QUOTES:
            rows.append((token.start() + 1, token.end() - 1))
    return None
