"""The reasoning behind a `fill` or `numbers` hint: which marks are wrong, and what the right ones prove."""

from contextlib import suppress

from maze_tui.engine.bitboard import each_bit
from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.engine.edges import Choices, Edges
from maze_tui.engine.reasoning.basic_rules import count_deductions
from maze_tui.engine.reasoning.deduction import Deduction, Rule
from maze_tui.engine.reasoning.ladder import HIGHER_RULES, grade, lowest_deductions, where_easier_rules_stick
from maze_tui.engine.reasoning.steps import Step, marks_of, step_of, steps_by
from maze_tui.engine.search.fill import fill_paths
from maze_tui.frozen import Frozen
from maze_tui.rules.grid import Edge, Route, edges_along
from maze_tui.rules.pencil import Pencil
from maze_tui.rules.state import GameState

MOST_STEPS = 3
"""The most steps by the count rule that one hint may combine."""
MOST_EFFORT = 6
"""If a step has more things than this to look at, a higher rule may have a simpler one."""


class RuleInUse(Frozen):
    """The first place on a lesson's board where the lesson's rule is needed."""

    groundwork: Pencil
    """The marks that the easier rules give first."""
    step: Step


def check_marks(
    state: GameState, pencil: Pencil, route: Route, budget: Budget
) -> tuple[frozenset[Edge], Route]:
    """The marks that no route agrees with, and a route that agrees with as many of the others as it can.

    `route` is any winning route. Marks that are unchecked when the budget runs out count as right.
    """
    edges = Edges.of(state, budget)
    links, crosses = edges.bits(pencil.links), edges.bits(pencil.crosses)
    given = edges.bits(edges_along(state.position, route))
    doubtful, wrong = links & ~given | crosses & given, 0

    def route_agreeing_with(marks: int) -> Route | None:
        obeying = Choices(marks & links, edges.every_edge & ~(marks & crosses))
        path = next(fill_paths(edges.position, budget, obeying), None)
        return edges.position.grid.route(path) if path else None

    with suppress(OutOfBudget):
        if doubtful:
            for mark in each_bit(doubtful):
                if not route_agreeing_with(mark):
                    wrong |= mark
            right = (links | crosses) & ~wrong
            at_marker = right & edges.touching(edges.position.head)
            route = route_agreeing_with(right) or route_agreeing_with(at_marker) or route
    return _marks_against_the_trail(state, pencil) | set(edges.listed(wrong)), route


def steps_towards(state: GameState, pencil: Pencil, goal: Edge, budget: Budget) -> tuple[Step, ...]:
    """The next hint on the way to the link `goal`: one step, or a few similar steps by count.

    It is empty if the rules cannot prove that link. Raises `OutOfBudget`.
    """
    edges = Edges.of(state, budget)
    graded = grade(edges)
    if not graded or not graded.known.forced & edges.bits([goal]):
        return ()
    known = _confirmed(edges, pencil, graded.known)
    # A full square's other edges are taken as unused, marked or not, so that no hint is spent on them.
    _, _, _, full = edges.survey(*known)
    known = Choices(known.forced, known.forced | known.possible & ~edges.touching(full))
    proofs, stuck = _basic_proofs(edges, known, edges.bits([goal]))
    if new_links := stuck.forced & ~known.forced:
        return _first_steps(edges, known, proofs.get(edges.bits([goal])) or _towards_any(new_links, proofs))
    if not (step := _easiest_higher_step(edges, stuck)):
        return ()
    unmarked = edges.bits(step.premises) & known.undecided
    return _first_steps(edges, known, proofs[unmarked & -unmarked]) if unmarked else (step,)


def _basic_proofs(edges: Edges, known: Choices, goal: int) -> tuple[dict[int, list[Deduction]], Choices]:
    """Apply the basic rules until they decide `goal` or are stuck.

    Returns a short proof of each edge that they decided, and all that is then known.
    """
    for deduction in count_deductions(edges, known, among=edges.degrees(goal)[0]):
        if deduction.used & goal:  # No proof is shorter, so the rest of the board need not be looked at.
            return {goal: [deduction]}, deduction.applied_to(known)
    proofs: dict[int, list[Deduction]] = {}
    while not known.forced & goal and (wave := lowest_deductions(edges, known, top=Rule.IN_ORDER)):
        for deduction in wave:
            earlier = (one for edge in each_bit(deduction.premises) for one in proofs.get(edge, ()))
            proof = [*dict.fromkeys(earlier), deduction]
            for edge in each_bit(deduction.decided):
                proofs[edge] = min(proofs.get(edge, proof), proof, key=len)
            known = deduction.applied_to(known)
    return proofs, known


def _towards_any(links: int, proofs: dict[int, list[Deduction]]) -> list[Deduction]:
    """The proofs of these links one after another, shortest first."""
    shortest_first = sorted((proofs[link] for link in each_bit(links)), key=len)
    return list(dict.fromkeys(deduction for proof in shortest_first for deduction in proof))


def _first_steps(edges: Edges, known: Choices, proof: list[Deduction]) -> tuple[Step, ...]:
    """A proof's first step, with those after it that can be told in the same sentence."""
    steps: list[Step] = []
    for deduction in proof[:MOST_STEPS]:
        is_at_an_end = deduction.squares & edges.ends
        is_plain_count = deduction.rule is Rule.COUNT and deduction.used and not is_at_an_end
        if steps and not is_plain_count:
            break
        if deduction.rule is Rule.COUNT:
            # The proof omits unrelated steps, so more of this square's edges may be undecided. Count again.
            deduction = next(count_deductions(edges, known, deduction.squares), deduction)
        if deduction.decided & known.undecided:
            steps.append(step_of(edges, known, deduction))
        known = deduction.applied_to(known)
        if not is_plain_count:
            break
    return tuple(steps)


def _easiest_higher_step(edges: Edges, known: Choices) -> Step | None:
    """A step by the lowest rule that has one. Counting the colours of a large room is the last resort."""

    def leads_nowhere(step: Step) -> bool:
        after = edges.deduce(*step.applied_to(edges, known))
        return not after or after.forced == known.forced

    easy: list[Step] = []
    last_resort: list[Step] = []
    for rule in HIGHER_RULES:
        for step in steps_by(rule, edges, known):
            (last_resort if step.room and step.room.is_hard_to_count else easy).append(step)
        if any(step.effort <= MOST_EFFORT for step in easy):
            break
    return min(easy or last_resort, key=lambda step: (step.effort, leads_nowhere(step)), default=None)


def first_use_of(rule: Rule, state: GameState, pencil: Pencil, budget: Budget) -> RuleInUse | None:
    """Apply the easier rules until they are stuck, and return the step that `rule` then makes.

    Returns `None` if it makes none, or if the player's marks already cover one. Raises `OutOfBudget`.
    """
    edges = Edges.of(state, budget)
    known = where_easier_rules_stick(edges, Choices(0, edges.every_edge), rule)
    steps = steps_by(rule, edges, known)
    if not steps or any(pencil.edges.issuperset(step.decided) for step in steps):
        return None
    # A corner shows the count rule better than the marker does, which needs only one link.
    clearest = next((step for step in steps if step.squares != (state.position,)), steps[0])
    return RuleInUse(marks_of(edges, known), clearest)


def _confirmed(edges: Edges, pencil: Pencil, proven: Choices) -> Choices:
    """The player's marks that the rules confirm. The rest are guesses, which a hint must not rely on."""
    crosses = edges.bits(pencil.crosses) & ~proven.possible
    return Choices(edges.bits(pencil.links) & proven.forced, edges.every_edge & ~crosses)


def _marks_against_the_trail(state: GameState, pencil: Pencil) -> frozenset[Edge]:
    walked, behind = set(edges_along(state.puzzle.start, state.route)), set(state.path[:-1])
    passed_by = {edge for edge in pencil.links - walked if not behind.isdisjoint(edge.squares)}
    return pencil.crosses & walked | passed_by
