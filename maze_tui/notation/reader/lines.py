"""Cuts a text into lines. A list of rows, as Python, JSON or C would write it, gives a line for each row."""

import ast
import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate

from maze_tui.notation.reader.symbols import EMOJI_STYLE
from maze_tui.notation.reader.tokens import TOO_MANY, Line

_ODD_SPACE = re.compile(r"[^\S\t\n ]")  # Such as a no-break space or a wide one.
# More blank lines than a board has rows can make no difference, so the rest are passed over.
_LINE = re.compile(rf"(?:(?:[ \t]*\n)+(?=(?:[ \t]*\n){{{TOO_MANY}}}))?(?P<text>.*)\n?")

_COMMENT = r"(?:\#|//).*+"
_ROW = r"""[\[({] [^][(){}]*+ [\])}] | "[^"\n]*+" | '[^'\n]*+'"""
_LIST = re.compile(
    rf"""
    ^ (?<!\]\n) (?:[^=\n]*+=)? [ \t]*+ [\[({{]   # Perhaps a name, and then the opening bracket.
    (?P<rows> (?: (?:[\s,]|{_COMMENT})*+ (?:{_ROW}) )++ )
    (?:[\s,]|{_COMMENT})*+ [\])}}] (?!,?\n[ \t]*\[)   # Lists on lines that touch are rows themselves.
    ;? [ ]* (?:{_COMMENT})? \n?
    """,
    re.VERBOSE | re.MULTILINE,
)
_ROW_OR_COMMENT = re.compile(rf"(?P<row>{_ROW})|{_COMMENT}", re.VERBOSE)
_LONE_ROW = re.compile(r"""\s*(\[[0-9'"][^][,]*,[^][]*\]|"[^",;\t]{2,}"),?\s*""")


def lines_of(text: str) -> list[Line]:
    raw = text.replace(EMOJI_STYLE, "").splitlines()
    text, starts = _ODD_SPACE.sub(" ", "\n".join(raw)), [0, *accumulate(len(line) + 1 for line in raw)]
    lines = []
    for start, content in _pieces(text):
        number = bisect_right(starts, start)
        lines.append(Line(number, content, start - starts[number - 1]))
    return lines


def _pieces(text: str) -> Iterator[tuple[int, str]]:
    """Each line or row, with its index in the text."""
    done = 0
    for listing in _LIST.finditer(text):
        yield from _as_written(text, done, listing.start())
        for part in _ROW_OR_COMMENT.finditer(text, *listing.span("rows")):
            if part["row"]:
                yield part.start() + 1, _inside(part["row"])
        done = listing.end()
    yield from _as_written(text, done, len(text))


def _as_written(text: str, start: int, end: int) -> Iterator[tuple[int, str]]:
    for line in _LINE.finditer(text, start, end):
        if row := _LONE_ROW.fullmatch(line["text"]):  # Its list's outer brackets were left out.
            yield line.start("text") + row.start(1) + 1, _inside(row[1])
        elif line[0]:
            yield line.start("text"), line["text"]


def _inside(row: str) -> str:
    """What a row's quotes or brackets hold."""
    if row[0] in "[({":
        return row[1:-1].replace("\n", " ").rstrip().removesuffix(",")
    with suppress(SyntaxError, ValueError):
        return str(ast.literal_eval(row))
    return row[1:-1]
