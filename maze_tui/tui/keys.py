"""Which key does what."""

from textual.binding import Binding, BindingType

from maze_tui.rules.grid import Direction
from maze_tui.settings import KEY_SETS

# A priority binding runs as its key arrives. An ordinary one waits for the key to bubble up, and a later
# click can overtake it.
GAME_BINDINGS: list[BindingType] = [
    *(Binding(way.name.lower(), f"move('{way}')", id=way, priority=True) for way in Direction),
    Binding("z,backspace", "undo", priority=True),
    Binding("y", "redo", priority=True),
    Binding("t", "restart", priority=True),
    Binding("n", "new", priority=True),
    Binding("m,escape", "menu", priority=True),
    Binding("tab", "hint", id="hint", priority=True),
    Binding("b", "best_route", priority=True),
    Binding("c", "copy_code", priority=True),
    Binding("p", "copy_result", priority=True),
    Binding("question_mark,f1", "help", priority=True),
    Binding("q", "quit", priority=True),
]


def keymap(key_set: str) -> dict[str, str]:
    letters = KEY_SETS[key_set]
    moves = {
        way.value: f"{way.name.lower()},{letter}" for way, letter in zip(Direction, letters, strict=True)
    }
    return {**moves, "hint": "tab" if "h" in letters else "tab,h"}


def hint_key(key_set: str) -> str:
    return "Tab" if "h" in KEY_SETS[key_set] else "h"
