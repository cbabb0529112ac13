"""A player's visits to the game, without a front end."""

from contextlib import closing, contextmanager
from datetime import datetime

from maze_tui.controller import GameController
from maze_tui.engine.budget import Budget
from maze_tui.play.advice import open_question
from maze_tui.play.commands import Move
from maze_tui.storage.database import Database
from maze_tui.storage.files import data_file


@contextmanager
def visit(*times, seed=None):
    """A controller on the test's data file. Its clock shows the first time; `later()` moves it on."""
    clock = [datetime.fromisoformat(time) for time in times or ["2026-12-25T12:00+00:00"]]
    with closing(Database(data_file())) as database:
        controller = GameController(database, seed, lambda: clock[0])
        controller.later = lambda: clock.pop(0)
        yield controller


def play(controller, game, *commands):
    """A string is a route. Every search is answered at once."""
    for command in ("", *commands):
        game = controller.play(game, Move(command) if isinstance(command, str) else command)
        while question := open_question(game):
            game = controller.play(game, question.search(Budget()))
    return game


def win(controller, game):
    return play(controller, game, "".join(play(controller, game).notes.solution.route)[game.state.moves :])


def log(game):
    return " ".join(line.text for line in game.notes.log)
