"""Boards read from text, as people save them. What is inferred is said, and what is in doubt is refused.

The steps are modules of `reader`, in this order: `blocks`, `layouts`, `surroundings` and `readings`.
Boards with numbers go to `grids` and `numbers` instead. After a refusal, `refusals` says what is needed.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from maze_tui.errors import InputError
from maze_tui.notation.reader.blocks import Alphabet, Block, alphabets, find_blocks, find_rows, lines_of
from maze_tui.notation.reader.grids import Grid, end_of_mazes, find_grids, holds_numbers, states_numbers
from maze_tui.notation.reader.layouts import delimiter_of, split_tokens
from maze_tui.notation.reader.numbers import read_grid
from maze_tui.notation.reader.readings import choose_reading
from maze_tui.notation.reader.refusals import with_needs
from maze_tui.notation.reader.surroundings import read_surroundings
from maze_tui.notation.reader.symbols import (
    EMOJI_STYLE,
    FEWEST_FOR_TERRAIN,
    BoardRefused,
    LoadedBoard,
    ReadOptions,
)
from maze_tui.notation.reader.tokens import PUNCTUATION, TOO_MANY, FileLine, Table, TooLarge, UnknownSymbol
from maze_tui.rules.puzzle import Mode, Puzzle

LARGE_FILE, WIDEST_LOOK = 100_000, 5000
"""In characters: a file whose top is looked at first, and how much of each line."""


def parse_board(text: str, mode: Mode | None = None) -> Puzzle:
    """Read one board. Raises `InputError` with the line, column and cause."""
    first, *others = parse_boards(text, ReadOptions(mode))
    if others:
        raise InputError(f"line {others[0].line}, column 1: a second board, with a second start")
    return first.puzzle


def parse_boards(text: str, options: ReadOptions) -> list[LoadedBoard]:
    """Read every board in a text. Raises `BoardRefused`."""
    if not text.strip():
        raise BoardRefused("line 1, column 1: the file is empty")
    _refuse_a_huge_board(text, options)
    lines = lines_of(text.replace(EMOJI_STYLE, ""), options.checkpoint)
    try:
        return _read_boards(lines, options)
    except InputError as refusal:
        raise with_needs(refusal, lines, options, _read_boards) from None


def _refuse_a_huge_board(text: str, options: ReadOptions) -> None:
    """Look at the top of a large file first, so that a board past the limit is refused at once."""
    top = [line[:WIDEST_LOOK] for line in text.strip("\r\n").splitlines()[: TOO_MANY + 10]]
    is_one_block = all(line.strip() and set(line).isdisjoint("[({") for line in top)
    if len(text) > LARGE_FILE and is_one_block:
        try:
            _read_boards(lines_of(text[: len(text) - len(text.lstrip("\r\n"))] + "\n".join(top)), options)
        except TooLarge as refusal:
            raise BoardRefused(str(refusal)) from None
        except InputError:
            pass  # The rest of the file may put that right.


def _read_boards(lines: Sequence[FileLine], options: ReadOptions) -> list[LoadedBoard]:
    if not states_numbers(lines, options):
        try:
            return _noting_modes(_read_mazes(lines, options))
        except InputError:
            if not holds_numbers(lines, options):
                raise
    grids = find_grids(lines, options)
    boards = _read_grids(lines, grids, options) if grids else _read_mazes(lines, options)
    return _noting_modes(list(boards))


def _read_grids(
    lines: Sequence[FileLine], grids: Sequence[Grid], options: ReadOptions
) -> Iterator[LoadedBoard]:
    """Read the boards that have numbers, and any mazes of other modes that stand apart from them."""
    done = 0
    for grid in grids:
        above, below = lines[done : grid.first], lines[grid.end :] if grid is grids[-1] else []
        heading = end_of_mazes(above, options)
        if 0 < heading < len(above) and (done == 0 or _is_a_break(above[0])):
            yield from _read_mazes(above[:heading], options)
            above = above[heading:]
        mazes_follow = end_of_mazes(below, options) and _is_a_break(below[0])
        block = Block(above, lines[grid.first : grid.end], [] if mazes_follow else below)
        yield read_grid(block, grid.is_stated, options)
        if mazes_follow:
            yield from _read_mazes(below, options)
        done = grid.end


def _is_a_break(line: FileLine) -> bool:
    """Whether a line is blank or begins with a word, so that it is no row of the board above."""
    return not line.text.strip() or line.text.strip()[:2].isalpha()


def _read_mazes(lines: Sequence[FileLine], options: ReadOptions) -> list[LoadedBoard]:
    """Read boards without numbers, by the first alphabet that accounts for all lines."""
    refusals: dict[tuple[int, ...], InputError] = {}
    for alphabet in alphabets(lines, options):
        rows = tuple(find_rows(lines, alphabet, options))
        if rows not in refusals:
            try:
                blocks = find_blocks(lines, rows, alphabet, options)
                return [_read_block(block, alphabet, options) for block in blocks]
            except InputError as refusal:
                refusals[rows] = refusal
    # Report the error of the first alphabet that found at least half as much of a board as any other.
    sizes = {rows: sum(len(lines[at].text) for at in rows) for rows in refusals}
    likely = [refusals[rows] for rows in refusals if 2 * sizes[rows] >= max(sizes.values())]
    # Only the last alphabet holds - and @, which are not truly unknown where they are the terrain.
    counts = Counter("".join(line.text for line in lines))
    terrain = {symbol for symbol in "-@" if counts[symbol] >= FEWEST_FOR_TERRAIN}
    is_untrue = isinstance(likely[0], UnknownSymbol) and likely[0].symbol in terrain
    raise likely[-1] if is_untrue else likely[0]


def _read_block(block: Block, alphabet: Alphabet, options: ReadOptions) -> LoadedBoard:
    options.checkpoint()
    table = split_tokens(block.body, options.symbols)
    table, mode, title = read_surroundings(block, table, alphabet, options)
    _check_it_stands_out(block, table)
    reading = choose_reading(table, replace(options, mode=mode))
    return LoadedBoard(reading.puzzle, title, reading.note, table.rows[0][0].line, mode is not None)


def _noting_modes(boards: list[LoadedBoard]) -> list[LoadedBoard]:
    """Add a note to classic boards that follow one whose `mode:` may have been meant for all."""
    if not boards[0].states_mode or boards[0].puzzle.mode not in (Mode.FILL, Mode.NUMBERS):
        return boards
    remark = "A mode holds only for the board below it, so this one is classic."
    return [
        replace(board, note=f"{board.note} {remark}".strip())
        if board.puzzle.mode == Mode.CLASSIC and not board.states_mode
        else board
        for board in boards
    ]


def _check_it_stands_out(block: Block, table: Table) -> None:
    """Refuse rows that may be mere decoration: an underline among words, or a gap under a title."""
    others = [line for line in (*block.above, *block.below) if line.text.strip()]
    symbols, first = {token.symbol for row in table.rows for token in row}, table.rows[0][0]
    if others and len(symbols) == 1 and (len(table.rows) == 1 or len(others) > len(table.rows)):
        raise first.error("no board was found: the only rows among this text are of a single symbol")
    delimiter = delimiter_of(block.body)
    under_title = delimiter and block.above and delimiter in block.above[-1].text
    if under_title and first.line == block.body[0].number and not block.body[0].text.strip(PUNCTUATION):
        raise first.error("this empty row could be free squares or a gap under the title")
