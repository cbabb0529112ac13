"""The command line's grammar."""

import argparse
from typing import NoReturn

from maze_tui import __version__
from maze_tui.errors import InputError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def parse_arguments(arguments: list[str]) -> argparse.Namespace:
    # Abbreviations are off: a flag added later would break a script that used one.
    parser = _Parser(prog="maze", description="A path puzzle. With no command, play.", allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"maze {__version__}")
    parser.add_argument("--board", help="play the board in this file")
    _add_deal_options(parser)
    _add_play_options(parser)
    commands = parser.add_subparsers(dest="command", title="commands", metavar="[COMMAND]")

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)

    generate = command("generate", "print new boards")
    generate.add_argument("--count", type=_count, default=1, metavar="N", help="how many (default 1)")
    generate.add_argument("--json", action="store_true", help="write JSON Lines")
    _add_deal_options(generate)

    solve = command("solve", "print par and a best route")
    solve.add_argument("boards", nargs="+", metavar="BOARD", help="a file, or - for standard input")
    solve.add_argument("--json", action="store_true", help="write JSON Lines")

    options = parser.parse_args(arguments)
    if options.command and arguments[0] != options.command:
        parser.error(f"options go after the command: maze {options.command} {arguments[0]} ...")
    if options.board is not None and options.seed is not None:
        parser.error("--seed cannot be used with --board")
    return options


def _add_deal_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", metavar="TEXT", help="the same text deals the same boards")


def _add_play_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--plain", action="store_true", help="play line by line")
    parser.add_argument(
        "--keys", choices=["lrud", "wasd", "vi"], help="the letters that move; arrows always do"
    )


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)
