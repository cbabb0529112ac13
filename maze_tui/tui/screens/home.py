"""The home screen: today's daily, a card for each mode, and the way to everything else."""

from collections.abc import Mapping
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Grid
from textual.content import Content
from textual.reactive import var
from textual.screen import Screen
from textual.widget import Widget

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.play.lessons import LESSONS
from maze_tui.play.settings import Settings
from maze_tui.progress.records import Figures, Standing
from maze_tui.progress.wins import Kind
from maze_tui.rules.modes import Mode
from maze_tui.session.library import Destination
from maze_tui.tui import actions
from maze_tui.tui.actions import ActionInfo
from maze_tui.tui.render.layout import Shapes
from maze_tui.tui.screens.choosing import SizeScreen
from maze_tui.tui.screens.dialogs import set_size_classes
from maze_tui.tui.widgets.bars import ButtonBar
from maze_tui.tui.widgets.cards import DailyCard, ModeCard
from maze_tui.tui.widgets.controls import Link, Stepper
from maze_tui.tui.widgets.text import Text, logo

CHOOSE = ActionInfo("", ("←↑↓→",), "Choose")
SIZE = ActionInfo("screen.choose_size", ("s",), "Size")


class HomeScreen(Screen[Destination]):
    """Up and down move the focus from row to row. Left and right move it along a row, or change a value."""

    # With `CSS_PATH`, Textual would parse every other stylesheet again when the screen first opens.
    DEFAULT_CSS = Path(__file__).with_suffix(".tcss").read_text("utf-8")
    BINDINGS = [
        Binding("up,8,shift+tab", "vertical(-1)"),
        Binding("down,2,tab", "vertical(1)"),
        Binding("left,4", "sideways(-1)"),
        Binding("right,6", "sideways(1)"),
        Binding("escape,m", "dismiss"),
        SIZE.binding(),
        actions.HELP.binding(),
    ]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (72, "-wide"), (80, "-widest")]
    VERTICAL_BREAKPOINTS = [(0, "-lowest"), (16, "-low"), (24, "-high"), (34, "-highest")]

    # Bound to the app.
    settings = var(Settings(), init=False)
    standing = var(Standing(), init=False)
    shapes = var(Shapes.QUARTER_BLOCKS, init=False)

    figures: var[Mapping[Kind, Figures]] = var(dict, init=False)

    def __init__(self, settings: Settings, standing: Standing, shapes: Shapes) -> None:
        super().__init__(name="home")
        self.set_reactive(HomeScreen.standing, standing)
        self.set_reactive(HomeScreen.settings, settings)
        self.set_reactive(HomeScreen.shapes, shapes)
        self._daily = DailyCard(standing)
        self._cards = [ModeCard(settings.spec_for(mode), shapes) for mode in Mode]
        self._links = [
            Link("Learn", actions.LESSONS.name, id="learn"),
            Link("Practice", actions.PRACTICE.name),
            Link("Continue", actions.UNFINISHED.name, id="continue"),
            Link("Calendar", actions.CALENDAR.name),
            Link("Records", actions.RECORDS.name),
            Link("Open", actions.OPEN.name),
            Link("Commands", actions.COMMANDS.name),
        ]
        self.watch_standing(standing)

    def reset(self) -> None:
        """Forget the choices and the focus of the last visit. The app calls this before each opening."""
        for card in self._cards:
            card.spec = self.settings.spec_for(card.spec.mode)
        # The card and the link that up and down lead to.
        self._card, self._link = self._cards[list(Mode).index(self.settings.spec.mode)], self._links[0]
        self.set_focus(None)

    def compose(self) -> ComposeResult:
        set_size_classes(self)
        yield Text(self._heading(), id="heading")
        with Container(id="home"):
            yield self._daily.data_bind(HomeScreen.standing)
            with Grid(id="cards") as grid:
                grid.styles.grid_size_columns = len(self._cards)
                yield from (card.data_bind(HomeScreen.shapes, HomeScreen.figures) for card in self._cards)
            yield Container(Container(*self._links[:3]), Container(*self._links[3:]), id="links")
        yield ButtonBar(SIZE, CHOOSE)

    def _heading(self) -> Content:
        return logo("clock paused · coach on" if self.settings.coach else "clock paused")

    def watch_settings(self) -> None:
        self.query_one("#heading", Text).update(self._heading())

    def watch_standing(self, standing: Standing) -> None:
        learn, _, resume, *_ = self._links
        if standing.unreadable:
            learn.label, resume.label, resume.dimmed = "Learn", "Continue", False
            return
        learn.label = f"Learn {len(standing.lessons_finished)}/{len(LESSONS)}"
        resume.label = f"Continue {standing.unfinished}" if standing.unfinished else "Continue"
        resume.dimmed = not standing.unfinished

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        holders = event.widget.ancestors_with_self
        self._card = next((card for card in self._cards if card in holders), self._card)
        self._link = next((link for link in self._links if link in holders), self._link)

    def on_mode_card_chosen(self, message: ModeCard.Chosen) -> None:
        self.dismiss(message.spec)

    def action_choose_size(self) -> None:
        def play(spec: BoardSpec | None) -> None:
            if spec:
                self.dismiss(spec)

        self.app.push_screen(SizeScreen(self._card.spec), play)

    def action_vertical(self, step: int) -> None:
        self._move_focus_along([self._daily, self._card, self._card.query_one(Stepper), self._link], step)

    def action_sideways(self, step: int) -> None:
        self._move_focus_along([*self._cards] if isinstance(self.focused, ModeCard) else [*self._links], step)

    def _move_focus_along(self, widgets: list[Widget], step: int) -> None:
        if self.focused in widgets:
            widgets[(widgets.index(self.focused) + step) % len(widgets)].focus()
