"""The lessons: small boards, each of which teaches one idea."""

from collections.abc import Container, Iterable

from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.frozen import Frozen
from maze_tui.rules.grid import Direction, Edge, Square
from maze_tui.rules.modes import Level, Mode
from maze_tui.rules.pencil import Pencil
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.state import GameState


class Guide(Frozen):
    """What a lesson says just now, and the squares that it lights."""

    text: str
    lit: frozenset[Square]
    spoken: str
    """The same for the plain game, which lights nothing and has no mouse."""


class Lesson(Frozen):
    number: int
    """What it is stored under. It says nothing of the order."""
    title: str
    mode: Mode
    rows: str
    """The board as text, with a slash for each line break."""
    text: str
    lit: frozenset[Square]
    """The squares of its idea. They are lit until the player steps on one."""
    pointer: str
    """Said after the text, for as long as the squares are lit."""
    rule: Rule | None = None
    passed_at: Square | None = None
    """A square from which the lit ones no longer matter, where the route avoids them."""
    first_links: tuple[Edge, ...] = ()
    """The two links of a corner that it has the player draw, if it teaches the pencil."""
    level: Level = Level.EASY
    """The lowest level that needs it."""
    shades: bool = False
    """Whether its squares are shaded and not lit, since they are not the way on."""

    def is_for(self, mode: Mode) -> bool:
        """The rules from glance up are taught in `fill`, and serve in `numbers` too."""
        is_shared = self.rule is not None and self.rule >= Rule.GLANCE
        return mode is self.mode or (is_shared and mode.info.visits_every_square)

    def guide(self, state: GameState, pencil: Pencil) -> Guide:
        is_past = self.passed_at in state.visited or not self.lit.isdisjoint(state.visited)
        if self.first_links:
            to_draw = [edge for edge in self.first_links if edge not in pencil.links]
            return _pencil_guide(self.text, [] if is_past else to_draw, has_drawn=bool(pencil.links))
        if is_past:
            return Guide(self.text, frozenset(), self.text)
        return Guide(f"{self.text} {self.pointer}", self.lit, self.text)

    @property
    def heading(self) -> str:
        return f"Lesson: {self.title}"

    @property
    def slug(self) -> str:
        """Its title as one word, as it is typed."""
        return self.title.replace(" ", "-")

    @property
    def puzzle(self) -> Puzzle:
        # Imported late, because loading the board reader would slow every launch.
        from maze_tui.notation.text import parse_board

        return parse_board(self.rows.replace("/", "\n"), self.mode)


def _pencil_guide(text: str, to_draw: list[Edge], has_drawn: bool) -> Guide:
    """Ask for a first link, then for a second, and then say how links win the board."""
    if not to_draw:
        go_on = "Go on: link each square that has only two ways left, or walk if you see the way."
        return Guide(
            f"{go_on} Once your links lead from * through every square to the exit, the route walks itself.",
            frozenset(),
            f"{go_on} Once your links lead from * through every square to the exit, type follow.",
        )
    edge = to_draw[0]
    lit, typed = frozenset(edge.squares), f"link {edge.row + 1} {edge.column + 1} {edge.way}"
    if has_drawn:
        link = "A link notes that the route goes that way. The corner uses both its ways"
        return Guide(f"{link}, so link the two lit squares as well.", lit, f"{link}, so type: {typed}")
    return Guide(
        f"{text} Link the two lit squares: drag from one to the other."
        " Or press e, go to one by the arrows, then Space and an arrow.",
        lit,
        f"{text} To pencil in a way of the upper right corner, type: {typed}",
    )


def _squares(*places: tuple[int, int]) -> frozenset[Square]:
    return frozenset(Square(*place) for place in places)


LESSONS = (
    Lesson(
        1,
        "the trail",
        Mode.CLASSIC,
        "*____/_XXX_/___X_/XX_XX/XX__E",
        "Every square you leave becomes an X, so you can never turn back."
        " Look where a way ends before you take it.",
        _squares((0, 1), (0, 2), (0, 3), (0, 4), (1, 4), (2, 4)),
        "The shaded one leads nowhere.",
        shades=True,
        passed_at=Square(1, 0),
    ),
    Lesson(
        2,
        "the order of gems",
        Mode.GEMS,
        "*__$_/_____/____$/_$XXE",
        f"{Mode.GEMS.info.goal} The nearest gem is not always the one to take first.",
        _squares((3, 1)),
        "Here, start with the lit one.",
    ),
    Lesson(
        4,
        "count",
        Mode.FILL,
        "*_X__/_____/_X_X_/___XE",
        f"{Mode.FILL.info.goal} A corner has only two ways, so it uses both: one in, one out.",
        _squares((0, 3), (0, 4), (1, 4)),
        "",
        Rule.COUNT,
        first_links=(Edge(0, 3, Direction.RIGHT), Edge(0, 4, Direction.DOWN)),
    ),
    Lesson(
        5,
        "no loop",
        Mode.FILL,
        "*XX__/_____/_____/__XXE",
        "The route is one line, so it never closes a loop."
        " Link the corners, then rule out any way that would close one.",
        _squares((0, 3), (0, 4), (1, 3), (1, 4)),
        "The lit squares take three links, but never a fourth.",
        Rule.NO_LOOP,
    ),
    Lesson(
        9,
        "numbers and walls",
        Mode.NUMBERS,
        "1 3 _ _/_ _ _ _/_|_ _ 4/2 _|_ _",
        f"{Mode.NUMBERS.info.goal}"
        " The last is the exit, and a bar between two squares is a wall that you cannot cross.",
        _squares((3, 0)),
        "3 is right beside you, but the lit 2 comes first.",
    ),
    Lesson(
        10,
        "in order",
        Mode.NUMBERS,
        "1 _ _ _ _/_ _ 4 3 _/    -/_ _ _ _ _/    -/_ 2 _ _ _/  -/_ _ 5 _ _",
        "A line of links carries the number that it leads from."
        " It can join only the number before that one, or the number after.",
        _squares((3, 0), (4, 0), (4, 1)),
        "Link the lit squares, which lead from 5. May that line go on to 2?",
        Rule.IN_ORDER,
    ),
    Lesson(
        6,
        "glance",
        Mode.FILL,
        "*____/_____/__XX_/_____/XX__E",
        "When counting stops, suppose that one way is used, or that it is not."
        " If the very next links make a dead end or a loop, the opposite is true.",
        _squares((3, 3), (3, 4)),
        "Try it: what if the lit squares were not linked?",
        Rule.GLANCE,
        level=Level.MEDIUM,
    ),
    Lesson(
        3,
        "when the trail gets in the way",
        Mode.GEMS,
        "*_$__/__XX_/_____/_$__E",
        "You cannot walk out to a gem and back along your own trail. Plan a way in and another way out.",
        _squares((0, 2), (0, 3), (0, 4), (1, 4)),
        "The lit passage has no room to turn round.",
        level=Level.HARD,
    ),
    Lesson(
        7,
        "room",
        Mode.FILL,
        "*_X___/X_____/___X__/______/XX__XX/XX___E",
        "A room's doors are its unmarked ways out. A loose end, like the exit, needs one more link."
        " In a room they pair up, so an odd one must leave by a door."
        " A room that no link leaves needs two doors, to get in and out.",
        _squares((0, 3), (0, 4), (0, 5), (1, 3), (1, 4), (1, 5), (2, 4), (2, 5), (3, 4), (3, 5)),
        "Link the corners of the shaded room, and then its doors.",
        Rule.ROOM,
        shades=True,
        level=Level.HARD,
    ),
    Lesson(
        8,
        "look ahead",
        Mode.FILL,
        "*X____/______/X__X__/___X__/______/__XEXX",
        "When a glance shows nothing, follow the links that your supposition forces for up to three rounds."
        " If the board breaks, the opposite is true.",
        _squares((1, 5), (2, 5)),
        "Try it: what if the lit squares were not linked?",
        Rule.LOOK_AHEAD,
        level=Level.EXPERT,
    ),
)
"""In the menu's order: those of the easy levels first."""


def first_not_done(finished: Container[int], lessons: Iterable[Lesson] = LESSONS) -> Lesson | None:
    return next((lesson for lesson in lessons if lesson.number not in finished), None)
