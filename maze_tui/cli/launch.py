"""Start a game: choose the board, the data file and the front end."""

import gc
import os
import sys
from argparse import Namespace
from contextlib import closing
from typing import TYPE_CHECKING

from maze_tui.cli.arguments import asks_for_a_deal, read_options, spec_asked_for
from maze_tui.cli.streams import each_board, is_terminal, output_is_utf8, saying_so_if_slow, write_error
from maze_tui.errors import InputError, printable
from maze_tui.plain.game import PlainGame
from maze_tui.play.practice.round import PracticeRound
from maze_tui.session.library import Destination, Library
from maze_tui.session.session import Session
from maze_tui.storage.database import Database
from maze_tui.storage.player import load_rule_to_practise

if TYPE_CHECKING:
    from maze_tui.tui.app import MazeApp


def launch(options: Namespace) -> int:
    # Under `textual serve` the streams are pipes to a browser.
    served = "web_driver" in os.environ.get("TEXTUAL_DRIVER", "")
    at_keyboard = is_terminal(sys.stdin) and is_terminal(sys.stdout)
    # Textual reads standard input and draws on standard error, and loops for ever if they are no terminal.
    full_screen = served or (at_keyboard and is_terminal(sys.stderr) and os.environ.get("TERM") != "dumb")
    ascii_only = options.ascii or not (served or output_is_utf8())
    database = Database.of_player() if served or at_keyboard else Database()
    full_screen = full_screen and not options.plain
    with closing(database):
        # Checking a large data file takes a while, so it goes on while Textual is imported.
        database.start_opening()
        app_class = _import_app(served) if full_screen else None
        gc.enable()
        library = Library(database, options.seed)
        destination = _destination(library, options)
        with saying_so_if_slow("Dealing..."):
            session = Session(library, destination, full_screen)
        try:
            if options.keys:
                session.configure(session.settings.replace(keys=options.keys))
            if app_class is None:
                PlainGame(session, ascii_only).run()
                return 0
            app = app_class(session, ascii_only)
            app.run()
        finally:
            _close(session)
    if database.damaged_file:
        # The message log said this too, but it has gone with the screen.
        print(f"The damaged data is kept as {printable(str(database.damaged_file))}")
    return app.return_code or 0


def _close(session: Session) -> None:
    try:
        with saying_so_if_slow("Saving..."):
            session.close()
    finally:  # Ctrl+C may have cut the wait short.
        if cause := session.why_unsaved:
            write_error(f"Not saved: {cause}.")


def _import_app(served: bool) -> "type[MazeApp]":
    """Import the full-screen app, and with it Textual, which the plain game does not wait for."""
    if not served and _in_gnu_screen() and os.environ.get("COLORTERM"):
        # Screen passes on the outer terminal's claim to true colour, and then garbles those colours.
        os.environ.setdefault("TEXTUAL_COLOR_SYSTEM", "256")  # Textual reads it as it is imported.
    from maze_tui.tui.app import MazeApp

    gc.freeze()
    # Switch threads often, so that a search in the background does not delay a key press.
    sys.setswitchinterval(0.0005)
    return MazeApp


def _in_gnu_screen() -> bool:
    """Over SSH or under sudo only TERM tells, and tmux may give that the same value."""
    named_screen = os.environ.get("TERM", "").startswith("screen")
    return bool(os.environ.get("STY")) or (named_screen and not os.environ.get("TMUX"))


def _destination(library: Library, options: Namespace) -> Destination:
    if options.command == "daily":
        return options.date or library.now().date()
    if options.command == "learn":
        return options.lesson or library.next_lesson()
    if options.command == "practice":
        return PracticeRound(options.rule or load_rule_to_practise(library.database))
    if options.board == "-":
        raise InputError("--board cannot read standard input, which carries the moves; name a file")
    if options.board is not None:
        return list(each_board([options.board], read_options(options)))
    return spec_asked_for(options) if asks_for_a_deal(options) else library.game_to_resume()
