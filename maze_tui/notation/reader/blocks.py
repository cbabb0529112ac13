"""Step 1: find the blocks of rows, a block for each board, among titles and other lines."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from maze_tui.errors import InputError
from maze_tui.notation.reader.cells import DELIMITERS, PUNCTUATION, QUOTES, Line, error_at
from maze_tui.notation.reader.symbols import USUAL, Meaning, ReadOptions, meaning, overridden

Alphabet = frozenset[str]
"""The characters that a row may hold."""

_CAPITALISED = re.compile(r"[A-Z](?=[a-z]*[aeo])[a-z]{2,}( [A-Za-z]+)*")
_FEW_NUMBERS = re.compile(r"[0-9]+([\s,;]+[0-9]+){0,3}")


class Block(NamedTuple):
    above: Sequence[Line]
    body: Sequence[Line]
    """The rows, with the blank lines among them and around them."""
    below: Sequence[Line]


def alphabets(lines: Sequence[Line], options: ReadOptions) -> Iterator[Alphabet]:
    """The narrowest first, so that a rule under a title is no row unless it has to be."""
    counts = Counter("".join(line.text for line in lines))
    commonest = [char for char, _ in counts.most_common(len(PUNCTUATION) + 2) if char not in PUNCTUATION][:2]
    given = {*PUNCTUATION, *"".join(options.symbols)}
    usual = set(USUAL) - set("@-")
    markers = meaning(USUAL, Meaning.START, Meaning.EXIT, Meaning.GEM)
    kinds = [
        usual,
        {*markers, *"01PC"} if counts["0"] or counts["1"] else usual,
        {*usual, *"+-|"},
        {*usual, *"@-P", *commonest},
    ]
    yield from dict.fromkeys(frozenset((kind | given) & counts.keys()) for kind in kinds)


def find_rows(lines: Sequence[Line], alphabet: Alphabet) -> list[int]:
    """The places of the lines that hold nothing but squares."""
    found = [
        at
        for at, line in enumerate(lines)
        if alphabet.issuperset(line.text) and line.text.strip(" \t" + QUOTES)
    ]
    shapes = Counter(_shape(lines[at]) for at in found)
    usual_shape = max(shapes, key=lambda shape: (shapes[shape], shape), default=None)
    with_o = {at for at in found if "o" in lines[at].text.lower()}

    def is_stray(place: int) -> bool:
        at, text = found[place], lines[found[place]].text.strip(PUNCTUATION)
        beside = [other for other in found[max(place - 1, 0) : place + 2] if other != at]
        inside = beside == [at - 1, at + 1]
        if _FEW_NUMBERS.fullmatch(text):  # A size, or a place, in the digits of the board.
            return _shape(lines[at]) != usual_shape and not (inside and _shape(lines[at - 1]) == usual_shape)
        if inside or not beside:
            return False
        if text == "$":  # A shell's prompt, beyond other words.
            return any(line.text.strip() for line in lines[min(at, beside[0]) + 1 : max(at, beside[0])])
        # A title such as "Foxes", which happens to be spelt in symbols.
        nearest = lines[beside[-1]].text.strip()
        unlike = len(text) != len(nearest) or " " in nearest
        return bool(_CAPITALISED.fullmatch(text)) and unlike and with_o <= {at}

    return [at for place, at in enumerate(found) if not is_stray(place)]


def find_blocks(
    lines: Sequence[Line], rows: Sequence[int], alphabet: Alphabet, options: ReadOptions
) -> list[Block]:
    """Raises `InputError` if there are no rows, or another line stands among those of one board."""
    if not rows:
        raise _no_rows(lines, alphabet)
    boards, blocks, done = _boards(lines, rows, options), [], 0
    for board in boards:
        first, last = board[0], board[-1] + 1
        if stranger := next((line for line in lines[first:last] if not alphabet.issuperset(line.text)), None):
            raise first_unknown(stranger, alphabet)
        while first > done and not lines[first - 1].text.strip(" \t"):
            first -= 1
        while last < len(lines) and not lines[last].text.strip(" \t"):
            last += 1
        blocks.append(
            Block(lines[done:first], lines[first:last], lines[last:] if board is boards[-1] else [])
        )
        done = last
    return blocks


def first_unknown(line: Line, alphabet: Alphabet) -> InputError:
    at = next(
        (at for at, char in enumerate(line.text) if char not in alphabet and char not in PUNCTUATION), 0
    )
    if any(delimiter in line.text for delimiter in DELIMITERS):
        fields = re.finditer(f"[^{PUNCTUATION}]+", line.text)
        if field := next((field for field in fields if field.end() > at), None):
            return line.cell(field[0], field.start()).unknown()
    return line.cell(line.text[at], at).unknown()


def _shape(line: Line) -> tuple[int, int]:
    """How many words it has, and how long it is if that is one."""
    words = re.split(r" *[,;\t] *| +", line.text.rstrip(PUNCTUATION).lstrip(" "))
    return len(words), len(words[0]) if len(words) == 1 else 0


def _boards(lines: Sequence[Line], rows: Sequence[int], options: ReadOptions) -> list[Sequence[int]]:
    """Cut at the gaps between rows, or else at the wider ones, if each piece then has a start of its own."""
    starts = meaning(overridden({**USUAL, "P": Meaning.START}, options.symbols), Meaning.START)

    def has_start(piece: Sequence[int]) -> bool:
        text = "".join(lines[at].text for at in piece)
        return any(text.count(symbol) == 1 for symbol in starts)

    def width(gap: Sequence[Line]) -> int:
        """A line of spaces may be a row, an empty one may be double spacing, and words are neither."""
        return 4 if any(line.text.strip() for line in gap) else min(sum(not line.text for line in gap), 2) + 1

    gaps = {
        place: width(lines[before + 1 : after])
        for place, (before, after) in enumerate(pairwise(rows), 1)
        if after > before + 1
    }
    for least in sorted(set(gaps.values())):
        cuts = [0, *(place for place in gaps if gaps[place] >= least), len(rows)]
        pieces = [rows[first:last] for first, last in pairwise(cuts)]
        if all(map(has_start, pieces)):
            return pieces
    return [rows]


def _no_rows(lines: Sequence[Line], alphabet: Alphabet) -> InputError:
    written = [line for line in lines if line.text.strip(PUNCTUATION)]
    if not written:
        return error_at(1, 1, "the file is empty")

    def likeness(line: Line) -> int:
        return sum(not char.isalpha() for char in line.text if char not in " " + DELIMITERS)

    return first_unknown(max(written, key=likeness), alphabet)
