"""Cuts a text into lines. A list of rows, as Python, JSON or C would write it, gives a line for each row."""

import ast
import re
from bisect import bisect_right
from collections.abc import Container, Iterator
from contextlib import suppress
from itertools import accumulate

from maze_tui.notation.reader.symbols import EMOJI_STYLE
from maze_tui.notation.reader.tokens import TOO_MANY, Line

LONGEST_ROW = 10_000
"""In characters. A row of 200 numbers as numpy saves them has half as many."""

_ODD_SPACE = re.compile(r"[^\S\t\n ]")  # Such as a no-break space or a wide one.
_BLANK_LINES_OR_ONE_LINE = re.compile(r"(?:[ \t]*+\n)++|.+\n?")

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
_LONE_ROW = re.compile(r"""\s*+(\[(?:[0-9'"]|None|null)[^][,]*,[^][]*\]|"[^",;\t]{2,}"),?\s*""")

_NONE = re.compile(r"""(?<![\w'"])(None|null)(?![\w'"])""")
_DECIMAL = re.compile(
    r"""(?<![^\s,;|'"])                                                  # A whole cell,
    -?[0-9]{1,3} (?=\.|[eE][-+]) \.?[0-9]*+ ([eE][-+]?[0-9]{1,2})?    # such as 1.0, 1. or 1.0e+00.
    (?![^\s,;|'"])""",
    re.VERBOSE,
)
_LIKE_A_TITLE = re.compile(r"[^\W\d_]{2}|^[vV] ")  # Such as "Maze 1.0" or "v 1.0".
_UNKNOWN_ESCAPE = re.compile(r"""(\\[\\'"abfnrtvxuUN])|\\""")


def lines_of(text: str, named: Container[str]) -> Iterator[Line]:
    """Raises `InputError` for a line that is too long. The user's `named` symbols stay as written."""
    raw = text.replace(EMOJI_STYLE, "").splitlines()
    text, starts = _ODD_SPACE.sub(" ", "\n".join(raw)), [0, *accumulate(len(line) + 1 for line in raw)]
    for start, content in _pieces(text, named):
        number = bisect_right(starts, start)
        line = Line(number, content, start - starts[number - 1])
        if len(content) > LONGEST_ROW:
            cause = f"this line is too long: the limit is {LONGEST_ROW:,} characters"
            raise line.token("", LONGEST_ROW).error(cause)
        yield line._replace(text=_with_whole_numbers(content, named))


def list_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each list of rows starts and ends in the text, with its name and its brackets."""
    return (listing.span() for listing in _LIST.finditer(text))


def _pieces(text: str, named: Container[str]) -> Iterator[tuple[int, str]]:
    """Each line or row, with its index in the text."""
    done = 0
    for listing in _LIST.finditer(text):
        yield from _as_written(text, done, listing.start(), named)
        for part in _ROW_OR_COMMENT.finditer(text, *listing.span("rows")):
            if part["row"]:
                yield from _rows_inside(part["row"], part.start(), named)
        done = listing.end()
    yield from _as_written(text, done, len(text), named)


def _as_written(text: str, start: int, end: int, named: Container[str]) -> Iterator[tuple[int, str]]:
    for found in _BLANK_LINES_OR_ONE_LINE.finditer(text, start, end):
        if row := _LONE_ROW.fullmatch(found[0]):  # Its list's outer brackets were left out.
            yield from _rows_inside(row[1], found.start() + row.start(1), named)
            continue
        # More blank lines than a board has rows can make no difference, so the rest are passed over.
        lines = found[0].splitlines(keepends=True)[-TOO_MANY:]
        at = found.end() - sum(map(len, lines))
        for line in lines:
            yield at, line.removesuffix("\n")
            at += len(line)


def _rows_inside(item: str, start: int, named: Container[str]) -> Iterator[tuple[int, str]]:
    """What an item's brackets or quotes hold. A string holds several rows if it has line breaks."""
    inside = item[1:-1]
    if item[0] in "[({":
        cells = inside.replace("\n", " ").rstrip().removesuffix(",")
        inside = _NONE.sub(lambda none: none[0] if none[0] in named else " " * len(none[0]), cells)
    elif "\\" in item:
        with suppress(SyntaxError, ValueError):
            # Python would warn of a backslash that escapes nothing, so each of those is doubled.
            inside = str(ast.literal_eval(_UNKNOWN_ESCAPE.sub(lambda found: found[1] or "\\\\", item)))
    for row in inside.splitlines() or [""]:
        yield start + 1, row
        start += len(row) + 1


def _with_whole_numbers(text: str, named: Container[str]) -> str:
    """The line with 1.0 written as 1, in the same column. A lone "1.0" is three squares, or a heading."""
    has_a_delimiter = re.search("[,;\t]", text)
    is_a_spaced_row = re.search(r"\S[ |]+\S", text) and not _LIKE_A_TITLE.search(text)

    def whole(cell: re.Match[str]) -> str:
        number = float(cell[0])
        is_whole = number.is_integer() and abs(number) < 1000 and cell[0] not in named
        return str(int(number)).ljust(len(cell[0])) if is_whole else cell[0]

    return _DECIMAL.sub(whole, text) if has_a_delimiter or is_a_spaced_row else text
