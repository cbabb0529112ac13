"""Characters out and in: stand-ins for what a terminal lacks, and Latin letters from other keyboards."""

import os
import re
import unicodedata
from functools import lru_cache

from rich.cells import cell_len
from rich.color import Color as RichColor
from rich.color import ColorSystem
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

_STAND_INS = {
    "+": "╭╮╰╯┌┐└┘├┤┬┴┼",
    "-": "─▔╴╶",
    "=": "━╸╺",
    "#": "┃╹╻┏┓┗┛┣┫┳┻╋■",
    "~": "╌",
    ":": "╎□░",
    "x": "×",
    "%": "▒",
    "|": "│▊▎╵╷",
    "<": "←‹",
    ">": "→›▸",
    "^": "↑",
    "v": "↓✓",
    "o": "•☆",
    "O": "●○",
    "*": "★",
    ".": "…·⌜⌝",
    "'": "⌞⌟",
    " ": "▁▂▃▄▅▆▇█▉▋▌▍▏",
}
_TABLE = {char: plain for plain, chars in _STAND_INS.items() for char in chars}


class AsciiFilter(LineFilter):
    """Turns everything that is drawn into ASCII, one character for one."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(re.sub(r"[^\0-\x7f]", _stand_in, text), style) for text, style, _ in segments]


def _stand_in(found: re.Match[str]) -> str:
    return _TABLE.get(found[0]) or "?" * cell_len(found[0])


def is_linux_console() -> bool:
    return os.environ.get("TERM", "").partition("-")[0] == "linux"


def blocks_leave_seams() -> bool:
    """Whether this terminal is known to take block characters from its font."""
    return is_linux_console() or os.environ.get("TERM_PROGRAM") == "Apple_Terminal"


# The Linux console's own font has the characters of code page 437.
_CONSOLE_TABLE = str.maketrans(
    {
        **{char: plain for char, plain in _TABLE.items() if char not in "─│┌┐└┘├┤┬┴┼←→↑↓•·○■▄█▌▒░"},
        **dict(zip("━╸╺┃╹╻┏┓┗┛┣┫┳┻╋", "═══║║║╔╗╚╝╠╣╦╩╬", strict=True)),
        **dict(zip("╭╮╰╯⌜⌝⌞⌟╴╶╵╷▔▁", "┌┐└┘┌┐└┘──││──", strict=True)),
        **dict(zip("▘▝▖▗▚▞▛▜▙▟", "▀▀▄▄▒▒████", strict=True)),
        **dict(zip("‹›▸●□✓", "◄►►♦○√", strict=True)),
    }
)
_BLACK, _GREY = 0, 8


class LinuxConsoleFilter(LineFilter):
    """Replaces the characters that the Linux console lacks, and keeps black text black."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            Segment(text.translate(_CONSOLE_TABLE), style and _console_style(style), control)
            for text, style, control in segments
        ]


@lru_cache(1024)
def _console_style(style: Style) -> Style:
    """The console shows bold as a brighter colour, which turns black into grey."""
    if style.reverse and style.color and style.bgcolor:
        # It has no bright backgrounds either, so a grey one is black, and so should its reverse be.
        ink = "black" if _number(style.bgcolor) == _GREY else style.bgcolor
        style += Style(color=ink, bgcolor=style.color, reverse=False)
    return style + Style(bold=False) if style.color and _number(style.color) == _BLACK else style


def _number(colour: RichColor) -> int | None:
    """Which of the 16 colours it is shown as."""
    return colour.downgrade(ColorSystem.STANDARD).number


_LATIN = "qwertyuiopasdfghjklzxcvbnm"
_LAYOUTS = [
    dict(zip(letters, _LATIN, strict=True))
    for letters in ("йцукенгшщзфывапролдячсмить", ";ςερτυθιοπασδφγηξκλζχψωβνμ", "/'קראטוןםפשדגכעיחלךזסבהנמצ")
]
_PUNCTUATION = {"semicolon": ";", "slash": "/", "apostrophe": "'"}


class Keyboard:
    """Undoes Caps Lock, an input method's full-width forms, and the Russian, Greek and Hebrew layouts.

    Those layouts put punctuation on some letter keys. It is read by the layout of the last letter typed.
    """

    def __init__(self) -> None:
        self._layout: dict[str, str] = {}

    def latin(self, key: str) -> str:
        """The lower-case Latin letter on the same key, or else the key as it is."""
        *modifiers, name = key.split("+")
        name = _usual_width(name)
        if len(name) == 1 and name.isalpha():
            name = name.lower()
            self._layout = next((layout for layout in _LAYOUTS if name in layout), {})
        elif _PUNCTUATION.get(name, "") in self._layout:
            name = _PUNCTUATION[name]
        else:
            return "+".join([*modifiers, name])
        # Shift alone only makes a capital, but Ctrl+Shift+C is not Ctrl+C.
        held = [modifier for modifier in modifiers if modifier != "caps_lock"]
        if held == ["shift"]:
            held = []
        return "+".join([*held, self._layout.get(name, name)])


def _usual_width(name: str) -> str:
    """Textual names a letter or a digit by itself, and any other character by its name in Unicode."""
    if len(name) == 1 and unicodedata.east_asian_width(name) == "F":
        return unicodedata.normalize("NFKC", name)
    return "space" if name == "ideographic_space" else name.removeprefix("fullwidth_")
