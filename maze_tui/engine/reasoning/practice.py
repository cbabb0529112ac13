"""Practice positions: a board pencilled as far as the easier rules go, on which one rule decides more."""

from maze_tui.engine.edges import Choices, Edges
from maze_tui.engine.reasoning import supposition
from maze_tui.engine.reasoning.basic_rules import after_rounds
from maze_tui.engine.reasoning.deduction import Deduction, Rule
from maze_tui.engine.reasoning.ladder import where_easier_rules_stick
from maze_tui.engine.reasoning.steps import Breach, Step, marks_of, step_of, steps_by
from maze_tui.frozen import Frozen
from maze_tui.rules.grid import Edge
from maze_tui.rules.pencil import Mark, Pencil
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.state import GameState


class PositionWanted(Frozen):
    """What the next position of a round must be like."""

    rule: Rule
    avoided: object = None
    """A `Step.argument` of which the round has had enough."""

    def on(self, puzzle: Puzzle) -> tuple[Pencil, tuple[Step, ...]] | None:
        """The first such position on this board, if any: its marks, and the rule's steps, easiest first."""
        edges = Edges.of(GameState.begin(puzzle))
        known = where_easier_rules_stick(edges, Choices(0, edges.every_edge), self.rule)
        while steps := steps_by(self.rule, edges, known):
            easiest = steps[0]
            if easiest.argument != self.avoided and not (easiest.room and easiest.room.is_hard_to_count):
                return marks_of(edges, known), tuple(steps)
            known = where_easier_rules_stick(edges, easiest.applied_to(edges, known), self.rule)
        return None


def what_it_breaks(state: GameState, given: Pencil, mark: Mark, edge: Edge) -> Breach | None:
    """How one more mark breaks the board, if that shows within the rounds of a look ahead."""
    edges = Edges.of(state)
    known = Choices(edges.bits(given.links), edges.every_edge & ~edges.bits(given.crosses))
    link, cross = (edges.bits([edge]), 0) if mark is Mark.LINK else (0, edges.bits([edge]))
    rounds = supposition.ROUNDS[Rule.LOOK_AHEAD]
    if after_rounds(edges, known.forced | link, known.possible ^ cross, known.forced | link, rounds):
        return None
    the_opposite = Deduction(Rule.LOOK_AHEAD, cross, link, 0, 0)
    return step_of(edges, known, supposition.explained(edges, known, the_opposite)).breach
