"""The board's colours, taken from the theme."""

from collections.abc import Mapping
from functools import cache

from textual.color import Color

from maze_tui.tui.themes import BOARD_COLOURS

BLACK, WHITE = "#000000", "#ffffff"
PIPE_STOPS = 5

_SIXTEEN = {
    BLACK: "floor barrier-mark",
    "#aaaaaa": "barrier dot",
    WHITE: "marker",
    "#55ffff": "gem pencil",
    "#55ff55": "exit advice",
    "#00aa00": "locked",
    "#ffff55": "supposed pipe-1",
    "#ff5555": "alarm pipe-2 pipe-3",
    "#5555ff": "pipe-4 pipe-5",
    "#aa0000": "broken",
    "#0000aa": "lit touched room-dark",
    "#aa00aa": "room-light",
}
"""With 16 colours a tint rounds to the background, so these are entries of the terminal's palette itself."""


class Palette:
    """Colours are `#rrggbb`, by the names in `BOARD_COLOURS`."""

    def __init__(self, variables: Mapping[str, str], few_colours: bool) -> None:
        self._blends = not few_colours
        if few_colours:
            self._colours = {name: colour for colour, names in _SIXTEEN.items() for name in names.split()}
        else:
            self._colours = {name: variables[f"board-{name}"] for name in BOARD_COLOURS}
            self._colours["floor"] = Color.parse(variables["surface"]).hex6

    def __getitem__(self, name: str) -> str:
        return self._colours[name]

    def pipe(self, progress: float) -> str:
        """From 0 at the start to 1 at par. Beyond that the gradient runs back."""
        stop, part = divmod((1 - abs(progress % 2 - 1)) * (PIPE_STOPS - 1), 1)
        before, after = (self[f"pipe-{min(int(stop) + step, PIPE_STOPS)}"] for step in (1, 2))
        return blend(before, after, part) if self._blends else before


def blend(colour: str, other: str, part: float) -> str:
    return Color.parse(colour).blend(Color.parse(other), part).hex6


@cache
def ink_on(colour: str) -> str:
    """Black or white, whichever has more contrast. One of them always has 4.5:1."""
    linear = (
        v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in Color.parse(colour).normalized
    )
    luminance = sum(weight * value for weight, value in zip((0.2126, 0.7152, 0.0722), linear, strict=True))
    return BLACK if luminance > 0.179 else WHITE
