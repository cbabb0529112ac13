"""The reader's third step: account for each line above and below the rows, such as a mode or a title."""

import re
from collections.abc import Sequence

from maze_tui.errors import InputError
from maze_tui.notation.reader.blocks import Alphabet, Block, first_unknown
from maze_tui.notation.reader.layouts import THIN_WALLS, delimiter_of, split_at
from maze_tui.notation.reader.symbols import (
    END_WORDS,
    LONGEST_TITLE,
    SPACE,
    USUAL,
    Meaning,
    ReadOptions,
    meaning,
    parse_mode,
)
from maze_tui.notation.reader.tokens import PUNCTUATION, FileLine, Table, TokenRows
from maze_tui.rules.modes import Mode

Pairs = dict[Meaning, tuple[int, int]]  # The place of each end, as a file writes it.

MODE_LINE = re.compile(r"mode\s*:\s*(\w*)", re.IGNORECASE)
TWO_NUMBERS = re.compile(r" *[0-9]+[ ,;\t] *[0-9]+\s*")  # A size or a place.
_SIZE = re.compile(r"([0-9]{1,9})(?:[\s,;xX×\"]+([0-9]{1,9}))?")
_NUMBERS = re.compile(r"[-0-9\s,;\"()\[\]]*")
# A line that says where an end is, such as "start: 1,1" or "exit row 5".
_END = r"\b(?:(?P<start>start|begin(?!ner)|entr|source|origin|S\b)|end|exit|goal|finish|target|dest|[EG]\b)"
_PLACE = re.compile(
    _END + r"(\D{0,20}\d{1,9}\W+\d|\D{0,20}(row|col|column|[\W_][xy])\W*\d)",
    re.IGNORECASE,
)
_NAMED_PAIR = re.compile(_END + r"\D{0,20}(?P<first>\d{1,3})\D{1,12}(?P<second>\d{1,3})", re.IGNORECASE)
_DATE = re.compile(r"\d{1,4}([-./])\d\d?\1\d{1,4}")
_NO_TITLE = re.compile(r"[^=]*=|\w+\s*[:=]\s*\d+")  # Code or a setting: "maze =", "rows: 5".
# A code fence, a line of the plain game, a shell's prompt, or nothing.
_NO_ROW = re.compile(r"(```|~~~)[\w`~ ]*|Moves: [0-9]+|Type a move.*|\$( +[\w./-]{3}.*)?|")
_WORD = re.compile(r"[^\W\d_]{2,}")
_TITLE_WORD = re.compile(r"[^\W\d_]{3,}( ?[0-9]+)?")  # Such as "Stage" or "Stage 2".
_CAPITALISED = re.compile("[A-Z][a-z]+")


def read_surroundings(
    block: Block, table: Table, alphabet: Alphabet, options: ReadOptions
) -> tuple[Table, Mode | None, str]:
    """Return the table with any new assumptions, the mode and the title.

    Raises `InputError` for a line that disagrees with the rows, may be a row, or may say where an end is.
    """
    mode, title, judge = options.mode, "", RowJudge(block, table.rows, alphabet, options)
    both_ends_given = options.start and options.exit
    # Sizes are checked last: if one does not fit, a damaged row is the better cause to report.
    lines = [*block.above, *block.below]
    lines.sort(key=lambda line: bool(_SIZE.fullmatch(line.text.strip(PUNCTUATION))))
    for line in lines:
        text, above = line.text.strip(PUNCTUATION), line.number <= table.rows[0][0].line
        is_numbers = _NUMBERS.fullmatch(text) and len(re.findall(r"(?<![-0-9])[0-9]+", text)) > 1
        size, is_place = _SIZE.fullmatch(text), _PLACE.search(_DATE.sub("", text))
        is_place = None if is_place and judge.is_a_row_of_cells(line) else is_place
        sized = _with_size(table, size, line) if size and not (both_ends_given and is_numbers) else None
        if named := MODE_LINE.match(text):
            if not options.mode:
                place = f"line {line.number}, column {line.text.find(text) + 1}"
                before, mode = mode, parse_mode(named[1], place)
                if not above or before not in (None, mode):
                    raise line.error("the mode is stated once, above the rows")
        elif _NO_ROW.fullmatch(text) or (both_ends_given and (is_numbers or is_place)):
            continue
        elif sized:
            table = sized
        elif is_place or (is_numbers and not judge.may_be_a_full_row(line)):
            raise line.error("this line may say where the start or the exit is")
        elif judge.may_be_a_row(line) and not (size and not judge.touches_the_rows(line)):
            raise judge.refusal(line)
        elif size:
            table = table.assuming(f"the number on line {line.number} is no size", always_said=True)
        else:
            if above and not title and _WORD.search(text) and not _NO_TITLE.fullmatch(text):
                title = text.strip("#=*-~ ")[:LONGEST_TITLE]
            if judge.touches_the_rows(line):
                table = table.assuming(f"line {line.number} is no row", always_said=True)
    return table, mode, title


def places_named(line: FileLine) -> Pairs:
    """The two numbers after the name of each end, as in "start: 0 4"."""
    if not _WORD.search(line.text) and set(line.text).isdisjoint(":=("):
        return {}  # It may be a row, such as "1 S 0 0".
    return {
        Meaning.START if pair["start"] else Meaning.EXIT: (int(pair["first"]), int(pair["second"]))
        for pair in _NAMED_PAIR.finditer(_DATE.sub("", line.text))
    }


def places_stated(lines: Sequence[FileLine]) -> Pairs:
    """The two numbers that these lines give for each end: after its name, or else as the last four."""
    named = {end: pair for line in lines for end, pair in places_named(line).items()}
    bare = " ".join(line.text for line in lines if _NUMBERS.fullmatch(line.text))
    numbers = [int(digits) for digits in re.findall("[0-9]{1,9}", bare)]
    if named or not 4 <= len(numbers) <= 6:  # A size may come first.
        return named
    return {Meaning.START: (numbers[-4], numbers[-3]), Meaning.EXIT: (numbers[-2], numbers[-1])}


def _with_size(table: Table, size: re.Match[str], line: FileLine) -> Table | None:
    """Check a stated size, in either order, against the rows. `None` for a lone number that is no side."""
    height, width = len(table.rows), len(table.rows[0])
    if size[2] is None:
        if int(size[1]) not in (height, width):
            return None
        if height == width:
            return table
        return table.assuming(f"the size {size[1]} is one side of {height}x{width}", always_said=True)
    sides = sorted(map(int, size.groups()))
    # The size of a maze with thin walls may count its cells: N cells make 2N + 1 squares.
    is_thin = any(assumption.text == THIN_WALLS for assumption in table.assumptions)
    if sorted((height, width)) in (sides, [2 * side + 1 for side in sides if is_thin]):
        return table
    cause = f"the size is given as {size[1]}x{size[2]}, but the rows make {height}x{width}"
    if "x" not in size[0].lower():
        cause = f"{size[1]} and {size[2]} may be a place, since they are not the size, {height}x{width}"
    raise line.error(cause)


class RowJudge:
    """Judges whether a line beside the rows may be a row with a typing error or a remark in it.

    In doubt it says yes: a title taken for a row gets an error, but a row taken for a title is just lost.
    *Known* characters are those that could be squares, and a *word* is letters that are not all known.
    *Terrain* is the board's walls, floor and gems. An end is *missing* if the rows do not mark it.
    """

    def __init__(self, block: Block, rows: TokenRows, alphabet: Alphabet, options: ReadOptions) -> None:
        meanings = {**USUAL, **options.symbols}
        starts, exits = meaning(meanings, Meaning.START), meaning(meanings, Meaning.EXIT)
        symbols = {token.symbol for row in rows for token in row}
        self._rows, self._width, self._delimiter = rows, len(rows[0]), delimiter_of(block.body)
        self._alphabet = alphabet
        self._known = alphabet | (set(USUAL) - set("@-"))
        self._terrain = {symbol.upper() for symbol in symbols - starts - exits} | set("*$_#█")
        self._missing_ends = {mark for end in (starts, exits) if end.isdisjoint(symbols) for mark in end}

    def refusal(self, line: FileLine) -> InputError:
        if self._alphabet.issuperset(line.text):
            return line.error(f"rows of unequal length: the others have {self._width} squares")
        return first_unknown(line, self._alphabet)

    def touches_the_rows(self, line: FileLine) -> bool:
        return line.number in (self._rows[0][0].line - 1, self._rows[-1][0].line + 1)

    def is_a_row_of_cells(self, line: FileLine) -> bool:
        """Whether it has a short cell for each column, as "S,NaN,1,1" does, which is no place for S."""
        cells = self._symbols_in(line)
        return bool(self._delimiter) and len(cells) == self._width > 3 and max(map(len, cells)) <= 3

    def may_be_a_full_row(self, line: FileLine) -> bool:
        return abs(len(self._symbols_in(line)) - self._width) <= 1 and self.may_be_a_row(line)

    def may_be_a_row(self, line: FileLine) -> bool:
        packed = "".join(char for char in line.text if char not in PUNCTUATION)  # No spaces or commas.
        words = [word for word in _WORD.findall(line.text) if not self._known.issuperset(word)]
        symbols = self._symbols_in(line)
        if self._delimiter and len(symbols) == self._width and self._names_a_missing_end(symbols):
            return True
        if self._is_a_word_above(line, packed):
            return False
        if len(symbols) == self._width and self._resembles_a_row(packed, symbols, words):
            return not self._is_a_spreadsheet_title(symbols, words)
        return (
            self._is_all_symbols(packed)
            or self._is_mostly_terrain(packed, words)
            or any(self._is_a_whole_row(run) or self._holds_an_end(run, words) for run in self._runs(line))
        )

    def _is_a_word_above(self, line: FileLine, packed: str) -> bool:
        """A word is a title above a board that is whole without it, even if it is spelt much like a row."""
        if line.number > self._rows[0][0].line or not _TITLE_WORD.fullmatch(line.text.strip(PUNCTUATION)):
            return False
        if self._missing_ends:
            return (
                bool(_CAPITALISED.fullmatch(packed)) and len(packed) > 3 and self._terrain_share(packed) == 0
            )
        return 2 * sum(char in self._terrain or char in "XWO" for char in packed.upper()) < len(packed)

    def _names_a_missing_end(self, cells: list[str]) -> bool:
        """Whether a spreadsheet's cells are terrain and a word such as END, for an end that is missing."""
        named = [END_WORDS[cell.lower()] for cell in cells if cell.lower() in END_WORDS]
        others = {cell.upper() for cell in cells if cell.lower() not in END_WORDS}
        return others <= self._terrain and not self._missing_ends.isdisjoint(meaning(USUAL, *named))

    def _resembles_a_row(self, packed: str, symbols: list[str], words: list[str]) -> bool:
        if not words or self._count_unknown(packed) <= 1 or self._terrain_share(symbols) >= 1 / 3:
            return True
        has_missing_end = not self._missing_ends.isdisjoint(packed)
        return has_missing_end and len(words) == 1 and self._terrain_share(packed) > 0

    def _is_a_spreadsheet_title(self, symbols: list[str], words: list[str]) -> bool:
        """A spreadsheet pads a title in its first cell with empty cells, to the full width."""
        is_title = (words and _WORD.search(symbols[0])) or _DATE.fullmatch(symbols[0])
        return bool(self._delimiter and is_title) and not any(symbols[1:])

    def _is_all_symbols(self, packed: str) -> bool:
        return self._known.issuperset(packed) and not _CAPITALISED.match(packed)

    def _is_mostly_terrain(self, packed: str, words: list[str]) -> bool:
        return self._terrain_share(packed) >= 1 / 2 and all(self._count_unknown(word) <= 1 for word in words)

    def _runs(self, line: FileLine) -> list[str]:
        """The stretches of known characters between words and unknown ones: a row may have a remark."""
        wordless = _WORD.sub(lambda word: word[0] if self._known.issuperset(word[0]) else "?", line.text)
        packed = (char for char in wordless if char not in PUNCTUATION)
        return "".join(char if char in self._known else "?" for char in packed).split("?")

    def _is_a_whole_row(self, run: str) -> bool:
        terrain = sum(char.upper() in self._terrain for char in run)
        return len(run) >= max(self._width, 3) and terrain >= max(self._width - 2, 2)

    def _holds_an_end(self, run: str, words: list[str]) -> bool:
        if self._missing_ends.isdisjoint(run) or _CAPITALISED.fullmatch(run):
            return False
        return not words or self._terrain_share(run.replace("*", "S")) >= 1 / 2

    def _count_unknown(self, text: str) -> int:
        return sum(char not in self._known for char in text)

    def _terrain_share(self, symbols: Sequence[str]) -> float:
        return sum(symbol.upper() in self._terrain for symbol in symbols) / len(symbols)

    def _symbols_in(self, line: FileLine) -> list[str]:
        """The line, split as the rows are."""
        if self._delimiter:
            return [token.symbol for token in split_at(line, self._delimiter)]
        first, *others = self._rows[0]
        if others and others[0].column > first.column + len(first.symbol):
            return line.text.split()
        # Where spaces are squares, a row may begin or end with them.
        if SPACE in self._terrain and self._count_unknown(line.text) <= 1:
            return list(line.text[first.column - 1 :].rstrip().ljust(self._width))
        return list(line.text.strip())
