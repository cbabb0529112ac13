"""Every action, once. The bindings, the footer, the buttons and the help all read this table."""

from typing import NamedTuple

from textual.binding import Binding, BindingType

from maze_tui.settings import KEY_SETS, KEYPAD

_KEY_NAMES = {"escape": "Esc", "question_mark": "?"}


class ActionInfo(NamedTuple):
    name: str
    """As Textual knows it: `undo` runs `action_undo`."""
    keys: tuple[str, ...]
    label: str
    help: str = ""

    @property
    def key_names(self) -> list[str]:
        return [key if len(key) == 1 else _KEY_NAMES.get(key, key.title()) for key in self.keys]

    def under(self, key_set: str) -> "ActionInfo":
        """A letter that moves does nothing else."""
        return self._replace(keys=tuple(key for key in self.keys if key not in set(KEY_SETS[key_set])))

    def binding(self) -> Binding:
        # A priority binding runs as its key arrives. An ordinary one waits for the key to bubble up, and a
        # later click can overtake it.
        return Binding(",".join(self.keys), self.name, self.label, id=self.name, priority=True)


MOVES = {
    way: ActionInfo(f"move('{way}')", (way.name.lower(), digit), way.name.title())
    for way, digit in KEYPAD.items()
}
ACTIONS = (
    UNDO := ActionInfo("undo", ("z", "backspace"), "Undo", "undo"),
    REDO := ActionInfo("redo", ("y",), "Redo", "redo"),
    RESTART := ActionInfo("restart", ("t",), "Try again", "try again"),
    NEW := ActionInfo("new", ("n",), "New", "new board"),
    MENU := ActionInfo("menu", ("m", "escape"), "Menu", "menu"),
    HINT := ActionInfo("hint", ("h", "tab"), "Hint", "hint"),
    BEST := ActionInfo("best_route", ("b",), "Best route", "a best route"),
    CODE := ActionInfo("copy_code", ("c",), "Copy code", "copy the code"),
    SHARE := ActionInfo("copy_result", ("p",), "Share", "share a daily"),
    DAILY := ActionInfo("daily", (), "Daily board"),
    RECORDS := ActionInfo("records", (), "Records"),
    ENTER_CODE := ActionInfo("enter_code", (), "Enter a code"),
    HELP := ActionInfo("help", ("question_mark", "f1"), "Help", "help"),
    QUIT := ActionInfo("app.quit", ("q", "ctrl+c"), "Quit", "quit"),
)
GAME_BINDINGS: list[BindingType] = [action.binding() for action in (*MOVES.values(), *ACTIONS) if action.keys]


def keymap(key_set: str) -> dict[str, str]:
    """The bindings that a choice of letters changes."""
    keys = {action.name: action.under(key_set).keys for action in ACTIONS if action.under(key_set) != action}
    for move, letter in zip(MOVES.values(), KEY_SETS[key_set], strict=True):
        keys[move.name] = (*move.keys, letter)
    return {name: ",".join(bound) for name, bound in keys.items()}
