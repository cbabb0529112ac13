"""The colours: our two themes, and the board's palette. Other Textual themes borrow the board's colours."""

import os
from functools import cache
from typing import Any

from rich.color import ColorSystem
from textual.app import App
from textual.color import Color
from textual.theme import Theme

from maze_tui.frozen import Frozen

BOARD_COLOURS = {
    # name: (dark, light)
    "floor": ("#191d2d", "#ffffff"),
    "dot": ("#7f88a8", "#6f7590"),
    "barrier": ("#6673a0", "#7b84a6"),
    "barrier-mark": ("#a3acca", "#d9ddeb"),
    "marker": ("#ffffff", "#14172a"),
    "gem": ("#45dcf0", "#066488"),
    "exit": ("#4ade8b", "#12803f"),
    "locked": ("#2d8060", "#559570"),
    "number": ("#396de0", "#2c4fb8"),
    "next": ("#5ce8f5", "#0096ab"),
    "pencil": ("#62c7f5", "#1563c4"),
    "advice": ("#4ade8b", "#0d7038"),
    "right": ("#4ade8b", "#0d7038"),
    "supposed": ("#ffd166", "#8f5200"),
    "label": ("#fff35c", "#a67c00"),
    "alarm": ("#ff6b6b", "#c42636"),
    "lit": ("#1d4639", "#d3f5df"),
    "broken": ("#5a2231", "#ffdada"),
    "touched": ("#2c3352", "#e6e8f7"),
    "pressed": ("#17508a", "#b5dcff"),
    "room-dark": ("#2b2860", "#d9d4fb"),
    "room-light": ("#453f8f", "#f0edff"),
    "pipe-1": ("#ffc145", "#c47600"),
    "pipe-2": ("#ff7d5c", "#e2502b"),
    "pipe-3": ("#f25fb4", "#d92f86"),
    "pipe-4": ("#b86bf5", "#9d3fe0"),
    "pipe-5": ("#7f86ff", "#5258e8"),
    "on-marker": ("#000000", "#ffffff"),
    "on-barrier": ("#ffffff", "#000000"),
    "on-gem": ("#000000", "#ffffff"),
    "on-number": ("#ffffff", "#ffffff"),
    "on-next": ("#000000", "#000000"),
    "on-exit": ("#000000", "#ffffff"),
    "on-locked": ("#ffffff", "#000000"),
    "logo-1": ("#ffc145", "#944a00"),
    "logo-2": ("#ff7d5c", "#b93815"),
    "logo-3": ("#f25fb4", "#b81d6b"),
    "logo-4": ("#b86bf5", "#7f27bd"),
}


def board_variables(dark: bool) -> dict[str, str]:
    return {f"board-{name}": colours[0 if dark else 1] for name, colours in BOARD_COLOURS.items()}


SCREEN_COLOURS = {
    "background": ("#0d0f1a", "#efece4"),
    "panel": ("#272750", "#e2defa"),
    "foreground": ("#eceef8", "#14172a"),
    "muted": ("#9ba3c0", "#565c75"),
    "accent": ("#ffb840", "#944a00"),
}
_TONES = {"primary": "pipe-5", "accent": "accent", "success": "advice", "warning": "accent", "error": "alarm"}


def _theme(name: str, dark: bool) -> Theme:
    """A theme with exact text colours. Textual would tint them, and their contrast would vary."""
    colours: dict[str, Any] = {key: pair[not dark] for key, pair in (BOARD_COLOURS | SCREEN_COLOURS).items()}
    tones = {tone: colours[key] for tone, key in _TONES.items()}
    variables = {f"text-{tone}": colour for tone, colour in tones.items()}
    variables |= dict.fromkeys(("text-muted", "foreground-muted"), colours["muted"])
    grounds = {key: colours[key] for key in ("foreground", "background", "panel")}
    return Theme(name, **tones, **grounds, surface=colours["floor"], dark=dark, variables=variables)


DARK, LIGHT = _theme("maze-dark", dark=True), _theme("maze-light", dark=False)
THEMES = {theme.name: theme for theme in (DARK, LIGHT)}


def terminal_theme() -> Theme:
    """The theme that matches the terminal. `COLORFGBG` ends in its background's number, of the 16 colours."""
    background = os.environ.get("COLORFGBG", "").split(";")[-1]
    return LIGHT if background in ("7", "9", "10", "11", "12", "13", "14", "15") else DARK


BLACK, WHITE = "#000000", "#ffffff"
PIPE_STOPS = 5

_SIXTEEN = {
    BLACK: "floor shaded-floor barrier-mark",
    "#aaaaaa": "barrier dot",
    WHITE: "marker",
    "#55ffff": "gem pencil next",
    "#55ff55": "exit advice right",
    "#00aa00": "locked",
    "#ffff55": "supposed label pipe-1",
    "#ff5555": "alarm pipe-2 pipe-3",
    "#5555ff": "pipe-4 pipe-5 number",
    "#aa0000": "broken",
    "#0000aa": "lit touched room-dark",
    "#aa00aa": "pressed room-light",
}
"""With 16 colours a tint rounds to the background, so these are entries of the terminal's palette itself."""


_SIXTEEN_BY_NAME = {name: colour for colour, names in _SIXTEEN.items() for name in names.split()}


class Palette(Frozen):
    """The board's colours in one theme."""

    dark: bool
    surface: str
    """The theme's own colour for surfaces, which the floor takes."""
    few_colours: bool = False
    """Whether the terminal has only its 16 named colours."""
    rounded: bool = False
    """Whether it rounds each colour to one of 256."""

    @classmethod
    def of(cls, app: App[Any]) -> "Palette":
        system = app.console.color_system
        few_colours = app.native_ansi_color or system not in ("256", "truecolor")
        return cls(app.current_theme.dark, app.theme_variables["surface"], few_colours, system == "256")

    def colour(self, name: str) -> str:
        """The `#rrggbb` for a name in `BOARD_COLOURS`, or for `shaded-floor`."""
        if self.few_colours:
            return _SIXTEEN_BY_NAME[name]
        if name == "floor":
            return Color.parse(self.surface).hex6
        if name == "shaded-floor":
            return self._shaded_floor()
        return BOARD_COLOURS[name][0 if self.dark else 1]

    def _shaded_floor(self) -> str:
        """The colour of every other square: the floor's, a little nearer to the marker's."""
        if not self.rounded:
            return blend(self.surface, self.colour("marker"), 0.035 if self.dark else 0.05)
        # Rounding could give a faint tint a loud hue, so this is a grey step from the floor as it is shown.
        shown = Color.parse(self.surface).rich_color.downgrade(ColorSystem.EIGHT_BIT).get_truecolor()
        return blend(shown.hex, WHITE, 0.07) if self.dark else blend(shown.hex, BLACK, 0.05)

    def pipe(self, progress: float) -> str:
        """The trail's colour, where `progress` is 0 at the start and 1 at par. Beyond par it runs back."""
        stop, part = divmod((1 - abs(progress % 2 - 1)) * (PIPE_STOPS - 1), 1)
        before, after = (self.colour(f"pipe-{min(int(stop) + step, PIPE_STOPS)}") for step in (1, 2))
        return before if self.few_colours else blend(before, after, part)


def blend(colour: str, other: str, part: float) -> str:
    return Color.parse(colour).blend(Color.parse(other), part).hex6


@cache
def ink_on(colour: str) -> str:
    """Black or white, whichever has more contrast. One of them always has 4.5:1."""
    channels = Color.parse(colour).normalized
    linear = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in channels)
    luminance = sum(weight * value for weight, value in zip((0.2126, 0.7152, 0.0722), linear, strict=True))
    return BLACK if luminance > 0.179 else WHITE
