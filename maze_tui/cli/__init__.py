"""Arguments in, one command run. Each command's imports wait until it is chosen."""

import gc
import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from maze_tui.cli.arguments import parse_arguments, read_options, spec_asked_for
from maze_tui.cli.streams import usable_streams, warn
from maze_tui.errors import InputError

BAD_INPUT = 2
OUTPUT_FAILED = 74
INTERRUPTED = 130
PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run `maze` with these arguments, or else with those of the process, and return the exit status."""
    try:
        with usable_streams():
            return _run(parse_arguments(sys.argv[1:] if argv is None else list(argv)))
    except InputError as error:
        warn(str(error))
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if sys.stdout:
            # Python flushes once more on its way out, and would complain again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return PIPE_CLOSED
        warn(f"input or output failed: {error.strerror}")
        return OUTPUT_FAILED


def _run(options: Namespace) -> int:
    match options.command:
        case "generate":
            from maze_tui.cli.generate import generate

            return generate(spec_asked_for(options), options.count, options.seed, options.json)
        case "solve":
            from maze_tui.cli.boards import each_board
            from maze_tui.cli.solve import solve_boards

            boards = each_board(options.boards, read_options(options))
            return solve_boards(boards, options.timeout, options.json, options.explain)
        case "check":
            from maze_tui.cli.boards import each_board
            from maze_tui.cli.check import check
            from maze_tui.notation.moves import parse_route

            boards = each_board([options.source], read_options(options))
            return check(boards, parse_route(" ".join(options.route)), options.timeout, options.json)
        case "sheet":
            from maze_tui.cli.boards import each_board
            from maze_tui.cli.sheet import sheet

            return sheet(each_board(options.boards, read_options(options)), options.title, options.timeout)
        case "stats":
            from maze_tui.cli.stats import stats

            return stats(options.json)
        case _:
            # Launching makes much that lasts and little garbage. The front end switches this back on.
            gc.disable()
            from maze_tui.cli.launch import launch

            return launch(options)
