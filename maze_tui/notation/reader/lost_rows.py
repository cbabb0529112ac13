"""Whether a line beside the rows may be one of them, with a slip in it or a remark beside it."""

import re
from collections.abc import Sequence

from maze_tui.errors import InputError
from maze_tui.notation.reader.blocks import Alphabet, Block, first_unknown
from maze_tui.notation.reader.cells import PUNCTUATION, Line, Rows
from maze_tui.notation.reader.layouts import delimiter_of, split_at
from maze_tui.notation.reader.symbols import EMPTY, SPACE, USUAL, Meaning, ReadOptions, meaning, overridden

WORD = re.compile(r"[^\W\d_]{2,}")
_CAPITALISED = re.compile("[A-Z][a-z]+")


class RowJudge:
    """In doubt, yes: a title taken for a row is refused, but a row taken for a title is silently lost."""

    def __init__(self, block: Block, rows: Rows, alphabet: Alphabet, options: ReadOptions) -> None:
        meanings, symbols = overridden(USUAL, options.symbols), {cell.symbol for row in rows for cell in row}
        self._rows, self._width, self._delimiter = rows, len(rows[0]), delimiter_of(block.body)
        self._alphabet, self._known = alphabet, alphabet | set(USUAL) - set("@-")
        self._ends = meaning(meanings, Meaning.START, Meaning.EXIT)
        self._terrain = {symbol.upper() for symbol in symbols - self._ends} | set("*$_#█")
        self._lacking = frozenset().union(
            *(
                marks
                for end in (Meaning.START, Meaning.EXIT)
                if (marks := meaning(meanings, end)).isdisjoint(symbols)
            )
        )

    def refusal(self, line: Line) -> InputError:
        if self._alphabet.issuperset(line.text):
            return line.error(f"rows of unequal length: the others have {self._width} squares")
        return first_unknown(line, self._alphabet)

    def is_out_of_shape(self, line: Line) -> bool:
        return abs(len(self._cells(line)) - self._width) > 1

    def may_be_a_row(self, line: Line) -> bool:
        known, width = self._known, self._width
        squeezed = "".join(char for char in line.text if char not in PUNCTUATION)
        words = [word for word in WORD.findall(line.text) if not known.issuperset(word)]
        cells = self._cells(line)
        holds_an_end = (
            not self._lacking.isdisjoint(squeezed) and self._share(squeezed) > 0 and len(words) <= 1
        )
        row_like = self._strange(squeezed) <= 1 or not words or holds_an_end or self._share(cells) >= 1 / 3
        if len(cells) == width and row_like:
            # A spreadsheet pads a title in its first cell to the full width.
            return not (self._delimiter and words and WORD.search(cells[0]) and set(cells[1:]) <= {EMPTY})
        if not self._strange(squeezed) and not _CAPITALISED.match(squeezed):
            return True
        if self._share(squeezed) >= 1 / 2 and not any(self._strange(word) > 1 for word in words):
            return True
        # Squares with a remark beside them: a whole row, or a part that holds an end which the board lacks.
        wordless = WORD.sub(lambda word: word[0] if known.issuperset(word[0]) else "?", line.text)
        runs = "".join(char if char in known else "?" for char in wordless if char not in PUNCTUATION).split(
            "?"
        )
        whole = (run for run in runs if len(run) >= max(width, 3))
        with_an_end = (run for run in runs if not self._lacking.isdisjoint(run))
        return any(self._share(run) * len(run) >= max(width - 2, 2) for run in whole) or any(
            not words or self._share(run.replace("*", "S")) >= 1 / 2
            for run in with_an_end
            if not _CAPITALISED.fullmatch(run)
        )

    def _strange(self, text: str) -> int:
        return sum(char not in self._known for char in text)

    def _share(self, symbols: Sequence[str]) -> float:
        return sum(symbol.upper() in self._terrain for symbol in symbols) / len(symbols)

    def _cells(self, line: Line) -> list[str]:
        """The line, split as the rows are."""
        if self._delimiter:
            return [cell.symbol for cell in split_at(line, self._delimiter)]
        first, *others = self._rows[0]
        if others and others[0].column > first.column + len(first.symbol):
            return line.text.split()
        # Where spaces are squares, a row may begin or end with them.
        if SPACE in self._terrain and self._strange(line.text) <= 1:
            return list(line.text[first.column - 1 :].rstrip().ljust(self._width))
        return list(line.text.strip())
