"""Hands games to a front end."""

from maze_tui.engine.dealer import deal
from maze_tui.engine.dice import Dice
from maze_tui.engine.solver import solve
from maze_tui.play.game import Game, Notes
from maze_tui.play.turn import start
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.solution import Solution
from maze_tui.rules.state import GameState


class Host:
    def __init__(self, seed: str | None = None) -> None:
        self._dice = Dice(seed)

    def new_game(self) -> Game:
        return self.open(*deal(self._dice))

    def open(self, puzzle: Puzzle, solution: Solution | None = None) -> Game:
        state = GameState.begin(puzzle)
        return start(state, Notes(solution or solve(state)))
