"""The dialog that deals a board of another size."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import clamp

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.tui.actions import CLOSE, ActionInfo
from maze_tui.tui.screens.dialogs import Dialog, DialogBox
from maze_tui.tui.widgets.controls import Stepper
from maze_tui.tui.widgets.text import Text

PLAY = ActionInfo("screen.play", ("enter",), "Play")


class SizeScreen(Dialog[BoardSpec]):
    """Its result is the kind of board to deal."""

    BINDINGS = [PLAY.binding(), Binding("up,down,8,2", "app.focus_next")]

    def __init__(self, spec: BoardSpec) -> None:
        super().__init__()
        self._spec = spec
        self._rows, self._columns = (
            Stepper(f"{spec.height:2}", "rows   "),
            Stepper(f"{spec.width:2}", "columns"),
        )

    def compose(self) -> ComposeResult:
        spec, sides = self._spec, self._spec.level_info.sides
        with DialogBox(f"Size of {spec.mode} {spec.level}", PLAY, CLOSE):
            yield from (self._rows, self._columns)
            yield Text(f"A side may be {sides[0]} to {sides[-1]}.", classes="aside")

    def on_stepper_stepped(self, message: Stepper.Stepped) -> None:
        stepper, sides = message.stepper, self._spec.level_info.sides
        stepper.value = f"{clamp(int(stepper.value) + message.step, sides[0], sides[-1]):2}"

    def action_play(self) -> None:
        self.dismiss(self._spec.replace(height=int(self._rows.value), width=int(self._columns.value)))
