import doctest
import re
from importlib import import_module
from itertools import pairwise
from pathlib import Path

from maze_tui.engine.solver import solve
from maze_tui.notation.json_lines import from_json
from maze_tui.notation.text import parse_board
from maze_tui.rules.state import GameState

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


def test_the_example_boards_load():
    block = (COMMANDS.parent / "formats.md").read_text("utf-8").split("```")[1].strip("\n").splitlines()
    columns = [0, 15, 28, 40, 53, 69, None]
    for left, right in pairwise(columns):
        text = "\n".join(line[left:right].rstrip() for line in block)
        assert solve(GameState.begin(parse_board(text))).par, text


def test_the_examples_with_numbers_are_one_board():
    formats = (COMMANDS.parent / "formats.md").read_text("utf-8")
    block = formats.split("## Boards with numbers")[1].split("```")[1].splitlines()
    texts = [
        "\n".join(line[left:right].rstrip() for line in block) for left, right in pairwise([0, 19, 30, None])
    ]
    from_the_json = from_json(re.search(r'^{"mode": "numbers".*', formats, re.MULTILINE)[0]).puzzle
    assert [parse_board(text) for text in texts] == [from_the_json] * 3
