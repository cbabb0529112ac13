"""How the player is getting on with each deduction rule."""

from collections import Counter
from collections.abc import Iterable, Mapping

from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.frozen import Frozen
from maze_tui.progress.wins import Win

PRACTICE_RULES = tuple(rule for rule in Rule if rule is not Rule.COUNT)
RECENT_WINS = 20
"""How many of the newest wins say what the player has needed help with lately."""


class Score(Frozen):
    tried: int = 0
    found: int = 0


def rule_to_practise(recent_wins: Iterable[Win], scores: Mapping[Rule, Score]) -> Rule:
    """The rule most needed as a hint, or else the easiest not yet practised, or else the weakest."""
    needed = Counter(rule for win in recent_wins for rule in win.rules)
    if any(needed[rule] for rule in PRACTICE_RULES):
        return max(PRACTICE_RULES, key=lambda rule: (needed[rule], rule))
    untried = [rule for rule in PRACTICE_RULES if rule not in scores]
    return untried[0] if untried else min(scores, key=lambda rule: scores[rule].found / scores[rule].tried)
