"""The commands and options that `maze` accepts, and the checks on their values."""

import argparse
import math
import re
from contextlib import suppress
from datetime import date
from typing import NoReturn

from maze_tui import __version__
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.errors import InputError
from maze_tui.notation.reader.symbols import Meanings, ReadOptions, parse_symbols
from maze_tui.play.lessons import LESSONS
from maze_tui.play.settings import KEY_SETS
from maze_tui.rules.grid import Square
from maze_tui.rules.modes import Level, Mode

MODES = [mode.value for mode in Mode]
LEVELS = [level.value for level in Level]
BOARD_HELP = "a file, a code, or - for standard input"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def parse_arguments(arguments: list[str]) -> argparse.Namespace:
    # Abbreviations are off: a flag added later would break a script that used one.
    parser = _Parser(prog="maze", description="A path puzzle. With no command, play.", allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"maze {__version__}")
    parser.add_argument("--board", help="play this board: a file or a code")
    _add_read_options(parser)
    _add_deal_options(parser)
    _add_play_options(parser)
    _add_commands(parser)
    options = parser.parse_args(arguments)
    if options.command and arguments[0] != options.command:
        parser.error(f"options go after the command: maze {options.command} {arguments[0]} ...")
    for name in ("level", "size", "seed"):
        if options.board is not None and getattr(options, name) is not None:
            parser.error(f"--{name} cannot be used with --board")
    for name in ("symbols", "start", "exit"):
        if not options.command and options.board is None and getattr(options, name) is not None:
            parser.error(f"--{name} goes with --board")
    options.mode = Mode(options.mode) if options.mode else None
    return options


def asks_for_a_deal(options: argparse.Namespace) -> bool:
    return any(getattr(options, name) is not None for name in ("mode", "level", "size", "seed"))


def spec_asked_for(options: argparse.Namespace) -> BoardSpec:
    """The kind of board that --mode, --level and --size ask for, with the defaults filled in."""
    mode, level = options.mode or Mode.CLASSIC, Level(options.level or Level.EASY)
    return BoardSpec(mode, level, *options.size) if options.size else BoardSpec.preset(mode, level)


def read_options(options: argparse.Namespace) -> ReadOptions:
    return ReadOptions(options.mode, options.symbols or {}, options.start, options.exit)


def _add_commands(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(dest="command", title="commands", metavar="[COMMAND]")

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)

    daily = command("daily", "play the day's board")
    daily.add_argument(
        "--date", type=_date, metavar="YYYY-MM-DD", help="an earlier one; it adds to no streak"
    )
    _add_play_options(daily)

    learn = command("learn", "play a lesson")
    learn.add_argument("lesson", nargs="?", type=_lesson, metavar="N", help="which one (default the next)")
    _add_play_options(learn)

    generate = command("generate", "print new boards")
    generate.add_argument("--count", type=_count, default=1, metavar="N", help="how many (default 1)")
    generate.add_argument("--json", action="store_true", help="write JSON Lines")
    _add_deal_options(generate)

    solve = command("solve", "print par and a best route")
    solve.add_argument("boards", nargs="+", metavar="BOARD", help=BOARD_HELP)
    solve.add_argument("--explain", action="store_true", help="reason out a fill or numbers board")
    solve.add_argument("--json", action="store_true", help="write JSON Lines")

    check = command("check", "say whether a route wins")
    check.add_argument("source", metavar="BOARD", help=BOARD_HELP)
    check.add_argument(
        "route", nargs="+", metavar="ROUTE", help="letters or words, such as ddr or down,right"
    )
    check.add_argument("--json", action="store_true", help="write JSON Lines")

    sheet = command("sheet", "print worksheets and their answers, as HTML")
    sheet.add_argument("boards", nargs="+", metavar="BOARD", help=BOARD_HELP)
    sheet.add_argument("--title", default="Maze", metavar="TEXT", help="the heading of each page")

    for solving in (solve, check, sheet):
        solving.add_argument("--mode", choices=MODES, type=str.lower, help="override each board's mode")
        solving.add_argument(
            "--timeout", type=_seconds, default=10.0, metavar="S", help="seconds for each board (default 10)"
        )
        _add_read_options(solving)

    stats = command("stats", "print records and streaks")
    stats.add_argument("--json", action="store_true", help="write one JSON object")


def _add_read_options(parser: argparse.ArgumentParser) -> None:
    example = "such as 'barrier=1 free=0,. start=m exit=e gem=C'"
    parser.add_argument(
        "--symbols", type=_symbols, metavar="MEANINGS", help=f"what a file's symbols mean, {example}"
    )
    for end in ("start", "exit"):
        parser.add_argument(
            f"--{end}", type=_place, metavar="ROW,COLUMN", help=f"where the {end} is, counted from 1"
        )


def _add_deal_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--mode", choices=MODES, type=str.lower, help="what wins (default classic)")
    parser.add_argument("--level", choices=LEVELS, type=str.lower, help="how hard (default easy)")
    parser.add_argument(
        "--size", type=_size, metavar="N|ROWSxCOLUMNS", help="in place of the level's own size"
    )
    parser.add_argument("--seed", metavar="TEXT", help="the same text deals the same boards")


def _add_play_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--ascii", action="store_true", help="draw with ASCII only")
    parser.add_argument("--plain", action="store_true", help="play line by line")
    parser.add_argument("--keys", choices=KEY_SETS, help="the letters that move; arrows always do")


def _count(text: str) -> int:
    if not re.fullmatch("0*[1-9][0-9]{0,17}", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def _lesson(text: str) -> int:
    if text not in (str(lesson.number) for lesson in LESSONS):
        raise argparse.ArgumentTypeError(f"there is no lesson {text!r}: they are 1 to {len(LESSONS)}")
    return int(text)


def _symbols(text: str) -> Meanings:
    try:
        return parse_symbols(text)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _place(text: str) -> Square:
    if not (place := re.fullmatch(r"\s*0*([1-9][0-9]{0,8})\s*,\s*0*([1-9][0-9]{0,8})\s*", text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a row and a column counted from 1, such as 2,5")
    return Square(int(place[1]) - 1, int(place[2]) - 1)


def _size(text: str) -> tuple[int, int]:
    if not (sides := re.fullmatch("(-?[0-9]{1,18})(?:[xX×](-?[0-9]{1,18}))?", text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 7 or 7x9")
    return int(sides[1]), int(sides[2] or sides[1])


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above 0")


def _date(text: str) -> date:
    with suppress(ValueError):
        day = date.fromisoformat(text)
        if day.isoformat() == text:  # Python would also accept 20260131.
            return day
    raise argparse.ArgumentTypeError(f"{text!r} is not a date such as 2026-01-31")
