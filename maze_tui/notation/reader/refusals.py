"""The step after a refusal: say which symbols need a meaning and which ends a place. Nothing is guessed.

Stand-ins for what only the user can know are tried on the file, to learn whether options could settle it.
"""

import shlex
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, product

from maze_tui.errors import InputError
from maze_tui.notation.reader import grids
from maze_tui.notation.reader.conventions import CONVENTIONS, Counts
from maze_tui.notation.reader.likely_rows import counts_of, likely_rows
from maze_tui.notation.reader.readings import joins_the_ends
from maze_tui.notation.reader.surroundings import places_stated
from maze_tui.notation.reader.symbols import (
    EMPTY,
    END_WORDS,
    FEWEST_FOR_TERRAIN,
    SPACE,
    BoardRefused,
    LoadedBoard,
    Meaning,
    Meanings,
    ReadOptions,
    meaning,
    name_of,
)
from maze_tui.notation.reader.tokens import PUNCTUATION, TOO_MANY, FileLine, TokenRows, TwoWays, UnknownSymbol
from maze_tui.rules.grid import Square
from maze_tui.rules.puzzle import Mode, Puzzle

BARRIER, FREE, START, EXIT, GEM = Meaning
MOST_NAMED = 12  # A refusal lists no more symbols than this.
Read = Callable[[Sequence[FileLine], ReadOptions], Sequence[LoadedBoard]]
Trial = Callable[[ReadOptions], Puzzle | None]


def with_needs(
    refusal: InputError, lines: Sequence[FileLine], given: ReadOptions, read: Read
) -> BoardRefused:
    """The refusal, with all that the file still needs and the options for it. They add to those given."""
    top = lines[: 3 * TOO_MANY]  # Enough for the tallest board, double-spaced.

    def trial(options: ReadOptions, tried: Sequence[FileLine] = top) -> Puzzle | None:
        try:
            return read(tried, options)[0].puzzle
        except InputError:
            return None

    as_numbers = replace(given, mode=Mode.NUMBERS)
    if not given.mode and len(top) == len(lines) and trial(as_numbers):
        return BoardRefused(
            f"{refusal}; it would load as a board with numbers", advice=_arguments(as_numbers)
        )
    if grids.holds_numbers(top, given):
        unknown = _foreign_cells(top, given)
        if unknown and trial(_meaning(given, dict.fromkeys(unknown, FREE))):
            return _needing(refusal, given, unknown, [BARRIER, FREE])
        return BoardRefused(str(refusal))
    blamed = refusal.line if isinstance(refusal, UnknownSymbol) else 0
    for rows in likely_rows(top, given, blamed):
        # A later board may have needs of its own, so one that a blank line ends is also tried alone.
        alone = [line for line in top if line.number <= rows[-1][0].line + 1]
        for tried in [top] if alone[-1].text.strip() else [top, alone]:
            if needs := _looks_like_a_maze(rows) and _needs(
                refusal, rows, top, given, partial(trial, tried=tried)
            ):
                return needs
    return BoardRefused(str(refusal))


def _foreign_cells(lines: Sequence[FileLine], given: ReadOptions) -> Mapping[str, int]:
    rows = [line for grid in grids.find_grids(lines, given) for line in lines[grid.first : grid.end]]
    counts = Counter(cell for line in rows for cell in grids.CELL.findall(line.text))
    known = {**grids.SYMBOLS, **given.symbols}
    # A row of dashes would be read as walls, so a dash can be given no meaning.
    return {
        cell: count
        for cell, count in counts.most_common()
        if cell not in known and not cell[0].isdigit() and not grids.DASHES.fullmatch(cell)
    }


def _looks_like_a_maze(rows: TokenRows) -> bool:
    """Whether two symbols fill most of it, each can be named, and it does not count 1, 2, 3."""
    counts = counts_of(rows)
    is_mostly_terrain = sum(count for _, count in counts.most_common(2)) >= 0.6 * counts.total()
    can_be_named = all(set(symbol).isdisjoint(PUNCTUATION) for symbol in counts if symbol != SPACE)
    counts_up = all(counts[digit] == 1 for digit in "123") and counts.keys().isdisjoint("EeGgFf")
    return is_mostly_terrain and can_be_named and not counts_up and not (counts[SPACE] and counts["_"])


def _needs(
    refusal: InputError, rows: TokenRows, lines: Sequence[FileLine], given: ReadOptions, trial: Trial
) -> BoardRefused | None:
    """What these rows need, or `None` if no option would make a board of just them."""
    counts = counts_of(rows)
    known = dict(_best_convention(rows, counts, given.symbols))
    if isinstance(refusal, UnknownSymbol) and refusal.symbol not in given.symbols:
        known.pop(refusal.symbol, None)
    strange = [symbol for symbol in counts if symbol not in known]
    doubted = _in_doubt(known, counts, given.symbols)
    known = {symbol: means for symbol, means in known.items() if symbol not in doubted}
    placed = {START: given.start, EXIT: given.exit}
    unplaced = [end for end in placed if not placed[end]]
    missing = [end for end in unplaced if end not in known.values()]
    said = _ends_among(strange, missing, known, rows) if not doubted else {}
    options, missing = _meaning(given, said), [end for end in missing if end not in said.values()]
    unknown = {symbol: count for symbol, count in counts.most_common() if symbol not in known}
    open_symbols = [symbol for symbol in unknown if symbol not in said]

    def loads(options: ReadOptions) -> Puzzle | None:
        puzzle = trial(options)
        return puzzle if puzzle and (puzzle.height, puzzle.width) == (len(rows), len(rows[0])) else None

    for stated in [] if open_symbols else [options, *_with_stated_places(options, rows, lines)]:
        if stated != given and (puzzle := loads(stated)) and (stated is options or joins_the_ends(puzzle)):
            return _needing(refusal, stated, unknown)

    if not open_symbols and not missing and (said or isinstance(refusal, TwoWays)):
        open_symbols = [symbol for symbol, _ in counts.most_common(2) if symbol not in given.symbols]
        unknown = {**{symbol: counts[symbol] for symbol in open_symbols}, **unknown}
    stand_ins = _stand_ins(open_symbols, known)
    meanings = {**known, **said, **stand_ins}
    free = [
        Square(r, c) for r, row in enumerate(rows) for c, at in enumerate(row) if meanings[at.symbol] is FREE
    ]
    terrain = {symbol: means for symbol, means in meanings.items() if means in (BARRIER, FREE)}
    for ends in (ends for size in range(3) for ends in combinations(missing or unplaced, size)):
        places = dict(zip(ends, free, strict=False))
        tried = replace(options, start=places.get(START, given.start), exit=places.get(EXIT, given.exit))
        if (open_symbols or ends) and loads(_meaning(tried, {**terrain, **given.symbols})):
            # A symbol that stands once may be an end, so the blank for it is a symbol and not a place.
            lone = sum(counts[symbol] == 1 for symbol in open_symbols)
            by_symbol = [*ends, *(end for end in missing if end not in ends)][:lone]
            blanks = [BARRIER, FREE] * (len(open_symbols) > len(by_symbol) or not set(by_symbol) <= set(ends))
            by_place = [end for end in ends if end not in by_symbol]
            return _needing(refusal, options, unknown, [*blanks, *by_symbol], by_place)
    return None


def _best_convention(rows: TokenRows, counts: Counts, given: Meanings) -> Meanings:
    """The board's symbols as the convention that leaves the fewest squares unexplained has them."""
    fits = []
    for convention in CONVENTIONS:
        offered = dict(convention.meanings(rows, counts, given) or {})
        if counts["*"] >= FEWEST_FOR_TERRAIN and offered.get("*") is START:
            del offered["*"]
        fits.append({symbol: means for symbol, means in {**offered, **given}.items() if symbol in counts})
    return max(fits, key=lambda meanings: sum(counts[symbol] for symbol in meanings))


def _in_doubt(known: Meanings, counts: Counts, given: Meanings) -> set[str]:
    """The symbols of which there is one too many: a second end, or a second kind of barrier or floor."""
    inferred = {symbol: means for symbol, means in known.items() if symbol not in given}
    doubted = set() if counts.keys() & {"A", "a"} else set(meaning(inferred, EXIT) & {"B", "b"})
    for end in (START, EXIT):
        if sum(counts[symbol] for symbol in meaning(known, end)) > 1:
            repeated = {symbol for symbol in meaning(inferred, end) if counts[symbol] > 1}
            doubted |= repeated or meaning(inferred, end)
    for kind in (BARRIER, FREE):
        symbols = meaning(inferred, kind)
        if len({symbol.upper() for symbol in symbols}) > 1 and not symbols <= {"_", ".", EMPTY}:
            doubted |= symbols - {EMPTY, max(sorted(symbols), key=counts.__getitem__)}
    return doubted


def _ends_among(strange: list[str], missing: list[Meaning], known: Meanings, rows: TokenRows) -> Meanings:
    """The ends that the file itself gives: as words, or as just one lone symbol for each that is missing."""
    if any(counts_of(rows)[symbol] > 1 for symbol in strange) or len(strange) != len(missing):
        return {word: END_WORDS[word.lower()] for word in strange if END_WORDS.get(word.lower()) in missing}
    named = {word: END_WORDS[word.lower()] for word in strange if word.lower() in END_WORDS}
    corner = rows[0][0] if missing == [START] else rows[-1][-1]
    if named or (len(missing) == 1 and known.get(corner.symbol) is FREE):
        return named  # One lone symbol may be a typing error.
    in_order = sorted(strange, key=int) if all(symbol.isdecimal() for symbol in strange) else strange
    return dict(zip(in_order, missing, strict=True))


def _with_stated_places(
    options: ReadOptions, rows: TokenRows, lines: Sequence[FileLine]
) -> Iterator[ReadOptions]:
    """The places that other lines give. A file may count from 0 or from 1, with the row or column first."""
    taken = {row[0].line for row in rows}
    stated = places_stated([line for line in lines if line.number not in taken])
    marked = {token.symbol.upper(): Square(r, c) for r, row in enumerate(rows) for c, token in enumerate(row)}
    for first, order in product((0, 1), (1, -1)) if stated else ():
        places = {end: Square(*(number - first for number in pair[::order])) for end, pair in stated.items()}
        start = options.start or places.get(START) or marked.get("S") or marked.get("*")
        exit = options.exit or places.get(EXIT) or marked.get("E") or marked.get("G")
        if start and exit and min(*start, *exit) >= 0:
            yield replace(options, start=start, exit=exit)


def _stand_ins(symbols: list[str], known: Meanings) -> Meanings:
    has_floor = FREE in known.values()
    return {symbol: BARRIER if has_floor and BARRIER not in known.values() else FREE for symbol in symbols}


def _meaning(options: ReadOptions, symbols: Meanings) -> ReadOptions:
    return replace(options, symbols={**options.symbols, **symbols})


def _needing(
    refusal: InputError,
    options: ReadOptions,
    unknown: Mapping[str, int],
    blanks: Sequence[Meaning] = (),
    open_ends: Sequence[Meaning] = (),
) -> BoardRefused:
    cause = str(refusal)
    if unknown:
        named = [f"{name_of(symbol)} ({count})" for symbol, count in unknown.items()]
        cause += f"; a meaning is needed for {', '.join(named[:MOST_NAMED])}"
        cause += " and others" * (len(named) > MOST_NAMED)
    if open_ends:
        cause += f"; a place is needed for the {' and the '.join(open_ends)}"
    return BoardRefused(cause, unknown, _arguments(options, blanks, open_ends))


def _arguments(
    options: ReadOptions, blanks: Sequence[Meaning] = (), open_ends: Sequence[Meaning] = ()
) -> str:
    """The options as a shell takes them, with SYMBOL and ROW,COLUMN for what only the user can know."""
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
    return shlex.join(arguments)
