"""Groups the lines of a file into blocks, one for each board."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from maze_tui.frozen import Frozen
from maze_tui.notation.reader.rows import cells_in, find_rows
from maze_tui.notation.reader.surroundings import SIZE
from maze_tui.notation.reader.symbols import MARKS, Meaning, ReadOptions, symbols_for
from maze_tui.notation.reader.tokens import PUNCTUATION, QUOTES, TOO_MANY, Line, error_at


class Block(Frozen):
    """The lines of one board: its rows, and the titles or other text above and below them."""

    above: Sequence[Line]
    body: Sequence[Line]  # The rows, with the blank lines among them and around them.
    below: Sequence[Line]


def find_blocks(lines: Sequence[Line], options: ReadOptions, is_whole: bool = True) -> Iterator[Block]:
    """Raises `InputError` if there are no rows. Every line between two rows of a board is taken for a row.

    If the lines are not the whole file, their last board may be cut short.
    """
    written = next((line for line in lines if line.text.strip(" \t" + QUOTES)), None)
    if not written:
        raise error_at(1, 1, "the file is empty")
    rows = find_rows(lines, options)
    if not rows:
        rest = "all after it" if is_whole else f"all up to line {lines[-1].number}"
        raise written.error(f"no board was found: this line and {rest} are text")
    boards, done = _boards(lines, rows, options, is_whole), 0
    for board in boards:
        is_sized = _is_a_size(lines[board[0]], [lines[at] for at in board[1:TOO_MANY]], options)
        first, end = board[0] + is_sized, board[-1] + 1
        while first > done and not lines[first - 1].text.strip():
            first -= 1
        # After an empty line, a line of tabs or spaces may begin the next board.
        while end < len(lines) and not lines[end].text.strip() and (lines[end].text or board is boards[-1]):
            end += 1
        yield Block(lines[done:first], lines[first:end], lines[end:] if board is boards[-1] else [])
        done = end


def _is_a_size(line: Line, rows: Sequence[Line], options: ReadOptions) -> bool:
    """Whether a line that is shaped like a row counts the rows of a maze below it, as "6,6,,,," may."""
    size = SIZE.fullmatch(line.text.strip(PUNCTUATION))
    if not size or len(rows) < 2 or not {"0", "1"}.isdisjoint(size.groups()):
        return False
    width = len(re.split("[,;\t]", line.text))
    if str(len(rows)) not in size.groups() and not (size[2] and str(width) in size.groups()):
        return False
    digits = set(re.findall("[0-9]", "".join(row.text for row in rows))) - options.symbols.keys()
    has_one_start = [cell for row in rows for cell in cells_in(row.text)].count("1") == 1
    return digits <= {"0", "1"} and ("0" in digits or not has_one_start)


def _boards(
    lines: Sequence[Line], rows: Sequence[int], options: ReadOptions, is_whole: bool
) -> list[Sequence[int]]:
    """Group the rows into boards, cutting at the smallest kind of gap that leaves each board a start."""
    meanings = {**MARKS, **options.symbols}
    starts = symbols_for(meanings, Meaning.START)

    def has_a_start(piece: Sequence[int]) -> bool:
        """A start is a symbol that stands once: a known one, the 1 before a 2, or perhaps an unknown one."""
        options.checkpoint()
        texts = [lines[at].text for at in piece[:TOO_MANY]]
        counts = Counter(cell for text in texts for cell in cells_in(text))
        counts |= Counter(re.sub(f"[0-9|+{PUNCTUATION}]", "", "".join(texts)))
        lone = {symbol for symbol in counts if counts[symbol] == 1}
        has_a_stranger = any(len(symbol) == 1 and symbol.isalpha() for symbol in lone - meanings.keys())
        is_a_ruler = cells_in(texts[0])[:3] == ["1", "2", "3"] and len(piece) == 1
        is_numbered = {"1", "2"} <= lone and not is_a_ruler
        return not lone.isdisjoint(starts) or is_numbered or (has_a_stranger and len(piece) > 1)

    def width(gap: Sequence[Line]) -> int:
        """Rank a gap: 1 for lines of spaces, 2 for one empty line, 3 for more, 4 if it holds text."""
        return 4 if any(line.text.strip() for line in gap) else min(sum(not line.text for line in gap), 2) + 1

    gaps = {at: width(lines[a + 1 : b]) for at, (a, b) in enumerate(pairwise(rows), 1) if b > a + 1}
    for least in sorted(set(gaps.values())):
        cuts = [0, *(at for at in gaps if gaps[at] >= least), len(rows)]
        pieces = [rows[first:end] for first, end in pairwise(cuts)]
        if all(map(has_a_start, pieces if is_whole else pieces[:-1])):
            return pieces
    return [rows]
