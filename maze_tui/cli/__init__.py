"""The `maze` command: parse the arguments, run one command, and turn errors into exit statuses."""

import errno
import gc
import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from maze_tui.cli.arguments import parse_arguments, read_options, spec_asked_for
from maze_tui.cli.streams import each_board, usable_streams, warn
from maze_tui.errors import BoardRefused, InputError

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
        warn(str(error), error.advice if isinstance(error, BoardRefused) else "")
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if sys.stdout:
            # Python flushes once more on its way out, and would complain again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # Windows reports a write to a closed pipe as an invalid argument.
        if isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL):
            return PIPE_CLOSED
        warn(f"input or output failed: {error.strerror}")
        return OUTPUT_FAILED


def _run(options: Namespace) -> int:
    """Each command is imported only once it is chosen, which saves the others 10 to 30 ms."""
    match options.command:
        case "generate":
            from maze_tui.cli.generate import generate

            return generate(spec_asked_for(options), options.count, options.seed, options.json)
        case "solve" | "check":
            from maze_tui.cli.solve import check_route, solve_boards

            return solve_boards(options) if options.command == "solve" else check_route(options)
        case "sheet":
            from maze_tui.cli.sheet import sheet

            return sheet(each_board(options.boards, read_options(options)), options.title, options.timeout)
        case "stats":
            from maze_tui.cli.stats import stats

            return stats(options.json)
        case "import":
            from maze_tui.cli.importing import import_data

            return import_data(options.path)
        case _:
            # Imports make objects that stay for good, so `launch` looks for garbage only after its own.
            gc.disable()
            from maze_tui.cli.launch import launch

            return launch(options)
