"""Adds to a refusal what the board needs, and a template of the options that would give it."""

import shlex
from collections import Counter
from collections.abc import Mapping

from maze_tui.errors import BoardRefused, InputError
from maze_tui.notation.reader.conventions import border, likeliest_meanings
from maze_tui.notation.reader.numbers import NUMBER, SYMBOLS
from maze_tui.notation.reader.readings import TwoWays, conflicts, unmarked_ends
from maze_tui.notation.reader.symbols import SPACE, Meaning, Meanings, ReadOptions, name_of, symbols_for
from maze_tui.notation.reader.tokens import PUNCTUATION, PlaceNeeded, Table, counts_of

BARRIER, FREE, START, EXIT, GEM = Meaning
MOST_SYMBOLS_LISTED = 12


def refusal_of_numbers(error: InputError, table: Table, options: ReadOptions) -> BoardRefused:
    known, counts = {**SYMBOLS, **options.symbols}, counts_of(table.rows).most_common()
    unknown = {cell: count for cell, count in counts if cell not in known and not NUMBER.match(cell)}
    is_mostly_known = 2 * sum(unknown.values()) < len(table.tokens) or len(unknown) == 1
    if unknown and is_mostly_known and all(map(_can_be_named, unknown)) and "-" not in unknown:
        return _with_template(error, unknown, [BARRIER, FREE], [])
    return BoardRefused(str(error))


def refusal_of_maze(error: InputError, table: Table, options: ReadOptions) -> BoardRefused:
    counts = counts_of(table.rows)
    if table.doubt or not _looks_like_a_maze(counts) or _has_a_remark(table):
        return BoardRefused(str(error))
    known = _sure_meanings(likeliest_meanings(table.rows, options.symbols), counts, options.symbols)
    unknown = {symbol: count for symbol, count in counts.most_common() if symbol not in known}
    if isinstance(error, TwoWays):
        unknown = {symbol: count for symbol, count in counts.most_common(2) if symbol not in options.symbols}
    unmarked = unmarked_ends(known, options)
    if not unmarked and any(count == 1 and len(word) > 2 for word, count in unknown.items()):
        return BoardRefused(str(error))  # One stray word is a damaged cell, which no option should hide.

    # A symbol that stands once may be an end. It must be one if no gap or corner can serve.
    lone = list(unknown.values()).count(1)
    rim = [known.get(token.symbol) for token in border(table.rows).values()]
    needs_ends = isinstance(error, PlaceNeeded) or (bool(rim) and set(rim) <= {BARRIER, START, EXIT})
    by_symbol, by_place = unmarked[:lone], unmarked[lone:] if needs_ends else []
    may_be_terrain = len(unknown) > (len(by_symbol) if needs_ends else 0)
    terrain = [BARRIER, FREE] if may_be_terrain else []
    return _with_template(error, unknown, [*terrain, *by_symbol], by_place)


def _looks_like_a_maze(counts: Counter[str]) -> bool:
    """Whether two symbols make up most of it, with no spaces beside a written floor."""
    is_mostly_terrain = sum(count for _, count in counts.most_common(2)) >= 0.6 * counts.total()
    return is_mostly_terrain and all(map(_can_be_named, counts)) and not (counts[SPACE] and counts["_"])


def _has_a_remark(table: Table) -> bool:
    """Whether one row juts out beyond the others, which were padded with spaces to match."""
    reaching_the_end = [row for row in table.rows if any(token.symbol != SPACE for token in row[-3:])]
    return len(reaching_the_end) == 1 < len(table.rows)


def _can_be_named(symbol: str) -> bool:
    """Whether `--symbols` could take it."""
    return len(symbol) < 2 or set(symbol).isdisjoint(PUNCTUATION + "|")


def _sure_meanings(meanings: Meanings, counts: Counter[str], given: Meanings) -> Meanings:
    """The meanings without those of a second start or exit, or of a second kind of barrier or floor."""
    commonest_first = sorted(meanings, key=lambda symbol: (symbol != "", -counts[symbol]))
    inferred = {symbol: meanings[symbol] for symbol in commonest_first if symbol not in given}
    doubted = {symbol for symbol, _ in conflicts(inferred, meanings)}
    for end in (START, EXIT):
        if sum(counts[symbol] for symbol in symbols_for(meanings, end) - doubted) > 1:
            repeated = {symbol for symbol in symbols_for(inferred, end) if counts[symbol] > 1}
            doubted |= repeated or symbols_for(inferred, end)
    return {symbol: means for symbol, means in meanings.items() if symbol not in doubted}


def _with_template(
    error: InputError, unknown: Mapping[str, int], by_symbol: list[Meaning], by_place: list[Meaning]
) -> BoardRefused:
    cause, options = str(error), []
    if unknown:
        named = [f"{name_of(symbol)} ({count})" for symbol, count in unknown.items()]
        others = " and others" if len(named) > MOST_SYMBOLS_LISTED else ""
        cause += f"; a meaning is needed for {', '.join(named[:MOST_SYMBOLS_LISTED])}{others}"
        options += ["--symbols", " ".join(f"{means}=SYMBOL" for means in by_symbol)]
    if by_place:
        cause += f"; a place is needed for the {' and the '.join(by_place)}"
        options += (word for end in by_place for word in (f"--{end}", "ROW,COLUMN"))
    return BoardRefused(cause, unknown, shlex.join(options))
