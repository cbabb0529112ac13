"""Characters out and in: ASCII for terminals that need it, and Latin letters from other keyboards."""

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_STAND_INS = {
    "+": "╭╮╰╯┌┐└┘├┤┬┴┼",
    "-": "─▔╴╶",
    "=": "━╸╺",
    "#": "┃╹╻┏┓┗┛■",
    "~": "╌",
    ":": "╎□",
    "x": "×",
    "|": "│▊▎╵╷",
    "<": "←‹",
    ">": "→›▸",
    "^": "↑‸",
    "v": "↓",
    "o": "•☆",
    "O": "●○",
    "*": "★",
    ".": "…·",
    " ": "▁▂▃▄▅▆▇█▉▋▌▍▏",
}
_TABLE = {char: plain for plain, chars in _STAND_INS.items() for char in chars}


class AsciiFilter(LineFilter):
    """Turns everything that is drawn into ASCII, one character for one."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment
            if segment.text.isascii()
            else segment._replace(text="".join(map(_stand_in, segment.text)))
            for segment in segments
        ]


def _stand_in(char: str) -> str:
    return char if char.isascii() else _TABLE.get(char) or "?" * cell_len(char)


_LATIN = "qwertyuiopasdfghjklzxcvbnm"
_LAYOUTS = [
    dict(zip(letters, _LATIN, strict=True))
    for letters in ("йцукенгшщзфывапролдячсмить", ";ςερτυθιοπασδφγηξκλζχψωβνμ", "/'קראטוןםפשדגכעיחלךזסבהנמצ")
]
_PUNCTUATION = {"semicolon": ";", "slash": "/", "apostrophe": "'"}


class Keyboard:
    """Undoes Caps Lock, and the Russian, Greek and Hebrew layouts.

    Those put punctuation on some letter keys. It is read by the layout of the last letter typed.
    """

    def __init__(self) -> None:
        self._layout: dict[str, str] = {}

    def latin(self, key: str) -> str:
        """The lower-case Latin letter on the same key, or else the key as it is."""
        *modifiers, name = key.split("+")
        if len(name) == 1 and name.isalpha():
            name = name.lower()
            self._layout = next((layout for layout in _LAYOUTS if name in layout), {})
        elif _PUNCTUATION.get(name, "") in self._layout:
            name = _PUNCTUATION[name]
        else:
            return key
        held = [modifier for modifier in modifiers if modifier not in ("shift", "caps_lock")]
        return "+".join([*held, self._layout.get(name, name)])
