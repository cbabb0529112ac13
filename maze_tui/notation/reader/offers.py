"""The step after a refusal: try whole sets of options, and offer one that loads the file."""

import shlex
from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from maze_tui.errors import InputError
from maze_tui.notation.reader import grids
from maze_tui.notation.reader.guesses import (
    Guess,
    counts_up,
    guess_for_numbers,
    guesses_for_maze,
    likely_rows,
    strange_symbols,
)
from maze_tui.notation.reader.readings import joins_the_ends
from maze_tui.notation.reader.symbols import (
    SPACE,
    BoardRefused,
    LoadedBoard,
    Meaning,
    ReadOptions,
    meaning,
    name_of,
)
from maze_tui.notation.reader.tokens import TOO_MANY, FileLine, TokenRows, UnknownSymbol
from maze_tui.rules.puzzle import Mode, Puzzle

MOST_NAMED = 12  # A refusal lists no more symbols than this.
HOW_TO_WRITE_NUMBERS = "for a board with numbers, write free squares as _, with spaces between the squares"
Read = Callable[[Sequence[FileLine], ReadOptions], Sequence[LoadedBoard]]
Trial = Callable[[ReadOptions], list[Puzzle]]  # Gives no puzzles if the options are refused.


def with_offer(
    refusal: InputError, lines: Sequence[FileLine], given: ReadOptions, read: Read
) -> BoardRefused:
    """The refusal, with the options that would settle it. They add to those that were given."""
    top = lines[: 3 * TOO_MANY]  # Enough for the tallest board, double-spaced.
    if grids.holds_numbers(top, given):
        candidates: list[TokenRows] = []
        guesses: Iterable[Guess] = [guess_for_numbers(top, given)]
    else:
        candidates = likely_rows(top, given, refusal.line if isinstance(refusal, UnknownSymbol) else 0)
        if any(map(counts_up, candidates)):
            # Any options for a maze would make barriers and ends of its numbers.
            return BoardRefused(f"{refusal}; {HOW_TO_WRITE_NUMBERS}")
        guesses = (guess for rows in candidates for guess in guesses_for_maze(rows, top, given))
    guesses = chain(guesses, [Guess(replace(given, mode=given.mode or Mode.NUMBERS))])
    # In a long file the search reads no further than that board. What it finds is then tried on them all.
    rows = max(candidates, key=len, default=[])
    beginning = [line for line in top if rows and line.number <= rows[-1][0].line]
    searched = beginning if rows and len(lines) > len(beginning) + TOO_MANY else lines
    if guess := _best(guesses, partial(_puzzles, read, searched)):
        # A symbol that the refusal calls unknown must get its meaning in the offer.
        blamed = [refusal.symbol] if isinstance(refusal, UnknownSymbol) else []
        options = _fewest_symbols(guess.options, {*given.symbols, *blamed}, partial(_puzzles, read, searched))
        if searched is lines or _puzzles(read, lines, options):
            cause = _naming_all(str(refusal), options.symbols, guess.open_ends, given)
            advice = _as_arguments(options, guess.open_ends)
            counts = Counter(token.symbol for row in rows for token in row)
            needed = options.symbols.keys() - given.symbols.keys()
            return BoardRefused(cause, {s: n for s, n in counts.most_common() if s in needed}, advice)
    strange = strange_symbols(rows) if isinstance(refusal, UnknownSymbol) else []
    return BoardRefused(_naming_all(str(refusal), strange, (), given))


def _naming_all(cause: str, symbols: Iterable[str], ends: Iterable[Meaning], given: ReadOptions) -> str:
    """The cause, and then the symbols and ends that it does not name."""
    names = [name_of(symbol) for symbol in symbols if symbol not in given.symbols]
    if unnamed := [name for name in names if name not in cause]:
        more = " and others" if len(unnamed) > MOST_NAMED else ""
        cause += f"; a meaning is needed for {', '.join(unnamed[:MOST_NAMED])}{more}"
    if unplaced := [f"the {end}" for end in ends if end not in cause]:
        cause += f"; a place is needed for {' and '.join(unplaced)}"
    return cause


def _puzzles(read: Read, lines: Sequence[FileLine], options: ReadOptions) -> list[Puzzle]:
    try:
        return [board.puzzle for board in read(lines, options)]
    except InputError:
        return []


def _best(guesses: Iterable[Guess], trial: Trial) -> Guess | None:
    """The first complete guess that leaves a route, or else the first that loads with fewest open ends."""
    best: Guess | None = None
    tried: list[Guess] = []
    for guess in guesses:
        is_no_better = best is not None and len(guess.open_ends) >= max(len(best.open_ends), 1)
        if is_no_better or guess in tried:
            continue
        tried.append(guess)
        if puzzles := trial(guess.options):
            if not guess.open_ends and (puzzles[0].numbers or joins_the_ends(puzzles[0])):
                return guess
            if best is None or len(guess.open_ends) < len(best.open_ends):
                best = guess
    return best


def _fewest_symbols(options: ReadOptions, kept: Container[str], trial: Trial) -> ReadOptions:
    """Leave out each meaning that the reader finds by itself, beginning with the floor."""
    puzzles = trial(options)
    guessed = [symbol for symbol in options.symbols if symbol not in kept]
    for symbol in sorted(guessed, key=lambda symbol: options.symbols[symbol] is not Meaning.FREE):
        others = {other: means for other, means in options.symbols.items() if other != symbol}
        if trial(replace(options, symbols=others)) == puzzles:
            options = replace(options, symbols=others)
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
    for end, square in ((Meaning.START, options.start), (Meaning.EXIT, options.exit)):
        if square:
            place = "ROW,COLUMN" if end in open_ends else f"{square.row + 1},{square.column + 1}"
            arguments += [f"--{end}", place]
    return shlex.join(arguments)
