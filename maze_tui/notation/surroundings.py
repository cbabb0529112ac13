"""The lines above and below the rows: a mode, a size, or words that are plainly no row."""

import re
from collections.abc import Sequence

from maze_tui.notation.cells import BARRIER, FREE, SYMBOLS, Cell, Rows, error_at, parse_mode
from maze_tui.notation.layouts import DELIMITERS, QUOTES, Line, split_at
from maze_tui.rules.puzzle import Mode

PUNCTUATION = " " + DELIMITERS + QUOTES

_MODE = re.compile(r"mode\s*:\s*(\w*)", re.IGNORECASE)
_SIZE = re.compile(r"([0-9]{1,9})[\s,;xX×\"]+([0-9]{1,9})")
_NO_ROW = re.compile(r"(```|~~~)[\w`~ ]*|Moves: [0-9]+|Type a move.*|\$( +[\w./-]{3}.*)?|")
_WORD = re.compile(r"[^\W\d_]{2,}")


def read_surroundings(
    lines: Sequence[Line], rows: Rows, delimiter: str | None, mode: Mode | None
) -> Mode | None:
    """The mode, unless one is given. Refuses a line that disagrees with the rows, or may be one of them."""
    stated = None
    terrain = {cell.symbol.upper() for row in rows for cell in row} & (FREE | BARRIER) | set("*$_#█")
    for line in lines:
        text = line.text.strip(PUNCTUATION)
        column = line.text.find(text) + 1
        if named := _MODE.match(text):
            if mode is None:
                before, stated = stated, parse_mode(named[1], f"line {line.number}, column {column}")
                if line.number > rows[0][0].line or before not in (None, stated):
                    raise error_at(line.number, column, "the mode is stated once, above the rows")
        elif size := _SIZE.fullmatch(text):
            # Handouts differ over which side comes first.
            if sorted(map(int, size.groups())) != sorted((len(rows), len(rows[0]))):
                cause = (
                    f"the size is given as {size[1]}x{size[2]}, but the rows make {len(rows)}x{len(rows[0])}"
                )
                raise error_at(line.number, column, cause)
        elif not _NO_ROW.fullmatch(text) and _may_be_a_row(line, rows, delimiter, terrain):
            raise first_unknown(line).unknown()
    return mode or stated


def first_unknown(line: Line) -> Cell:
    places = (at for at, char in enumerate(line.text) if char not in SYMBOLS and char not in PUNCTUATION)
    at = next(places, 0)
    return Cell(line.text[at], line.number, at + 1)


def _may_be_a_row(line: Line, rows: Rows, delimiter: str | None, terrain: set[str]) -> bool:
    """In doubt, yes: a title taken for a row is refused, but a row taken for a title is silently lost."""
    width = len(rows[0])
    squeezed = "".join(char for char in line.text if char not in PUNCTUATION)
    words = [word for word in _WORD.findall(line.text) if not SYMBOLS.issuperset(word)]
    strange = sum(char not in SYMBOLS for char in squeezed)

    def share(symbols: Sequence[str]) -> float:
        return sum(symbol.upper() in terrain for symbol in symbols) / len(symbols)

    cells = _cells_like(line, rows, delimiter)
    if len(cells) == width and (strange <= 1 or not words or share(cells) >= 1 / 3):
        # A spreadsheet pads a title in its first cell to the full width.
        return not (delimiter and words and _WORD.search(cells[0]) and set(cells[1:]) == {"_"})
    if share(squeezed) >= 1 / 2 and not any(sum(char not in SYMBOLS for char in word) > 1 for word in words):
        return True
    # A whole row with a remark beside it.
    wordless = _WORD.sub(lambda word: word[0] if SYMBOLS.issuperset(word[0]) else "?", line.text)
    runs = "".join(char if char in SYMBOLS else " " for char in wordless if char not in PUNCTUATION).split()
    return any(len(run) >= max(width, 3) and share(run) * len(run) >= max(width - 2, 2) for run in runs)


def _cells_like(line: Line, rows: Rows, delimiter: str | None) -> list[str]:
    """The line, split as the rows are."""
    if delimiter:
        return [cell.symbol or "_" for cell in split_at(line, delimiter)]
    spaced = len(rows[0]) > 1 and rows[0][1].column > rows[0][0].column + 1
    return line.text.split() if spaced else list(line.text.strip())
