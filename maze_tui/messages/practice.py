"""The words of practice."""

from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.engine.reasoning.steps import Breach
from maze_tui.messages.steps import Names, consequences
from maze_tui.progress.skills import Score
from maze_tui.rules.pencil import Mark

TASKS = {
    Rule.NO_LOOP: "Cross out a way that would close a loop, or reach the exit with squares left over.",
    Rule.IN_ORDER: "Cross out a way that would join two numbers that do not follow each other.",
    Rule.GLANCE: "Find a link or a cross that fails in one round of forced marks. Mark the opposite.",
    Rule.ROOM: "Find a room with one or two unmarked ways out, its doors. Decide a door.",
    Rule.LOOK_AHEAD: "Find a link or a cross that fails in three rounds of forced marks. Mark the opposite.",
}
"""Each rule in one sentence, as what to look for."""

RIGHT = "Right."
RIGHT_AFTER_A_HINT = "Right, but after a hint, so it does not count as found."


def off_the_route(mark: Mark, is_explained: bool) -> str:
    why_not = "" if is_explained else ", though no short argument shows it"
    return f"Wrong: the route {'does not go' if mark is Mark.LINK else 'goes'} that way{why_not}."


def summary(found_now: int, positions: int, before: Score | None) -> str:
    """How a round went, and how that compares with all earlier practice of its rule."""
    found = f"You found {found_now} of {positions}."
    if before is None:
        return found
    if not before.tried:
        return f"{found} That was your first round of this rule."
    lead = found_now * before.tried - before.found * positions
    verdict = "better than" if lead > 0 else "worse than" if lead < 0 else "the same as"
    return f"{found} That is {verdict} before, when you found {before.found} of {before.tried}."


def wrong(mark: Mark, breach: Breach, names: Names) -> str:
    return f"Wrong: that {mark} would {consequences(breach, names)}."
