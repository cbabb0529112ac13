"""Fill boards: lay a route, make the other squares barriers, and reshape it until it suits the level.

The route must be the only one. Each level has a *top rule*, the hardest deduction rule that its boards may
need. Above easy, they must also need it.
"""

from collections.abc import Iterator
from itertools import islice, permutations

from maze_tui.engine.bitboard import Position
from maze_tui.engine.budget import Budget
from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.dealing.planted_route import PlantedRoute
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.engine.edges import Edges
from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.engine.reasoning.ladder import grade
from maze_tui.engine.search.fill import count_fills
from maze_tui.rules.modes import Level
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.state import GameState

TOP_RULES = {
    Level.EASY: Rule.NO_LOOP,
    Level.MEDIUM: Rule.GLANCE,
    Level.HARD: Rule.ROOM,
    Level.EXPERT: Rule.LOOK_AHEAD,
}
BARRIERS_AT_OWN_SIZE = {Level.EASY: 6, Level.MEDIUM: 8, Level.HARD: 11, Level.EXPERT: 14}
END_STIRS = {Level.EASY: 1, Level.EXPERT: 4}
"""How many stirs of the route there are to each move of an end. Other levels keep the ends in the corners,
which would leave only a few hundred easy boards."""
CHANGES_PER_SQUARE = 4
SECOND_LOOKS = {Level.EASY: 0, Level.MEDIUM: 40, Level.HARD: 8, Level.EXPERT: 350}
"""If the first suitable board needs its top rule only once: how many more to grade in search of a better."""


def draw(spec: BoardSpec, dice: Dice, budget: Budget) -> Puzzle:
    def graded(route: PlantedRoute) -> tuple[int, PlantedRoute]:
        edges = Edges(route.position, budget)
        return _uses_of_top_rule(spec, edges, edges.along(route.path)), route

    boards = map(graded, _candidates(spec, dice, budget))
    uses, route = next(board for board in boards if board[0] > 0)
    if uses == 1:
        better = (other for uses, other in islice(boards, SECOND_LOOKS[spec.level]) if uses > 1)
        route = next(better, route)
    start, exit = map(route.grid.square, (route.position.head, route.position.exit))
    return spec.puzzle(route.grid.squares(route.barriers), ends=(start, exit))


def keeps_promise(spec: BoardSpec, puzzle: Puzzle, par: int) -> bool:
    edges = Edges.of(GameState.begin(puzzle))
    return len(puzzle.barriers) <= _most_barriers(spec) and _uses_of_top_rule(spec, edges) > 0


def _most_barriers(spec: BoardSpec) -> int:
    return BARRIERS_AT_OWN_SIZE[spec.level] if spec.is_preset else spec.height * spec.width // 4


def _uses_of_top_rule(spec: BoardSpec, edges: Edges, route: int = 0) -> int:
    """How often the board needs its top rule; 0 if it is too easy or too hard. Cheap tests come first."""
    top = TOP_RULES[spec.level]
    if top is Rule.ROOM and min(spec.height, spec.width) == 5:
        top = Rule.GLANCE  # A board this narrow rarely needs the room rule.
    graded = grade(edges, Rule.NO_LOOP)
    if top is Rule.NO_LOOP:
        return 1 if graded and graded.tier else 0
    if not graded or graded.tier or count_fills(edges.position, 2) != 1:
        return 0
    graded = grade(edges, top, route)
    if not graded or graded.tier != top.tier or _tightest_first_wins(edges.position):
        return 0
    return graded.uses[top]


def _candidates(spec: BoardSpec, dice: Dice, budget: Budget) -> Iterator[PlantedRoute]:
    """An endless series of routes with no `loose_places`. Many are the only route on their board."""
    area, most = spec.height * spec.width, _most_barriers(spec)
    while True:
        # Few barriers make a better puzzle, but some sizes have no board without all that are allowed.
        barriers = dice.choice([most, min(most, area // 5)])
        route = PlantedRoute.random(spec.height, spec.width, barriers, END_STIRS.get(spec.level, 0), dice)
        if route.barriers.bit_count() > most:
            continue
        loose, seen = route.loose_places(), set()
        for _ in range(CHANGES_PER_SQUARE * area):
            budget.spend()
            if not loose and route.barriers not in seen:
                seen.add(route.barriers)
                yield route
            changed = route.changed_near(loose, dice)
            now_loose = changed.loose_places()
            # Now and then keep a change for the worse, or the route would get stuck.
            worse_by = (len(now_loose) - len(loose)) // 2
            if worse_by <= 0 or dice.below(2**worse_by) == 0:
                route, loose = changed, now_loose


def _tightest_first_wins(position: Position) -> bool:
    """Whether a greedy player wins, by always stepping to the square with the fewest free neighbours.

    Ties go by a fixed order of the four directions, and every such order is tried.
    """
    grid = position.grid
    for order in permutations((-1, 1, -grid.stride, grid.stride)):
        head, free = position.head, position.free
        while grid.around(head) & free:
            steps = (head << shift if shift > 0 else head >> -shift for shift in order)
            open_steps = (step for step in steps if step & free)
            head = min(open_steps, key=lambda step: (grid.around(step) & free).bit_count())
            free ^= head
        if not free and grid.around(head) & position.exit:
            return True
    return False
