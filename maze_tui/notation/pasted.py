"""What a text that was typed or pasted stands for: a file, a code among other words, or boards."""

import os
import re
import shlex
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from maze_tui.errors import InputError
from maze_tui.notation.codes import find_code, from_code
from maze_tui.notation.reader.symbols import BoardRefused, LoadedBoard, ReadOptions
from maze_tui.notation.sources import boards_in, read_boards

LONGEST_PATH = 4096

_LIKE_A_PATH = re.compile(r".*(\w[/\\]|[/\\]\w|\w\.[a-z]{3})")


@dataclass(frozen=True)
class Pasted:
    """The boards that a text stands for, or else why it was refused. An empty text has neither."""

    boards: Sequence[LoadedBoard] = ()
    is_code: bool = False
    refusal: str = ""
    unknown: Mapping[str, int] = field(default_factory=dict)
    """The symbols that need a meaning, with their counts."""


def read_pasted(text: str, options: ReadOptions) -> Pasted:
    try:
        if path := path_in(text):
            # A pipe or a device might never answer.
            if os.path.exists(path) and not os.path.isfile(path):
                raise InputError(f"{text.strip()} is not a file")
            return Pasted(list(read_boards(path, options)))
        code = None if '"rows"' in text else find_code(text)  # A board as JSON has its code in it.
        if code:
            return Pasted([LoadedBoard(from_code(code))], is_code=True)
        return Pasted(boards_in(text, options) if text.strip() else ())
    except BoardRefused as refusal:
        return Pasted(refusal=str(refusal), unknown=refusal.unknown)
    except InputError as refusal:
        return Pasted(refusal=str(refusal))


def path_in(text: str) -> str | None:
    """The file that a text names, or seems meant to name. One that is dragged in comes quoted or as a URL."""
    typed = text.strip()
    if len(typed) > LONGEST_PATH or typed in ("-", ".", ".."):
        return None
    spellings = [typed, typed.strip("\"'"), typed.replace("\n", "")]
    with suppress(ValueError):
        if typed.startswith("file://"):
            spellings.append(unquote(urlsplit(typed).path))
        elif len(words := shlex.split(typed)) == 1:
            spellings += words
    paths = [os.path.expanduser(spelling) for spelling in spellings]
    is_missing = "\n" not in typed and _LIKE_A_PATH.match(typed) and not find_code(typed)
    return next(filter(os.path.exists, paths), paths[1] if is_missing else None)
