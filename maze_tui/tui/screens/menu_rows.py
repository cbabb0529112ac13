"""What the menu offers."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.rules.modes import MODES, Level
from maze_tui.rules.puzzle import Mode
from maze_tui.settings import KEY_SETS, Settings
from maze_tui.tui import actions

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


class Row(NamedTuple):
    """A line of the menu. An option is either the settings that it leads to, or an action of the app."""

    label: str
    options: dict[str, Settings] | dict[str, str]
    chosen: str | None = None
    """The setting's present option. A row of actions has none."""
    new_group: bool = False


def promise(spec: BoardSpec) -> str:
    return spec.level_info.summary


def deal_rows(settings: Settings) -> list[Row]:
    spec, lengths = settings.spec, MODES[settings.spec.mode].levels[settings.spec.level].sides

    def row(label: str, chosen: object, specs: Iterable[tuple[object, BoardSpec]]) -> Row:
        return Row(label, {str(name): settings._replace(spec=spec) for name, spec in specs}, str(chosen))

    return [
        row("Mode", spec.mode, ((mode, BoardSpec.preset(mode, spec.level)) for mode in Mode)),
        row("Level", spec.level, ((level, BoardSpec.preset(spec.mode, level)) for level in Level)),
        row("Rows", spec.height, ((side, replace(spec, height=side)) for side in lengths)),
        row("Columns", spec.width, ((side, replace(spec, width=side)) for side in lengths)),
    ]


def other_rows(settings: Settings) -> list[Row]:
    coach = {"off": settings._replace(coach=False), "on": settings._replace(coach=True)}
    themes = {theme: settings._replace(theme=theme) for theme in (*THEMES, settings.theme)}
    return [
        _actions("", actions.NEW._replace(label="Play"), actions.ENTER_CODE),
        _actions("", actions.DAILY, actions.RECORDS),
        Row("Coach", coach, "on" if settings.coach else "off", new_group=True),
        Row("Theme", themes, settings.theme),
        Row("Keys", {keys: settings._replace(keys=keys) for keys in KEY_SETS}, settings.keys),
        _actions("Game", actions.UNDO, actions.REDO, actions.RESTART)._replace(new_group=True),
        _actions("", actions.HINT, actions.BEST),
        _actions("", actions.CODE, actions.SHARE),
        _actions("", actions.HELP, actions.QUIT),
    ]


def _actions(label: str, *offered: actions.ActionInfo) -> Row:
    return Row(label, {action.label: action.name for action in offered})
