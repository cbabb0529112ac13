"""Tells the rows of a file from its other lines, before any symbol has a meaning.

First come the lines that are plainly rows. Then each line beside those is judged against them. In doubt it
is a row: a title taken for a row gets an error, but a row taken for a title would be lost.
"""

import re
from collections import Counter, deque
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from maze_tui.notation.reader.surroundings import NUMBERS, PROMPT, is_a_statement, names_a_place
from maze_tui.notation.reader.symbols import MARKS, Meaning, ReadOptions, symbols_for
from maze_tui.notation.reader.tokens import PUNCTUATION, QUOTES, TOO_MANY, Line

DASHES = re.compile("[-\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}─]+")
CELL = re.compile(f"[^|{PUNCTUATION}]+")
_END_WORDS = {"start": Meaning.START} | dict.fromkeys(("end", "exit", "goal", "finish"), Meaning.EXIT)
_ENDS = frozenset({Meaning.START, Meaning.EXIT})
_TERRAIN = symbols_for(MARKS, Meaning.BARRIER, Meaning.FREE, Meaning.GEM)
_MAYBE_A_WORD = re.compile(r"[^\W\d_]{3,}|^[A-Z][a-z](?=\.? )")  # "Maze", or the "Ex" of "Ex 1"
_WORD_AND_NUMBER = re.compile(r"([^\W\d_]{2,})(\.?( #?[0-9][-0-9]*)+$|[0-9]{1,2}$)?")  # "Level", "Level 10"
_FRAMED_TITLE = re.compile(r"(\W)\1* [A-Z].* \1+[0-9]*")  # "### Maze ###"
_DELIMITER = re.compile(r"[,;]|\S *\t|\t\t\S{1,2}$")  # "X,_,X", or a tab that is no indent
_LIKE_A_SIZE = re.compile(r"\s*[0-9]{1,3}([\s,;]+[0-9]{1,3})?\s*")  # "5", "5 7"


def find_rows(lines: Sequence[Line], options: ReadOptions) -> list[int]:
    """The indexes of the rows."""
    walls = _walls(lines)
    written = [at for at, line in enumerate(lines) if line.text.strip(" \t" + QUOTES) and at not in walls]
    if written and lines[written[-1]].text.rstrip() == "$" and any(PROMPT.match(line.text) for line in lines):
        written.pop()  # It is the shell's next prompt, and no gem.
    texts = [lines[at].text for at in written]
    if words := "|".join(re.escape(word) for word in options.symbols if word[1:].isalpha()):
        texts = [re.sub(rf"\b({words})\b", "X", text) for text in texts]  # Each stands for one square.
    rows = _plain_rows(texts, options)
    down = range(len(texts))
    for sweep in (down, reversed(down), down):  # Each may find symbols that the next one needs.
        passed: deque[str] = deque(maxlen=TOO_MANY)  # The rows that lead up to a line, the nearest first.
        for at in sweep:
            options.checkpoint()
            if at in rows or (passed and _Neighbours(list(passed), options).may_include(texts[at])):
                rows.add(at)
                passed.appendleft(texts[at])
            else:
                passed.clear()
    found = {written[at] for at in rows}
    for at in sorted(walls):
        if at - 1 in found or not lines[at - 1].text.strip():
            found.add(at)
    return sorted(found)


def cells_in(text: str) -> list[str]:
    """The symbols in one line, as well as can be told from that line alone."""
    if _DELIMITER.search(text):
        return [cell for field in re.split("[,;\t|]", text) if (cell := field.strip(PUNCTUATION))]
    words = CELL.findall(text)
    is_spaced = len(words) > 1 and 2 * sum(len(word) == 1 or word.isdecimal() for word in words) > len(words)
    return words if is_spaced and not re.search("[0-9]{4}", text) else list("".join(words))


@lru_cache(maxsize=2 * TOO_MANY)
def _cell_counts(text: str) -> Counter[str]:
    return Counter(cells_in(text))


def is_dashes(text: str) -> bool:
    return bool(DASHES.search(text)) and not DASHES.sub("", text).strip(PUNCTUATION)


def _walls(lines: Sequence[Line]) -> set[int]:
    """The lines of dashes under a wordless line, as "  -" under "1 _ _". They may be walls of numbers."""
    if not re.search("[2-9]", "".join(line.text for line in lines)):
        return set()
    walls = set()
    for at, (above, line) in enumerate(pairwise(lines), 1):
        fits = len(line.text.rstrip()) <= len(above.text) + 1 or _DELIMITER.search(line.text)
        if fits and is_dashes(line.text) and above.text.strip(" ") and not _MAYBE_A_WORD.search(above.text):
            walls.add(at)
    return walls


def _shape(text: str) -> tuple[str, int]:
    """What rows share: ("cells", 3) for "X,_,X", ("words", 3) for "X _ X", and ("length", 3) for "X_X"."""
    if _DELIMITER.search(text):
        return "cells", len(re.split("[,;\t]", text))
    words = CELL.findall(text)
    is_drawn = "  " in text.strip() and not re.search("[_.0-9]", text)  # Its spaces are squares.
    if len(words) > 1 and words == cells_in(text) and not is_drawn:
        return "words", len(words)
    return "length", len(text.strip())


def _plain_rows(texts: Sequence[str], options: ReadOptions) -> set[int]:
    """The lines that hold only known symbols, and those that are like the line beside them."""
    known = {*MARKS, "+", *"".join(options.symbols)}
    rows, wordless = set(), set()
    for at, text in enumerate(texts):
        options.checkpoint()
        has_a_word = any(_is_a_word(run, options.symbols) for run in _MAYBE_A_WORD.findall(text))
        if not has_a_word and not is_a_statement(text):
            wordless.add(at)
            if _is_all_squares(text, known):
                rows.add(at)
    for at, (text, below) in enumerate(pairwise(texts)):
        options.checkpoint()
        if not {at, at + 1} <= rows and _are_alike(text, below, {at, at + 1} <= wordless):
            rows |= {at, at + 1}
    # Short lines of numbers may be sizes or places, unless they make a board or there is nothing else.
    if not (options.start and options.exit):
        widths = [len(CELL.findall(text)) if _LIKE_A_SIZE.fullmatch(text) else 0 for text in texts]
        for run in (list(run) for width, run in groupby(range(len(texts)), widths.__getitem__) if width):
            if _make_a_board([texts[at] for at in run]):
                rows.update(run)
        rows.update(at for at in wordless if {"1", "2", "3"} <= set(CELL.findall(texts[at])))
    if not rows and wordless:
        commonest, _ = Counter(_shape(texts[at]) for at in sorted(wordless, reverse=True)).most_common(1)[0]
        rows = {at for at in wordless if _shape(texts[at]) == commonest}
    return rows


def _is_all_squares(text: str, known: set[str]) -> bool:
    """Such as "* _ X" or "1P001", but not a prompt "$", an underline "---" or a size "5 7"."""
    cells = (re.sub("[01]", "", cell) if len(cell) > 3 else cell for cell in CELL.findall(text))
    is_known = all(known.issuperset(cell) or cell.isdecimal() for cell in cells)
    return is_known and not (text.strip() == "$" or is_dashes(text) or NUMBERS.fullmatch(text))


def _make_a_board(texts: Sequence[str]) -> bool:
    """Whether lines such as "1 0" are rows: they are many, or all 0 and 1, or hold 1 to N once each."""
    cells = [cell for text in texts for cell in CELL.findall(text)]
    if len(texts) > 3 or (len(texts) > 2 and set(cells) <= {"0", "1"}):
        return True
    if len(texts) > 1 and any(re.fullmatch("0[01]+", cell) for cell in cells):
        return True  # No size begins with 0.
    numbers = sorted(int(cell) for cell in cells if int(cell))
    return len(numbers) > 2 and numbers == list(range(1, len(numbers) + 1))


def _are_alike(one: str, other: str, are_wordless: bool) -> bool:
    are_cells = _DELIMITER.search(one) and not is_a_statement(one) and not is_a_statement(other)
    if not (are_wordless or are_cells) or _shape(one) != _shape(other):
        return False
    if NUMBERS.fullmatch(one) and NUMBERS.fullmatch(other):
        kind, size = _shape(one)
        return size > (3 if kind == "length" else 2)  # Shorter ones may be sizes or places.
    shared = set(cells_in(one)) & set(cells_in(other))
    return any(are_wordless or not cell.isdecimal() for cell in shared)


def _is_a_word(letters: str, symbols: Collection[str]) -> bool:
    """Whether letters are a word, as "Maze" and "EASY" are, and not squares, as "Soox" and "HHSH" are."""
    strange = set(letters).difference(symbols)
    is_a_row_from_an_end = letters[0] in "SEAG" and strange & set(letters[1:]) <= set("xwo")
    is_varied = 2 * len(set(letters)) > len(letters)
    return (letters.istitle() and not is_a_row_from_an_end) or (is_varied and _misfits(strange, _ENDS) > 1)


def _misfits(symbols: Collection[str], ends: Collection[Meaning]) -> int:
    """How many of these symbols no row could hold, if it may have one of each of these ends."""
    others = [MARKS.get(symbol) for symbol in symbols if symbol not in _TERRAIN]
    return len(others) - len(set(others).intersection(ends))


class _Neighbours:
    """The rows that lead up to a line, the nearest first, against which that line is judged."""

    def __init__(self, rows: Sequence[str], options: ReadOptions) -> None:
        self._rows, self._meanings = rows, {**MARKS, **options.symbols}
        self._has_both_ends_given = options.start and options.exit
        self._counts = counts = Counter[str]()
        for row in rows:
            counts.update(_cell_counts(row))
        self._numbers = {cell for cell in counts if re.fullmatch("[1-9][0-9]?", cell) and counts[cell] == 1}
        ends = {cell for cell in counts if self._meanings.get(cell) in _ENDS}
        self._terrain = counts.keys() - ends - self._numbers
        self._missing = set() if "2" in self._numbers else _ENDS - {self._meanings[end] for end in ends}

    def may_include(self, text: str) -> bool:
        is_as_wide = _shape(text) in map(_shape, self._rows[:2])
        if is_a_statement(text):
            return False
        if NUMBERS.fullmatch(text):
            return self._includes_digits(text, is_as_wide)
        if is_dashes(text):  # An underline, unless it could be a row.
            return is_as_wide and not self._numbers
        if set(text.strip()) == {"="}:
            return "=" in self._terrain
        if _DELIMITER.search(text) and is_as_wide:
            return self._includes_cells(text)
        is_as_long = not _DELIMITER.search(self._rows[0]) and (is_as_wide or len(text) == len(self._rows[0]))
        return self._includes_characters(text.rstrip(PUNCTUATION), is_as_long)

    def _includes_digits(self, text: str, is_as_wide: bool) -> bool:
        """Whether a line of digits is another row, like "0 1 0 1", and not a size or a place, like "4 4"."""
        nearest, (kind, size) = self._rows[0], _shape(text)
        widest = max(_cell_counts(line).total() for line in (text, *self._rows))
        if widest <= (2 if self._numbers - {"1"} else 1):
            return True  # The board is so narrow that its rows look like sizes.
        slack = 1 if (" " in text.strip()) == (" " in nearest.strip()) else 0
        is_long = abs(len(text) - len(nearest)) <= slack or not _LIKE_A_SIZE.fullmatch(text)
        if is_long and self._counts.keys() >= set("".join(cells_in(text))):
            return True
        if any(map(str.isdecimal, self._counts)):
            # A wall in the place of a comma changes the count of cells.
            is_walled = self._counts["1"] < 2 and kind == "cells" and size > 2
            return is_as_wide or is_walled or bool(re.search("[0-9]{5}", text))
        is_a_lone_size = re.fullmatch(" *[0-9]{1,3} *", text) and text.strip(" 01")
        return is_as_wide and not is_a_lone_size and not self._has_both_ends_given

    def _includes_cells(self, text: str) -> bool:
        """Whether a spreadsheet's line has a square in it, as "X,goal,X" has and "My maze,," has not."""
        cells = cells_in(text)
        rows_are_full = all(len(cells_in(row)) == _shape(row)[1] for row in self._rows)
        if rows_are_full and len(cells) < _shape(text)[1]:
            return False
        ends = _ENDS if "2" in self._numbers else self._missing
        names_an_end = any(_END_WORDS.get(cell.lower()) in ends for cell in cells)
        has_a_symbol = any(re.fullmatch("[^1-9]", cell) or cell in self._terrain for cell in cells)
        return names_an_end or has_a_symbol or self._has_a_missing_number(text)

    def _includes_characters(self, text: str, is_as_long: bool) -> bool:
        """Whether a line has enough squares without its words: "X__X top" has, and "Level 1" has not."""
        bare = _WORD_AND_NUMBER.sub(lambda found: "" if self._is_a_word(found[1]) else found[0], text)
        symbols = "".join(CELL.findall(bare))
        terrain = [char for char in symbols if char in self._terrain or char == "*"]
        ends = [char for char in symbols if self._meanings.get(char) in self._missing]
        if bare == text:
            return is_as_long or 2 * len(terrain + ends) >= len(symbols) or self._has_a_missing_number(text)
        if names_a_place(text) or (not is_as_long and _FRAMED_TITLE.fullmatch(text)):
            return False
        strange = [char for char in "".join(CELL.findall(text)) if char not in self._terrain]
        is_a_third_squares = 3 * len(terrain + ends) >= len(cells_in(text))
        if is_as_long and (is_a_third_squares or _misfits(strange, self._missing) < 2):
            return True
        # A row with a remark still has nearly all its squares, or an end that the other rows lack.
        has_an_end = bool(ends) and not self._terrain.isdisjoint(terrain)
        return has_an_end or len(terrain) >= max(len(cells_in(self._rows[0])) - 1, 3)

    def _is_a_word(self, letters: str) -> bool:
        is_strange = 2 * sum(letter in self._terrain for letter in letters) < len(letters)
        return is_strange and (not letters.isupper() or _misfits(letters, self._missing) > 1)

    def _has_a_missing_number(self, text: str) -> bool:
        """Whether the line has one of the numbers that a numbers board skips, or its next one."""
        highest = max(map(int, self._numbers), default=0)
        missing = set(map(str, range(1, highest + 2))) - self._counts.keys()
        return highest > 1 and any(cell.split()[0] in missing for cell in cells_in(text))
