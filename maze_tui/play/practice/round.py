"""A round of practice, and the position that it has come to."""

from dataclasses import dataclass

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.engine.reasoning.steps import Step
from maze_tui.messages.practice import heading, summary
from maze_tui.play.lessons import LESSONS, Lesson
from maze_tui.progress.skills import Score
from maze_tui.rules.grid import Route
from maze_tui.rules.modes import Level, Mode
from maze_tui.rules.pencil import Mark

POSITIONS_IN_A_ROUND = 5
BOARDS = {
    Rule.NO_LOOP: BoardSpec(Mode.FILL, Level.EASY, 6, 6),
    Rule.IN_ORDER: BoardSpec(Mode.NUMBERS, Level.EASY, 6, 6),
    Rule.GLANCE: BoardSpec(Mode.FILL, Level.MEDIUM, 6, 6),
    Rule.ROOM: BoardSpec(Mode.FILL, Level.HARD, 6, 6),
    Rule.LOOK_AHEAD: BoardSpec(Mode.NUMBERS, Level.EXPERT, 6, 6),
}
"""What each rule is practised on. From glance up, every board of the level has a position for it."""


@dataclass(frozen=True)
class PracticeRound:
    """As a destination, it stands for the round's next position."""

    rule: Rule
    results: tuple[bool, ...] = ()
    """Whether each of its positions so far was found."""
    before: Score | None = None
    """The player's score on this rule before the round, once that has been looked up."""


@dataclass(frozen=True)
class Practice:
    """A position on which the round's rule decides something."""

    round: PracticeRound
    route: Route
    """The board's only solution."""
    steps: tuple[Step, ...]
    """Every deduction that the rule makes from the marks given, the easiest to see first."""
    hinted: bool = False
    found: bool | None = None
    """`None` until the position has ended."""

    @property
    def number(self) -> int:
        return len(self.round.results) + 1

    @property
    def heading(self) -> str:
        return heading(self.round.rule, self.number, POSITIONS_IN_A_ROUND)

    @property
    def first_mark(self) -> Mark:
        """What the pencil draws at first. The two easiest rules only ever give crosses."""
        return Mark.CROSS if self.round.rule <= Rule.IN_ORDER else Mark.LINK

    @property
    def lesson(self) -> Lesson:
        return next(lesson for lesson in LESSONS if lesson.rule is self.round.rule)

    @property
    def results(self) -> tuple[bool, ...]:
        """Those of the round, this position's included if it has ended."""
        return self.round.results if self.found is None else (*self.round.results, self.found)

    @property
    def summary(self) -> str:
        """How the round went, once it is over. Until then it is empty."""
        return summary(self.results, self.round.before) if len(self.results) == POSITIONS_IN_A_ROUND else ""

    @property
    def onward(self) -> PracticeRound:
        """Where the player goes next: on in this round, or to a new one."""
        if self.number == POSITIONS_IN_A_ROUND:
            return PracticeRound(self.round.rule)
        return PracticeRound(self.round.rule, (*self.round.results, bool(self.found)), self.round.before)
