"""Locales, text in other scripts, and Windows."""

import json
import os
import shutil
import subprocess
import sys
import unicodedata

import pytest

from maze_tui.errors import printable
from tests.terminal import maze

FAILING_OUTPUT = """
import errno, shutil, sys  # argparse loads shutil, which looks at the platform.
import maze_tui.cli.generate
from maze_tui.cli import main
def write(text):
    raise OSError(getattr(errno, sys.argv[2]), "refused")
sys.platform, sys.stdout.write = sys.argv[1], write
sys.exit(main(["generate"]))
"""


@pytest.fixture(scope="module")
def locales(tmp_path_factory):
    """A folder with two locales whose names do not give their encodings."""
    if not shutil.which("localedef") or not os.path.exists("/usr/share/i18n/charmaps"):
        pytest.skip("locales cannot be built here")
    folder = tmp_path_factory.mktemp("locales")
    for name, encoding in (("en_IN", "UTF-8"), ("en_US", "ISO-8859-1")):
        # The status is 1 for mere warnings, which the POSIX source draws.
        command = ["localedef", "-c", "-i", "POSIX", "-f", encoding, folder / name]
        assert subprocess.run(command, capture_output=True, timeout=60).returncode <= 1
    return folder


@pytest.mark.parametrize(
    ("env", "only_ascii"),
    [
        ({"LANG": "en_IN"}, False),
        ({"LANG": "C", "LC_ALL": "en_IN"}, False),
        ({"LANG": "xx_XX.UTF-8"}, False),
        ({"LANG": ""}, False),
        ({"LANG": "en_US"}, True),
        # Unless LC_ALL is set, Python takes the C locale, or one that is not installed, for C.UTF-8.
        ({"LANG": "xx_XX"}, False),
        ({"LANG": "C"}, False),
        ({"LANG": "en_IN", "LC_ALL": "C"}, True),
        ({"LANG": "en_IN", "LC_CTYPE": "en_US"}, True),
    ],
    ids=str,
)
def test_in_utf8_mode_the_encoding_of_the_locale_decides(locales, env, only_ascii):
    result = maze("stats", env={**os.environ, "PYTHONUTF8": "1", "LOCPATH": str(locales), **env})
    assert result.returncode == 0
    assert result.stdout.isascii() == only_ascii


@pytest.mark.parametrize(
    "title",
    ["No\xa0break", "迷路\u3000一", "می\u200cروم", "👩\u200d💻", "שלום\u200f!", "1\u202f000", "\U0001fae9"],
    ids=ascii,
)
def test_a_title_in_any_script_stays_text(board_file, title):
    path = board_file(json.dumps({"title": title, "rows": ["*_E"]}))
    assert title in maze("--plain", "--board", path).stdout


def test_all_that_can_drive_a_terminal_is_spelled_out_and_nothing_else():
    overrides = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
    for char in map(chr, range(0x10000)):
        unsafe = (
            unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")
            or unicodedata.bidirectional(char) in overrides
        )
        assert printable(char) == (ascii(char)[1:-1] if unsafe else char)


@pytest.mark.parametrize(
    ("platform", "error", "status"),
    [("win32", "EINVAL", 141), ("win32", "ENOSPC", 74), ("linux", "EINVAL", 74)],
)
def test_on_windows_an_invalid_argument_is_a_closed_pipe(platform, error, status):
    command = [sys.executable, "-c", FAILING_OUTPUT, platform, error]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode == status
    assert bool(result.stderr) == (status == 74)


@pytest.fixture
def _three_files(board_file, tmp_path, monkeypatch):
    for par, name in enumerate(["a.txt", "B.txt", "c[1].txt"], 2):
        board_file("*" + "_" * par, name)
    monkeypatch.chdir(tmp_path)


@pytest.mark.usefixtures("_three_files")
@pytest.mark.parametrize(
    ("patterns", "pars"), [(["*.txt"], [2, 3, 4]), (["c[1].*", "?.txt"], [4, 2, 3]), (["c[1].txt"], [4])]
)
def test_on_windows_wildcards_are_expanded(monkeypatch, patterns, pars):
    monkeypatch.setattr(sys, "platform", "win32")
    lines = maze("solve", "--json", *patterns).stdout.splitlines()
    assert [json.loads(line)["par"] for line in lines] == pars


@pytest.mark.usefixtures("_three_files")
@pytest.mark.parametrize(
    ("platform", "pattern", "cause"),
    [("win32", "*.maze", "no file matches"), ("linux", "*.txt", "No such file")],
)
def test_a_wildcard_that_is_not_expanded_is_refused(monkeypatch, platform, pattern, cause):
    monkeypatch.setattr(sys, "platform", platform)
    result = maze("solve", pattern)
    assert result.returncode == 2
    assert f"{pattern}: {cause}" in result.stderr


def test_on_windows_the_locale_variables_mean_nothing():
    script = "import shutil, sys, maze_tui.cli.stats; sys.platform = 'win32'; import maze_tui.__main__"
    env = {**os.environ, "PYTHONUTF8": "1", "LC_ALL": "C"}
    result = subprocess.run(
        [sys.executable, "-c", script, "stats"], env=env, capture_output=True, check=True, timeout=60
    )
    assert not result.stdout.isascii()
