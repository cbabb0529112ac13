"""After a refusal: says which symbols need a meaning and which ends a place. Nothing is guessed.

Stand-ins for what only the user can know are tried on the board, to learn whether options could settle it.
"""

import shlex
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, product

from maze_tui.errors import InputError
from maze_tui.notation.reader.conventions import fitted
from maze_tui.notation.reader.numbers import NUMBER, SYMBOLS
from maze_tui.notation.reader.readings import TwoWays, conflicts, joins_the_ends
from maze_tui.notation.reader.surroundings import Pairs
from maze_tui.notation.reader.symbols import (
    END_WORDS,
    SPACE,
    BoardRefused,
    Meaning,
    Meanings,
    ReadOptions,
    meaning,
    name_of,
)
from maze_tui.notation.reader.tokens import PUNCTUATION, Table, counts_of
from maze_tui.rules.grid import Square
from maze_tui.rules.puzzle import Puzzle

BARRIER, FREE, START, EXIT, GEM = Meaning
MOST_NAMED = 12  # A refusal lists no more symbols than this.
Read = Callable[[ReadOptions], Puzzle]


def trial(read: Read, options: ReadOptions) -> Puzzle | None:
    try:
        return read(options)
    except InputError:
        return None


def needs_of_numbers(refusal: InputError, table: Table, given: ReadOptions, read: Read) -> BoardRefused:
    known, counts = {**SYMBOLS, **given.symbols}, counts_of(table.rows).most_common()
    unknown = {cell: count for cell, count in counts if cell not in known and not NUMBER.match(cell)}
    if unknown and _can_be_named(unknown) and trial(read, _adding(given, dict.fromkeys(unknown, FREE))):
        return needing(refusal, given, unknown, [BARRIER, FREE])
    return BoardRefused(str(refusal))


def needs_of_maze(
    refusal: InputError, table: Table, places: Pairs, given: ReadOptions, read: Read
) -> BoardRefused:
    """The refusal, with all that the board still needs and the options for it. They add to those given."""
    counts = counts_of(table.rows)
    is_mostly_terrain = sum(count for _, count in counts.most_common(2)) >= 0.6 * counts.total()
    juts_out = (
        counts[SPACE] and sum(any(token.symbol != SPACE for token in row[-3:]) for row in table.rows) == 1
    )
    if (
        table.doubt
        or not is_mostly_terrain
        or (juts_out and len(table.rows) > 1)
        or not _can_be_named(counts)
        or (counts[SPACE] and counts["_"])
    ):
        return BoardRefused(str(refusal))
    fits = (meanings for meanings, _ in fitted(table.rows, given.symbols))
    best = max(fits, key=lambda meanings: sum(counts[symbol] for symbol in meanings))
    doubted = _in_doubt(best, counts, given.symbols)
    known = {symbol: means for symbol, means in best.items() if symbol not in doubted}
    unknown = {symbol: count for symbol, count in counts.most_common() if symbol not in known}
    unplaced = [end for end, square in ((START, given.start), (EXIT, given.exit)) if not square]
    missing = [end for end in unplaced if end not in known.values()]
    said = {} if doubted else _ends_among(unknown, missing, known, table)
    options, missing = _adding(given, said), [end for end in missing if end not in said.values()]
    open_symbols = [symbol for symbol in unknown if symbol not in said]

    if not missing and any(counts[word] == 1 and len(word) > 2 for word in open_symbols):
        return BoardRefused(str(refusal))  # One stray word is a damaged cell, which no option should hide.
    for stated in [] if open_symbols else [options, *_with_places(options, places, table, known)]:
        puzzle = stated != given and trial(read, stated)
        if puzzle and (stated is options or joins_the_ends(puzzle)):
            return needing(refusal, stated, unknown)

    if not open_symbols and not missing and (said or isinstance(refusal, TwoWays)):
        open_symbols = [symbol for symbol, _ in counts.most_common(2) if symbol not in given.symbols]
        unknown = {**{symbol: counts[symbol] for symbol in open_symbols}, **unknown}
    stand_in = BARRIER if FREE in known.values() and BARRIER not in known.values() else FREE
    terrain = {symbol: known[symbol] for symbol in meaning(known, BARRIER, FREE)}
    terrain |= dict.fromkeys(open_symbols, stand_in)
    free = [square for square, token in table.tokens.items() if terrain.get(token.symbol) is FREE]
    for ends in (ends for size in range(3) for ends in combinations(missing or unplaced, size)):
        tried = _placing(_adding(options, terrain), dict(zip(ends, free, strict=False)))
        if (open_symbols or ends) and trial(read, tried):
            # A symbol that stands once may be an end, so the blank for it is a symbol and not a place.
            lone = sum(counts[symbol] == 1 for symbol in open_symbols)
            by_symbol = [*ends, *(end for end in missing if end not in ends)][:lone]
            may_be_terrain = len(open_symbols) > len(by_symbol) or not set(by_symbol) <= set(ends)
            blanks = [BARRIER, FREE, *by_symbol] if may_be_terrain else by_symbol
            return needing(refusal, options, unknown, blanks, [end for end in ends if end not in by_symbol])
    return BoardRefused(str(refusal))


def _can_be_named(symbols: Mapping[str, int]) -> bool:
    return all(set(symbol).isdisjoint(PUNCTUATION + "|") for symbol in symbols if len(symbol) > 1)


def _in_doubt(known: Meanings, counts: Counter[str], given: Meanings) -> set[str]:
    """The symbols of which there is one too many: a second end, or a second kind of barrier or floor."""
    commonest_first = sorted(known, key=lambda symbol: (symbol != "", -counts[symbol]))
    inferred = {symbol: known[symbol] for symbol in commonest_first if symbol not in given}
    doubted = {symbol for symbol, _ in conflicts(inferred, known)}
    for end in (START, EXIT):
        if sum(counts[symbol] for symbol in meaning(known, end) - doubted) > 1:
            repeated = {symbol for symbol in meaning(inferred, end) if counts[symbol] > 1}
            doubted |= repeated or meaning(inferred, end)
    return doubted


def _ends_among(
    unknown: Mapping[str, int], missing: list[Meaning], known: Meanings, table: Table
) -> Meanings:
    """The ends that the file itself gives: as words, or as just one lone symbol for each that is missing."""
    named = {word: END_WORDS[word.lower()] for word in unknown if END_WORDS.get(word.lower()) in missing}
    corner = table.rows[0][0] if missing == [START] else table.rows[-1][-1]
    may_be_a_slip = len(missing) == 1 and known.get(corner.symbol) is FREE
    if named or may_be_a_slip or list(unknown.values()) != [1] * len(missing):
        return named
    in_order = sorted(unknown, key=int) if all(symbol.isdecimal() for symbol in unknown) else unknown
    return dict(zip(in_order, missing, strict=True))


def _with_places(options: ReadOptions, places: Pairs, table: Table, known: Meanings) -> Iterator[ReadOptions]:
    """The places that other lines give. A file may count from 0 or from 1, with the row or column first."""
    marked = {known.get(token.symbol): square for square, token in table.tokens.items()}
    for first, order in product((0, 1), (1, -1)) if places else ():
        squares = {end: Square(*(number - first for number in pair[::order])) for end, pair in places.items()}
        if all(min(square) >= 0 for square in squares.values()):
            yield _placing(
                options, {**{end: marked[end] for end in (START, EXIT) if end in marked}, **squares}
            )


def _adding(options: ReadOptions, symbols: Meanings) -> ReadOptions:
    return replace(options, symbols={**symbols, **options.symbols})


def _placing(options: ReadOptions, ends: Mapping[Meaning, Square]) -> ReadOptions:
    return replace(options, start=options.start or ends.get(START), exit=options.exit or ends.get(EXIT))


def needing(
    refusal: InputError,
    options: ReadOptions,
    unknown: Mapping[str, int],
    blanks: Sequence[Meaning] = (),
    open_ends: Sequence[Meaning] = (),
) -> BoardRefused:
    """The refusal with its needs, and the options with SYMBOL and ROW,COLUMN for what is left to the user."""
    cause = str(refusal)
    if unknown:
        named = [f"{name_of(symbol)} ({count})" for symbol, count in unknown.items()]
        cause += f"; a meaning is needed for {', '.join(named[:MOST_NAMED])}"
        cause += " and others" * (len(named) > MOST_NAMED)
    if open_ends:
        cause += f"; a place is needed for the {' and the '.join(open_ends)}"
    entries = []
    for means in Meaning:
        symbols = sorted("space" if symbol == SPACE else symbol for symbol in meaning(options.symbols, means))
        if symbols := symbols + ["SYMBOL"] * (means in blanks):
            entries.append(f"{means}={','.join(symbols)}")
    arguments = ["--mode", options.mode.value] if options.mode else []
    if entries:
        arguments += ["--symbols", " ".join(entries)]
    for end, square in ((START, options.start), (EXIT, options.exit)):
        if square or end in open_ends:
            arguments += [f"--{end}", f"{square.row + 1},{square.column + 1}" if square else "ROW,COLUMN"]
    return BoardRefused(cause, unknown, shlex.join(arguments))
