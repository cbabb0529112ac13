"""Start a game: choose the board, the data file and the front end."""

import codecs
import gc
import os
import sys
from argparse import Namespace
from contextlib import closing

from maze_tui.cli.arguments import asks_for_a_deal, spec_asked_for
from maze_tui.controller import GameController
from maze_tui.errors import printable
from maze_tui.play.game import Game
from maze_tui.storage.database import Database
from maze_tui.storage.files import data_file


def launch(options: Namespace) -> int:
    keyboard, screen, errors = (stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    with closing(Database(data_file() if keyboard and screen else None)) as database:
        controller = GameController(database, options.seed)
        game = _first_game(controller, options)
        controller.configure(controller.settings._replace(keys=options.keys or controller.settings.keys))
        # Textual reads standard input and draws on standard error, and spins if they are no terminal.
        if options.plain or not (keyboard and screen and errors) or os.environ.get("TERM") == "dumb":
            from maze_tui.plain import PlainGame

            _collect_from_now_on()
            PlainGame(controller, game).run()
            return 0
        from maze_tui.tui.app import MazeApp

        # A search in its thread then hands the processor back before a key can feel it.
        sys.setswitchinterval(0.0005)
        app = MazeApp(controller, game, options.ascii or not _output_is_utf8())
        app.call_after_refresh(_collect_from_now_on)
        app.run()
    if database.damaged_file:
        # The log that said so has gone with the screen.
        print(f"The damaged data is kept as {printable(str(database.damaged_file))}")
    return app.return_code or 0


def _collect_from_now_on() -> None:
    gc.freeze()
    gc.enable()


def _first_game(controller: GameController, options: Namespace) -> Game:
    if options.command == "daily":
        return controller.daily(options.date)
    if options.board is not None:
        from maze_tui.notation.sources import read_board

        return controller.open(read_board(options.board, options.mode))
    return (
        controller.new_game(spec_asked_for(options))
        if asks_for_a_deal(options)
        else controller.resume_or_deal()
    )


def _output_is_utf8() -> bool:
    # Python's UTF-8 mode hides the locale, and switches itself on in the C locale. Only its name is left.
    locale = os.environ.get("LC_ALL") or os.environ.get("LANG") if sys.flags.utf8_mode else None
    return codecs.lookup(sys.stdout.encoding).name == "utf-8" and (not locale or "utf" in locale.lower())
