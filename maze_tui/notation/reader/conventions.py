"""The ways in which people give symbols their meanings. To add one, add an entry to `CONVENTIONS`."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from maze_tui.notation.reader.cells import Cell, Rows
from maze_tui.notation.reader.symbols import EMPTY, SPACE, USUAL, Meaning, Meanings, meaning

BARRIER, FREE, START, EXIT, GEM = Meaning
MARKERS = {symbol: means for symbol, means in USUAL.items() if means in (START, EXIT, GEM)}
NEVER_A_WALL = {EMPTY, SPACE, *"_.-"}


class Convention(NamedTuple):
    meanings: Callable[[Rows, Meanings], Meanings | None]
    """From the rows and what the user has given. `None` where it does not apply."""
    either_way: bool = False
    """Whether its symbols could as well mean the opposite. It then fits only if it joins start to exit."""


def _fixed(meanings: Meanings) -> Callable[[Rows, Meanings], Meanings]:
    return lambda rows, given: meanings


def count_symbols(rows: Rows) -> Counter[str]:
    return Counter(cell.symbol for row in rows for cell in row)


def _pacman(rows: Rows, given: Meanings) -> Meanings | None:
    return {"%": BARRIER, SPACE: FREE, "P": START, ".": EXIT} if count_symbols(rows)["."] == 1 else None


def _so_long(rows: Rows, given: Meanings) -> Meanings | None:
    return {"1": BARRIER, "0": FREE, "P": START, "C": GEM, "E": EXIT} if count_symbols(rows)["P"] else None


def _walled(rows: Rows, given: Meanings) -> Meanings | None:
    """The symbol of the outer wall is the barrier, and the one other symbol is the floor."""
    wall = next(iter(meaning(given, BARRIER)), None) or outer_wall(rows, {**MARKERS, "P": START, **given})
    if wall is None or (wall in NEVER_A_WALL and wall not in given):
        return None
    meanings = {**MARKERS, "P": START, wall: BARRIER}
    # A strange symbol that stands only once is more likely a slip than the floor.
    plain = NEVER_A_WALL - {cell.symbol for _, _, cell in border(rows)}
    floors = (symbol for symbol, count in count_symbols(rows).most_common() if count > 1 or symbol in plain)
    others = [symbol for symbol in floors if symbol not in meanings and symbol not in given]
    if not others or USUAL.get(others[0]) is BARRIER or {wall, others[0]} == {"0", "1"}:
        return None
    return {**meanings, others[0]: FREE}


CONVENTIONS = (
    Convention(_fixed(USUAL)),
    Convention(_pacman),
    Convention(_so_long),
    Convention(_fixed({**MARKERS, "1": BARRIER, "0": FREE}), either_way=True),
    Convention(_fixed({**MARKERS, "0": BARRIER, "1": FREE}), either_way=True),
    Convention(_walled),
)


def border(rows: Rows) -> list[tuple[int, int, Cell]]:
    """The outermost cells in reading order, with their places. A board too thin for a wall has none."""
    height, width = len(rows), len(rows[0])
    if min(height, width) < 3:
        return []
    return [
        (number, column, row[column])
        for number, row in enumerate(rows)
        for column in (range(width) if number in (0, height - 1) else (0, width - 1))
    ]


def outer_wall(rows: Rows, markers: Meanings) -> str | None:
    """The symbol that runs all round, but for a few gaps and the start and the exit."""
    counts = Counter(cell.symbol for _, _, cell in border(rows))
    if not counts:
        return None
    wall = counts.most_common(1)[0][0]
    gaps = sum(
        count
        for symbol, count in counts.items()
        if symbol != wall and markers.get(symbol) not in (START, EXIT)
    )
    return wall if gaps <= max(2, counts.total() // 10) else None
