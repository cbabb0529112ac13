"""A player's visits to the game, without a front end."""

from contextlib import closing, contextmanager
from datetime import datetime

from maze_tui.engine.budget import Budget
from maze_tui.host import Host
from maze_tui.play.advice import open_question
from maze_tui.play.commands import Move
from maze_tui.storage.database import Database
from maze_tui.storage.files import data_file


@contextmanager
def visit(*times, seed=None):
    """A host on the test's data file. Its clock shows the first time, and `later()` moves it to the next."""
    clock = [datetime.fromisoformat(time) for time in times or ["2026-12-25T12:00+00:00"]]
    with closing(Database(data_file())) as database:
        host = Host(database, seed, lambda: clock[0])
        host.later = lambda: clock.pop(0)
        yield host


def play(host, game, *commands):
    """A string is a route. Every search is answered at once."""
    for command in ("", *commands):
        game = host.play(game, Move(command) if isinstance(command, str) else command)
        while question := open_question(game):
            game = host.play(game, question.search(Budget()))
    return game


def win(host, game):
    return play(host, game, "".join(play(host, game).notes.solution.route)[game.state.moves :])


def log(game):
    return " ".join(line.text for line in game.notes.log)
