"""The words of practice."""

from collections.abc import Sequence

from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.progress.skills import Score
from maze_tui.rules.pencil import Mark

TASKS = {
    Rule.NO_LOOP: "Cross out a way that would close a ring, or reach the exit with squares left over.",
    Rule.IN_ORDER: "Cross out a way that would join two numbers that do not follow each other.",
    Rule.GLANCE: "Find a way where a link, or a cross, breaks the board at once, and mark the opposite.",
    Rule.ROOM: "Find a part of the board with only one or two open doors, and mark a door that it decides.",
    Rule.LOOK_AHEAD: "Find a way where a link, or a cross, fails within three rounds, and mark the opposite.",
}
"""Each rule in one sentence, as what to look for."""

RIGHT = "Right."
GIVEN = "That way is marked already, and the marks given stay."
ONE_MARK = "In practice you make one mark, and the marker stays put."
ENDED = "This position is done: Enter goes on."
ENDED_SPOKEN = "This position is done: type next."


def heading(rule: Rule, number: int, positions: int) -> str:
    return f"Practice {number} of {positions}: {rule.label}"


def true_but(rule: Rule) -> str:
    return f"True, but {rule.label} does not show it yet. Try another."


def wrong(mark: Mark) -> str:
    return f"Wrong: the route {'does not go' if mark is Mark.LINK else 'goes'} that way. This does follow:"


def summary(results: Sequence[bool], before: Score | None) -> str:
    """How a round went, and how that compares with all earlier practice of its rule."""
    found = f"You found {sum(results)} of {len(results)}."
    if before is None:
        return found
    if not before.tried:
        return f"{found} That was your first round of this rule."
    lead = sum(results) * before.tried - before.found * len(results)
    verdict = "better than" if lead > 0 else "worse than" if lead < 0 else "the same as"
    return f"{found} That is {verdict} before, when you found {before.found} of {before.tried}."
