"""Accounts for each line above and below a board's rows: a mode, a size, a place or a title."""

import re
from collections.abc import Sequence

from maze_tui.notation.reader.layouts import THIN_WALLS
from maze_tui.notation.reader.symbols import LONGEST_TITLE, ReadOptions, parse_mode
from maze_tui.notation.reader.tokens import PUNCTUATION, Line, PlaceNeeded, Table
from maze_tui.rules.modes import Mode

SIZE = re.compile(r"([0-9]{1,9})(?:[\s,;xX×\"]+([0-9]{1,9}))?")
NUMBERS = re.compile(r"[\s,;\"(\[]*+[0-9][-0-9\s,;\"()\[\]]*+")
_MODE = re.compile(r"mode\s*:\s*(\w*)", re.IGNORECASE)
# A line that says where an end is, such as "start: 1,1" or "exit row 5".
_END = r"\b(?:start|begin(?!ner)|entr|source|origin|end(?!less)|exit|goal|finish|target|dest|[SEG]\b)"
_PLACE = re.compile(_END + r"\D{0,20}(\d{1,9}\W+\d|(row|col|column|[\W_][xy])\W*\d)", re.IGNORECASE)
_NAMED_PLACE = re.compile(_END + r"\D{0,20}\d{1,3}\D{1,12}\d", re.IGNORECASE)
_DATE = re.compile(r"\d{1,4}[-/]\d\d?[-/]\d{1,4}|\d\d\.\d\d\.\d{4}")
_NO_TITLE = re.compile(r"[^=]*=|\w+\s*[:=]\s*\d+")  # Code or a setting: "maze =", "rows: 5".
PROMPT = re.compile(r"\$ +[\w./-]*[a-z]{2}.*")
# A code fence, a line of the plain game, or a shell's prompt.
_FRAME = re.compile(rf"(```|~~~)[\w`~ ]*|Moves: [0-9]+|Type a move.*|{PROMPT.pattern}")
_BRACKETED_PLACE = r"[SEG] ?[:=(].*\d\W+\d.*"
# Such as "1)", "(2b)" or "Ex. 3".
_NUMBERED_HEADING = r"\(?[0-9]{1,3}[a-z]?\)|[A-Z][a-z]\.? [0-9]{1,3}[a-z]?[.:)]?"
_SIZE_WITH_X = "[1-9][0-9]{0,2} ?[x×] ?[1-9][0-9]{0,2}"
_STATEMENT = re.compile(
    "|".join([_FRAME.pattern, _DATE.pattern, _BRACKETED_PLACE, _NUMBERED_HEADING, _SIZE_WITH_X])
)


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


def read_surroundings(lines: Sequence[Line], table: Table, options: ReadOptions, has_both_ends: bool) -> str:
    """Return the title, and add to the table's assumptions what was left out.

    Raises `InputError` for a wrong size or, unless the board has both ends, for a line that may place one.
    """
    title, first, last = "", table.rows[0][0].line, table.rows[-1][0].line
    sizes = [size for line in lines if (size := SIZE.fullmatch(line.text.strip(PUNCTUATION))) and size[2]]
    for line in lines:
        options.checkpoint()
        text = line.text.strip(PUNCTUATION)
        if not text or text == "$" or _MODE.match(text) or _FRAME.fullmatch(text):
            continue
        size, undated = SIZE.fullmatch(text), _DATE.sub("", text)
        is_like_a_place = _PLACE.search(undated) or (NUMBERS.fullmatch(undated) and not text.isdecimal())
        if size and size[2] is None:
            _note_lone_number(int(text), line, table)
        elif size and _is_the_size(size, table):
            continue
        elif is_like_a_place and not has_both_ends:
            raise PlaceNeeded(line.error("this line may say where the start or the exit is"))
        elif size and not (is_like_a_place and (len(sizes) > 1 or (options.start and options.exit))):
            shape = f"{len(table.rows)}x{len(table.rows[0])}"
            raise line.error(f"the size is given as {size[1]}x{size[2]}, but the rows make {shape}")
        else:
            has_a_word = re.search(r"[^\W\d_]{2}", text) and not _NO_TITLE.fullmatch(text)
            is_title = line.number <= first and not title and has_a_word and not _NAMED_PLACE.match(text)
            if is_title:
                title = text.strip("#=*-~ ")[:LONGEST_TITLE]
            if line.number in (first - 1, last + 1):
                table.assumed.append(f"line {line.number} is {'the title' if is_title else 'left out'}")
    return title


def _note_lone_number(number: int, line: Line, table: Table) -> None:
    height, width = len(table.rows), len(table.rows[0])
    if number not in (height, width):
        table.assumed.append(f"the number on line {line.number} is no size")
    elif height != width:
        table.assumed.append(f"the size {number} is one side of {height}x{width}")


def _is_the_size(size: re.Match[str], table: Table) -> bool:
    """Whether two numbers are the board's sides, in either order."""
    sides = sorted(map(int, size.groups()))
    # The size of a maze with thin walls may count its cells: N cells make 2N + 1 squares.
    in_cells = [2 * side + 1 for side in sides if THIN_WALLS in table.assumed]
    return sorted((len(table.rows), len(table.rows[0]))) in (sides, in_cells)


def names_a_place(text: str) -> bool:
    """Whether a line gives two numbers for an end, as "start: 0 4" does."""
    return bool(_NAMED_PLACE.search(_DATE.sub("", text)))
