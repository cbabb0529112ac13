"""Accounts for each line above and below a board's rows: a mode, a size, a place or a title."""

import re
from collections.abc import Sequence

from maze_tui.notation.reader.layouts import THIN_WALLS
from maze_tui.notation.reader.symbols import LONGEST_TITLE, Meaning, ReadOptions, parse_mode
from maze_tui.notation.reader.tokens import PUNCTUATION, Line, Table
from maze_tui.rules.modes import Mode

Pairs = dict[Meaning, tuple[int, int]]  # The place of each end, as a file writes it.

SIZE = re.compile(r"([0-9]{1,9})(?:[\s,;xX×\"]+([0-9]{1,9}))?")
NUMBERS = re.compile(r"[\s,;\"(\[]*+[0-9][-0-9\s,;\"()\[\]]*+")
_MODE = re.compile(r"mode\s*:\s*(\w*)", re.IGNORECASE)
# A line that says where an end is, such as "start: 1,1" or "exit row 5".
_END = r"\b(?:(?P<start>start|begin(?!ner)|entr|source|origin|S\b)|end|exit|goal|finish|target|dest|[EG]\b)"
_PLACE = re.compile(_END + r"\D{0,20}(\d{1,9}\W+\d|(row|col|column|[\W_][xy])\W*\d)", re.IGNORECASE)
_NAMED_PAIR = re.compile(_END + r"\D{0,20}(?P<first>\d{1,3})\D{1,12}(?P<second>\d{1,3})", re.IGNORECASE)
_DATE = re.compile(r"\d{1,4}[-/]\d\d?[-/]\d{1,4}|\d\d\.\d\d\.\d{4}")
_NO_TITLE = re.compile(r"[^=]*=|\w+\s*[:=]\s*\d+")  # Code or a setting: "maze =", "rows: 5".
PROMPT = re.compile(r"\$ +[\w./-]*[a-z]{2}.*")
# A code fence, a line of the plain game, or a shell's prompt.
_FRAME = re.compile(rf"(```|~~~)[\w`~ ]*|Moves: [0-9]+|Type a move.*|{PROMPT.pattern}")
_BRACKETED_PLACE = r"[SEG] ?[:=(].*\d\W+\d.*"
_STATEMENT = re.compile(rf"{_FRAME.pattern}|{_DATE.pattern}|{_BRACKETED_PLACE}|[0-9]+ ?[x×] ?[0-9]+")


def is_a_statement(text: str) -> bool:
    """Whether a line is of a known kind that is no row, even if it has no word."""
    text = text.strip(PUNCTUATION)
    return bool(_STATEMENT.fullmatch(text) or _MODE.match(text))


def stated_mode(above: Sequence[Line], below: Sequence[Line]) -> Mode | None:
    mode = None
    for line in (*above, *below):
        if named := _MODE.match(line.text.strip(PUNCTUATION)):
            place = f"line {line.number}, column {line.text.find(named[0]) + 1}"
            before, mode = mode, parse_mode(named[1], place)
            if line in below or before not in (None, mode):
                raise line.error("the mode is stated once, above the rows")
    return mode


def read_surroundings(lines: Sequence[Line], table: Table, options: ReadOptions) -> str:
    """Return the title, and add to the table's assumptions what was left out.

    Raises `InputError` for a line that disagrees with the rows, or may say where an end is.
    """
    title, first, last = "", table.rows[0][0].line, table.rows[-1][0].line
    for line in lines:
        options.checkpoint()
        text = line.text.strip(PUNCTUATION)
        if not text or text == "$" or _MODE.match(text) or _FRAME.fullmatch(text):
            continue
        size, undated = SIZE.fullmatch(text), _DATE.sub("", text)
        is_a_place = _PLACE.search(undated) or (NUMBERS.fullmatch(undated) and not text.isdecimal())
        if size and not (is_a_place and options.start and options.exit):
            _check_size(size, line, table)
        elif is_a_place and not (options.start and options.exit):
            raise line.error("this line may say where the start or the exit is")
        else:
            has_a_word = re.search(r"[^\W\d_]{2}", text) and not _NO_TITLE.fullmatch(text)
            is_title = line.number <= first and not title and has_a_word and not is_a_place
            if is_title:
                title = text.strip("#=*-~ ")[:LONGEST_TITLE]
            if line.number in (first - 1, last + 1):
                table.assumed.append(f"line {line.number} is {'the title' if is_title else 'left out'}")
    return title


def _check_size(size: re.Match[str], line: Line, table: Table) -> None:
    """Check a stated size, in either order, against the rows. A lone number may be anything."""
    height, width = len(table.rows), len(table.rows[0])
    sides = sorted(int(side) for side in size.groups() if side)
    # The size of a maze with thin walls may count its cells: N cells make 2N + 1 squares.
    in_cells = [2 * side + 1 for side in sides if THIN_WALLS in table.assumed]
    if size[2] is None:
        if sides[0] not in (height, width):
            table.assumed.append(f"the number on line {line.number} is no size")
        elif height != width:
            table.assumed.append(f"the size {size[1]} is one side of {height}x{width}")
    elif sorted((height, width)) not in (sides, in_cells):
        if "x" in size[0].lower():
            raise line.error(f"the size is given as {size[1]}x{size[2]}, but the rows make {height}x{width}")
        raise line.error(
            f"{size[1]} and {size[2]} may be a place, since they are not the size, {height}x{width}"
        )


def places_named(text: str) -> Pairs:
    """The two numbers after the name of each end, as in "start: 0 4"."""
    return {
        Meaning.START if pair["start"] else Meaning.EXIT: (int(pair["first"]), int(pair["second"]))
        for pair in _NAMED_PAIR.finditer(_DATE.sub("", text))
    }


def places_stated(lines: Sequence[Line]) -> Pairs:
    """The two numbers that these lines give for each end: after its name, or else as the last four."""
    named = {end: pair for line in lines for end, pair in places_named(line.text).items()}
    bare = " ".join(line.text for line in lines if NUMBERS.fullmatch(line.text))
    numbers = [int(digits) for digits in re.findall("[0-9]{1,9}", bare)]
    if named or not 4 <= len(numbers) <= 6:  # A size may come first.
        return named
    return {Meaning.START: (numbers[-4], numbers[-3]), Meaning.EXIT: (numbers[-2], numbers[-1])}
