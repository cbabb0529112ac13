import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from tests.terminal import Terminal

PROJECT = Path(__file__).parent.parent


def test_the_wheel_gives_the_styled_game_in_a_new_environment(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=PROJECT, check=True, timeout=60)
    venv.create(tmp_path / "env", symlinks=True)
    scripts = tmp_path / "env" / "bin"
    pip = [sys.executable, "-m", "pip", "--python", scripts / "python"]
    install = ["install", "--no-deps", "--no-index", "--no-compile", "--ignore-installed"]
    subprocess.run([*pip, *install, *tmp_path.glob("*.whl")], check=True, timeout=60)
    # Borrow the dependencies, so that the test needs no network. The wheel's own files come first.
    packages = next((tmp_path / "env").glob("lib/*/site-packages"))
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))

    assert (packages / "maze_tui" / "py.typed").exists()
    where = [scripts / "python", "-c", "import maze_tui; print(maze_tui.__file__)"]
    assert subprocess.check_output(where, cwd=tmp_path, text=True, timeout=60).startswith(str(packages))
    with Terminal(command=[str(scripts / "maze")], cwd=tmp_path) as terminal:
        x, y = terminal.wait_for("Moves: 0", "*").find("*")
        assert terminal.screen.buffer[y][x].bg == "ffffff"
        assert terminal.find("Moves")[0] > 45
        assert terminal.send("m").wait_for("Classic", "Fill").find("Classic")[1] == terminal.find("Fill")[1]
        terminal.send("?").wait_for("─ How to play ─")
