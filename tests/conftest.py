import compileall
import gc
import inspect
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest
from hypothesis import settings

import maze_tui
from maze_tui.engine.dealing.dealer import Order
from tests.boards import SAMPLE

TERMINAL_SETTINGS = (
    *("COLUMNS", "LINES", "NO_COLOR", "COLORFGBG", "LC_ALL", "LC_CTYPE"),
    *("DISPLAY", "TMUX", "TERM_PROGRAM", "TEXTUAL_ANIMATIONS", "TEXTUAL_THEME"),
)

PROCESS_STARTERS = {"Terminal", "maze_process", "running", "subprocess"}
# Each save waits for the disk, which would be half of the tests' time.
IN_MEMORY = "/dev/shm" if Path("/dev/shm").is_dir() else None

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(monkeypatch):
    """Keep every test away from the player's data folder and terminal settings."""
    for name in TERMINAL_SETTINGS:
        monkeypatch.delenv(name, raising=False)
    # Over SSH the game leaves the system's clipboard alone.
    monkeypatch.setenv("SSH_CONNECTION", "tests")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setenv("LANG", "C.UTF-8")
    with TemporaryDirectory(dir=IN_MEMORY, ignore_cleanup_errors=True) as folder:
        monkeypatch.setenv("MAZE_TUI_HOME", str(Path(folder, "home")))
        yield Path(folder, "home")


@pytest.fixture(autouse=True)
def _no_long_wait_on_closing(monkeypatch):
    """A test that closes a session under a lock never lets go of it meanwhile."""
    monkeypatch.setattr("maze_tui.session.session.LAST_SAVE_SECONDS", 0)


@pytest.fixture(autouse=True, scope="session")
def deal_each_order_once():
    """An order always gives the same board, and many tests open the same daily."""
    deal, dealt = Order.deal, {}

    def remembering(order, budget=None):
        if order not in dealt:
            dealt[order] = deal(order, budget)
        return dealt[order]

    with patch.object(Order, "deal", remembering):
        yield


@pytest.fixture
def board_file(tmp_path):
    """Write a board, the sample by default, and give its path."""

    def write(content=SAMPLE, name="board.txt"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return str(path)

    return write


def pytest_sessionstart():
    """Where Python is told to write no bytecode, each launch in a test would compile the whole game."""
    compileall.compile_dir(Path(maze_tui.__file__).parent, quiet=2)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The quick run has the first case of each test, and the first pilot test of each file.

    It leaves out property tests, and those that start a process.
    """
    functions, files_with_a_pilot = set(), set()
    for item in items:
        function = item.function
        is_pilot = inspect.iscoroutinefunction(function)
        is_property = hasattr(function, "is_hypothesis_test")
        starts_a_process = not PROCESS_STARTERS.isdisjoint(inspect.unwrap(function).__code__.co_names)
        is_repeat = function in functions or (is_pilot and item.path in files_with_a_pilot)
        if is_property or starts_a_process or is_repeat:
            item.add_marker(pytest.mark.slow)
        functions.add(function)
        if is_pilot:
            files_with_a_pilot.add(item.path)


def pytest_collection_finish():
    """Collect garbage seldom, and never look through the tests themselves."""
    gc.freeze()
    gc.set_threshold(100_000)
