"""Find the rows of a board that was refused, whatever their symbols, so that its needs can be named."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from maze_tui.errors import InputError
from maze_tui.notation.reader.blocks import find_rows
from maze_tui.notation.reader.conventions import MARKERS, Counts
from maze_tui.notation.reader.layouts import delimiter_of, split_at, split_tokens
from maze_tui.notation.reader.surroundings import TWO_NUMBERS, places_named
from maze_tui.notation.reader.symbols import (
    END_WORDS,
    SPACE,
    Meaning,
    Meanings,
    ReadOptions,
)
from maze_tui.notation.reader.tokens import PUNCTUATION, FileLine, TokenRows

_TITLE = re.compile(r"[A-Z](?![ow]{2})[a-z]{2,}[0-9 ]*")  # Such as "Level 1", but not the row "Sooowo".
_WORD = re.compile(r"[^\W\d_]{3}")


def likely_rows(lines: Sequence[FileLine], given: ReadOptions, at_line: int = 0) -> list[TokenRows]:
    """The rows of the board at this line, or else of the first: as a drawing, and as a spreadsheet."""
    lines = [line for line in lines if not TWO_NUMBERS.fullmatch(line.text) and not places_named(line)]

    def board_among(found: set[int]) -> TokenRows:
        runs = [list(run) for is_row, run in groupby(range(len(lines)), found.__contains__) if is_row]
        boards = [run for run in runs if len(run) > 1] or [sorted(found)]
        at_fault = [board for board in boards if any(lines[at].number == at_line for at in board)]
        return _squares([lines[at] for at in (at_fault or boards)[0]], given.symbols)

    candidates = [board_among(_drawn_rows(lines, given)), board_among(_spreadsheet_rows(lines))]
    return sorted(filter(None, candidates), key=lambda rows: all(row[0].line != at_line for row in rows))


def _spreadsheet_rows(lines: Sequence[FileLine]) -> set[int]:
    """The indexes of the lines that a delimiter cuts into cells, if it cuts them all into equally many."""
    delimiter = delimiter_of(lines)
    if not delimiter:
        return set()
    rows = {at: split_at(line, delimiter) for at, line in enumerate(lines) if delimiter in line.text}
    # A word that stands once is a title, unless it names an end.
    lone = [symbol for symbol, count in counts_of(list(rows.values())).items() if count == 1]
    titles = {word for word in lone if _WORD.match(word) and word.lower() not in END_WORDS}
    rows = {at: row for at, row in rows.items() if titles.isdisjoint(token.symbol for token in row)}
    return set(rows) if len(rows) > 1 and len(set(map(len, rows.values()))) == 1 else set()


def _drawn_rows(lines: Sequence[FileLine], given: ReadOptions) -> set[int]:
    """The indexes of the lines in which the commonest characters abound."""
    texts = [line.text for line in lines if not _TITLE.fullmatch(line.text)]
    packed = ["".join(char for char in text if char not in PUNCTUATION) for text in texts]
    common = {char for char, _ in Counter("".join(packed)).most_common(2)}
    plain = [text for text in packed if 3 * sum(char in common for char in text) >= len(text)]
    return set(find_rows(lines, frozenset(PUNCTUATION).union(*plain, MARKERS), given))


def _squares(lines: Sequence[FileLine], given: Meanings) -> TokenRows:
    """The lines as rows of squares, or none if they make no rectangle."""
    if len(lines) < 2:
        return []
    *_, next_longest, longest = sorted(len(line.text) for line in lines)
    words = [line.text.split() for line in lines]
    lengths = [len(word) for row in words for word in row]
    if delimiter_of(lines):
        symbols = given
    elif len(set(map(len, words))) == 1 and 2 * lengths.count(1) > len(lengths):  # Spaces part the squares.
        symbols = {word: Meaning.FREE for row in words for word in row}
    elif longest <= next_longest + 2:
        symbols = {SPACE: Meaning.FREE}
    else:
        return []  # A line that juts out holds a remark, or is no row.
    try:
        return split_tokens(lines, symbols).rows
    except InputError:
        return []


def counts_of(rows: TokenRows) -> Counts:
    return Counter(token.symbol for row in rows for token in row)
