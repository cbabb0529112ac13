"""The shape of the package: which part may import which, and how large a folder may be."""

import ast
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import maze_tui
from maze_tui.rules.modes import MODES, Level, Mode

PACKAGE = Path(maze_tui.__file__).parent
LAYERS = [
    {"__main__"},
    {"cli"},
    {"tui", "plain"},
    {"session"},
    {"storage"},
    {"play"},
    {"messages"},
    {"progress"},
    {"notation"},
    {"engine"},
    {"errors"},
    {"rules"},
    {"frozen", "__init__"},
]
DEPTH = {part: depth for depth, parts in enumerate(LAYERS) for part in parts}
MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}
MOST_MODULES_IN_A_FOLDER = 15


def imports(path):
    """Each name that a file imports, split at its dots. Late imports and those for type checking count."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}".split(".") for alias in node.names)


def modules_imported_by(path):
    """Our own modules among a file's imports: `from a import b` imports `a.b` if it is one, or else `a`."""
    names = (".".join(name) for name in imports(path))
    return {name if name in MODULES else name.rpartition(".")[0] for name in names} & MODULES.keys()


@pytest.mark.parametrize("part", sorted(DEPTH))
def test_a_part_imports_only_parts_below_it(part):
    for path in [*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/**/*.py")]:
        for package, *inner in imports(path):
            assert part == "tui" or package not in ("textual", "rich"), path
            if package == "maze_tui" and inner[0] not in (part, "__version__"):
                assert DEPTH[inner[0]] > DEPTH[part], f"{path} imports {inner[0]}"


@pytest.mark.parametrize("package", sorted(DEPTH))
def test_no_modules_import_one_another_in_a_circle(package):
    """A circle through two packages would break the order of the layers, so each is checked alone."""
    graph = {
        name: modules_imported_by(path)
        for name, path in MODULES.items()
        if f"{name}.".startswith(f"maze_tui.{package}.")
    }
    TopologicalSorter(graph).prepare()  # Raises CycleError, which lists the circle.


@pytest.mark.parametrize("package", ["play", "messages"])
def test_play_and_messages_import_nothing_from_storage(package):
    for path in (PACKAGE / package).rglob("*.py"):
        assert ["maze_tui", "storage"] not in [name[:2] for name in imports(path)], path


def test_no_folder_has_too_many_modules():
    for folder, modules in Counter(path.parent for path in MODULES.values()).items():
        assert modules <= MOST_MODULES_IN_A_FOLDER, folder


def test_every_part_has_a_layer():
    assert {path.relative_to(PACKAGE).parts[0].removesuffix(".py") for path in PACKAGE.rglob("*.py")} == set(
        DEPTH
    )


def test_the_terminal_package_knows_nothing_of_mazes():
    for path in PACKAGE.glob("tui/terminal/*.py"):
        ours = [name for name in imports(path) if name[0] == "maze_tui"]
        assert all(name[1:3] == ["tui", "terminal"] for name in ours), path


def test_only_the_terminal_package_imports_textuals_private_parts():
    for name, path in MODULES.items():
        private = [
            one for one in imports(path) if one[0] == "textual" and any(part[0] == "_" for part in one)
        ]
        assert name.startswith("maze_tui.tui.terminal") or not private, path


def test_no_widget_knows_a_screen_and_the_renderer_knows_no_widget():
    for folder, above in (("widgets", ("app", "screens")), ("render", ("app", "screens", "widgets"))):
        for path in PACKAGE.glob(f"tui/{folder}/*.py"):
            assert not [name for name in imports(path) if name[1:2] == ["tui"] and name[2] in above], path


def test_every_mode_has_a_row_in_the_table_with_every_level_and_a_letter_of_its_own():
    assert {mode: list(info.levels) for mode, info in MODES.items()} == {mode: list(Level) for mode in Mode}
    assert len({info.letter for info in MODES.values()}) == len(Mode)
