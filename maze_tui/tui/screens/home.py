"""The home screen: today's daily, a card for each mode, and the way to everything else."""

from dataclasses import replace
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import clamp
from textual.screen import Screen
from textual.widget import Widget

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.rules.modes import Level, Mode
from maze_tui.tui.actions import DAILY, HELP
from maze_tui.tui.widgets.home import DailyCard, HomeFooter, HomeText, HomeTitle, Links, ModeCard, Stop

if TYPE_CHECKING:
    from maze_tui.tui.app import MazeApp

STEPPERS = (Stop.LEVEL, Stop.ROWS, Stop.COLUMNS)


class HomeScreen(Screen[None]):
    """Up and down go from stop to stop. Left and right choose along one, or change its value."""

    CSS_PATH = "home.tcss"
    BINDINGS = [
        Binding("up,8,shift+tab", "vertical(-1)", priority=True),
        Binding("down,2,tab", "vertical(1)", priority=True),
        Binding("left,4", "sideways(-1)", priority=True),
        Binding("right,6", "sideways(1)", priority=True),
        Binding("enter,space", "enter", priority=True),
        Binding("escape,m", "dismiss", priority=True),
        HELP.binding(),
    ]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (72, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-lowest"), (16, "-low"), (24, "-high"), (34, "-highest")]

    app: "MazeApp"

    def __init__(self) -> None:
        super().__init__()
        self.stop, self.link = Stop.DAILY, 0
        self.mode = self.app.settings.spec.mode
        self.specs = {mode: self.app.settings.spec_for(mode) for mode in Mode}

    def compose(self) -> ComposeResult:
        yield HomeTitle()
        cards = Widget(*map(ModeCard, Mode), id="cards")
        yield Widget(Widget(DailyCard(), cards, Links(), id="home"), id="table")
        yield HomeFooter()

    def action_vertical(self, step: int) -> None:
        self.stop = Stop((self.stop + step) % len(Stop))
        self._redraw()

    def action_sideways(self, step: int) -> None:
        if self.stop in STEPPERS:
            self.action_change(self.mode, self.stop, step)
        elif self.stop is Stop.LINKS:
            self.link = (self.link + step) % len(Links.ACTIONS)
        elif self.stop is Stop.CARD:
            self.mode = list(Mode)[(list(Mode).index(self.mode) + step) % len(Mode)]
        self._redraw()

    async def action_enter(self) -> None:
        if self.stop is Stop.DAILY:
            await self.app.perform(DAILY)
        elif self.stop is Stop.LINKS:
            await self.app.perform(Links.ACTIONS[self.link])
        else:
            self.action_play(self.mode)

    def action_play(self, mode: str) -> None:
        self.app.open_new(self.specs[Mode(mode)])

    def action_change(self, mode: str, stop: int, step: int) -> None:
        self.mode, self.stop = Mode(mode), Stop(stop)
        self.specs[self.mode] = _stepped(self.specs[self.mode], self.stop, step)
        self._redraw()

    def _redraw(self) -> None:
        for text in self.query(HomeText):
            text.refresh()
        for card in self.query(ModeCard):
            card.set_class(card.mode == self.mode and self.stop in (Stop.CARD, *STEPPERS), "-chosen")
        self.query_one(DailyCard).set_class(self.stop is Stop.DAILY, "-chosen")


def _stepped(spec: BoardSpec, stop: Stop, step: int) -> BoardSpec:
    if stop is Stop.LEVEL:
        return BoardSpec.preset(spec.mode, list(Level)[(list(Level).index(spec.level) + step) % len(Level)])
    sides = spec.level_info.sides
    if stop is Stop.ROWS:
        return replace(spec, height=clamp(spec.height + step, sides[0], sides[-1]))
    return replace(spec, width=clamp(spec.width + step, sides[0], sides[-1]))
