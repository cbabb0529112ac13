"""Boards read from text, as people save them. What is inferred is said, and what is in doubt is refused.

The steps are modules of `reader`, in this order: `blocks`, `layouts`, `surroundings` and `readings`.
"""

from maze_tui.errors import InputError
from maze_tui.notation.reader.blocks import Alphabet, Block, alphabets, find_blocks, find_rows, lines_of
from maze_tui.notation.reader.layouts import delimiter_of, split_tokens
from maze_tui.notation.reader.readings import choose_reading
from maze_tui.notation.reader.surroundings import read_surroundings
from maze_tui.notation.reader.symbols import EMOJI_STYLE, LoadedBoard, ReadOptions
from maze_tui.notation.reader.tokens import PUNCTUATION, Table
from maze_tui.rules.puzzle import Mode, Puzzle


def parse_board(text: str, mode: Mode | None = None) -> Puzzle:
    """Read one board. Raises `InputError` with the line, column and cause."""
    first, *others = parse_boards(text, ReadOptions(mode))
    if others:
        raise InputError(f"line {others[0].line}, column 1: a second board, with a second start")
    return first.puzzle


def parse_boards(text: str, options: ReadOptions) -> list[LoadedBoard]:
    """Read every board in a text, by the first alphabet that accounts for all lines. Raises `InputError`."""
    lines = lines_of(text.replace(EMOJI_STYLE, ""), options.checkpoint)
    refusals: dict[tuple[int, ...], InputError] = {}
    for alphabet in alphabets(lines, options):
        rows = tuple(find_rows(lines, alphabet, options))
        if rows not in refusals:
            try:
                blocks = find_blocks(lines, rows, alphabet, options)
                return _noting_modes([_read_block(block, alphabet, options) for block in blocks])
            except InputError as refusal:
                refusals[rows] = refusal
    # Report the error of the first alphabet that found at least half as much of a board as any other.
    sizes = {rows: sum(len(lines[at].text) for at in rows) for rows in refusals}
    raise next(refusals[rows] for rows in refusals if 2 * sizes[rows] >= max(sizes.values()))


def _read_block(block: Block, alphabet: Alphabet, options: ReadOptions) -> LoadedBoard:
    options.checkpoint()
    table = split_tokens(block.body, options.symbols)
    table, mode, title = read_surroundings(block, table, alphabet, options)
    _check_it_stands_out(block, table)
    reading = choose_reading(table, options._replace(mode=mode))
    return LoadedBoard(reading.puzzle, title, reading.note, table.rows[0][0].line)


def _noting_modes(boards: list[LoadedBoard]) -> list[LoadedBoard]:
    """Add a note to classic boards that follow a fill board, whose `mode:` may have been meant for all."""
    if boards[0].puzzle.mode != Mode.FILL:
        return boards
    remark = "A mode is stated for one board only, so this one is classic."
    return [
        board._replace(note=f"{board.note} {remark}".strip()) if board.puzzle.mode == Mode.CLASSIC else board
        for board in boards
    ]


def _check_it_stands_out(block: Block, table: Table) -> None:
    """Refuse rows that may be mere decoration: an underline among words, or a gap under a title."""
    others = [line for line in (*block.above, *block.below) if line.text.strip()]
    symbols, first = {token.symbol for row in table.rows for token in row}, table.rows[0][0]
    if others and len(symbols) == 1 and (len(table.rows) == 1 or len(others) > len(table.rows)):
        raise first.error("there is no board here, only words and a line of one symbol")
    delimiter = delimiter_of(block.body)
    under_title = delimiter and block.above and delimiter in block.above[-1].text
    if under_title and first.line == block.body[0].number and not block.body[0].text.strip(PUNCTUATION):
        raise first.error("this empty row could be free squares or a gap under the title")
