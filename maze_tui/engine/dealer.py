"""New boards, each with a proven par."""

from maze_tui.engine.dice import Dice
from maze_tui.engine.solver import solve
from maze_tui.rules.grid import Square
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.solution import Solution, Status
from maze_tui.rules.state import GameState

SIDE = 5


def deal(dice: Dice) -> tuple[Puzzle, Solution]:
    """One barrier on each row. Drawing afresh until the board can be won keeps the deal uniform."""
    start, exit = Square(0, 0), Square(SIDE - 1, SIDE - 1)
    while True:
        barriers = frozenset(Square(row, dice.below(SIDE)) for row in range(SIDE))
        if start in barriers or exit in barriers:
            continue
        puzzle = Puzzle(SIDE, SIDE, start, exit, barriers)
        solution = solve(GameState.begin(puzzle))
        if solution.status is Status.SOLVED:
            return puzzle, solution
