"""The lessons: eight small boards, each of which teaches one idea."""

from typing import NamedTuple

from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.rules.grid import Square
from maze_tui.rules.modes import Mode
from maze_tui.rules.pencil import Pencil
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.state import GameState


class Guide(NamedTuple):
    """What a lesson says just now, and the squares that it lights."""

    text: str
    lit: frozenset[Square] = frozenset()


class Lesson(NamedTuple):
    number: int
    title: str
    mode: Mode
    rows: str
    text: str
    rule: Rule | None = None
    """The deduction rule that it teaches, if any."""

    def guide(self, state: GameState, pencil: Pencil) -> Guide:
        return Guide(self.text)

    @property
    def heading(self) -> str:
        return f"Lesson {self.number} of {len(LESSONS)}: {self.title}"

    @property
    def puzzle(self) -> Puzzle:
        # Imported late, because loading the board reader would slow every launch.
        from maze_tui.notation.text import parse_board

        return parse_board("\n".join(self.rows.split()), self.mode)


LESSONS = (
    Lesson(
        1,
        "the trail",
        Mode.CLASSIC,
        "*____ _XXX_ ___X_ XX_XX XX__E",
        "Every square you leave becomes an X, so you can never turn back."
        " Look where a way ends before you take it.",
    ),
    Lesson(
        2,
        "the order of gems",
        Mode.GEMS,
        "*__$_ _____ ____$ _$XXE",
        "Take every $, and the exit opens. The nearest gem is not always the one to take first.",
    ),
    Lesson(
        3,
        "when the trail gets in the way",
        Mode.GEMS,
        "*_$__ __XX_ _____ _$__E",
        "You cannot walk out to a gem and back along your own trail. Plan a way in and another way out.",
    ),
    Lesson(
        4,
        "count",
        Mode.FILL,
        "*_X__ _____ _X_X_ ___XE",
        "Visit every square: each needs one way in and one way out."
        " So a square with only two ways, such as a corner, uses both.",
        Rule.COUNT,
    ),
    Lesson(
        5,
        "no loop",
        Mode.FILL,
        "*XX__ _____ _____ __XXE",
        "The route is one line, so it never closes a ring."
        " Pencil in the corners, then cross out any way that would close one.",
        Rule.NO_LOOP,
    ),
    Lesson(
        6,
        "glance",
        Mode.FILL,
        "*____ _____ __XX_ _____ XX__E",
        "When counting stops, suppose that one way is used, or that it is not."
        " If the very next links make a dead end or a ring, the opposite is true.",
        Rule.GLANCE,
    ),
    Lesson(
        7,
        "room",
        Mode.FILL,
        "*_X___ X_____ ___X__ ______ XX__XX XX___E",
        "Look for a part of the board that has only two doors, like the upper right here."
        " The route must go in by one and out by the other.",
        Rule.ROOM,
    ),
    Lesson(
        8,
        "look ahead",
        Mode.FILL,
        "*X____ ______ X__X__ ___X__ ______ __XEXX",
        "When a glance shows nothing, follow the links that your supposition forces for up to three rounds."
        " If the board breaks, the opposite is true.",
        Rule.LOOK_AHEAD,
    ),
)
