"""What the command palette offers: every action, and every change of a setting."""

from collections.abc import Iterator
from functools import partial
from typing import cast

from textual.command import DiscoveryHit, Hit, Hits, Provider

from maze_tui.play.commands import Action
from maze_tui.play.settings import KEY_SETS, Settings
from maze_tui.tui.actions import ACTIONS, COMMANDS, GIVE_UP, HOME, NEW, PEN_DOWN, PEN_MARK, ActionInfo
from maze_tui.tui.render.layout import Shapes
from maze_tui.tui.session_app import SessionApp
from maze_tui.tui.themes import DARK, LIGHT, THEMES


class MazeCommands(Provider):
    """Lists the commands by name, until something is typed."""

    @property
    def app(self) -> SessionApp:  # type: ignore[override]
        return cast(SessionApp, super().app)

    async def discover(self) -> Hits:
        for entry in sorted([*self._actions(), *self._settings()], key=lambda entry: str(entry.display)):
            yield entry

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        wants_settings = "settings".startswith(query.lower())
        for entries, least_score in ((self._actions(), 0), (self._settings(), int(wants_settings))):
            for entry in entries:
                title = str(entry.display)
                if score := matcher.match(title) or least_score or query.lower() in str(entry.help).lower():
                    yield Hit(score, matcher.highlight(title), entry.command, help=entry.help)

    def _actions(self) -> Iterator[DiscoveryHit]:
        app = self.app
        for action in (*ACTIONS, PEN_DOWN, PEN_MARK) if app.game.hand.pen else ACTIONS:
            action = GIVE_UP if action == NEW and app.game.board.practice else action
            if action != COMMANDS:
                keys = " or ".join(action.under(app.settings.keys).key_names)
                about = f"{action.help} ({keys})" if keys else action.help
                yield DiscoveryHit(action.label, partial(self._run, action), help=about)
        yield DiscoveryHit("Pause", partial(self._run, HOME), help="The clock stops on the home screen")

    def _settings(self) -> Iterator[DiscoveryHit]:
        app, settings = self.app, self.app.settings
        yield DiscoveryHit(
            f"Coach: switch {'off' if settings.coach else 'on'}",
            self._switch_coach,
            help="It speaks when a win or par slips away, and counts as help",
        )
        for title, about, changed in _setting_changes(settings, app.shapes):
            yield DiscoveryHit(title, partial(app.configure, changed), help=about)
        yield DiscoveryHit("Theme", self._search_themes, help="Dark, light, or one of Textual's")

    async def _run(self, action: ActionInfo) -> None:
        """Close what is open first, so that screens never pile up. Most of them lead back to Home."""
        keep_home = action.name.startswith("app.") and action != HOME
        await self.app.run_action(f"close_screens({keep_home})")
        await self.app.run_action(action.name)

    async def _switch_coach(self) -> None:
        await self.app.run_action("close_screens(True)")  # Only Home and the game show that the coach is on.
        self.app.play(Action.COACH)

    def _search_themes(self) -> None:
        """Textual's list of themes, but with ours first."""
        app = self.app
        names = [*THEMES, *sorted(app.available_themes.keys() - THEMES.keys())]
        choices = [(name, partial(app.configure, app.settings.replace(theme=name))) for name in names]
        app.search_commands(choices, "Search for themes…")


def _setting_changes(settings: Settings, shapes: Shapes) -> Iterator[tuple[str, str, Settings]]:
    """Each change that is offered: a title, a line of help, and the settings that result."""
    yield (
        f"Step back to undo in classic: switch {'off' if settings.step_back_undoes else 'on'}",
        "As in the other modes, a step back takes the move back",
        settings.replace(step_back_undoes=not settings.step_back_undoes),
    )
    yield (
        f"Clock: {'show' if settings.hide_clock else 'hide'}",
        "The time is kept either way, and shown after a win",
        settings.replace(hide_clock=not settings.hide_clock),
    )
    if shapes is not Shapes.LINES:
        whole_cells = shapes is Shapes.WHOLE_CELLS
        yield (
            f"Draw in whole cells: switch {'off' if whole_cells else 'on'}",
            "For terminals that show seams in the trail and the barriers",
            settings.replace(whole_cells=not whole_cells),
        )
    yield "Dark theme", "Light on dark", settings.replace(theme=DARK.name)
    yield "Light theme", "Dark on light", settings.replace(theme=LIGHT.name)
    for name, letters in KEY_SETS.items():
        title = f"Keys: {name} (in use)" if name == settings.keys else f"Keys: {name}"
        yield title, f"{' '.join(letters)} move left, right, up and down", settings.replace(keys=name)
