"""Reads boards from text, as people write it. The steps are in `reader`."""

from contextlib import suppress
from dataclasses import replace

from maze_tui.errors import InputError
from maze_tui.notation.reader.blocks import Block, find_blocks
from maze_tui.notation.reader.layouts import delimiter_of, split_tokens
from maze_tui.notation.reader.lines import lines_of
from maze_tui.notation.reader.numbers import is_numbered, numbers_puzzle, split_numbers
from maze_tui.notation.reader.readings import choose_reading
from maze_tui.notation.reader.refusals import needing, needs_of_maze, needs_of_numbers, trial
from maze_tui.notation.reader.rows import find_rows
from maze_tui.notation.reader.surroundings import places_stated, read_surroundings, stated_mode
from maze_tui.notation.reader.symbols import BoardRefused, LoadedBoard, ReadOptions
from maze_tui.notation.reader.tokens import PUNCTUATION, TOO_MANY, Table, counts_of, note_of
from maze_tui.rules.puzzle import Mode, Puzzle

TOP_LINES = 3 * TOO_MANY


def parse_board(text: str, mode: Mode | None = None) -> Puzzle:
    """Read one board. Raises `InputError` with the line, column and cause."""
    first, *others = parse_boards(text, ReadOptions(mode))
    if others:
        raise InputError(f"line {others[0].line}, column 1: a second board, with a second start")
    return first.puzzle


def parse_boards(text: str, options: ReadOptions) -> list[LoadedBoard]:
    """Read every board in a text. Raises `BoardRefused`."""
    boards = []
    try:
        for block in find_blocks(lines_of(_enough_of(text, options)), options):
            try:
                boards.append(_read(block, options))
            except InputError as refusal:
                raise _with_needs(refusal, block, options) from None
    except BoardRefused:
        raise
    except InputError as refusal:
        raise BoardRefused(str(refusal)) from None
    return _noting_modes(boards)


def _enough_of(text: str, options: ReadOptions) -> str:
    """The text, or only its top if that already has too many rows, so that it is refused at once."""
    if not text.strip():
        return ""
    top = "\n".join(text.split("\n", TOP_LINES)[:TOP_LINES])
    rows = find_rows(lines_of(top), options) if len(top) < len(text) / 2 else []
    is_one_tall_board = len(rows) > 2 * TOO_MANY and rows[-1] - rows[0] < len(rows)
    return top if is_one_tall_board else text


def _read(block: Block, options: ReadOptions) -> LoadedBoard:
    options = replace(options, mode=options.mode or stated_mode(block.above, block.below))
    if options.mode is not Mode.NUMBERS:
        try:
            return _read_maze(block, options)
        except InputError:
            if not is_numbered(block.body, options):
                raise
    table, walls = split_numbers(block.body, options.symbols)
    puzzle = numbers_puzzle(table, walls, options)
    title = read_surroundings([*block.above, *block.below], table, options)
    if not options.mode:
        table.assumed.insert(0, f"the mode is numbers, since each of 1 to {len(puzzle.numbers)} stands once")
    return LoadedBoard(puzzle, title, note_of(table.assumed), table.rows[0][0].line, bool(options.mode))


def _read_maze(block: Block, options: ReadOptions) -> LoadedBoard:
    table = split_tokens(block.body, options.symbols)
    title = read_surroundings([*block.above, *block.below], table, options)
    _check_it_stands_out(block, table)
    reading = choose_reading(table, options)
    return LoadedBoard(reading.puzzle, title, reading.note, table.rows[0][0].line, bool(options.mode))


def _check_it_stands_out(block: Block, table: Table) -> None:
    """Refuse rows that may be mere decoration: an underline among words, or a gap under a title."""
    others, first = [line for line in (*block.above, *block.below) if line.text.strip()], table.rows[0][0]
    if others and len(counts_of(table.rows)) == 1 and (len(table.rows) == 1 or len(others) > len(table.rows)):
        raise first.error("no board was found: the only rows among this text are of a single symbol")
    delimiter = delimiter_of(block.body)
    under_title = delimiter and block.above and delimiter in block.above[-1].text
    if under_title and first.line == block.body[0].number and not block.body[0].text.strip(PUNCTUATION):
        raise first.error("this empty row could be free squares or a gap under the title")


def _with_needs(refusal: InputError, block: Block, given: ReadOptions) -> BoardRefused:
    """The refusal, with the options that could settle it. None can if the rows make no rectangle."""

    def read(options: ReadOptions) -> Puzzle:
        return _read(block, options).puzzle

    with suppress(InputError):
        mode, as_numbers = (
            given.mode or stated_mode(block.above, block.below),
            replace(given, mode=Mode.NUMBERS),
        )
        if not mode and trial(read, as_numbers):
            return needing(InputError(f"{refusal}; it would load as a board with numbers"), as_numbers, {})
        if mode is Mode.NUMBERS or is_numbered(block.body, given):
            return needs_of_numbers(refusal, split_numbers(block.body, given.symbols)[0], given, read)
        places = places_stated([*block.above, *block.below])
        return needs_of_maze(refusal, split_tokens(block.body, given.symbols), places, given, read)
    return BoardRefused(str(refusal))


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
