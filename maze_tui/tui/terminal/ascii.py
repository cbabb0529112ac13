"""A filter that turns everything drawn into ASCII, one character for one."""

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
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment
            if segment.text.isascii()
            else segment._replace(text="".join(map(_stand_in, segment.text)))
            for segment in segments
        ]


def _stand_in(char: str) -> str:
    return char if char.isascii() else _TABLE.get(char) or "?" * cell_len(char)
