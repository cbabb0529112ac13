"""Reads boards from text, as people write it. The steps are in `reader`."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice, takewhile

from maze_tui.errors import BoardRefused, InputError
from maze_tui.notation.reader.blocks import Block, find_blocks
from maze_tui.notation.reader.conventions import likeliest_meanings
from maze_tui.notation.reader.layouts import delimiter_of, split_tokens
from maze_tui.notation.reader.lines import lines_of
from maze_tui.notation.reader.numbers import NumbersMissing, is_numbered, numbers_puzzle, split_numbers
from maze_tui.notation.reader.readings import choose_reading, unmarked_ends
from maze_tui.notation.reader.refusals import refusal_of_maze, refusal_of_numbers
from maze_tui.notation.reader.surroundings import read_surroundings, stated_mode
from maze_tui.notation.reader.symbols import LoadedBoard, ReadOptions
from maze_tui.notation.reader.tokens import PUNCTUATION, Table, counts_of, note_of
from maze_tui.rules.puzzle import Mode, Puzzle

TOP_LINES = 2000
"""A longer file has this many lines checked first, so that an early fault is found quickly."""
AS_NUMBERS = "--mode numbers"


def parse_board(text: str, mode: Mode | None = None) -> Puzzle:
    """Read one board. Raises `InputError` with the line, column and cause."""
    first, *others = parse_boards(text, ReadOptions(mode))
    if others:
        raise InputError(f"line {others[0].line}, column 1: a second board, with a second start")
    return first.puzzle


def parse_boards(text: str, options: ReadOptions) -> list[LoadedBoard]:
    """Read every board in a text. Raises `BoardRefused`."""
    try:
        rest = lines_of(text, options.symbols)
        lines = list(islice(rest, TOP_LINES))
        if len(lines) == TOP_LINES:
            # A fault near the top is found at once, without sorting every line of the file.
            blocks, halfway = find_blocks(lines, options, is_whole=False), lines[TOP_LINES // 2].number
            _read_all(takewhile(lambda block: block.body[0].number < halfway, blocks), options)
            lines += rest
        return _noting_modes(_read_all(find_blocks(lines, options), options))
    except BoardRefused:
        raise
    except InputError as refusal:
        raise BoardRefused(str(refusal)) from None


def _read_all(blocks: Iterable[Block], options: ReadOptions) -> list[LoadedBoard]:
    boards = []
    for block in blocks:
        try:
            boards.append(_read(block, options))
        except InputError as error:
            raise _refusal(error, block, options) from None
    return boards


def _read(block: Block, options: ReadOptions) -> LoadedBoard:
    options = options.replace(mode=options.mode or stated_mode(block.above, block.below))
    if options.mode is Mode.NUMBERS:
        puzzle, title, note = _read_numbers(block, options)
    else:
        try:
            puzzle, title, note = _read_maze(block, options)
        except InputError:
            if not is_numbered(block.body, options):
                raise
            puzzle, title, note = _read_numbers(block, options)
    written = [line.number for line in block.body if line.text.strip()]
    return LoadedBoard(puzzle, title, note, written[0], written[-1], bool(options.mode))


def _read_numbers(block: Block, options: ReadOptions) -> tuple[Puzzle, str, str]:
    """The board, its title and the note."""
    table, walls = split_numbers(block.body, options.symbols)
    puzzle = numbers_puzzle(table, walls, options)
    title = read_surroundings([*block.above, *block.below], table, options, has_both_ends=True)
    if not options.mode:
        table.assumed.insert(0, f"the mode is numbers, since each of 1 to {len(puzzle.numbers)} stands once")
    return puzzle, title, note_of(table.assumed)


def _read_maze(block: Block, options: ReadOptions) -> tuple[Puzzle, str, str]:
    table, others = split_tokens(block.body, options.symbols), [*block.above, *block.below]
    lacks_an_end = others and unmarked_ends(likeliest_meanings(table.rows, options.symbols), options)
    title = read_surroundings(others, table, options, has_both_ends=not lacks_an_end)
    _check_it_stands_out(block, table)
    reading = choose_reading(table, options)
    return reading.puzzle, title, reading.note


def _check_it_stands_out(block: Block, table: Table) -> None:
    """Refuse rows that may be mere decoration: an underline among words, or a gap under a title."""
    others, first = [line for line in (*block.above, *block.below) if line.text.strip()], table.rows[0][0]
    if others and len(counts_of(table.rows)) == 1 and (len(table.rows) == 1 or len(others) > len(table.rows)):
        raise first.error("no board was found: the only rows among this text are of a single symbol")
    delimiter = delimiter_of(block.body)
    under_title = delimiter and block.above and delimiter in block.above[-1].text
    if under_title and first.line == block.body[0].number and not block.body[0].text.strip(PUNCTUATION):
        raise first.error("this empty row could be free squares or a gap under the title")


def _refusal(error: InputError, block: Block, options: ReadOptions) -> BoardRefused:
    """The error, with the options that could settle it. None can if the rows make no rectangle."""
    refusal, mode = BoardRefused(str(error)), options.mode or stated_mode(block.above, block.below)
    with suppress(InputError):
        if mode is Mode.NUMBERS or is_numbered(block.body, options):
            return refusal_of_numbers(error, split_numbers(block.body, options.symbols)[0], options)
        refusal = refusal_of_maze(error, split_tokens(block.body, options.symbols), options)
    if mode is None:
        try:
            _read_numbers(block, options)
            return BoardRefused(f"{error}; it would load as a board with numbers", advice=AS_NUMBERS)
        except InputError as other:
            if isinstance(other, NumbersMissing) and "1" in refusal.unknown:
                return BoardRefused(str(other))  # It is a numbers board that is not finished.
    return refusal


def _noting_modes(boards: list[LoadedBoard]) -> list[LoadedBoard]:
    """Add a note to classic boards that follow one whose `mode:` may have been meant for all."""
    if not boards[0].states_mode or boards[0].puzzle.mode not in (Mode.FILL, Mode.NUMBERS):
        return boards
    remark = "A mode holds only for the board below it, so this one is classic."
    return [
        board.replace(note=f"{board.note} {remark}".strip())
        if board.puzzle.mode == Mode.CLASSIC and not board.states_mode
        else board
        for board in boards
    ]
