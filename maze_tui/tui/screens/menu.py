"""The menu. It reaches every action with the arrows and Enter alone, or with the mouse alone."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.settings import Settings
from maze_tui.tui.actions import ActionInfo
from maze_tui.tui.screens.dialog import CLOSE, Dialog
from maze_tui.tui.screens.menu_rows import Row, deal_rows, other_rows, promise
from maze_tui.tui.widgets.buttons import clickable

MOST_SIDE_BY_SIDE = 3


class MenuScreen(Dialog[BoardSpec | str]):
    """Ends with a kind of board to deal, or an action to run. Other settings take effect as they change."""

    TITLE = "Menu"
    COMPONENT_CLASSES = {"menu--label", "menu--chosen", "menu--action", "menu--cursor"}
    BINDINGS = [
        Binding("up,shift+tab", "change_row(-1)", priority=True),
        Binding("down,tab", "change_row(1)", priority=True),
        Binding("left", "change_option(-1)", priority=True),
        Binding("right", "change_option(1)", priority=True),
        Binding("enter,space", "enter", priority=True),
        Binding("m", "dismiss", priority=True),
    ]
    BUTTONS = (ActionInfo("enter", ("enter",), "Choose"), CLOSE)

    def __init__(self, settings: Settings, on_change: Callable[[Settings], None]) -> None:
        super().__init__()
        self._settings, self._on_change = settings, on_change
        self._row = self._column = 0

    @property
    def _rows(self) -> list[Row]:
        return deal_rows(self._settings) + other_rows(self._settings)

    def compose_body(self) -> ComposeResult:
        with VerticalScroll(can_focus=False):
            for number, row in enumerate(self._rows):
                if number == len(deal_rows(self._settings)):
                    yield Static(promise(self._settings.spec), id="promise", classes="aside")
                yield Static(self._line(number, row), classes="row -new-group" if row.new_group else "row")

    def action_change_row(self, step: int) -> None:
        self._row, self._column = (self._row + step) % len(self._rows), 0
        self._repaint()

    def action_change_option(self, step: int) -> None:
        row = self._rows[self._row]
        if row.chosen is None:
            self._column = (self._column + step) % len(row.options)
            self._repaint()
        else:
            self.action_pick(self._row, list(row.options).index(row.chosen) + step)

    def action_enter(self) -> None:
        if self._row < len(deal_rows(self._settings)):
            self.dismiss(self._settings.spec)
        elif self._rows[self._row].chosen is None:
            self.action_pick(self._row, self._column)
        else:
            self.action_change_option(1)

    def action_pick(self, row: int, column: int) -> None:
        options: list[Settings | str] = list(self._rows[row].options.values())
        option = options[column % len(options)]
        if isinstance(option, Settings):
            self._row, self._settings = row, option
            self._on_change(option)
            self._repaint()
        else:
            self.dismiss(self._settings.spec if option == "new" else option)

    def _repaint(self) -> None:
        lines = self.query(".row").results(Static)
        for number, (line, row) in enumerate(zip(lines, self._rows, strict=True)):
            line.update(self._line(number, row), layout=False)
            if number == self._row:
                line.scroll_visible(animate=False)
        self.query_one("#promise", Static).update(promise(self._settings.spec), layout=False)

    def _line(self, number: int, row: Row) -> Content:
        names, here = list(row.options), number == self._row

        def option(column: int, text: str) -> Content:
            # Brackets show the choice where colours cannot.
            if text == (row.chosen or (names[self._column] if here else None)):
                content = Content.styled(f"[{text}]", ".menu--cursor" if here else ".menu--chosen")
                content = content.stylize("reverse") if here else content
            else:
                content = Content.styled(f" {text} ", "" if row.chosen else ".menu--action")
            return clickable(content, f"screen.pick({number}, {column})")

        shown = list(enumerate(names))
        if row.chosen and len(names) > MOST_SIDE_BY_SIDE:
            at = names.index(row.chosen)
            shown = [(at - 1, "‹"), (at, row.chosen), (at + 1, "›")]
        label = Content.assemble(("▸ " if here else "  ", ".text--key"), (row.label.ljust(7), ".menu--label"))
        return Content(" ").join([label, *(option(column, text) for column, text in shown)])
