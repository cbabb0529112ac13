"""Data files made and read with SQL, for tests of the file itself."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from maze_tui.notation.codes import to_code
from maze_tui.storage.files import data_file
from maze_tui.storage.schema import VERSION, migrate
from tests.boards import board

PAGE = 4096
KILLED = """
import os, sqlite3, sys
connection = sqlite3.connect(sys.argv[1], isolation_level=None)
connection.executescript(sys.argv[2])
os._exit(0)
"""


def code(number):
    """The code of one of many boards of classic easy's own size, each of which `drr` wins."""
    squares = f"{number:015b}".replace("0", "X").replace("1", "_")
    return to_code(board(f"*__XX/__EXX/{squares[:5]}/{squares[5:10]}/{squares[10:]}"))


def released(version, path=None):
    """Put a copy of the file that this version made at `path`, by default in the player's folder."""
    path = path or data_file()
    path.parent.mkdir(parents=True, exist_ok=True)
    return shutil.copy(Path(__file__).parent.parent / "data" / f"format-{version}.sqlite3", path)


def made(path=None, version=VERSION, **tables):
    """A new file with these rows, each a dictionary of its columns."""
    path = path or data_file()
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as connection, connection:
        migrate(connection, version)
        for table, rows in tables.items():
            for row in rows:
                places = ", ".join("?" * len(row))
                connection.execute(
                    f"INSERT INTO {table} ({', '.join(row)}) VALUES ({places})", [*row.values()]
                )
    return path


def a_win(number, **columns):
    usual = {"route": "drr", "mode": "classic", "won_at": "2026-12-01T12:00:00+00:00", "moves": 3}
    return {"board": code(number), "stars": 2, "cap": 2, "assisted": 0} | usual | columns


def a_game(number, **columns):
    return {"board": code(number), "moves": "d", "unfinished": 1} | columns


def rows(query, path=None):
    with closing(sqlite3.connect(path or data_file())) as connection:
        return connection.execute(query).fetchall()


def kill_after(script, path=None):
    """Run SQL in a process that then dies, leaving its logs behind."""
    subprocess.run([sys.executable, "-c", KILLED, path or data_file(), script], check=True, timeout=60)


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}
