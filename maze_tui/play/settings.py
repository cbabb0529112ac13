"""The player's settings, which hold for every game."""

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.frozen import Frozen
from maze_tui.notation.reader.symbols import Meanings
from maze_tui.rules.grid import Direction
from maze_tui.rules.modes import Level, Mode

KEY_SETS = {"lrud": "lrud", "wasd": "adws", "vi": "hlkj"}
"""Each choice of movement keys, with its letters for left, right, up and down."""
KEYPAD = dict(zip(Direction, "4682", strict=True))


class Draft(Frozen):
    """The text that the player last edited in Open, and the meanings chosen for its symbols."""

    text: str = ""
    meanings: Meanings = {}


class Settings(Frozen):
    spec: BoardSpec = BoardSpec()
    """The mode, level and size of the next new board."""
    coach: bool = False
    keys: str = "lrud"
    theme: str = ""
    step_back_undoes: bool = False
    """Whether a step back onto the last square is an undo even in `classic` and in the plain game."""
    other_specs: frozenset[BoardSpec] = frozenset()
    """The level and size last chosen in each of the other modes."""
    hide_clock: bool = False
    """Whether the running time is kept out of sight. It is still counted, and shown after a win."""
    whole_cells: bool | None = None
    """Whether shapes are drawn with no block characters. `None` leaves it to the kind of terminal."""

    def spec_for(self, mode: Mode) -> BoardSpec:
        chosen = (spec for spec in (self.spec, *self.other_specs) if spec.mode == mode)
        return next(chosen, BoardSpec.preset(mode, Level.EASY))

    def choosing(self, spec: BoardSpec) -> "Settings":
        others = frozenset(other for other in (self.spec, *self.other_specs) if other.mode != spec.mode)
        return self.replace(spec=spec, other_specs=others)
