"""Boards read from text, as people save them. What is inferred is said, and what is in doubt is refused.

The steps have a module each: `lists`, `blocks`, `layouts`, `surroundings` and `readings`.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from maze_tui.errors import InputError
from maze_tui.notation.reader.blocks import Alphabet, Block, alphabets, find_blocks, find_rows
from maze_tui.notation.reader.cells import PUNCTUATION, Grid
from maze_tui.notation.reader.layouts import delimiter_of, split_cells
from maze_tui.notation.reader.lists import lines_of
from maze_tui.notation.reader.readings import choose_reading
from maze_tui.notation.reader.surroundings import read_surroundings
from maze_tui.notation.reader.symbols import EMOJI_STYLE, LoadedBoard, ReadOptions
from maze_tui.rules.puzzle import Mode, Puzzle


def parse_board(text: str, mode: Mode | None = None) -> Puzzle:
    """Read one board. Raises `InputError` with the line, column and cause."""
    first, *others = parse_boards(text, ReadOptions(mode))
    if others:
        raise InputError(f"line {others[0].line}, column 1: a second board, with a second start")
    return first.puzzle


@contextmanager
def _no_collection() -> Iterator[None]:
    """Reading makes many small objects. Collecting among them would make a large file slower by the byte."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_no_collection()
def parse_boards(text: str, options: ReadOptions) -> list[LoadedBoard]:
    """Every line must be accounted for, by one alphabet. Raises `InputError`."""
    lines = lines_of(text.replace(EMOJI_STYLE, ""))
    refusals: dict[tuple[int, ...], InputError] = {}
    for alphabet in alphabets(lines, options):
        if (rows := tuple(find_rows(lines, alphabet))) not in refusals:
            try:
                blocks = find_blocks(lines, rows, alphabet, options)
                return _noting_modes([_read_block(block, alphabet, options) for block in blocks])
            except InputError as refusal:
                refusals[rows] = refusal
    # The first alphabet that takes most of the rows for rows has the true cause.
    sizes = {rows: sum(len(lines[at].text) for at in rows) for rows in refusals}
    raise next(refusals[rows] for rows in refusals if 2 * sizes[rows] >= max(sizes.values()))


def _read_block(block: Block, alphabet: Alphabet, options: ReadOptions) -> LoadedBoard:
    grid, mode, title = read_surroundings(block, split_cells(block.body, options.symbols), alphabet, options)
    _check_it_stands_out(block, grid)
    reading = choose_reading(grid, options._replace(mode=mode))
    return LoadedBoard(reading.puzzle, title, reading.note, grid.rows[0][0].line)


def _noting_modes(boards: list[LoadedBoard]) -> list[LoadedBoard]:
    """A line such as `mode: fill` at the top may have been meant for every board."""
    if boards[0].puzzle.mode != Mode.FILL:
        return boards
    remark = "A mode is stated for one board only, so this one is classic."
    return [
        board._replace(note=f"{board.note} {remark}".strip()) if board.puzzle.mode == Mode.CLASSIC else board
        for board in boards
    ]


def _check_it_stands_out(block: Block, grid: Grid) -> None:
    others = [line for line in (*block.above, *block.below) if line.text.strip()]
    symbols, first = {cell.symbol for row in grid.rows for cell in row}, grid.rows[0][0]
    if others and len(symbols) == 1 and (len(grid.rows) == 1 or len(others) > len(grid.rows)):
        raise first.error("there is no board here, only words and a line of one symbol")
    delimiter = delimiter_of(block.body)
    under_title = delimiter and block.above and delimiter in block.above[-1].text
    if under_title and first.line == block.body[0].number and not block.body[0].text.strip(PUNCTUATION):
        raise first.error("this empty row could be free squares or a gap under the title")
