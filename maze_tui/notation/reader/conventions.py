"""Conventions: the customary ways to give symbols their meanings. To add one, add to `CONVENTIONS`."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from maze_tui.notation.reader.symbols import EMPTY, SPACE, USUAL, Meaning, Meanings, symbols_for
from maze_tui.notation.reader.tokens import Rows, Token, counts_of
from maze_tui.rules.grid import Square

BARRIER, FREE, START, EXIT, GEM = Meaning
MARKERS = {symbol: means for symbol, means in USUAL.items() if means in (START, EXIT, GEM)}
FEWEST_FOR_TERRAIN = 3  # A symbol such as * that stands this often is a barrier or a floor, and no end.
NEVER_A_WALL = {EMPTY, SPACE, *"_.-"}
Counts = Counter[str]  # How often each symbol stands in a board.


class Convention(NamedTuple):
    """`meanings` takes the rows, their counts and the user's symbols. `None` means it does not apply."""

    meanings: Callable[[Rows, Counts, Meanings], Meanings | None]
    either_way: bool = False
    """Whether barrier and floor could as well be swapped. If so, it fits only a board that has a route."""


def fitted(rows: Rows, given: Meanings) -> Iterator[tuple[Meanings, bool]]:
    """The meanings that each convention gives these rows' symbols, and whether it could go either way."""
    counts = counts_of(rows)
    for convention, either_way in CONVENTIONS:
        if (offered := convention(rows, counts, given)) is None:
            continue
        meanings = {**offered, **given}
        if counts["*"] >= FEWEST_FOR_TERRAIN and meanings.get("*") is START and "*" not in given:
            del meanings["*"]
        if not (either_way and {meanings["0"], meanings["1"]} in ({BARRIER}, {FREE})):
            is_open = either_way and given.keys().isdisjoint("01")
            yield {symbol: meanings[symbol] for symbol in counts if symbol in meanings}, is_open


def likeliest_meanings(rows: Rows, given: Meanings) -> Meanings:
    """The meanings from the convention that explains the most squares."""
    counts = counts_of(rows)
    candidates = (meanings for meanings, _ in fitted(rows, given))
    return max(candidates, key=lambda known: sum(counts[symbol] for symbol in known))


def _fixed(meanings: Meanings) -> Callable[[Rows, Counts, Meanings], Meanings]:
    return lambda rows, counts, given: meanings


def _usual(rows: Rows, counts: Counts, given: Meanings) -> Meanings:
    """A * that stands often is the floor or the barrier, whichever the board has no other symbol for."""
    if counts["*"] < FEWEST_FOR_TERRAIN:
        return USUAL
    present = {given.get(symbol, USUAL.get(symbol)) for symbol in counts}
    likeliest_first = (BARRIER, FREE) if outer_wall(rows, MARKERS) == "*" else (FREE, BARRIER)
    lacking = [means for means in likeliest_first if means not in present]
    return {**USUAL, "*": lacking[0]} if lacking else USUAL


def _pacman(rows: Rows, counts: Counts, given: Meanings) -> Meanings | None:
    return {"%": BARRIER, SPACE: FREE, "P": START, ".": EXIT} if counts["."] == 1 else None


def _so_long(rows: Rows, counts: Counts, given: Meanings) -> Meanings | None:
    """The maps of so_long, a common student exercise: P is the player and C a thing to collect."""
    return {"1": BARRIER, "0": FREE, "P": START, "C": GEM, "E": EXIT} if counts["P"] else None


def _rat_and_cheese(rows: Rows, counts: Counts, given: Meanings) -> Meanings | None:
    applies = counts["R"] == counts["C"] == 1 and "R" not in given
    return {**_usual(rows, counts, given), "R": START, "C": EXIT} if applies else None


def _mouse_and_exit(rows: Rows, counts: Counts, given: Meanings) -> Meanings | None:
    applies = counts["m"] == counts["e"] == 1 and "m" not in given
    return {"1": BARRIER, "0": FREE, "m": START, "e": EXIT} if applies else None


def _barrier_given(rows: Rows, counts: Counts, given: Meanings) -> Meanings | None:
    """The user has named the barrier, and the one other symbol is the floor."""
    walls = symbols_for(given, BARRIER)
    return _with_floor(min(walls), rows, counts, given) if walls else None


def _walled(rows: Rows, counts: Counts, given: Meanings) -> Meanings | None:
    """The symbol of the outer wall is the barrier, and the one other symbol is the floor."""
    wall = outer_wall(rows, {**MARKERS, "P": START, **given})
    return None if wall is None or wall in NEVER_A_WALL else _with_floor(wall, rows, counts, given)


def _with_floor(wall: str, rows: Rows, counts: Counts, given: Meanings) -> Meanings | None:
    meanings = {**MARKERS, "P": START, wall: BARRIER}
    # A strange symbol that stands only once is more likely a typing error than the floor.
    plain = NEVER_A_WALL - {token.symbol for token in border(rows).values()}
    floors = (symbol for symbol, count in counts.most_common() if count > 1 or symbol in plain)
    others = [symbol for symbol in floors if symbol not in meanings and given.get(symbol, FREE) is FREE]
    if not others or USUAL.get(others[0]) is BARRIER or {wall, others[0]} == {"0", "1"}:
        return None
    return {**meanings, others[0]: FREE}


CONVENTIONS = (
    Convention(_usual),
    Convention(_pacman),
    Convention(_so_long),
    Convention(_rat_and_cheese),
    Convention(_mouse_and_exit),
    Convention(_fixed({**MARKERS, "1": BARRIER, "0": FREE}), either_way=True),
    Convention(_fixed({**MARKERS, "0": BARRIER, "1": FREE}), either_way=True),
    Convention(_barrier_given),
    Convention(_walled),
)


def border(rows: Rows) -> dict[Square, Token]:
    """The outermost tokens, in reading order. A board too thin to have an outer wall has none."""
    height, width = len(rows), len(rows[0])
    if min(height, width) < 3:
        return {}
    return {
        Square(number, column): row[column]
        for number, row in enumerate(rows)
        for column in (range(width) if number in (0, height - 1) else (0, width - 1))
    }


def outer_wall(rows: Rows, markers: Meanings) -> str | None:
    """The symbol that runs all round, but for a few gaps and the start and the exit."""
    counts = Counter(token.symbol for token in border(rows).values())
    if not counts:
        return None
    wall = counts.most_common(1)[0][0]
    ends = symbols_for(markers, START, EXIT)
    gaps = sum(count for symbol, count in counts.items() if symbol != wall and symbol not in ends)
    return wall if gaps <= max(2, counts.total() // 10) else None
