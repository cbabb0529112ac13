"""What Textual's command palette lists: every action, and every setting."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from textual.app import SystemCommand

from maze_tui.play.commands import Action
from maze_tui.play.settings import KEY_SETS
from maze_tui.tui.actions import ACTIONS, COMMANDS, PEN_DOWN, PEN_MARK

if TYPE_CHECKING:
    from maze_tui.tui.app import MazeApp


def palette_commands(app: "MazeApp") -> Iterator[SystemCommand]:
    settings = app.settings
    for action in (*ACTIONS, *((PEN_DOWN, PEN_MARK) if app.game_screen.board.pen else ())):
        if action != COMMANDS:
            keys = " or ".join(action.under(settings.keys).key_names)
            yield SystemCommand(
                action.label, f"{action.help} ({keys})" if keys else action.help, partial(app.perform, action)
            )
    yield SystemCommand(
        f"Coach: switch {'off' if settings.coach else 'on'}",
        "It speaks when a win or par slips away, and counts as help",
        partial(app.play, Action.COACH),
    )
    yield SystemCommand(
        f"Step back to undo: switch {'off' if settings.step_back_undoes else 'on'}",
        "A step back onto the last square takes the move back",
        partial(app.configure, settings._replace(step_back_undoes=not settings.step_back_undoes)),
    )
    for name, letters in KEY_SETS.items():
        in_use = " (in use)" if name == settings.keys else ""
        change = partial(app.configure, settings._replace(keys=name))
        yield SystemCommand(
            f"Keys: {name}{in_use}", f"{' '.join(letters)} move left, right, up and down", change
        )
    yield SystemCommand("Theme", "Dark, light, or one of Textual's", app.search_themes)
