"""The lines above and below the rows: a mode, a size, a title, or words that are plainly no row."""

import re
from typing import NamedTuple

from maze_tui.notation.reader.blocks import Alphabet, Block
from maze_tui.notation.reader.cells import PUNCTUATION, Grid, Line
from maze_tui.notation.reader.lost_rows import WORD, RowJudge
from maze_tui.notation.reader.symbols import LONGEST_TITLE, ReadOptions, parse_mode
from maze_tui.notation.reader.thin_walls import THIN_WALLS
from maze_tui.rules.modes import Mode

_MODE = re.compile(r"mode\s*:\s*(\w*)", re.IGNORECASE)
_SIZE = re.compile(r"([0-9]{1,9})(?:[\s,;xX×\"]+([0-9]{1,9}))?")
_NUMBERS = re.compile(r"[-0-9\s,;\"()\[\]]*")
_PLACE = re.compile(
    r"\b(start|begin|entr|source|origin|end|exit|goal|finish|target|dest|[SEG]\b)"
    r"(\D{0,20}\d{1,9}\W+\d|\D{0,20}(row|col|column|[\W_][xy])\W*\d)",
    re.IGNORECASE,
)
_NO_TITLE = re.compile(r"[^=]*=|\w+\s*[:=]\s*\d+")
_NO_ROW = re.compile(r"(```|~~~)[\w`~ ]*|Moves: [0-9]+|Type a move.*|\$( +[\w./-]{3}.*)?|")


class Surroundings(NamedTuple):
    grid: Grid
    mode: Mode | None
    title: str


def read_surroundings(block: Block, grid: Grid, alphabet: Alphabet, options: ReadOptions) -> Surroundings:
    """Refuses a line that disagrees with the rows, or may be one of them, or may say where an end is."""
    mode, title, judge = options.mode, "", RowJudge(block, grid.rows, alphabet, options)
    both_ends_given = options.start and options.exit
    # Sizes come last, because a row that is lost is then the true cause of one that does not fit.
    lines = [*block.above, *block.below]
    lines.sort(key=lambda line: bool(_SIZE.fullmatch(line.text.strip(PUNCTUATION))))
    for line in lines:
        text, above = line.text.strip(PUNCTUATION), line.number <= grid.rows[0][0].line
        is_numbers = _NUMBERS.fullmatch(text) and len(re.findall(r"(?<![-0-9])[0-9]+", text)) > 1
        if named := _MODE.match(text):
            if not options.mode:
                place = f"line {line.number}, column {line.text.find(text) + 1}"
                before, mode = mode, parse_mode(named[1], place)
                if not above or before not in (None, mode):
                    raise line.error("the mode is stated once, above the rows")
        elif _NO_ROW.fullmatch(text) or (both_ends_given and (is_numbers or _PLACE.search(text))):
            continue
        elif (size := _SIZE.fullmatch(text)) and (sized := _with_size(grid, size, line)):
            grid = sized
        elif _PLACE.search(text) or (
            is_numbers and (judge.is_out_of_shape(line) or not judge.may_be_a_row(line))
        ):
            raise line.error("this line may say where the start or the exit is; give both --start and --exit")
        elif judge.may_be_a_row(line):
            raise judge.refusal(line)
        elif size:
            grid = grid.assuming(f"the number on line {line.number} is no size", always_said=True)
        elif above and not title and WORD.search(text) and not _NO_TITLE.fullmatch(text):
            title = text.strip("#=*-~ ")[:LONGEST_TITLE]
    return Surroundings(grid, mode, title)


def _with_size(grid: Grid, size: re.Match[str], line: Line) -> Grid | None:
    """`None` for a lone number that is no side. Handouts differ over which side comes first."""
    height, width = len(grid.rows), len(grid.rows[0])
    if size[2] is None:
        if int(size[1]) not in (height, width):
            return None
        if height == width:
            return grid
        return grid.assuming(f"the size {size[1]} is one side of {height}x{width}", always_said=True)
    sides = sorted(map(int, size.groups()))
    # A maze of thin walls may count its cells.
    if sorted((height, width)) in (sides, [2 * side + 1 for side in sides if _is_thin(grid)]):
        return grid
    cause = f"the size is given as {size[1]}x{size[2]}, but the rows make {height}x{width}"
    raise line.error(f"{cause}; if this is a place, give both --start and --exit")


def _is_thin(grid: Grid) -> bool:
    return any(assumption.text == THIN_WALLS for assumption in grid.assumptions)
