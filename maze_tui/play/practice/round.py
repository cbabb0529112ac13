"""A round of practice, and the position that it has come to."""

from enum import Enum, auto

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.engine.reasoning.practice import PositionWanted
from maze_tui.engine.reasoning.steps import Step
from maze_tui.frozen import Frozen
from maze_tui.messages.practice import summary
from maze_tui.play.lessons import LESSONS, Lesson
from maze_tui.progress.skills import Score
from maze_tui.rules.grid import Route
from maze_tui.rules.modes import Level, Mode
from maze_tui.rules.pencil import Mark

POSITIONS_IN_A_ROUND = 5
MOST_ALIKE = 3
"""From glance up, no more positions of a round than this have the same kind of easiest argument."""
BOARDS = {
    Rule.NO_LOOP: (Level.EASY, [Mode.FILL]),
    Rule.IN_ORDER: (Level.EASY, [Mode.NUMBERS]),
    Rule.GLANCE: (Level.MEDIUM, [Mode.NUMBERS, Mode.FILL]),
    Rule.ROOM: (Level.HARD, [Mode.FILL, Mode.NUMBERS]),
    Rule.LOOK_AHEAD: (Level.EXPERT, [Mode.NUMBERS]),
}
"""The level of each rule's boards, and the modes that take turns. The first is the more varied."""


class Outcome(Enum):
    FOUND = auto()
    RIGHT_AFTER_A_HINT = auto()
    MISSED = auto()


class PracticeRound(Frozen):
    """A round of practice so far. Opening it deals its next position."""

    rule: Rule
    outcomes: tuple[Outcome, ...] = ()
    arguments: tuple[object, ...] = ()
    """The `Step.argument` of the easiest step in each position so far."""
    before: Score | None = None
    """The player's score on this rule before the round, if that is known."""

    @property
    def next_deal(self) -> tuple[BoardSpec, PositionWanted]:
        overused = (kind for kind in self.arguments if self.arguments.count(kind) >= MOST_ALIKE)
        avoided = next(overused, None) if self.rule >= Rule.GLANCE else None
        level, modes = BOARDS[self.rule]
        mode = modes[0] if avoided else modes[len(self.outcomes) % len(modes)]
        side = 7 if avoided and self.rule is Rule.ROOM else 6  # The rarer rooms are slow to find on 6x6.
        return BoardSpec(mode, level, side, side), PositionWanted(self.rule, avoided)


class Practice(Frozen):
    """A position on which the round's rule decides something."""

    round: PracticeRound
    route: Route
    """The board's only solution."""
    steps: tuple[Step, ...]
    """Every deduction that the rule makes from the marks given, the easiest to see first."""
    hinted: bool = False
    outcome: Outcome | None = None

    @property
    def number(self) -> int:
        return len(self.round.outcomes) + 1

    @property
    def heading(self) -> str:
        return f"Practice {self.number} of {POSITIONS_IN_A_ROUND}: {self.round.rule.label}"

    @property
    def first_mark(self) -> Mark:
        """What the pencil draws at first. The two easiest rules only ever give crosses."""
        return Mark.CROSS if self.round.rule <= Rule.IN_ORDER else Mark.LINK

    @property
    def lesson(self) -> Lesson:
        return next(lesson for lesson in LESSONS if lesson.rule is self.round.rule)

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        """Those of the round, this position's included if it has ended."""
        return (*self.round.outcomes, self.outcome) if self.outcome else self.round.outcomes

    @property
    def summary(self) -> str:
        """How the round went, once it is over. Until then it is empty."""
        if len(self.outcomes) < POSITIONS_IN_A_ROUND:
            return ""
        return summary(self.outcomes.count(Outcome.FOUND), POSITIONS_IN_A_ROUND, self.round.before)

    @property
    def onward(self) -> PracticeRound:
        """Where the player goes next: on in this round, or to a new one."""
        round = self.round
        if self.number == POSITIONS_IN_A_ROUND:
            return PracticeRound(round.rule)
        outcomes = *round.outcomes, self.outcome or Outcome.MISSED
        return PracticeRound(round.rule, outcomes, (*round.arguments, self.steps[0].argument), round.before)
