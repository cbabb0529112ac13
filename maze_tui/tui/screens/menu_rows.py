"""What the menu offers."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from maze_tui.engine.levels import Deal, Level, sides
from maze_tui.rules.puzzle import Mode
from maze_tui.settings import KEY_SETS, Settings

THEMES = (
    "textual-dark",
    "textual-light",
    "catppuccin-mocha",
    "catppuccin-latte",
    "dracula",
    "gruvbox",
    "nord",
    "tokyo-night",
)
PROMISES = {
    Mode.CLASSIC: ("One barrier on each row.", "The way is not straight.", "A long way round."),
    Mode.GEMS: ("Take every $ on the way.", "Nearest first misses par.", "Your trail gets in the way."),
    Mode.FILL: ("Visit every free square.", "Tightest first fails.", "Exactly one solution."),
}


class Row(NamedTuple):
    """A line of the menu. An option is either the settings that it leads to, or an action of the app."""

    label: str
    options: dict[str, Settings] | dict[str, str]
    chosen: str | None = None
    """The setting's present option. A row of actions has none."""
    new_group: bool = False


def promise(kind: Deal) -> str:
    return PROMISES[kind.mode][list(Level).index(kind.level)]


def deal_rows(settings: Settings) -> list[Row]:
    kind, lengths = settings.kind, sides(settings.kind.mode, settings.kind.level)

    def row(label: str, chosen: object, kinds: Iterable[tuple[object, Deal]]) -> Row:
        return Row(label, {str(name): settings._replace(kind=kind) for name, kind in kinds}, str(chosen))

    return [
        row("Mode", kind.mode, ((mode, Deal.preset(mode, kind.level)) for mode in Mode)),
        row("Level", kind.level, ((level, Deal.preset(kind.mode, level)) for level in Level)),
        row("Rows", kind.height, ((side, replace(kind, height=side)) for side in lengths)),
        row("Columns", kind.width, ((side, replace(kind, width=side)) for side in lengths)),
    ]


def other_rows(settings: Settings) -> list[Row]:
    coach = {"off": settings._replace(coach=False), "on": settings._replace(coach=True)}
    themes = {theme: settings._replace(theme=theme) for theme in (*THEMES, settings.theme)}
    return [
        Row("", {"Play": "new", "Enter a code": "enter_code"}),
        Row("", {"Daily board": "daily", "Records": "records"}),
        Row("Coach", coach, "on" if settings.coach else "off", new_group=True),
        Row("Theme", themes, settings.theme),
        Row("Keys", {keys: settings._replace(keys=keys) for keys in KEY_SETS}, settings.keys),
        Row("Game", {"Undo": "undo", "Redo": "redo", "Try again": "restart"}, new_group=True),
        Row("", {"Hint": "hint", "Best route": "best_route"}),
        Row("", {"Copy code": "copy_code", "Share": "copy_result"}),
        Row("", {"Help": "help", "Quit": "quit"}),
    ]
