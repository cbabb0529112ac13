"""Gem boards. Above easy, always taking the nearest gem must miss par. See also `TRAIL_COSTS`."""

from itertools import takewhile

from maze_tui.engine.bitboard import Position, each_bit
from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.engine.edges import Edges, graph_of
from maze_tui.engine.search.ida_star import HeldKarpBound
from maze_tui.rules.modes import Level
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.state import GameState

BARRIERS = 0.15
EXPERT_BARRIERS = 0.18
TRAIL_COSTS = {Level.MEDIUM: 0, Level.HARD: 1, Level.EXPERT: 6}
"""The fewest moves by which par must exceed the shortest walk that may revisit squares."""
MOST_NODES_TO_CHECK = 5000


def draw(spec: BoardSpec, dice: Dice, budget: Budget) -> Puzzle:
    area, gems = spec.height * spec.width, (spec.height + spec.width) // 2 - 2
    if spec.level == Level.EXPERT:
        start, exit, *squares = dice.shuffled(spec.squares())
        return spec.puzzle(squares[: round(EXPERT_BARRIERS * area)], squares[-gems:], (start, exit))
    squares = dice.shuffled(spec.squares()[1:-1])
    return spec.puzzle(squares[: round(BARRIERS * area)], squares[-gems:])


def keeps_promise(spec: BoardSpec, puzzle: Puzzle, par: int) -> bool:
    if spec.level == Level.EASY:
        return par > spec.straight_distance
    position = Position.of(GameState.begin(puzzle))
    edges = Edges(position, Budget(nodes=MOST_NODES_TO_CHECK))
    try:
        tour = HeldKarpBound(graph_of(edges, edges.every_edge), position, edges.budget)
        trail_cost = par - tour.at_least(position.head.bit_length() - 1, tour.all_gems)
        return trail_cost >= TRAIL_COSTS[spec.level] and not _nearest_first_wins(edges, tour, par)
    except OutOfBudget:
        return False


def _nearest_first_wins(edges: Edges, tour: HeldKarpBound, par: int) -> bool:
    """Whether par can be made by always taking some shortest way to a nearest gem."""
    position, grid = edges.position, edges.position.grid

    def wins(head: int, free: int, gems: int, moves: int, leg: list[int]) -> bool:
        """`leg[n]` is the squares `n` moves from the gems being made for. It is empty between gems."""
        edges.budget.spend()
        gems = tour.after(head.bit_length() - 1, gems)
        if moves + tour.at_least(head.bit_length() - 1, gems) > par:
            return False
        if not gems:
            finish = grid.shortest_path(head, position.exit, free)
            return finish is not None and moves + len(finish) - 1 == par
        if not leg:
            gems_by_distance = (ring & position.required for ring in grid.rings(head, free))
            nearest = next(filter(None, gems_by_distance), 0)
            rings = takewhile(lambda ring: not ring & head, grid.rings(nearest, free | head))
            leg = [nearest, *rings]
        steps = each_bit(grid.around(head) & leg[-1])
        return any(wins(step, free ^ step, gems, moves + 1, leg[:-1]) for step in steps)

    return wins(position.head, position.free, tour.all_gems, 0, [])
