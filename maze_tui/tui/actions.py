"""Every action, once. The bindings, the footer, the help and the command palette all read this table."""

from typing import NamedTuple

from textual.binding import Binding, BindingType

from maze_tui.play.settings import KEY_SETS, KEYPAD

_KEY_NAMES = {"escape": "Esc", "question_mark": "?", "delete": "Del"}


class ActionInfo(NamedTuple):
    name: str
    """As Textual knows it: `undo` runs the screen's `action_undo`, and `app.quit` the app's `action_quit`."""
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
        return Binding(",".join(self.keys), self.name, self.label, priority=True)


MOVES = [ActionInfo(f"move('{way}')", (way.name.lower(), digit), "Move") for way, digit in KEYPAD.items()]
LETTERS = [
    ActionInfo(f"move_by_letter('{letter}')", (letter,), "Move")
    for letter in sorted(set("".join(KEY_SETS.values())))
]
"""Those of every set of keys. One that is not in the chosen set does nothing."""
RUNS = [ActionInfo(f"run('{way}')", (f"shift+{way.name.lower()}",), "Run") for way in KEYPAD]
PEN_ACTIONS = (
    PEN_DOWN := ActionInfo("pen_down", ("space",), "Lower", "Lower or lift the pencil"),
    PEN_MARK := ActionInfo("pen_mark", ("x",), "Crosses", "Switch between links and crosses"),
    PEN_END := ActionInfo("pen_end", ("escape",), "Done", "Put the pencil away"),
)
"""These work only while the keys hold the pencil."""
ACTIONS = (
    UNDO := ActionInfo("undo", ("z", "backspace"), "Undo", "Take back a move"),
    REDO := ActionInfo("redo", ("y",), "Redo", "Make it again"),
    RESTART := ActionInfo("restart", ("t",), "Try again", "Go back to the start"),
    NEW := ActionInfo("new", ("n",), "New", "Deal a new board"),
    NEXT := ActionInfo("next_step", ("enter",), "Next", "Go on, after a win"),
    HINT := ActionInfo("hint", ("h", "tab"), "Hint", "A hint, and why"),
    BEST := ActionInfo("best_route", ("b",), "Best route", "Show a best route"),
    PENCIL := ActionInfo("pencil", ("e",), "Pencil", "Pencil by keys"),
    CLEAR := ActionInfo("clear_marks", ("delete",), "Clear marks", "Clear all marks"),
    CODE := ActionInfo("copy_code", ("c",), "Copy code", "Copy the board's code"),
    SHARE := ActionInfo("copy_result", ("p",), "Share", "Share a daily"),
    HOME := ActionInfo("home", ("m", "escape"), "Home", "The home screen"),
    DAILY := ActionInfo("app.daily", (), "Daily", "Play today's board"),
    LESSONS := ActionInfo("app.lessons", (), "Learn", "Choose a lesson"),
    CALENDAR := ActionInfo("app.calendar", (), "Calendar", "Open the daily of any day"),
    RECORDS := ActionInfo("app.records", (), "Records", "Wins, stars and times"),
    UNFINISHED := ActionInfo("app.unfinished", (), "Continue", "Choose an unfinished game"),
    OPEN := ActionInfo("app.open_board", (), "Open a board", "By its code, or from a file"),
    COMMANDS := ActionInfo("app.command_palette", ("ctrl+p",), "Commands", "Settings, all actions"),
    HELP := ActionInfo("app.help", ("question_mark", "f1"), "Help", "The rules and keys"),
    QUIT := ActionInfo("app.quit", ("q", "ctrl+c"), "Quit", "Quit; all is saved"),
)
# The first binding for a key is tried first, so Esc ends the pencil before it opens the home screen.
GAME_BINDINGS: list[BindingType] = [
    action.binding() for action in (*MOVES, *LETTERS, *RUNS, *PEN_ACTIONS, *ACTIONS) if action.keys
]
