"""New boards. Each keeps its level's promise and comes with a proven par."""

from maze_tui.engine.budget import Budget
from maze_tui.engine.deals import classic, fill, gems
from maze_tui.engine.dice import Dice
from maze_tui.engine.levels import Deal
from maze_tui.engine.solver import solve
from maze_tui.rules.puzzle import Mode, Puzzle
from maze_tui.rules.solution import Solution
from maze_tui.rules.state import GameState

NODES = 2000
"""A board that needs more is passed over. Seconds would make a seed's boards depend on the machine."""

DEALERS = {
    Mode.CLASSIC: (classic.draw, classic.keeps_promise),
    Mode.GEMS: (gems.draw, gems.keeps_promise),
    Mode.FILL: (fill.draw, fill.keeps_promise),
}


def deal(kind: Deal, dice: Dice) -> tuple[Puzzle, Solution]:
    """Draw afresh until a board can be won and keeps the promise, which favours no such board."""
    draw, keeps_promise = DEALERS[kind.mode]
    while True:
        if puzzle := draw(kind, dice):
            solution = solve(GameState.begin(puzzle), Budget(nodes=NODES))
            if solution.par and keeps_promise(kind.level, puzzle, solution.par):
                return puzzle, solution
