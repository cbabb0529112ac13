"""Finds the boards of the `numbers` mode in a file. Their squares are words, called *cells*.

A *grid* is the lines of one such board: its rows, and the lines of dashes that are walls below a row.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from maze_tui.notation.reader.blocks import find_rows
from maze_tui.notation.reader.surroundings import MODE_LINE, TWO_NUMBERS
from maze_tui.notation.reader.symbols import (
    EMPTY,
    FEWEST_FOR_TERRAIN,
    USUAL,
    Meaning,
    Meanings,
    ReadOptions,
)
from maze_tui.notation.reader.tokens import (
    DELIMITERS,
    PUNCTUATION,
    QUOTES,
    FileLine,
)
from maze_tui.rules.puzzle import Mode

SYMBOLS: Meanings = {
    **dict.fromkeys([*"_.0", EMPTY], Meaning.FREE),
    **dict.fromkeys("Xx", Meaning.BARRIER),
    "*": Meaning.START,
}
FEWEST_TO_INFER = 3  # With fewer numbers, a grid is likelier a maze in digits.

NUMBER = re.compile(r"[0-9]{1,3}(\.0)?")  # A table with empty cells may be saved with 3 as 3.0.
CELL = re.compile(f"[^|{PUNCTUATION}]+")
SIDE_BY_SIDE = re.compile(r"[1-9_.Xx*]{2,}")
_WORD = re.compile(r"[^\W\d_]{2}")
DASHES = re.compile("[-\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}─]+")
# An editor may turn three dots into one character.
_UNSPACED_ROW = re.compile(r"[0-9X*|]*(_|\.\.)[0-9_.X*|]*|(?=.*[0-9 ])[0-9X*|. ]*…[0-9X*|.… ]*")


class Grid(NamedTuple):
    first: int
    end: int  # The index of the line after its last.
    is_stated: bool  # Whether an option or a line says that the mode is `numbers`.


def states_numbers(lines: Sequence[FileLine], options: ReadOptions) -> bool:
    return options.mode == Mode.NUMBERS or Mode.NUMBERS in _modes_named(lines)


def holds_numbers(lines: Sequence[FileLine], options: ReadOptions) -> bool:
    """Whether there are grids. One line of numbers beside a maze only counts its columns, and is none."""
    grids = find_grids(lines, options)
    is_ruler = all(grid.end - grid.first == 1 for grid in grids) and end_of_mazes(lines, options)
    return bool(grids) and not is_ruler


def end_of_mazes(lines: Sequence[FileLine], options: ReadOptions) -> int:
    """The index after the last row of a maze without numbers, or 0 if these lines hold no maze."""
    rows = find_rows(lines, frozenset([*USUAL, *"01", *PUNCTUATION]) - {"-"}, options)
    has_two_symbols = any(len(set(lines[at].text) - set(PUNCTUATION)) > 1 for at in rows)
    return rows[-1] + 1 if has_two_symbols else 0


def find_grids(lines: Sequence[FileLine], options: ReadOptions) -> list[Grid]:
    """The grids that are said to be `numbers` boards, or whose numbers run from 1 to N, or nearly."""
    # Rows with a foreign floor are found too, so that the refusal can name it.
    meanings = {**foreign_floor(lines), **SYMBOLS, **options.symbols}
    grids, done = [], 0
    for rows in _rows_by_board(lines, meanings, options):
        spanned = lines[rows[0] : rows[-1] + 1]
        numbers = sorted(number for line in spanned for number in _numbers_in(line, meanings))
        named = _modes_named(lines[done : rows[0]])[-1:]
        is_stated = Mode.NUMBERS in (options.mode, *named)
        is_inferred = _are_a_sequence(numbers, [lines[at] for at in rows])
        done = rows[-1] + 1
        has_digits = any(re.search("[1-9]", lines[at].text) for at in rows)
        if is_inferred or (is_stated and has_digits):
            ends_in_dashes = done < len(lines) and is_dashes(lines[done])
            grids.append(Grid(rows[0], done + ends_in_dashes, is_stated))
    return grids


def foreign_floor(lines: Sequence[FileLine]) -> Meanings:
    """The commonest cell, if it is none that a grid may hold. It is probably meant for the free squares."""
    rows = [line for line in lines if not is_dashes(line)]
    counts = Counter(cell for line in rows for cell in CELL.findall(line.text))
    counts[EMPTY] = sum(fields(line).count(EMPTY) for line in rows if line.text.strip())
    for cell, count in counts.most_common(1):
        is_one_square = cell.isalpha() or (len(cell) <= 2 and not cell.isdigit())
        is_foreign = cell not in SYMBOLS and USUAL.get(cell) is not Meaning.BARRIER
        if is_one_square and is_foreign and count >= FEWEST_FOR_TERRAIN:
            return {cell: Meaning.FREE}
    return {}


def _are_a_sequence(numbers: list[int], rows: Sequence[FileLine]) -> bool:
    """Whether these sorted numbers are 1 to N, or so nearly that a gap or a repeat is the fault to name."""
    if len(numbers) < FEWEST_TO_INFER:
        return False
    if numbers == list(range(1, len(numbers) + 1)):
        return True
    if any(TWO_NUMBERS.fullmatch(row.text) for row in rows):
        return False  # These are sizes or places.
    counts = Counter(numbers)
    if len(counts) >= FEWEST_TO_INFER and counts == dict.fromkeys(range(1, len(counts) + 1), counts[1]):
        return True  # Several boards, with nothing to part them.
    if counts[1] > 1 and len(counts) <= 4:
        return False  # A maze with walls of 1, and other digits for its ends and its gems.
    return numbers[0] <= 2 and 3 * len(set(numbers)) >= 2 * len(numbers)


def _modes_named(lines: Sequence[FileLine]) -> list[str]:
    matches = (MODE_LINE.match(line.text.strip(PUNCTUATION)) for line in lines)
    return [match[1].lower() for match in matches if match]


def number_of(symbol: str, meanings: Meanings) -> int:
    """The number that a symbol stands for, or 0."""
    if symbol in meanings:
        return 1 if meanings[symbol] is Meaning.START else 0
    return int(float(symbol)) if NUMBER.fullmatch(symbol) else 0


def _numbers_in(line: FileLine, meanings: Meanings) -> list[int]:
    is_unspaced = SIDE_BY_SIDE.fullmatch(line.text.strip()) and not NUMBER.fullmatch(line.text.strip())
    numbers = (
        number_of(cell, meanings) for cell in (line.text.strip() if is_unspaced else CELL.findall(line.text))
    )
    return [number for number in numbers if number]


def fields(line: FileLine) -> list[str]:
    """The line's cells as a spreadsheet has them: between delimiters, and perhaps empty."""
    return [field.strip(PUNCTUATION) for field in re.split(f"[{DELIMITERS}]", line.text)]


def is_dashes(line: FileLine) -> bool:
    return bool(DASHES.search(line.text)) and not DASHES.sub("", line.text).strip(PUNCTUATION)


def _is_row(line: FileLine, meanings: Meanings) -> bool:
    """Whether a line is a row, even one with a typing error. A title such as "Week 3 12" is not."""
    cells = CELL.findall(line.text)
    if not cells:
        return bool(line.text.strip(" " + QUOTES))  # A row of empty cells.
    known = [cell for cell in cells if cell in meanings or NUMBER.fullmatch(cell)]
    if any(_WORD.search(cell) for cell in cells if cell not in meanings):
        return 2 * len(known) > len(cells) and any(meanings.get(cell) is Meaning.FREE for cell in known)
    empty = fields(line).count(EMPTY) if known else 0
    return 2 * len(known) + empty > len(cells) or bool(_UNSPACED_ROW.fullmatch(line.text.strip()))


def _rows_by_board(
    lines: Sequence[FileLine], meanings: Meanings, options: ReadOptions
) -> Iterator[list[int]]:
    """The indexes of each board's rows. Words part boards, and other lines do if each is left a start."""

    def is_text(at: int) -> bool:
        options.checkpoint()
        line, cells = lines[at], fields(lines[at])
        # A line that only might be a row stays in a grid that it interrupts, and is refused there.
        might_be_a_row = not _WORD.search(cells[0]) or any(map(NUMBER.fullmatch, cells))
        return not (might_be_a_row or _is_row(line, meanings))

    for text, run in groupby(range(len(lines)), is_text):
        rows = [] if text else [at for at in run if _is_row(lines[at], meanings)]
        if len(rows) > 1 and _is_size(lines[rows[0]], lines[rows[1]]):
            del rows[0]
        gaps = [sum(not is_dashes(line) for line in lines[a + 1 : b]) for a, b in pairwise(rows)]
        starts = {at for at in rows if 1 in _numbers_in(lines[at], meanings)}
        for least in sorted(set(gaps) - {0}):
            cuts = [0, *(place for place, gap in enumerate(gaps, 1) if gap >= least), len(rows)]
            boards = [rows[first:end] for first, end in pairwise(cuts)]
            if not any(starts.isdisjoint(board) for board in boards):
                yield from boards
                break
        else:
            yield from [rows] if rows else []


def _is_size(line: FileLine, row: FileLine) -> bool:
    """Whether a line of one or two numbers, such as "6 6", stands above a row that is longer."""
    is_size = re.fullmatch(r" *[1-9][0-9]*(([ ,;\t]| x )[1-9][0-9]*)? *", line.text)
    return bool(is_size) and len(CELL.findall(row.text)) > len(CELL.findall(line.text))
