"""Hands games to a front end."""

from dataclasses import replace

from maze_tui.engine.dealer import deal
from maze_tui.engine.dice import Dice
from maze_tui.engine.levels import Deal, Level
from maze_tui.play.commands import Command
from maze_tui.play.game import Game, Notes
from maze_tui.play.turn import apply, start
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.solution import Solution
from maze_tui.rules.state import GameState
from maze_tui.settings import Settings


class Host:
    def __init__(self, seed: str | None = None) -> None:
        self._dice = Dice(seed)
        self.settings = Settings()

    def configure(self, settings: Settings) -> None:
        self.settings = settings

    def new_game(self, kind: Deal | None = None) -> Game:
        """Deal a board of this kind, or else of the last one."""
        kind = kind or self.settings.kind
        self.configure(replace(self.settings, kind=kind))
        return self.open(*deal(kind, self._dice), kind.level)

    def open(self, puzzle: Puzzle, solution: Solution | None = None, level: Level | None = None) -> Game:
        return start(GameState.begin(puzzle), Notes(solution, level, coach=self.settings.coach))

    def play(self, game: Game, command: Command) -> Game:
        game = apply(game, command)
        self.configure(replace(self.settings, coach=game.notes.coach))
        return game
