"""`maze import`: add what another data file holds to the player's own."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from maze_tui.cli.streams import warn
from maze_tui.errors import InputError
from maze_tui.storage.database import Database
from maze_tui.storage.files import FILE, TooNew, is_damaged
from maze_tui.storage.importing import Added, merge
from maze_tui.storage.salvage import NotADataFile, salvage


def import_data(source: str) -> int:
    path = Path(source, FILE) if os.path.isdir(source) else Path(source)
    # Their file is read first, so that a refused one does not even create ours.
    theirs, was_damaged = _read(path)
    with closing(theirs), closing(Database.of_player()) as database:
        added = database.write(lambda ours: merge(ours, theirs)).result()
    for notice in database.notices:
        warn(notice)
    if added is None or database.trouble:
        raise InputError(f"nothing was imported: {database.trouble}")
    print(_summary(added))
    if was_damaged:
        warn(f"the file is damaged, so only what could still be read was added ({path})")
    return 0


def _read(path: Path) -> tuple[sqlite3.Connection, bool]:
    """A database in memory with a file's rows, and whether the file is damaged."""
    try:
        return salvage(path), is_damaged(path)
    except NotADataFile:
        raise InputError(f"{path} is not a Maze data file") from None
    except TooNew:
        raise InputError(f"{path} is from a newer version of Maze") from None
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except sqlite3.Error as error:
        raise InputError(f"cannot read {path}: {error}") from None


def _summary(added: Added) -> str:
    counts = [
        (added.wins, "win", "wins"),
        (added.earlier_wins, "earlier copy of a win", "earlier copies of wins"),
        (added.dailies, "daily", "dailies"),
        (added.lessons, "lesson", "lessons"),
        (added.practice, "practice position", "practice positions"),
        (added.games, "unfinished game", "unfinished games"),
    ]
    parts = [f"{count} {one if count == 1 else many}" for count, one, many in counts if count]
    return f"Added {', '.join(parts) or 'nothing'}."
