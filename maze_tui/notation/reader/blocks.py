"""The reader's first step: cut a file into lines, and find which of them are each board's rows."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from maze_tui.errors import InputError
from maze_tui.notation.reader.symbols import USUAL, Meaning, ReadOptions, meaning
from maze_tui.notation.reader.tokens import DELIMITERS, PUNCTUATION, QUOTES, TOO_MANY, FileLine, error_at

Alphabet = frozenset[str]  # The characters that a row may hold.

_CAPITALISED = re.compile(r"[A-Z](?=[a-z]*[aeo])[a-z]{2,}( [A-Za-z]+)*")
_FEW_NUMBERS = re.compile(r"[0-9]+([\s,;]+[0-9]+){0,3}")
_FIRST_SQUARE = r"""["']|(?:[01]|[Tt]rue|[Ff]alse|None|null)\b"""
_LIST_OF_ROWS = re.compile(
    r"(?:^|=)[^\S\n]*+([\[({])\s*(?:[\[({]\s*(?:" + _FIRST_SQUARE + r""")|["'])""", re.MULTILINE
)
_LIST_PART = re.compile(r""""[^"\n]*"|'[^'\n]*'|[][(){}]|(?:#|//)[^\n]*""")
_LIST_PUNCTUATION = " \t,[](){}" + QUOTES
_COMMENT = re.compile("(#|//).*")
_SHORT_NAME = re.compile(r"^\w\w? *= *\Z", re.MULTILINE)  # Such as "g =", which would pass for a row.
_AFTER_A_LIST = re.compile(r";? *((#|//).*)?")
# Blank lines beyond the height of a board can make no difference, and are passed over.
_LONG_GAP = re.compile(rf"\n((?:[ \t]*\n){{{TOO_MANY}}})(?:[ \t]*\n)++")
# One row of a list whose outer brackets were left out.
_LONE_ROW = re.compile(r"""\s*(?:\[([0-9'"][^][,]*,[^][]*)\]|"([^",;\t]{2,})"),?\s*""")
_ODD_SPACE = re.compile(r"[^\S\t\n ]")  # Such as a no-break space or a wide one.


class Block(NamedTuple):
    """The lines of one board: its rows, and the titles or other text above and below them."""

    above: Sequence[FileLine]
    body: Sequence[FileLine]  # The rows, with the blank lines among them and around them.
    below: Sequence[FileLine]


def alphabets(lines: Sequence[FileLine], options: ReadOptions) -> Iterator[Alphabet]:
    """The alphabets to try. The smallest comes first, so that a title's underline is not taken for a row."""
    counts = Counter("".join(line.text for line in lines))
    commonest = [char for char, _ in counts.most_common(len(PUNCTUATION) + 2) if char not in PUNCTUATION][:2]
    given = {*PUNCTUATION, *"".join(options.symbols)}
    usual = set(USUAL) - set("@-")
    markers = meaning(USUAL, Meaning.START, Meaning.EXIT, Meaning.GEM)
    kinds = [  # The usual symbols; digits; thin walls; the two commonest characters, whatever they are.
        usual,
        {*markers, *"01PC"} if counts["0"] or counts["1"] else usual,
        {*usual, *"+-|"},
        {*usual, *"@-P", *commonest},
    ]
    yield from dict.fromkeys(frozenset((kind | given) & counts.keys()) for kind in kinds)


def find_rows(lines: Sequence[FileLine], alphabet: Alphabet, options: ReadOptions) -> list[int]:
    """The indexes of the lines that hold nothing but squares."""
    blank = " \t" + QUOTES
    found = [at for at, line in enumerate(lines) if alphabet.issuperset(line.text) and line.text.strip(blank)]
    shapes: Counter[tuple[int, int]] = Counter()
    for at in found:
        options.checkpoint()
        shapes[_shape(lines[at])] += 1
    usual_shape = max(shapes, key=lambda shape: (shapes[shape], shape), default=None)
    with_o = {at for at in found if "o" in lines[at].text.lower()}
    counts = Counter("".join(lines[at].text for at in found))
    ends = [meaning({**USUAL, **options.symbols}, end) for end in (Meaning.START, Meaning.EXIT)]

    lengths = Counter(len(lines[at].text) for at in found)
    usual_length = max(lengths, key=lambda length: lengths[length], default=0)
    commonest = max(counts.keys() - set(PUNCTUATION), key=lambda char: (counts[char], char), default="")

    def is_drawn(text: str) -> bool:
        """Whether the line is a full row of a maze whose walls are a digit and whose floor is spaces."""
        return len(text) == usual_length > 3 and set(text) == {commonest, " "}

    def is_spare(word: str) -> bool:
        """Whether the other rows mark both ends, and have no other symbol in common with this word."""
        elsewhere = set(counts - Counter(word))
        is_whole = all(elsewhere & marks for marks in ends)
        return is_whole and elsewhere.difference(*ends).isdisjoint(word)

    def is_stray(place: int) -> bool:
        """Whether the line is something else that happens to be spelt in the alphabet."""
        options.checkpoint()
        at, text = found[place], lines[found[place]].text.strip(PUNCTUATION)
        beside = [other for other in found[max(place - 1, 0) : place + 2] if other != at]
        inside = beside == [at - 1, at + 1]
        if _FEW_NUMBERS.fullmatch(text):  # Perhaps a size or a position, such as "10 10".
            if is_drawn(lines[at].text):
                return False
            return _shape(lines[at]) != usual_shape and not (inside and _shape(lines[at - 1]) == usual_shape)
        if inside or not beside or text in options.symbols:
            return False
        if text == "$":  # A shell's prompt, if other text parts it from the rows.
            return any(line.text.strip() for line in lines[min(at, beside[0]) + 1 : max(at, beside[0])])
        # A title such as "Foxes", which happens to be spelt in symbols.
        nearest = lines[beside[-1]].text.strip()
        if not _CAPITALISED.fullmatch(text):
            return False
        unlike = len(text) != len(nearest) or " " in nearest
        return (unlike and with_o <= {at}) or is_spare(text)

    return [at for place, at in enumerate(found) if not is_stray(place)]


def find_blocks(
    lines: Sequence[FileLine], rows: Sequence[int], alphabet: Alphabet, options: ReadOptions
) -> list[Block]:
    """Raises `InputError` if there are no rows, or another line stands among those of one board."""
    if not rows:
        raise _no_rows(lines, alphabet)
    boards, blocks, done = _boards(lines, rows, options), [], 0
    for board in boards:
        options.checkpoint()
        first, last = board[0], board[-1] + 1
        for line in lines[first:last]:
            if not alphabet.issuperset(line.text):
                raise first_unknown(line, alphabet)
        while first > done and not lines[first - 1].text.strip(" \t"):
            first -= 1
        while last < len(lines) and not lines[last].text.strip(" \t"):
            last += 1
        below = lines[last:] if board is boards[-1] else []
        blocks.append(Block(lines[done:first], lines[first:last], below))
        done = last
    return blocks


def first_unknown(line: FileLine, alphabet: Alphabet) -> InputError:
    """The error for the line's first symbol that is not in the alphabet."""
    unknown = (at for at, char in enumerate(line.text) if char not in alphabet and char not in PUNCTUATION)
    at = next(unknown, 0)
    if any(delimiter in line.text for delimiter in DELIMITERS):
        for field in re.finditer(f"[^{PUNCTUATION}]+", line.text):
            if field.end() > at:
                return line.token(field[0], field.start()).unknown()
    return line.token(line.text[at], at).unknown()


def _shape(line: FileLine) -> tuple[int, int]:
    """A measure that rows share: the number of words, and the length if there is only one word."""
    words = re.split(r" *[,;\t] *| +", line.text.rstrip(PUNCTUATION).lstrip(" "))
    return len(words), len(words[0]) if len(words) == 1 else 0


def _boards(lines: Sequence[FileLine], rows: Sequence[int], options: ReadOptions) -> list[Sequence[int]]:
    """Group the rows into boards, cutting at the smallest kind of gap that leaves each board a start."""
    starts = meaning({**USUAL, "P": Meaning.START, **options.symbols}, Meaning.START)

    def has_start(piece: Sequence[int]) -> bool:
        options.checkpoint()
        text = "".join(lines[at].text for at in piece)
        return any(text.count(symbol) == 1 for symbol in starts)

    def width(gap: Sequence[FileLine]) -> int:
        """Rank a gap: 1 for lines of spaces, 2 for one empty line, 3 for more, 4 if it holds text."""
        options.checkpoint()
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


def _no_rows(lines: Sequence[FileLine], alphabet: Alphabet) -> InputError:
    """The error for a file with no rows. It points at the line that looks most like one."""
    written = [line for line in lines if line.text.strip(PUNCTUATION)]
    if not written:
        return error_at(1, 1, "the file is empty")
    likeliest = max(written, key=lambda line: sum(not c.isalpha() for c in line.text if c != " "))
    return first_unknown(likeliest, alphabet)


def lines_of(text: str, checkpoint: Callable[[], None] = lambda: None) -> list[FileLine]:
    """Split text into lines. A list, as Python, JSON or C would write it, becomes a line for each row."""
    raw = text.splitlines()
    text, starts = _ODD_SPACE.sub(" ", "\n".join(raw)), [0, *accumulate(len(line) + 1 for line in raw)]

    def line_at(start: int, content: str) -> FileLine:
        number = bisect_right(starts, start)
        return FileLine(number, content, start - starts[number - 1])

    def as_written(start: int, end: int) -> Iterator[FileLine]:
        for gap in _LONG_GAP.finditer(text, start, end):
            yield from each_line(start, gap.end(1) - 1)
            start = gap.end()
        yield from each_line(start, end)

    def each_line(start: int, end: int) -> Iterator[FileLine]:
        for content in text[start:end].split("\n"):
            checkpoint()
            if row := _LONE_ROW.fullmatch(content):
                yield line_at(start + row.start(row.lastindex or 0), row[row.lastindex or 0])
            else:
                yield line_at(start, content)
            start += len(content) + 1

    lines: list[FileLine] = []
    done = 0
    while opening := _LIST_OF_ROWS.search(text, done):
        found = _rows_of_list(text, opening.start(1))
        if found is None:
            break
        rows, end = found
        name = _SHORT_NAME.search(text, done, opening.start(1))
        lines += as_written(done, name.start() if name else opening.start(1))
        done = opening.start(1)
        for first, last in [*rows, (end, end)]:
            # Whatever else is in the list is kept, so that it is refused and not lost.
            for line in as_written(done, first):
                if _COMMENT.sub("", line.text).strip(_LIST_PUNCTUATION):
                    lines.append(line)
            if first < end:
                lines.append(line_at(first, _row_text(text, first, last)))
            done = last
        done = ending.end() if (ending := _AFTER_A_LIST.match(text, end)) else end
    return [*lines, *as_written(done, len(text))] if raw else []


def _row_text(text: str, first: int, last: int) -> str:
    is_string = text[last] in "\"'"
    return text[first:last] if is_string else text[first:last].replace("\n", " ").rstrip().removesuffix(",")


def _rows_of_list(text: str, start: int) -> tuple[list[tuple[int, int]], int] | None:
    """The span of each row inside its brackets or quotes, and the list's end; `None` if it is not closed."""
    rows: list[tuple[int, int]] = []
    depth, row_start = 0, start
    for token in _LIST_PART.finditer(text, start):
        if token[0] in "[({":
            depth, row_start = depth + 1, token.end()
        elif token[0] in "])}":
            depth -= 1
            if depth == 0:
                return rows, token.end()
            if depth == 1:
                rows.append((row_start, token.start()))
        elif depth == 1 and token[0][0] in QUOTES:
            rows.append((token.start() + 1, token.end() - 1))
    return None
