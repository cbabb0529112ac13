"""The commands and options that `maze` accepts, and the checks on their values."""

import math
import os
import re
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date
from difflib import get_close_matches
from itertools import takewhile
from typing import Any, NoReturn

from maze_tui import __version__
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.errors import InputError, printable
from maze_tui.notation.reader.symbols import Meanings, ReadOptions, parse_symbols
from maze_tui.play.lessons import LESSONS, Lesson
from maze_tui.play.settings import KEY_SETS
from maze_tui.progress.skills import PRACTICE_RULES
from maze_tui.rules.grid import Square
from maze_tui.rules.modes import Level, Mode

MODE_NAMES = [mode.value for mode in Mode]
LEVEL_NAMES = [level.value for level in Level]
RULES = {rule.slug: rule for rule in PRACTICE_RULES}
BOARD_HELP = "a file, a code, or - for standard input"
EXAMPLES = """examples:
  maze                              play; m, then Open, designs a board of your own
  maze daily                        play the day's board
  maze --mode numbers --level hard  play a board to reason out
  maze handout.txt                  play the boards of a file
  maze solve handout.txt --explain  see whether a board has one route, and why
  maze generate --mode numbers --count 12 --json | maze sheet - > sheet.html"""

_OPTION = re.compile(r"(--?[a-zA-Z][\w-]*)(=.*)?")


class _Parser(ArgumentParser):
    """A parser that raises `InputError`, and says what a mistyped option may have meant."""

    def __init__(self, name: str, purpose: str, **settings: Any) -> None:
        self.flags: list[str] = []
        # Abbreviations are off: a flag added later would break a script that used one.
        super().__init__(prog=name, description=purpose, allow_abbrev=False, **settings)

    def add_argument(self, *names: str, **settings: Any) -> Action:
        action = super().add_argument(*names, **settings)
        self.flags += action.option_strings
        return action

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")

    def refuse_dashes_as_values(self, arguments: list[str]) -> None:
        """Raise `InputError` for `--count=--`, which Python 3.11 reads as an empty list, unchecked."""
        for argument in takewhile(lambda argument: argument != "--", arguments):
            flag, _, value = argument.partition("=")
            if flag in self.flags and value == "--":
                self.error(f"'--' cannot be the value of {flag}")

    def refuse_unknown_options(self, arguments: list[str], others: Iterable["_Parser"]) -> None:
        """Raise `InputError` for a mistyped or misplaced option. argparse would blame the word after it."""
        for argument in takewhile(lambda argument: argument != "--", arguments):
            option = _OPTION.fullmatch(argument)
            if option and option[1] not in self.flags:
                owners = [parser.prog for parser in others if option[1] in parser.flags]
                if owners:
                    self.error(f"{option[1]} goes with {' or '.join(map(repr, owners))}")
                self.error(f"there is no option {option[1]}{_did_you_mean(option[1], self.flags)}")


class _MainParser(_Parser):
    """The parser for `maze` with no command. Its help ends by saying where games are saved."""

    def format_help(self) -> str:
        from maze_tui.storage.files import NoHome, data_file  # Saves the commands that save nothing 15 ms.

        try:
            path = printable(os.path.realpath(data_file()))
            saving = f"Games are saved in {path}\nMAZE_TUI_HOME names another folder."
        except NoHome as error:
            saving = f"Games are not saved: {error}."
        return f"{super().format_help()}\n{saving}\n"


def parse_arguments(arguments: list[str]) -> Namespace:
    commands = _command_parsers()
    main = _main_parser(commands)
    if arguments and arguments[0] in commands:
        name, *rest = arguments
        commands[name].refuse_unknown_options(rest, [main, *commands.values()])
        commands[name].refuse_dashes_as_values(rest)
        # A command gets the main options too, at their defaults.
        options = commands[name].parse_args(rest, main.parse_args([]))
        options.command = name
    else:
        options = _parse_play(main, commands, arguments)
    if options.command == "help":
        if options.topic and options.topic not in commands:
            main.error(f"there is no command {options.topic!r}{_did_you_mean(options.topic, commands)}")
        commands.get(options.topic, main).parse_args(["--help"])
    options.mode = Mode(options.mode) if options.mode else None
    return options


def _parse_play(main: _Parser, commands: Mapping[str, _Parser], arguments: list[str]) -> Namespace:
    first = arguments[0] if arguments else ""
    if first == "play" and not os.path.exists(first):
        main.error("there is no command 'play': leave it out, and maze plays")
    if first.isalpha() and not os.path.exists(first):
        main.error(f"there is no command or file {first!r}{_did_you_mean(first, [*commands, *main.flags])}")
    main.refuse_dashes_as_values(arguments)
    options, left_over = main.parse_known_args(arguments)
    if options.source in commands:
        commands[options.source].refuse_unknown_options(arguments, [main, *commands.values()])
        main.error(f"options go after the command: maze {options.source} {first} ...")
    main.refuse_unknown_options(arguments, commands.values())
    if left_over or (options.source is not None and options.board is not None):
        extra = (left_over or [options.source])[0]
        main.error(f"one board is played at a time, so {extra!r} is one too many")
    if options.source is not None:
        options.board = options.source
    for name in ("level", "size", "seed"):
        if options.board is not None and getattr(options, name) is not None:
            main.error(f"--{name} cannot be used with --board")
    for name in ("symbols", "start", "exit"):
        if options.board is None and getattr(options, name) is not None:
            main.error(f"--{name} goes with --board")
    return options


def _did_you_mean(typed: str, known: Iterable[str]) -> str:
    # The dashes are left out, or every long option would look a little like every other.
    by_name = {word.lstrip("-").lower(): word for word in known}
    close = get_close_matches(typed.lstrip("-").lower(), by_name, n=1)
    return f"; did you mean {by_name[close[0]]}?" if close else ""


def asks_for_a_deal(options: Namespace) -> bool:
    return any(getattr(options, name) is not None for name in ("mode", "level", "size", "seed"))


def spec_asked_for(options: Namespace) -> BoardSpec:
    """The kind of board that --mode, --level and --size ask for, with the defaults filled in."""
    mode, level = options.mode or Mode.CLASSIC, Level(options.level or Level.EASY)
    return BoardSpec(mode, level, *options.size) if options.size else BoardSpec.preset(mode, level)


def read_options(options: Namespace) -> ReadOptions:
    return ReadOptions(options.mode, options.symbols or {}, options.start, options.exit)


def _main_parser(commands: Mapping[str, _Parser]) -> _Parser:
    listing = "\n".join(f"  {name:10}{parser.description}" for name, parser in commands.items())
    parser = _MainParser(
        "maze",
        f"A path puzzle. With no command, play.\n\ncommands:\n{listing}",
        usage="maze [BOARD] [OPTIONS]\n       maze COMMAND ...",
        epilog=EXAMPLES,
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.set_defaults(command=None)
    parser.add_argument("source", nargs="?", metavar="BOARD", help="play this board: a file or a code")
    parser.add_argument("-V", "--version", action="version", version=f"maze {__version__}")
    parser.add_argument("--board", help="play BOARD, even if it is named like a command")
    _add_read_options(parser)
    _add_deal_options(parser)
    _add_play_options(parser)
    return parser


def _command_parsers() -> dict[str, _Parser]:
    commands: dict[str, _Parser] = {}

    def command(name: str, purpose: str) -> _Parser:
        commands[name] = _Parser(f"maze {name}", purpose)
        return commands[name]

    daily = command("daily", "play the day's board")
    daily.add_argument(
        "--date", type=_date, metavar="YYYY-MM-DD", help="an earlier one; it adds to no streak"
    )

    learn = command("learn", "play a lesson")
    about = "a title, such as look-ahead (default the next)"
    learn.add_argument("lesson", nargs="?", type=_lesson, metavar="LESSON", help=about)

    practice = command("practice", "practise one rule of reasoning")
    practice.add_argument("rule", nargs="?", type=_rule, metavar="RULE", help=", ".join(RULES))
    practice.add_argument("--seed", metavar="TEXT", help="the same text deals the same positions")
    for playing in (daily, learn, practice):
        _add_play_options(playing)

    generate = command("generate", "print new boards")
    generate.add_argument("--count", type=_count, default=1, metavar="N", help="how many (default 1)")
    _add_deal_options(generate)

    solve = command("solve", "print par and a best route")
    solve.add_argument("boards", nargs="+", metavar="BOARD", help=BOARD_HELP)
    solve.add_argument(
        "--explain", action="store_true", help="give the steps, routes and level of a fill or numbers board"
    )

    check = command("check", "say whether a route wins")
    check.add_argument("source", metavar="BOARD", help=BOARD_HELP)
    check.add_argument(
        "route", nargs="+", metavar="ROUTE", help="letters or words, such as ddr or down,right"
    )
    for printing in (generate, solve, check):
        printing.add_argument("--json", action="store_true", help="write JSON Lines")

    sheet = command("sheet", "print worksheets and their answers, as HTML")
    sheet.add_argument("boards", nargs="+", metavar="BOARD", help=BOARD_HELP)
    sheet.add_argument("--title", default="Maze", metavar="TEXT", help="the heading of each page")

    for solving in (solve, check, sheet):
        solving.add_argument("--mode", choices=MODE_NAMES, type=str.lower, help="override each board's mode")
        solving.add_argument(
            "--timeout", type=_seconds, default=10.0, metavar="S", help="seconds for each board (default 10)"
        )
        _add_read_options(solving)

    stats = command("stats", "print records and streaks")
    stats.add_argument("--json", action="store_true", help="write one JSON object")

    importing = command("import", "add the wins and games of another data file")
    importing.add_argument("path", metavar="PATH", help="a data file, or the folder that holds it")

    helping = command("help", "show this help, or a command's")
    helping.add_argument("topic", nargs="?", metavar="COMMAND", help="which command")
    return commands


def _add_read_options(parser: ArgumentParser) -> None:
    example = "such as 'barrier=1 free=0,. start=m exit=e gem=C'"
    parser.add_argument(
        "--symbols", type=_symbols, metavar="MEANINGS", help=f"what a file's symbols mean, {example}"
    )
    for end in ("start", "exit"):
        parser.add_argument(
            f"--{end}", type=_place, metavar="ROW,COLUMN", help=f"where the {end} is, counted from 1"
        )


def _add_deal_options(parser: ArgumentParser) -> None:
    parser.add_argument("--mode", choices=MODE_NAMES, type=str.lower, help="what wins (default classic)")
    parser.add_argument("--level", choices=LEVEL_NAMES, type=str.lower, help="how hard (default easy)")
    parser.add_argument(
        "--size", type=_size, metavar="N|ROWSxCOLUMNS", help="in place of the level's own size"
    )
    parser.add_argument("--seed", metavar="TEXT", help="the same text deals the same boards")


def _add_play_options(parser: ArgumentParser) -> None:
    parser.add_argument("--ascii", action="store_true", help="draw with ASCII only")
    parser.add_argument("--plain", action="store_true", help="play line by line")
    parser.add_argument("--keys", choices=KEY_SETS, help="the letters that move; arrows always do")


def _count(text: str) -> int:
    if not re.fullmatch("0*[1-9][0-9]{0,17}", text):
        raise ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def _lesson(text: str) -> Lesson:
    for lesson in LESSONS:
        if text.lower() in (str(lesson.number), lesson.slug, lesson.title):
            return lesson
    titles = ", ".join(lesson.slug for lesson in LESSONS)
    raise ArgumentTypeError(f"there is no lesson {text!r}: they are 1 to {len(LESSONS)}, or {titles}")


def _rule(text: str) -> Rule:
    if text.lower() not in RULES:
        raise ArgumentTypeError(f"there is no rule {text!r} to practise: they are {', '.join(RULES)}")
    return RULES[text.lower()]


def _symbols(text: str) -> Meanings:
    try:
        return parse_symbols(text)
    except InputError as error:
        raise ArgumentTypeError(str(error)) from None


def _place(text: str) -> Square:
    place = re.fullmatch(r"\s*0*([1-9][0-9]{0,8})\s*,\s*0*([1-9][0-9]{0,8})\s*", text)
    if not place:
        raise ArgumentTypeError(f"{text!r} is not a row and a column counted from 1, such as 2,5")
    return Square(int(place[1]) - 1, int(place[2]) - 1)


def _size(text: str) -> tuple[int, int]:
    sides = re.fullmatch("(-?[0-9]{1,18})(?:[xX×](-?[0-9]{1,18}))?", text)
    if not sides:
        raise ArgumentTypeError(f"{text!r} is not a size such as 7 or 7x9")
    return int(sides[1]), int(sides[2] or sides[1])


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise ArgumentTypeError(f"{text!r} is not a number of seconds above 0")


def _date(text: str) -> date:
    with suppress(ValueError):
        day = date.fromisoformat(text)
        if day.isoformat() == text:  # Python would also accept 20260131.
            return day
    raise ArgumentTypeError(f"{text!r} is not a date such as 2026-01-31")
