"""The step after a refusal: guess whole sets of options, try them, and offer one that loads the file.

A guess comes from how often each symbol stands, and where. *Terrain* is the two commonest symbols, taken
for barrier and floor. A symbol that stands once may be an end. Any others are *extras*.
"""

import re
import shlex
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, permutations, product
from typing import NamedTuple

from maze_tui.errors import InputError
from maze_tui.notation.reader import numbers
from maze_tui.notation.reader.blocks import find_rows
from maze_tui.notation.reader.conventions import MARKERS, NEVER_A_WALL, Counts, outer_wall
from maze_tui.notation.reader.layouts import delimiter_of, split_tokens
from maze_tui.notation.reader.readings import joins_the_ends
from maze_tui.notation.reader.surroundings import TWO_NUMBERS, Pairs, places_named, places_stated
from maze_tui.notation.reader.symbols import (
    EMPTY,
    FEWEST_FOR_TERRAIN,
    SPACE,
    USUAL,
    BoardRefused,
    LoadedBoard,
    Meaning,
    Meanings,
    ReadOptions,
    meaning,
    name_of,
)
from maze_tui.notation.reader.tokens import PUNCTUATION, FileLine, TokenRows, UnknownSymbol
from maze_tui.rules.grid import Square
from maze_tui.rules.puzzle import Puzzle

BARRIER, FREE, START, EXIT, GEM = Meaning
MOST_NAMED = 12  # A refusal lists no more symbols than this.
SMALLEST_WALLED = 15  # A board of fewer squares has no room for an outer wall.
Read = Callable[[ReadOptions], Sequence[LoadedBoard]]
Places = dict[Meaning, Square]


class Guess(NamedTuple):
    options: ReadOptions
    open_ends: tuple[Meaning, ...] = ()
    """The ends that the file does not place. In `options`, any free square stands in for them."""


def with_offer(
    refusal: InputError, lines: Sequence[FileLine], given: ReadOptions, read: Read
) -> BoardRefused:
    """The refusal, with the options that would settle it. They add to those that were given."""
    if numbers.holds_numbers(lines, given):
        rows: TokenRows = []
        guess = _best([_for_numbers(lines, given)], read)
    else:
        rows = _squares(_likely_rows(lines, given), given.symbols)
        guess = _best(_guesses(rows, lines, given), read)
    if guess is None:
        strange = _strange(rows) if isinstance(refusal, UnknownSymbol) else []
        return BoardRefused(_naming_all(str(refusal), strange, (), given))
    options = _fewest_symbols(guess.options, given, read)
    cause = _naming_all(str(refusal), options.symbols, guess.open_ends, given)
    return BoardRefused(cause, None if guess.open_ends else options, _as_arguments(options, guess.open_ends))


def _naming_all(cause: str, symbols: Iterable[str], ends: Iterable[Meaning], given: ReadOptions) -> str:
    """The cause, and then the symbols and ends that it does not name."""
    names = [name_of(symbol) for symbol in symbols if symbol not in given.symbols]
    if unnamed := [name for name in names if name not in cause]:
        more = " and others" if len(unnamed) > MOST_NAMED else ""
        cause += f"; a meaning is needed for {', '.join(unnamed[:MOST_NAMED])}{more}"
    if unplaced := [f"the {end}" for end in ends if end not in cause]:
        cause += f"; a place is needed for {' and '.join(unplaced)}"
    return cause


def _strange(rows: TokenRows) -> list[str]:
    """The symbols that are not usual ones, and too rare to be taken for terrain."""
    counts = _counts(rows)
    return [
        symbol for symbol in counts if symbol not in {*USUAL, *"01"} and 3 * counts[symbol] < counts.total()
    ]


def _counts(rows: TokenRows) -> Counts:
    return Counter(token.symbol for row in rows for token in row)


def _puzzles(options: ReadOptions, read: Read) -> list[Puzzle]:
    try:
        return [board.puzzle for board in read(options)]
    except InputError:
        return []


def _best(guesses: Iterable[Guess], read: Read) -> Guess | None:
    """The first complete guess that leaves a route, or else the one that loads with fewest open ends."""
    loading = []
    for guess in guesses:
        if puzzles := _puzzles(guess.options, read):
            if not guess.open_ends and (puzzles[0].numbers or joins_the_ends(puzzles[0])):
                return guess
            loading.append(guess)
    return min(loading, key=lambda guess: len(guess.open_ends), default=None)


def _fewest_symbols(options: ReadOptions, given: ReadOptions, read: Read) -> ReadOptions:
    """Leave out each meaning that the reader finds by itself, beginning with the floor."""
    puzzles = _puzzles(options, read)
    guessed = [symbol for symbol in options.symbols if symbol not in given.symbols]
    for symbol in sorted(guessed, key=lambda symbol: options.symbols[symbol] is not FREE):
        others = {other: means for other, means in options.symbols.items() if other != symbol}
        if _puzzles(options._replace(symbols=others), read) == puzzles:
            options = options._replace(symbols=others)
    return options


def _as_arguments(options: ReadOptions, open_ends: Sequence[Meaning]) -> str:
    entries = []
    for means in Meaning:
        symbols = sorted("space" if symbol == SPACE else symbol for symbol in meaning(options.symbols, means))
        if symbols:
            entries.append(f"{means}={','.join(symbols)}")
    arguments = ["--mode", options.mode.value] if options.mode else []
    if entries:
        arguments += ["--symbols", " ".join(entries)]
    for end, square in ((START, options.start), (EXIT, options.exit)):
        if square:
            place = "ROW,COLUMN" if end in open_ends else f"{square.row + 1},{square.column + 1}"
            arguments += [f"--{end}", place]
    return shlex.join(arguments)


def _for_numbers(lines: Sequence[FileLine], given: ReadOptions) -> Guess:
    """A board with numbers knows fewer symbols than a maze. The others are given their usual meanings."""
    cells = {cell for line in lines for cell in re.split(f"[|{PUNCTUATION}]", line.text)}
    foreign = sorted((cells & meaning(USUAL, BARRIER, FREE, START)) - {*numbers.SYMBOLS, "-"})
    return Guess(given._replace(symbols={**{symbol: USUAL[symbol] for symbol in foreign}, **given.symbols}))


def _guesses(rows: TokenRows, lines: Sequence[FileLine], given: ReadOptions) -> Iterator[Guess]:
    """The likeliest come first."""
    taken = {row[0].line for row in rows}
    stated = places_stated([line for line in lines if line.number not in taken])
    for meanings in _meanings(rows, given) if rows else ():
        yield from _with_places(rows, meanings, stated, given)


def _likely_rows(lines: Sequence[FileLine], given: ReadOptions) -> list[FileLine]:
    """The first board's rows, whatever their symbols: lines in which the commonest characters abound."""
    lines = [line for line in lines if not TWO_NUMBERS.fullmatch(line.text) and not places_named(line)]
    packed = ["".join(char for char in line.text if char not in PUNCTUATION) for line in lines]
    common = {char for char, _ in Counter("".join(packed)).most_common(2)}
    plain = [text for text in packed if 3 * sum(char in common for char in text) >= len(text)]
    alphabet = frozenset(PUNCTUATION).union(*plain, MARKERS)
    found = set(find_rows(lines, alphabet, given))
    runs = [list(run) for is_row, run in groupby(range(len(lines)), found.__contains__) if is_row]
    return [lines[at] for at in next((run for run in runs if len(run) > 1), sorted(found))]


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
    for terrain in _terrains(rows, counts, given.symbols):
        usual = {**USUAL, **({"P": START, "C": GEM} if counts["P"] == 1 else {}), **terrain, **given.symbols}
        if counts["*"] >= FEWEST_FOR_TERRAIN and "*" not in {**terrain, **given.symbols}:
            del usual["*"]
        known = {symbol: usual[symbol] for symbol, _ in counts.most_common() if symbol in usual}
        others = [symbol for symbol in counts if symbol not in terrain and symbol not in given.symbols]
        known |= _ends([symbol for symbol in others if counts[symbol] == 1], known, given)
        extras = [symbol for symbol in counts if symbol not in known]
        is_mostly_terrain = 2 * sum(counts[symbol] for symbol in terrain) >= counts.total()
        has_few_extras = 4 * sum(counts[symbol] for symbol in extras) <= counts.total()
        if is_mostly_terrain and has_few_extras and SPACE not in others:
            for means in (BARRIER, FREE) if extras else (FREE,):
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
    chosen = sorted(spare, key=lambda symbol: symbol in known)[: len(missing)]
    return dict(zip(sorted(chosen) if "".join(chosen).isdigit() else chosen, missing, strict=False))


def _with_places(rows: TokenRows, meanings: Meanings, stated: Pairs, given: ReadOptions) -> Iterator[Guess]:
    """These meanings as they are, then with the places that the file states, then with open ends."""
    squares: dict[Meaning, list[Square]] = {means: [] for means in Meaning}
    for number, row in enumerate(rows):
        for column, token in enumerate(row):
            squares[meanings[token.symbol]].append(Square(number, column))
    symbols = {symbol: means for symbol, means in meanings.items() if symbol != EMPTY} | {**given.symbols}
    marked = {end: squares[end][0] for end in (START, EXIT) if len(squares[end]) == 1}

    def guess(places: Places, open_ends: tuple[Meaning, ...] = ()) -> Guess:
        stand_ins = (square for square in squares[FREE] if square not in places.values())
        places = places | dict(zip(open_ends, stand_ins, strict=False))
        start, exit = given.start or places.get(START), given.exit or places.get(EXIT)
        return Guess(given._replace(symbols=symbols, start=start, exit=exit), open_ends)

    yield guess({})
    # A file may count from 0 or from 1, and give the row or the column first.
    for first, order in product((0, 1), (1, -1)) if stated else ():
        places = marked | {end: Square(*(n - first for n in pair[::order])) for end, pair in stated.items()}
        if all(min(square) >= 0 for square in places.values()):
            yield guess(places, tuple(end for end in (START, EXIT) if end not in places))
    unplaced = tuple(end for end, square in ((START, given.start), (EXIT, given.exit)) if not square)
    for end in unplaced:
        yield guess({}, (end,))
    yield guess({}, unplaced)
