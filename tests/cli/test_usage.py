import os
import re
import select
import subprocess
import sys
import time

import pytest

from maze_tui import __version__
from tests.terminal import MAZE, maze, running


def assert_refused(result, cause):
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr
    assert result.stderr.removesuffix("\n").isprintable()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--nope"], "--nope"),
        (["--mdoe", "gems"], "no option --mdoe; did you mean --mode?"),
        (["--levl=hard"], "no option --levl; did you mean --level?"),
        (["solve", "-json"], "no option -json; did you mean --json? (see maze solve --help)"),
        (["slove", "x", "--json"], "no command or file 'slove'; did you mean solve?"),
        (["a.txt", "--explain"], "--explain goes with 'maze solve'"),
        (["--plain", "solve", "a.txt"], "--plain goes with 'maze' or 'maze daily'"),
        (["play"], "leave it out"),
        (["Daily"], "did you mean daily?"),
        (["zzz"], "no command or file 'zzz' (see"),
        (["help", "slove"], "no command 'slove'; did you mean solve?"),
        (["a.txt", "b.txt"], "'b.txt' is one too many"),
        (["a.txt", "--board", "b.txt"], "'a.txt' is one too many"),
        (["a.txt", "--seed", "1"], "--seed cannot be used with --board"),
        (["solve", "--", "--jsn"], "--jsn: No such file"),
        (["--keys", "emacs"], "emacs"),
        (["generate", "--count", "0"], "--count"),
        (["solve"], "BOARD"),
        (["--start", "1,1"], "--start goes with --board"),
        (["solve", "x", "--exit", "0,1"], "counted from 1"),
        (["solve", "x", "--symbols", "wall=1"], "the names are barrier"),
        (["solve", "x", "--symbols", "barrier=1 free=1"], "two meanings"),
        (["learn", "11"], "1 to 10"),
        (["--seed", "1", "generate"], "options go after the command"),
        (["--board", "x", "--seed", "1"], "--seed cannot be used with --board"),
        (["--board", "x", "--size", "5"], "--size cannot be used with --board"),
        (["--mode", "fill", "--size", "13"], "5 to 12"),
        (["generate", "--size", "5x"], "not a size"),
        (["solve", "x", "--timeout", "nan"], "--timeout"),
        (["--board", "mz-1c-aucqaaae"], "cut short or mistyped"),
        (["daily", "--date", "2999-01-01"], "in the future"),
        (["daily", "--date", "2026-02-30"], "not a date"),
        (["--board", "missing.txt"], "missing.txt: No such file"),
        (["--board", "\x1b[2J[/x]"], "\\x1b[2J[/x]: No such file"),
        (["--board", "."], "Is a directory"),
        (["--board", "/dev/zero"], "/dev/zero: "),
    ],
)
def test_bad_usage(arguments, cause):
    assert_refused(maze(*arguments), cause)


@pytest.mark.parametrize("command", ["", "daily", "learn", "generate", "solve", "check", "sheet", "stats"])
def test_two_dashes_are_refused_as_the_value_of_any_option(command):
    flags = re.findall(r"^  (?:-\w, )?(--[a-z]+)", maze(*command.split(), "--help").stdout, re.MULTILINE)
    assert len(flags) > 1
    for flag in flags:
        assert_refused(maze(*command.split(), f"{flag}=--"), f"'--' cannot be the value of {flag}")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("*__\n__\n", "line 2, column 2: rows of unequal length"),
        ("__\n" * 201, "line 201, column 1: too many rows"),
        ("_" * 201, "line 1, column 201: too many columns"),
        ("\n" * (2**20 + 1), "1 MB"),
    ],
    ids=["empty", "ragged", "tall", "wide", "heavy"],
)
def test_a_bad_board_file(board_file, content, cause):
    assert_refused(maze("--board", board_file(content)), cause)


@pytest.mark.parametrize(
    "arguments", [["--help"], ["--version"], ["--plain"], ["generate"], ["solve", "-"], ["stats"]]
)
def test_only_the_full_screen_game_loads_textual(arguments):
    command = [sys.executable, "-X", "importtime", *MAZE[1:], *arguments]
    result = subprocess.run(command, input="*_", capture_output=True, text=True, check=True, timeout=60)
    loaded = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "maze_tui.cli" in loaded
    assert not loaded & {"textual", "rich"}


def test_a_board_needs_no_option_but_a_command_wins_over_a_file(board_file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("stats", "slove"):
        board_file("*$E", name)
    for arguments in (["slove"], ["--plain", "slove"], ["./stats"], ["--board", "stats"]):
        assert "You win in 2 moves" in maze(*arguments, typed="rr\n").stdout
    assert "Moves" not in maze("stats", typed="rr\n").stdout


def test_help_is_a_command_too_and_ends_with_examples_and_where_games_are_saved(home):
    whole = maze("help").stdout
    assert whole == maze("--help").stdout
    assert "maze solve handout.txt --explain" in whole.partition("examples:")[2]
    assert f"Games are saved in {home / 'maze.sqlite3'}" in whole
    assert not home.exists()
    assert maze("help", "sheet").stdout == maze("sheet", "--help").stdout != whole
    assert maze("-V").stdout == f"maze {__version__}\n"


def test_the_try_line_gives_a_meaning_to_the_symbol_that_the_refusal_blames():
    cause, offer = maze(
        "solve", "-", typed="WWWWWWW\nWPooooW\nWWWWWoW\nWQooooW\nWWWWWWW\n"
    ).stderr.splitlines()
    assert "unknown symbol 'Q'" in cause
    assert offer == "Try: --symbols exit=SYMBOL"


def test_a_closed_pipe_ends_quietly():
    with running("generate", "--count", "1000000", stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"*")
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize("command", ["generate", "stats", "--plain", "--version"])
def test_closed_output_is_reported(command):
    result = subprocess.run(
        ["sh", "-c", '"$@" >&-', "-", *MAZE, command], capture_output=True, text=True, timeout=60
    )
    assert (result.returncode, result.stderr) == (
        74,
        "maze: input or output failed: standard output is closed\n",
    )


def test_with_standard_error_closed_the_output_stays_clean():
    script = '"$@" generate --count 2 --json 2>&-; "$@" --nope 2>&-'
    result = subprocess.run(["sh", "-c", script, "-", *MAZE], capture_output=True, text=True, timeout=60)
    assert (result.returncode, [line[0] for line in result.stdout.splitlines()]) == (2, ["{", "{"])


def test_nothing_is_dropped_on_a_pipe_that_does_not_block():
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    with running("generate", "--count", "1000", "--json", stdout=writer) as process, open(reader) as pipe:
        # Read nothing until the pipe is full. Its 64 KB are less than the boards take.
        while select.select([], [writer], [], 0)[1] and process.poll() is None:
            time.sleep(0.01)
        os.close(writer)
        assert len(pipe.readlines()) == 1000
