"""A round of practice, and the position that it has come to."""

from dataclasses import dataclass

from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.engine.reasoning.steps import Step
from maze_tui.progress.skills import Score

POSITIONS_IN_A_ROUND = 5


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
    steps: tuple[Step, ...]
    """Every deduction that the rule makes from the marks given, the easiest to see first."""
    hinted: bool = False
    found: bool | None = None
    """`None` until the position has ended."""

    @property
    def number(self) -> int:
        return len(self.round.results) + 1

    @property
    def results(self) -> tuple[bool, ...]:
        """Those of the round, this position's included if it has ended."""
        return self.round.results if self.found is None else (*self.round.results, self.found)

    @property
    def ends_the_round(self) -> bool:
        return len(self.results) == POSITIONS_IN_A_ROUND

    @property
    def onward(self) -> PracticeRound:
        """Where the player goes next: on in this round, or to a new one."""
        if self.number == POSITIONS_IN_A_ROUND:
            return PracticeRound(self.round.rule)
        return PracticeRound(self.round.rule, (*self.round.results, bool(self.found)), self.round.before)
