import ast
from pathlib import Path

import pytest

import maze_tui
from maze_tui.rules.modes import MODES, Level, Mode

PACKAGE = Path(maze_tui.__file__).parent
LAYERS = [
    {"__main__"},
    {"cli"},
    {"tui", "plain"},
    {"controller"},
    {"storage"},
    {"play"},
    {"messages"},
    {"engine"},
    {"notation"},
    {"errors"},
    {"rules", "__init__"},
]
DEPTH = {part: depth for depth, parts in enumerate(LAYERS) for part in parts}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}".split(".") for alias in node.names)


@pytest.mark.parametrize("part", sorted(DEPTH))
def test_a_part_imports_only_parts_below_it(part):
    for path in [*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/**/*.py")]:
        for package, *inner in imports(path):
            assert part == "tui" or package not in ("textual", "rich"), path
            if package == "maze_tui" and inner[0] not in (part, "__version__"):
                assert DEPTH[inner[0]] > DEPTH[part], f"{path} imports {inner[0]}"


def test_every_part_has_a_layer():
    assert {path.relative_to(PACKAGE).parts[0].removesuffix(".py") for path in PACKAGE.rglob("*.py")} == set(
        DEPTH
    )


def test_the_terminal_package_knows_nothing_of_mazes():
    for path in PACKAGE.glob("tui/terminal/*.py"):
        ours = [name for name in imports(path) if name[0] == "maze_tui"]
        assert all(name[1:3] == ["tui", "terminal"] for name in ours), path


def test_every_mode_has_a_row_in_the_table_with_every_level_and_a_letter_of_its_own():
    assert {mode: list(info.levels) for mode, info in MODES.items()} == {mode: list(Level) for mode in Mode}
    assert len({info.letter for info in MODES.values()}) == len(Mode)
