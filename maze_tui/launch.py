"""Start a game: choose the board, the data file and the front end."""

import os
import sys
from argparse import Namespace
from contextlib import closing
from dataclasses import replace

from maze_tui.arguments import asks_for_a_deal, kind_asked_for
from maze_tui.errors import printable
from maze_tui.host import Host
from maze_tui.play.game import Game
from maze_tui.storage.database import Database
from maze_tui.storage.files import data_file


def launch(options: Namespace) -> int:
    keyboard, screen, errors = (stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    with closing(Database(data_file() if keyboard and screen else None)) as database:
        host = Host(database, options.seed)
        game = _first_game(host, options)
        host.configure(replace(host.settings, keys=options.keys or host.settings.keys))
        # Textual reads standard input and draws on standard error, and spins if they are no terminal.
        if options.plain or not (keyboard and screen and errors) or os.environ.get("TERM") == "dumb":
            from maze_tui.plain import PlainGame

            PlainGame(host, game).run()
            return 0
        from maze_tui.tui.app import MazeApp

        app = MazeApp(host, game)
        app.run()
    if database.damaged_file:
        # The log that said so has gone with the screen.
        print(f"The damaged data is kept as {printable(str(database.damaged_file))}")
    return app.return_code or 0


def _first_game(host: Host, options: Namespace) -> Game:
    if options.command == "daily":
        return host.daily(options.date)
    if options.board is not None:
        from maze_tui.notation.sources import read_board

        return host.open(read_board(options.board, options.mode))
    return host.new_game(kind_asked_for(options)) if asks_for_a_deal(options) else host.resume_or_deal()
