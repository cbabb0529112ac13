"""The boards that a command was given."""

from collections.abc import Iterator, Sequence

from maze_tui.cli.streams import warn
from maze_tui.notation.reader.symbols import LoadedBoard, ReadOptions
from maze_tui.notation.sources import read_boards, source_name


def each_board(sources: Sequence[str], options: ReadOptions) -> Iterator[LoadedBoard]:
    """What was assumed goes to standard error, once for a run of boards that are alike in it."""
    for source in sources:
        said = ""
        for board in read_boards(source, options):
            if board.note and board.note != said:
                warn(f"{source_name(source)}: {board.note}")
            said = board.note
            yield board
