"""Which key does what."""

from textual.binding import Binding, BindingType

from maze_tui.rules.grid import Direction

KEY_SETS = {"lrud": "lrud", "wasd": "adws", "vi": "hlkj"}
"""The letters for left, right, up and down."""

# A priority binding runs as its key arrives. An ordinary one waits for the key to bubble up, and a later
# click can overtake it.
GAME_BINDINGS: list[BindingType] = [
    *(Binding(way.name.lower(), f"move('{way}')", id=way, priority=True) for way in Direction),
    Binding("z,backspace", "undo", priority=True),
    Binding("y", "redo", priority=True),
    Binding("t", "restart", priority=True),
    Binding("n", "new", priority=True),
    Binding("question_mark,f1", "help", priority=True),
    Binding("q", "quit", priority=True),
]


def keymap(key_set: str) -> dict[str, str]:
    return {
        way: f"{way.name.lower()},{letter}" for way, letter in zip(Direction, KEY_SETS[key_set], strict=True)
    }
