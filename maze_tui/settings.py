"""What a player has chosen, apart from any one game."""

from typing import NamedTuple

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.rules.grid import Direction

KEY_SETS = {"lrud": "lrud", "wasd": "adws", "vi": "hlkj"}
"""The letters for left, right, up and down."""
KEYPAD = dict(zip(Direction, "4682", strict=True))


class Settings(NamedTuple):
    spec: BoardSpec = BoardSpec()
    """What a new board is dealt as."""
    coach: bool = False
    keys: str = "lrud"
    theme: str = ""
