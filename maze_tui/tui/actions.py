"""Every action, once. The bindings, the footer, the help and the command palette all read this table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from textual.binding import Binding, BindingType

from maze_tui.play.settings import KEY_SETS, KEYPAD, Settings
from maze_tui.tui.render.layout import Shapes
from maze_tui.tui.themes import DARK, LIGHT

_KEY_NAMES = {"escape": "Esc", "question_mark": "?", "delete": "Del", "pagedown": "PgDn", "backspace": "Bksp"}


@dataclass(frozen=True)
class ActionInfo:
    """A Textual action, with its keys and the words that a player sees for it."""

    name: str
    """As Textual knows it: `app.quit` runs the app's `action_quit`."""
    keys: tuple[str, ...]
    label: str
    help: str = ""

    @property
    def key_names(self) -> list[str]:
        """The keys as they are printed on a keyboard."""
        return [key if len(key) == 1 else _KEY_NAMES.get(key, key.title()) for key in self.keys]

    def under(self, key_set: str) -> "ActionInfo":
        """The same action without the letters that this key set uses for moving."""
        return replace(self, keys=tuple(key for key in self.keys if key not in set(KEY_SETS[key_set])))

    def binding(self) -> Binding:
        return Binding(",".join(self.keys), self.name, self.label, priority=True)


MOVES = [ActionInfo(f"move('{way}')", (way.name.lower(), digit), "Move") for way, digit in KEYPAD.items()]
RUNS = [ActionInfo(f"run('{way}')", (f"shift+{way.name.lower()}",), "Run") for way in KEYPAD]
LETTERS = [
    ActionInfo(f"move_by_letter('{letter}')", (letter,), "Move")
    for letter in sorted(set("".join(KEY_SETS.values())))
]
"""The letters of every key set. One that is not in the chosen set does nothing."""

PEN_DOWN = ActionInfo("screen.pen('PEN_DOWN')", ("space",), "Draw", "Pencil down or up")
PEN_MARK = ActionInfo("screen.pen('PEN_MARK')", ("x",), "Crosses", "Crosses, or links")
PEN_END = ActionInfo("screen.pen('PENCIL')", ("escape",), "Done", "Put the pencil away")
PEN_ACTIONS = (PEN_DOWN, PEN_MARK, PEN_END)
"""These work only while the pencil is in hand."""

UNDO = ActionInfo("screen.play('UNDO')", ("z", "backspace"), "Undo", "Undo a move or marks")
REDO = ActionInfo("screen.play('REDO')", ("y",), "Redo", "Redo what you undid")
RESTART = ActionInfo("screen.play('RESTART')", ("t",), "Try again", "Back to the start")
NEW = ActionInfo("screen.new", ("n",), "New", "Deal a new board")
NEXT = ActionInfo("screen.next_step", ("enter",), "Next", "Go on, after a win")
HINT = ActionInfo("screen.hint", ("h", "tab"), "Hint", "A hint; again for more")
BEST = ActionInfo("screen.best_route", ("b",), "Best route", "Show a best route")
PENCIL = ActionInfo("screen.play('PENCIL')", ("e",), "Pencil", "Pick up the pencil")
FOLLOW = ActionInfo("screen.play('FOLLOW')", ("f",), "Follow", "Walk along your links")
CLEAR = ActionInfo("screen.play('CLEAR_MARKS')", ("delete",), "Clear", "Clear all marks")
CODE = ActionInfo("screen.copy_code", ("c",), "Copy code", "Copy the board's code")
SHARE = ActionInfo("screen.copy_result", ("p",), "Share", "Share a win")
HOME = ActionInfo("app.home", ("m", "escape"), "Home", "The home screen")
DAILY = ActionInfo("app.daily", (), "Daily", "Play today's board")
LESSONS = ActionInfo("app.lessons", (), "Learn", "Choose a lesson")
CALENDAR = ActionInfo("app.calendar", (), "Calendar", "Open the daily of any day")
RECORDS = ActionInfo("app.records", (), "Records", "Wins, stars and times")
UNFINISHED = ActionInfo("app.unfinished", (), "Continue", "Choose an unfinished game")
OPEN = ActionInfo("app.open_board", (), "Open a board", "By its code, or from a file")
COMMANDS = ActionInfo("app.command_palette", ("ctrl+p",), "Commands", "Settings, all actions")
HELP = ActionInfo("app.help", ("question_mark", "f1"), "Help", "The rules and keys")
QUIT = ActionInfo("app.quit", ("q", "ctrl+c"), "Quit", "Quit; all is saved")
_ON_THE_BOARD = (UNDO, REDO, RESTART, NEW, NEXT, HINT, BEST, PENCIL, FOLLOW, CLEAR, CODE, SHARE)
_ELSEWHERE = (HOME, DAILY, LESSONS, CALENDAR, RECORDS, UNFINISHED, OPEN, COMMANDS, HELP, QUIT)
ACTIONS = _ON_THE_BOARD + _ELSEWHERE
"""In the order of the help and the palette."""

MORE = ActionInfo("screen.more", ("space", "pagedown"), "More", "More of a long message")
CLOSE = ActionInfo("screen.dismiss", ("escape",), "Close")

# The first binding for a key is tried first, so Esc ends the pencil before it opens the home screen.
GAME_BINDINGS: list[BindingType] = [
    action.binding() for action in (*MOVES, *LETTERS, *RUNS, *PEN_ACTIONS, *ACTIONS, MORE) if action.keys
]


def setting_changes(settings: Settings, shapes: Shapes) -> Iterator[tuple[str, str, Settings]]:
    """What the command palette offers to change: a title, a line of help, and the settings that result."""
    yield (
        f"Step back to undo: switch {'off' if settings.step_back_undoes else 'on'}",
        "A step back onto the last square takes the move back",
        replace(settings, step_back_undoes=not settings.step_back_undoes),
    )
    yield (
        f"Clock: {'show' if settings.hide_clock else 'hide'}",
        "The time is kept either way, and shown after a win",
        replace(settings, hide_clock=not settings.hide_clock),
    )
    if shapes is not Shapes.LINES:
        whole_cells = shapes is Shapes.WHOLE_CELLS
        yield (
            f"Draw in whole cells: switch {'off' if whole_cells else 'on'}",
            "For terminals that show seams in the trail and the barriers",
            replace(settings, whole_cells=not whole_cells),
        )
    yield "Dark theme", "Light on dark", replace(settings, theme=DARK.name)
    yield "Light theme", "Dark on light", replace(settings, theme=LIGHT.name)
    for name, letters in KEY_SETS.items():
        title = f"Keys: {name} (in use)" if name == settings.keys else f"Keys: {name}"
        yield title, f"{' '.join(letters)} move left, right, up and down", replace(settings, keys=name)
