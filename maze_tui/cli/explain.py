"""`maze solve --explain`: the steps that solve a fill board."""

from maze_tui.engine.budget import Budget
from maze_tui.engine.reasoning.steps import Explanation, explain
from maze_tui.messages.steps import Names, conclusion, step_text
from maze_tui.rules.modes import MODES, Required
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.state import GameState


def explanation_json(puzzle: Puzzle, timeout: float) -> dict[str, object]:
    state = GameState.begin(puzzle)
    explanation = explain(state, Budget(timeout)) if _is_fill(puzzle) else Explanation()
    names = Names(state, "the start")
    steps = [
        {"rule": step.rule.label, "used": step.used, "unused": step.unused, "text": step_text(step, names)}
        for step in explanation.steps
    ]
    ending = conclusion(explanation, names) if _is_fill(puzzle) else None
    return {"tier": explanation.tier, "steps": steps, "conclusion": ending}


def explanation_text(puzzle: Puzzle, timeout: float) -> str:
    if not _is_fill(puzzle):
        return f"Only fill boards are explained, and this one is {puzzle.mode}."
    state = GameState.begin(puzzle)
    explanation, names = explain(state, Budget(timeout)), Names(state, "the start")
    lines = []
    for number, step in enumerate(explanation.steps, 1):
        earlier = f" (from {', '.join(str(other + 1) for other in step.rests_on)})" if step.rests_on else ""
        lines.append(f"{number}. {step.rule.label.capitalize()}{earlier}: {step_text(step, names)}")
    return "\n".join([*lines, conclusion(explanation, names)])


def _is_fill(puzzle: Puzzle) -> bool:
    return MODES[puzzle.mode].required is Required.EVERY_SQUARE
