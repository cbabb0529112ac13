"""Our two themes. Any other Textual theme borrows the board's colours from the one of its own brightness."""

from textual.theme import Theme

BOARD_COLOURS = {
    # name: (dark, light)
    "floor": ("#191d2d", "#ffffff"),
    "dot": ("#7f88a8", "#6f7590"),
    "barrier": ("#5c6994", "#7f88aa"),
    "barrier-mark": ("#a3acca", "#d9ddeb"),
    "marker": ("#ffffff", "#14172a"),
    "gem": ("#45dcf0", "#066488"),
    "exit": ("#4ade8b", "#12803f"),
    "locked": ("#2b7a5b", "#5c9c76"),
    "pencil": ("#62c7f5", "#1563c4"),
    "advice": ("#4ade8b", "#0d7038"),
    "supposed": ("#ffd166", "#8f5200"),
    "alarm": ("#ff6b6b", "#c42636"),
    "lit": ("#1d4639", "#d3f5df"),
    "broken": ("#5a2231", "#ffdada"),
    "touched": ("#2c3352", "#e6e8f7"),
    "room-dark": ("#2b2860", "#d9d4fb"),
    "room-light": ("#453f8f", "#f0edff"),
    "pipe-1": ("#ffc145", "#c97a00"),
    "pipe-2": ("#ff7d5c", "#e2502b"),
    "pipe-3": ("#f25fb4", "#d92f86"),
    "pipe-4": ("#b86bf5", "#9d3fe0"),
    "pipe-5": ("#7f86ff", "#5258e8"),
    "on-marker": ("#000000", "#ffffff"),
    "on-barrier": ("#ffffff", "#000000"),
    "on-gem": ("#000000", "#ffffff"),
    "on-exit": ("#000000", "#ffffff"),
    "on-locked": ("#ffffff", "#000000"),
    "logo-1": ("#ffc145", "#944a00"),
    "logo-2": ("#ff7d5c", "#b93815"),
    "logo-3": ("#f25fb4", "#b81d6b"),
    "logo-4": ("#b86bf5", "#7f27bd"),
}


def board_variables(dark: bool) -> dict[str, str]:
    return {f"board-{name}": colours[0 if dark else 1] for name, colours in BOARD_COLOURS.items()}


def _theme(name: str, dark: bool, **colours: str) -> Theme:
    """Text takes these colours as they are, so that their contrast is known."""
    board, muted = board_variables(dark), colours["muted"]
    tones = {
        "primary": board["board-pipe-5"],
        "accent": colours["accent"],
        "success": board["board-advice"],
        "warning": colours["accent"],
        "error": board["board-alarm"],
    }
    variables = {f"text-{tone}": colour for tone, colour in tones.items()}
    return Theme(
        name,
        primary=tones["primary"],
        accent=tones["accent"],
        success=tones["success"],
        warning=tones["warning"],
        error=tones["error"],
        foreground=colours["foreground"],
        background=colours["background"],
        surface=board["board-floor"],
        panel=colours["panel"],
        dark=dark,
        variables={**variables, "text-muted": muted, "foreground-muted": muted},
    )


DARK = _theme(
    "maze-dark",
    True,
    background="#0d0f1a",
    panel="#272750",
    foreground="#eceef8",
    muted="#9ba3c0",
    accent="#ffb840",
)
LIGHT = _theme(
    "maze-light",
    False,
    background="#efece4",
    panel="#e2defa",
    foreground="#14172a",
    muted="#565c75",
    accent="#944a00",
)
THEMES = {theme.name: theme for theme in (DARK, LIGHT)}
