"""Practice positions: a board pencilled as far as the easier rules go, on which one rule decides more."""

from typing import NamedTuple

from maze_tui.engine.bitboard import Position
from maze_tui.engine.budget import Budget
from maze_tui.engine.edges import Choices, Edges
from maze_tui.engine.reasoning import supposition
from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.engine.reasoning.ladder import deductions
from maze_tui.engine.reasoning.steps import Step, step_of
from maze_tui.rules.pencil import Pencil
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.state import GameState


class PracticePosition(NamedTuple):
    given: Pencil
    steps: tuple[Step, ...]
    """Every deduction that the rule makes from the marks given, the easiest to see first."""


def practice_position(puzzle: Puzzle, rule: Rule) -> PracticePosition | None:
    """The position at which the easier rules stick, or `None` if this rule decides nothing there."""
    edges = Edges(Position.of(GameState.begin(puzzle)), Budget())
    known = Choices(0, edges.every_edge)
    while easier := next(
        (one for lower in Rule if lower < rule for one in deductions(edges, known, lower)), None
    ):
        known = easier.applied_to(known)
    found = list(deductions(edges, known, rule))
    if rule.supposes:
        found = [supposition.explained(edges, known, deduction) for deduction in found]
    if not found:
        return None
    given = Pencil().adding(edges.listed(known.forced), edges.listed(edges.every_edge & ~known.possible))
    found.sort(key=lambda deduction: (deduction.squares | deduction.premises).bit_count())
    return PracticePosition(given, tuple(step_of(edges, known, deduction) for deduction in found))
