import doctest
import re
from importlib import import_module
from pathlib import Path

COMMANDS = Path(__file__).parent.parent / "docs" / "commands.md"


def test_the_python_example_runs():
    failed, attempted = doctest.testfile(str(COMMANDS), module_relative=False, encoding="utf-8")
    assert (failed, attempted) == (0, 6)


def test_every_public_name_exists():
    rows = re.findall(r"^\| `(maze_tui[\w.]+)` \| (.*) \|$", COMMANDS.read_text("utf-8"), re.MULTILINE)
    assert rows
    for module, names in rows:
        for name in re.findall(r"`(\w+)`", re.sub(r"\(.*?\)", "", names)):
            assert hasattr(import_module(module), name)
