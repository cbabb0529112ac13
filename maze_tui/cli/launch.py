"""Start a game: choose the board, the data file and the front end."""

import gc
import os
import sys
from argparse import Namespace
from contextlib import closing

from maze_tui.cli.arguments import asks_for_a_deal, read_options, spec_asked_for
from maze_tui.cli.progress import saying_so_if_slow
from maze_tui.cli.streams import each_board, is_terminal, output_is_utf8
from maze_tui.controller import GameController
from maze_tui.errors import InputError, printable
from maze_tui.plain import PlainGame
from maze_tui.play.game import Game
from maze_tui.storage.database import Database


def launch(options: Namespace) -> int:
    # Under `textual serve` the streams are pipes to a browser.
    served = "web_driver" in os.environ.get("TEXTUAL_DRIVER", "")
    at_keyboard = is_terminal(sys.stdin) and is_terminal(sys.stdout)
    # Textual reads standard input and draws on standard error, and loops for ever if they are no terminal.
    full_screen = served or (at_keyboard and is_terminal(sys.stderr) and os.environ.get("TERM") != "dumb")
    ascii_only = options.ascii or not (served or output_is_utf8())
    database = Database.of_player() if served or at_keyboard else Database()
    with closing(GameController(database, options.seed)) as controller:
        game = _first_game(controller, options)
        controller.configure(controller.settings._replace(keys=options.keys or controller.settings.keys))
        if options.plain or not full_screen:
            _collect_from_now_on()
            PlainGame(controller, game, ascii_only).run()
            return 0
        from maze_tui.tui.app import MazeApp  # Only the full-screen game pays for loading Textual.

        # Switch threads often, so that a search in the background does not delay a key press.
        sys.setswitchinterval(0.0005)
        app = MazeApp(controller, game, ascii_only)
        app.call_after_refresh(_collect_from_now_on)
        app.run()
    if database.damaged_file:
        # The message log said this too, but it has gone with the screen.
        print(f"The damaged data is kept as {printable(str(database.damaged_file))}")
    return app.return_code or 0


def _collect_from_now_on() -> None:
    """Switch the garbage collector back on. It need not look again at what start-up made and kept."""
    gc.collect()
    gc.freeze()
    gc.enable()


def _first_game(controller: GameController, options: Namespace) -> Game:
    if options.command == "daily":
        with saying_so_if_slow():
            return controller.daily(options.date)
    if options.command == "learn":
        return controller.lesson(options.lesson)
    if options.board is not None:
        if options.board == "-":
            raise InputError("--board cannot read standard input, which carries the moves; name a file")
        return controller.open_in_turn(list(each_board([options.board], read_options(options))))
    with saying_so_if_slow():
        if asks_for_a_deal(options):
            return controller.new_game(spec_asked_for(options))
        return controller.resume_or_deal()
