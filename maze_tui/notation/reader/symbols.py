"""The reader's vocabulary: what a symbol can mean, the options that go in, and the board that comes out."""

import re
from collections.abc import Callable, Mapping
from enum import StrEnum, auto

from maze_tui.errors import InputError
from maze_tui.frozen import Frozen
from maze_tui.rules.grid import Square
from maze_tui.rules.modes import Mode
from maze_tui.rules.puzzle import Puzzle


class Meaning(StrEnum):
    BARRIER = auto()
    FREE = auto()
    START = auto()
    EXIT = auto()
    GEM = auto()


Meanings = Mapping[str, Meaning]

EMPTY, SPACE = "", " "
"""The symbols of a cell with nothing between its delimiters, and of a space that is a square."""
OWN = frozenset("*_Xx$Ee") | {EMPTY}  # The symbols that Maze itself uses.
USUAL: Meanings = {
    **dict.fromkeys("Xx#Ww%█@", Meaning.BARRIER),
    **dict.fromkeys([*"_.Oo-", EMPTY, SPACE], Meaning.FREE),
    **dict.fromkeys("*SsAa", Meaning.START),
    **dict.fromkeys("EeGgFfBb", Meaning.EXIT),
    "$": Meaning.GEM,
}
MARKS: Meanings = {**USUAL, "P": Meaning.START, "C": Meaning.GEM}  # Some conventions know these two as well.
EMOJI_STYLE = "\N{VARIATION SELECTOR-16}"  # An invisible character that follows some emoji.
LONGEST_TITLE = 80


class ReadOptions(Frozen):
    """What the user says about a file. It wins over whatever the file says or suggests."""

    mode: Mode | None = None
    symbols: Meanings = {}
    start: Square | None = None
    exit: Square | None = None
    checkpoint: Callable[[], None] = lambda: None
    """Called often during a long read. It may raise, to stop the read."""


def symbols_for(meanings: Meanings, *wanted: Meaning) -> frozenset[str]:
    """The symbols that have one of the wanted meanings."""
    return frozenset(symbol for symbol, means in meanings.items() if means in wanted)


def name_of(symbol: str) -> str:
    return {EMPTY: "an empty cell", SPACE: "a space"}.get(symbol) or repr(symbol[:20])


def parse_symbols(text: str) -> Meanings:
    """Read `barrier=1 free=0,. start=m`. Raises `InputError`."""
    meanings: dict[str, Meaning] = {}
    for part in text.replace(EMOJI_STYLE, "").split() or [""]:
        entry = re.fullmatch(f"({'|'.join(Meaning)})=(.+)", part, re.IGNORECASE)
        if not entry:
            raise InputError(f"{part[:40]!r} is not such as barrier=1; the names are {', '.join(Meaning)}")
        means = Meaning(entry[1].lower())
        for symbol in entry[2].split(","):
            if not symbol or not set(symbol).isdisjoint(";\"'"):
                raise InputError(f"{part[:40]!r}: commas, semicolons and quotes only separate squares")
            symbol = SPACE if symbol == "space" else symbol
            if meanings.setdefault(symbol, means) is not means:
                raise InputError(f"{name_of(symbol)} is given two meanings")
    return meanings


def parse_mode(word: str, place: str) -> Mode:
    try:
        return Mode(word.strip().lower())
    except ValueError:
        raise InputError(f"{place}: unknown mode {word[:20]!r}; the modes are {', '.join(Mode)}") from None


class LoadedBoard(Frozen):
    """A puzzle, with what its file said about it."""

    puzzle: Puzzle
    title: str = ""  # As it was written: make it `printable` before it is shown.
    note: str = ""  # What the reader assumed, in one line.
    line: int = 1  # Where its rows begin in its file.
    last_line: int = 1  # Where they end, if it is not JSON.
    states_mode: bool = False  # Whether an option or a line of the file gave its mode.
