"""Classic boards: the harder the level, the longer the detour."""

from maze_tui.engine.bitboard import BitGrid
from maze_tui.engine.budget import Budget
from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.rules.grid import Square
from maze_tui.rules.modes import Level
from maze_tui.rules.puzzle import Puzzle

FIRST_BARRIERS = 0.15
TRIES_PER_SQUARE = 10


def draw(spec: BoardSpec, dice: Dice, budget: Budget) -> Puzzle | None:
    if spec.level != Level.EASY:
        return _with_detour(spec, dice, budget)
    barriers = [Square(row, dice.below(spec.width)) for row in range(spec.height)]
    return None if spec.start in barriers or spec.exit in barriers else spec.puzzle(barriers)


def keeps_promise(spec: BoardSpec, puzzle: Puzzle, par: int) -> bool:
    return par >= _least_par(spec)


def _least_par(spec: BoardSpec) -> float:
    straight = spec.straight_distance
    pars = {Level.MEDIUM: straight + 2, Level.HARD: straight * 1.5, Level.EXPERT: straight * 2}
    return pars.get(spec.level, straight)


def _with_detour(spec: BoardSpec, dice: Dice, budget: Budget) -> Puzzle | None:
    """Block the shortest route again and again. Random barriers would rarely make a long enough detour."""
    grid, inner = BitGrid(spec.height, spec.width), spec.squares()[1:-1]
    start, exit = grid.bit(spec.start), grid.bit(spec.exit)
    free = grid.everywhere ^ grid.bits(dice.shuffled(inner)[: round(FIRST_BARRIERS * len(inner))])
    movable = set(inner)
    path = grid.shortest_path(start, exit, free)
    if not path:
        return None
    for _ in range(TRIES_PER_SQUARE * len(inner)):
        budget.spend()
        if len(path) - 1 >= _least_par(spec):
            return spec.puzzle(square for square in inner if not grid.bit(square) & free)
        blocked = 1 << dice.choice(path[1:-1])
        changed = free ^ blocked
        longer = grid.shortest_path(start, exit, changed)
        if not longer:
            # That was the only way through, so move a barrier from nearby instead of adding one.
            row, column = grid.square(blocked)
            near = [Square(row + dice.below(5) - 2, column + dice.below(5) - 2) for _ in range(3)]
            changed |= grid.bits(square for square in near if square in movable)
            longer = grid.shortest_path(start, exit, changed)
        if longer and len(longer) >= len(path):
            free, path = changed, longer
    return None
