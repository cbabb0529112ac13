"""Where the data file is."""

import os
import sys
from pathlib import Path

FOLDER = "maze-tui"
FILE = "maze.sqlite3"


class NoHome(OSError):
    """There is nowhere to keep the file."""


def data_file() -> Path:
    """Of the places that an earlier release may have chosen, the one in use. Raises `NoHome`."""
    files = [Path(folder, FILE).absolute() for folder in _folders()]
    if not files:
        raise NoHome("there is no home folder; set MAZE_TUI_HOME")
    existing = [file for file in files if os.path.exists(file)]
    return max(existing, key=os.path.getmtime, default=files[0])


def _folders() -> list[str]:
    if chosen := os.environ.get("MAZE_TUI_HOME"):
        folder = os.path.expanduser(chosen)
        return [] if folder.startswith("~/") else [folder]
    if sys.platform == "win32":
        from platformdirs import user_data_dir

        return [user_data_dir(FOLDER, appauthor=False)]
    # Not platformdirs: on macOS some of its versions honour XDG_DATA_HOME, and some do not.
    xdg = os.environ.get("XDG_DATA_HOME", "").strip()
    if sys.platform == "darwin":
        bases = [os.path.expanduser("~/Library/Application Support"), xdg]
    else:
        bases = [xdg if os.path.isabs(xdg) else os.path.expanduser("~/.local/share")]
    return [os.path.join(base, FOLDER) for base in bases if os.path.isabs(base)]
