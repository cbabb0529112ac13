"""Guesses at the options that a refused file needs, from how often each symbol stands, and where.

*Terrain* is the two commonest symbols, taken for barrier and floor. A symbol that stands once may be an end.
Any others are *extras*.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, permutations, product
from typing import NamedTuple

from maze_tui.errors import InputError
from maze_tui.notation.reader import grids
from maze_tui.notation.reader.blocks import find_rows
from maze_tui.notation.reader.conventions import MARKERS, NEVER_A_WALL, Counts, outer_wall
from maze_tui.notation.reader.layouts import delimiter_of, split_at, split_tokens
from maze_tui.notation.reader.readings import squares_by_meaning
from maze_tui.notation.reader.surroundings import TWO_NUMBERS, Pairs, places_named, places_stated
from maze_tui.notation.reader.symbols import (
    EMPTY,
    END_WORDS,
    FEWEST_FOR_TERRAIN,
    SPACE,
    USUAL,
    Meaning,
    Meanings,
    ReadOptions,
    meaning,
)
from maze_tui.notation.reader.tokens import PUNCTUATION, FileLine, TokenRows
from maze_tui.rules.grid import Square

BARRIER, FREE, START, EXIT, GEM = Meaning
SMALLEST_WALLED = 15  # A board of fewer squares has no room for an outer wall.
_TITLE = re.compile(r"[A-Z](?![ow]{2})[a-z]{2,}[0-9 ]*")  # Such as "Level 1", but not the row "Sooowo".
_WORD = re.compile(r"[^\W\d_]{3}")
Places = dict[Meaning, Square]


class Guess(NamedTuple):
    options: ReadOptions
    open_ends: tuple[Meaning, ...] = ()
    """The ends that the file does not place. In `options`, any free square stands in for them."""


def guess_for_numbers(lines: Sequence[FileLine], given: ReadOptions) -> Guess:
    """A foreign symbol has its usual meaning, or is the floor if it is the commonest, or else a barrier."""
    rows = [line for grid in grids.find_grids(lines, given) for line in lines[grid.first : grid.end]]
    cells = _cells(rows) | (_cells(lines) & meaning(USUAL, BARRIER, FREE))
    dotted = {cell: FREE for cell in cells if not cell.strip("_.…")}
    likely = {**grids.foreign_floor(lines), **dotted, **USUAL}
    symbols = {
        cell: likely.get(cell) or END_WORDS.get(cell.lower(), BARRIER)
        for cell in sorted(cells - grids.SYMBOLS.keys())
        # A row of dashes would be read as walls, so no meaning for a dash is safe to offer.
        if not cell[0].isdigit() and not grids.DASHES.fullmatch(cell)
    }
    return Guess(replace(given, symbols={**symbols, **given.symbols}))


def _cells(lines: Sequence[FileLine]) -> set[str]:
    return {cell for line in lines for cell in grids.CELL.findall(line.text)}


def counts_up(rows: TokenRows) -> bool:
    """Whether 1, 2 and 3 each stand once and nothing else marks an exit, as on a board with numbers."""
    counts = _counts(rows)
    return all(counts[digit] == 1 for digit in "123") and meaning(USUAL, EXIT).isdisjoint(counts)


def guesses_for_maze(rows: TokenRows, lines: Sequence[FileLine], given: ReadOptions) -> Iterator[Guess]:
    """The likeliest come first."""
    taken = {row[0].line for row in rows}
    stated = places_stated([line for line in lines if line.number not in taken])
    for meanings in _meanings(rows, given) if rows else ():
        yield from _with_places(rows, meanings, stated, given)


def likely_rows(lines: Sequence[FileLine], given: ReadOptions, at_line: int = 0) -> list[TokenRows]:
    """Two guesses at the rows of the board at this line, or else of the first, whatever their symbols.

    A guess that includes that line comes first.
    """
    lines = [line for line in lines if not TWO_NUMBERS.fullmatch(line.text) and not places_named(line)]

    def board_among(found: set[int]) -> TokenRows:
        runs = [list(run) for is_row, run in groupby(range(len(lines)), found.__contains__) if is_row]
        boards = [run for run in runs if len(run) > 1] or [sorted(found)]
        at_fault = [board for board in boards if any(lines[at].number == at_line for at in board)]
        return _squares([lines[at] for at in (at_fault or boards)[0]], given.symbols)

    candidates = [board_among(_drawn_rows(lines, given)), board_among(_spreadsheet_rows(lines))]
    return sorted(candidates, key=lambda rows: all(row[0].line != at_line for row in rows))


def _spreadsheet_rows(lines: Sequence[FileLine]) -> set[int]:
    """The indexes of the lines that a delimiter cuts into cells, if it cuts them all into equally many."""
    delimiter = delimiter_of(lines)
    if not delimiter:
        return set()
    rows = {at: split_at(line, delimiter) for at, line in enumerate(lines) if delimiter in line.text}
    # A word that stands once is a title, unless it names an end.
    lone = [symbol for symbol, count in _counts(list(rows.values())).items() if count == 1]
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
        symbols = {word: FREE for row in words for word in row}
    elif longest <= next_longest + 2:
        symbols = {SPACE: FREE}
    else:
        return []  # A line that juts out holds a remark, or is no row.
    try:
        return split_tokens(lines, symbols).rows
    except InputError:
        return []


def _meanings(rows: TokenRows, given: ReadOptions) -> Iterator[Meanings]:
    """Ways to give every symbol a meaning. There are none if terrain is too little of the board."""
    counts = _counts(rows)
    if counts[SPACE] and counts["_"]:
        return  # The spacing is uneven, or _ draws a wall below a square.
    if any(char in PUNCTUATION for symbol in counts if symbol != SPACE for char in symbol):
        return  # No option can name such a symbol.
    for terrain in _terrains(rows, counts, given.symbols):
        named = {word: END_WORDS[word.lower()] for word in counts if word.lower() in END_WORDS}
        usual = {
            **USUAL,
            **named,
            **({"P": START, "C": GEM} if counts["P"] == 1 else {}),
            **terrain,
            **given.symbols,
        }
        if counts["*"] >= FEWEST_FOR_TERRAIN and "*" not in {**terrain, **given.symbols}:
            del usual["*"]
        known = {symbol: usual[symbol] for symbol, _ in counts.most_common() if symbol in usual}
        others = [symbol for symbol in counts if symbol not in terrain and symbol not in given.symbols]
        known |= _ends([symbol for symbol in others if counts[symbol] == 1], known, given)
        extras = [symbol for symbol in counts if symbol not in known]
        is_mostly_terrain = 2 * sum(counts[symbol] for symbol in terrain) >= counts.total()
        has_few_extras = 4 * sum(counts[symbol] for symbol in extras) <= counts.total()
        if is_mostly_terrain and has_few_extras and SPACE not in others:
            for means in (BARRIER, FREE):
                yield known | dict.fromkeys(extras, means)


def _terrains(rows: TokenRows, counts: Counts, given: Meanings) -> list[Meanings]:
    """Which symbol may be the barrier and which the floor. A board may lack either."""
    common = [
        symbol
        for symbol, count in counts.most_common()
        if count >= (FEWEST_FOR_TERRAIN if symbol in MARKERS else 2) or USUAL.get(symbol) is BARRIER
    ]
    common = [symbol for symbol in common if given.get(symbol, FREE) in (BARRIER, FREE)][:2]
    lone = {symbol: START for symbol in counts if counts[symbol] == 1}
    wall = outer_wall(rows, lone) if counts.total() >= SMALLEST_WALLED else None
    never_floor = meaning(USUAL, BARRIER) | ({wall} - NEVER_A_WALL - {"0", None})
    pairs = [
        (barrier, floor)
        for barrier, floor in permutations([*reversed(common), None], 2)
        if barrier not in NEVER_A_WALL and floor not in never_floor
    ]
    pairs.sort(key=lambda pair: (None in pair, pair[0] != wall, pair[0] != "1"))
    terrains = (zip(pair, (BARRIER, FREE), strict=True) for pair in pairs)
    return [{symbol: means for symbol, means in terrain if symbol is not None} for terrain in terrains]


def _ends(lone: list[str], known: Meanings, given: ReadOptions) -> Meanings:
    """Give the ends that nothing marks to symbols that stand once, strange ones first."""
    places = {START: given.start, EXIT: given.exit}
    missing = [end for end in places if not places[end] and end not in known.values()]
    spare = [symbol for symbol in lone if known.get(symbol) not in places and symbol not in (EMPTY, SPACE)]
    chosen = sorted(spare, key=lambda symbol: symbol in known)
    if "".join(chosen).isdigit():
        chosen.sort()
    return dict(zip(chosen, missing, strict=False))


def _with_places(rows: TokenRows, meanings: Meanings, stated: Pairs, given: ReadOptions) -> Iterator[Guess]:
    """These meanings as they are, then with the places that the file states, then with open ends."""
    squares = squares_by_meaning(rows, meanings)
    symbols = {symbol: means for symbol, means in meanings.items() if symbol != EMPTY} | {**given.symbols}
    marked = {end: squares[end][0] for end in (START, EXIT) if len(squares[end]) == 1}
    placed = {end: square for end, square in ((START, given.start), (EXIT, given.exit)) if square}
    placed |= {end: at for end, at in marked.items() if end not in placed and at not in placed.values()}

    def guess(places: Places, open_ends: tuple[Meaning, ...] = ()) -> Guess:
        stand_ins = (square for square in squares[FREE] if square not in (placed | places).values())
        places = places | dict(zip(open_ends, stand_ins, strict=False))
        start, exit = given.start or places.get(START), given.exit or places.get(EXIT)
        return Guess(replace(given, symbols=symbols, start=start, exit=exit), open_ends)

    yield guess({})
    # A file may count from 0 or from 1, and give the row or the column first.
    for first, order in product((0, 1), (1, -1)) if stated else ():
        places = placed | {end: Square(*(n - first for n in pair[::order])) for end, pair in stated.items()}
        if all(min(square) >= 0 for square in places.values()):
            yield guess(places, tuple(end for end in (START, EXIT) if end not in places))
    unplaced = tuple(end for end in (START, EXIT) if end not in placed)
    for end in unplaced:
        yield guess({}, (end,))
    yield guess({}, unplaced)


def strange_symbols(rows: TokenRows) -> list[str]:
    """The symbols that are not usual ones, and too rare to be taken for terrain."""
    counts = _counts(rows)
    return [
        symbol for symbol in counts if symbol not in {*USUAL, *"01"} and 3 * counts[symbol] < counts.total()
    ]


def _counts(rows: TokenRows) -> Counts:
    return Counter(token.symbol for row in rows for token in row)
