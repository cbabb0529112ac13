"""Every action, once. The bindings, the footer, the help and the command palette all read this table."""

from textual.binding import Binding, BindingType

from maze_tui.frozen import Frozen
from maze_tui.play.settings import KEY_SETS, KEYPAD

_KEY_NAMES = {"escape": "Esc", "question_mark": "?", "delete": "Del", "pagedown": "PgDn", "backspace": "Bksp"}


class ActionInfo(Frozen):
    """A Textual action, with its keys and the words that a player sees for it."""

    name: str
    """As Textual knows it: `app.quit` runs the app's `action_quit`."""
    keys: tuple[str, ...]
    label: str
    help: str = ""
    applies: bool = True
    """If false, its button is dimmed and cannot be clicked."""

    @property
    def key_names(self) -> list[str]:
        """The keys as they are printed on a keyboard."""
        return [key if len(key) == 1 else _KEY_NAMES.get(key, key.title()) for key in self.keys]

    def under(self, key_set: str) -> "ActionInfo":
        """The same action without the letters that this key set uses for moving."""
        return self.replace(keys=tuple(key for key in self.keys if key not in set(KEY_SETS[key_set])))

    def when(self, applies: bool) -> "ActionInfo":
        return self.replace(applies=applies)

    def relabelled(self, label: str) -> "ActionInfo":
        """The same action under a shorter label, padded so that the buttons after it stay where they are."""
        return self.replace(label=label.ljust(len(self.label)))

    def binding(self) -> Binding:
        return Binding(",".join(self.keys), self.name, self.label, priority=True)


MOVES = [ActionInfo(f"move('{way}')", (way.name.lower(), digit), "Move") for way, digit in KEYPAD.items()]
RUNS = [ActionInfo(f"run('{way}')", (f"shift+{way.name.lower()}",), "Run") for way in KEYPAD]
LETTERS = [
    ActionInfo(f"move_by_letter('{letter}')", (letter,), "Move")
    for letter in sorted(set("".join(KEY_SETS.values())))
]
"""The letters of every key set. One that is not in the chosen set does nothing."""

PEN_DOWN = ActionInfo("screen.play('PEN_DOWN')", ("space",), "Draw", "Pencil down or up")
PEN_MARK = ActionInfo("screen.play('PEN_MARK')", ("x",), "Crosses", "Crosses, or links")
PEN_END = ActionInfo("screen.pen_end", ("escape",), "Done", "Put the pencil away")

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
GUESS = ActionInfo("screen.guess", ("g",), "Guess", "Begin a guess, or drop it")
KEEP = ActionInfo("screen.play('KEEP_GUESS')", ("enter",), "Keep", "Keep the guess")
RULE_LESSON = ActionInfo("screen.lesson", ("i",), "Lesson", "The lesson on this rule")
GIVE_UP = NEW.replace(label="Give up", help="Give this position up")
BACK_TO_PRACTICE = RULE_LESSON.replace(label="Back to practice")
CODE = ActionInfo("screen.copy_code", ("c",), "Copy code", "Copy the board's code")
SHARE = ActionInfo("screen.copy_result", ("p",), "Share", "Share a win")
HOME = ActionInfo("app.home", ("m", "escape"), "Home", "The home screen")
DAILY = ActionInfo("app.daily", (), "Daily", "Play today's board")
LESSONS = ActionInfo("app.lessons", (), "Learn", "Choose a lesson")
PRACTICE = ActionInfo("app.practice", (), "Practice", "Five positions on one rule")
CALENDAR = ActionInfo("app.calendar", (), "Calendar", "Open the daily of any day")
RECORDS = ActionInfo("app.records", (), "Records", "Wins, stars and times")
UNFINISHED = ActionInfo("app.unfinished", (), "Continue", "Choose an unfinished game")
OPEN = ActionInfo("app.open_board", (), "Open a board", "Create, design, edit or paste a board")
COMMANDS = ActionInfo("app.command_palette", ("ctrl+p",), "Commands", "Settings, all actions")
HELP = ActionInfo("app.help", ("question_mark", "f1"), "Help", "The rules and keys")
QUIT = ActionInfo("app.quit", ("q", "ctrl+c"), "Quit", "Save and quit")
_ON_THE_BOARD = (UNDO, REDO, RESTART, NEW, NEXT, HINT, BEST, PENCIL, FOLLOW, CLEAR, GUESS, CODE, SHARE)
_ELSEWHERE = (HOME, DAILY, LESSONS, PRACTICE, CALENDAR, RECORDS, UNFINISHED, OPEN, COMMANDS, HELP, QUIT)
ACTIONS = _ON_THE_BOARD + _ELSEWHERE
"""What the command palette lists."""

MORE = ActionInfo("screen.more", ("space", "pagedown"), "More", "More of a long message")
WITH_THE_PENCIL = PENCIL, PEN_DOWN, PEN_MARK, FOLLOW, CLEAR, GUESS, KEEP
FURTHER = NEW, NEXT, CODE, SHARE, COMMANDS, MORE, HELP
"""With `WITH_THE_PENCIL`, the last two sections of the help."""

CLOSE = ActionInfo("screen.dismiss", ("escape",), "Close")
BACK = CLOSE.replace(label="Back")

# The first binding for a key is tried first, so Esc ends the pencil before it opens the home screen.
_TRIED_FIRST = *MOVES, *LETTERS, *RUNS, PEN_DOWN, PEN_MARK, PEN_END, KEEP, RULE_LESSON
GAME_BINDINGS: list[BindingType] = [one.binding() for one in (*_TRIED_FIRST, *ACTIONS, MORE) if one.keys]
