"""Mazes in other people's conventions."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.solver import solve
from maze_tui.errors import InputError
from maze_tui.notation.reader.symbols import ReadOptions, parse_symbols
from maze_tui.notation.sources import read_boards
from maze_tui.notation.text import parse_board, parse_boards
from maze_tui.rules.state import GameState
from tests.boards import SAMPLE, board
from tests.terminal import maze

DATA = Path(__file__).parent.parent / "data"
SMALL = [
    json.loads(line)
    for name in ("small.jsonl", "refused.jsonl", "misguessed.jsonl", "ordinary.jsonl")
    for line in (DATA / name).read_text("utf-8").splitlines()
]


def par_of(puzzle):
    return solve(GameState.begin(puzzle)).par


def read(text, **options):
    return parse_boards(text, ReadOptions(**options))


@pytest.mark.parametrize("case", SMALL, ids=lambda case: case["name"])
def test_small_files(board_file, case):
    def solved(*options):
        result = maze(
            "solve", board_file(case["text"].encode(case.get("encoding", "utf-8"))), "--json", *options
        )
        assert len([line for line in result.stderr.splitlines() if not line.startswith("Try: ")]) <= len(
            case.get("pars", [1])
        )
        if result.returncode == 2:
            assert re.search(r"line \d+, column \d+: ", result.stderr)
            return "refused", result.stderr
        boards = [json.loads(line) for line in result.stdout.splitlines()]
        assert boards[0]["rows"] == case.get("rows", boards[0]["rows"])
        return [loaded["par"] for loaded in boards], result.stderr

    pars, said = solved()
    if case["must"] == "refuse, no try":
        assert "--" not in said
    allowed = {
        "refuse, no try": ["refused"],
        "load": [case.get("pars")],
        "load or refuse": [case.get("pars"), "refused"],
        "refuse": ["refused"],
        "say": [pars] * bool(said),
    }
    assert said if case["must"] == "say" else pars in allowed[case["must"]]
    if "options" in case:
        assert solved(*case["options"])[0] == case["pars"]


@st.composite
def walled_mazes(draw):
    """Rows of X and _, with a wall all round, S and E in two cells, and perhaps a loop."""
    dice, height, width = (
        Dice(str(draw(st.integers(0, 10**6)))),
        draw(st.integers(2, 5)),
        draw(st.integers(3, 6)),
    )
    rows = [["X"] * (2 * width + 1) for _ in range(2 * height + 1)]
    cells = [(row, column) for row in range(1, 2 * height, 2) for column in range(1, 2 * width, 2)]
    for row, column in cells:
        rows[row][column] = "_"
        ways = [(row - 1, column)] * (row > 1) + [(row, column - 1)] * (column > 1)
        for wall_row, wall_column in dice.shuffled(ways)[: 1 if dice.below(8) else 2]:
            rows[wall_row][wall_column] = "_"
    for (row, column), end in zip(dice.shuffled(cells), "SE", strict=False):
        rows[row][column] = end
    return ["".join(row) for row in rows]


def written(symbols, between="", around="{}"):
    """Barrier, free, start and exit as these."""

    def write(rows):
        table = dict(zip("X_SE", symbols, strict=True))
        return around.format("\n".join(between.join(table[symbol] for symbol in row) for row in rows))

    return write


def as_lists(rows):
    return [[{"X": 1, "_": 0}.get(symbol, symbol) for symbol in row] for row in rows]


def thin(rows):
    def piece(number, column, symbol):
        if column % 2 == 0:
            return "+" if number % 2 == 0 else "|" if symbol == "X" else " "
        return {"X": "---", "_": "   "}.get(symbol, f" {symbol} ")

    return "\n".join(
        "".join(piece(number, *cell) for cell in enumerate(row)) for number, row in enumerate(rows)
    )


CONVENTIONS = {
    "own": written("X_*E", " "),
    "hashes and spaces": written("# AB"),
    "ones": written("10SE", " "),
    "zeros": written("01SE", ","),
    "ones under a title": written("10SG", "", "Level one\n{}\n"),
    "so_long": written("10PE"),
    "Pacman": written("% P."),
    "stars and spaces": written("* SE"),
    "O and dots": written("O.SE"),
    "at and dash": written("@-SF"),
    "any wall and floor": written("H=SE"),
    "Python list": lambda rows: f"maze = {as_lists(rows)}",
    "JSON list": lambda rows: json.dumps(as_lists(rows), indent=2),
    "list of strings": lambda rows: json.dumps([row.replace("_", " ") for row in rows], indent=1),
    "thin walls": thin,
}


@pytest.mark.parametrize("write", CONVENTIONS.values(), ids=CONVENTIONS)
@settings(max_examples=30)
@given(walled_mazes())
def test_a_walled_maze_reads_back_in_each_convention(write, rows):
    (loaded,) = read(write(rows))
    assert loaded.puzzle == board("/".join(rows))
    assert bool(loaded.note) == (write is not CONVENTIONS["own"])


@pytest.mark.parametrize("write", CONVENTIONS.values(), ids=CONVENTIONS)
@settings(max_examples=60)
@given(walled_mazes(), st.data())
def test_an_unknown_symbol_on_any_square_never_gives_another_board(write, rows, data):
    text = write(rows)
    start = re.search(r"\[|\n(?=1)|^(?!maze|Level)", text).end()
    squares = [
        at
        for at in range(start, len(text))
        if text[at] not in "\n,[]'\"" and (text[at] != " " or ("  " in text and "[" not in text))
    ]
    at = data.draw(st.sampled_from(squares))
    with pytest.raises(InputError, match=r"line \d+, column \d+"):
        read(text[:at] + data.draw(st.sampled_from("?qK7")) + text[at + 1 :])


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (SAMPLE, ""),
        ("My maze\n" + SAMPLE.replace("\n", "\n\n"), "Assumed: line 1 is the title."),
        (
            "S.\n#.",
            "Assumed: '#' is a barrier, '.' is free, 'S' is the start; the exit is the lower right corner.",
        ),
        ("*,,X,\n,,X,\nX,,E,\n", "Assumed: the empty last column is free squares."),
        ("__\n\n_E", "Assumed: blank lines between rows are ignored."),
        ("3\n*__\n___", "Assumed: the size 3 is one side of 2x3."),
        (
            "XXXXXX\nXX*_E_\nXXXXXX",
            "Assumed: every barrier is doubled, and each half is a square of its own.",
        ),
    ],
)
def test_what_was_inferred_is_said_in_one_line(text, note):
    assert read(text)[0].note == note


def test_options_win_over_the_file():
    (loaded,) = read(
        "S 200 x\nS . 7",
        symbols=parse_symbols("barrier=200 gem=7 free=.,x"),
        start=board("_/*/_").start,
        exit=board("*_E").exit,
    )
    assert loaded.puzzle == board("_XE/*_$")


@pytest.mark.parametrize("mode", ["classic", "gems", "fill"])
def test_all_that_generate_prints_reads_back(mode):
    options = ["generate", "--count", "3", "--seed", "a", "--mode", mode]
    result = maze("solve", "-", "--json", typed=maze(*options).stdout)
    assert (result.stdout, result.stderr) == (maze(*options, "--json").stdout, "")


def test_several_boards_keep_their_titles_and_parse_board_refuses_them():
    text = "# First\nS.#\n#.E\n\nSecond\nmode: fill\nS..\n##E\n"
    assert [(one.title, one.puzzle.mode) for one in read(text)] == [("First", "classic"), ("Second", "fill")]
    with pytest.raises(InputError, match="line 7, column 1: a second board"):
        parse_board(text)


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_array_reads_like_json_lines(board_file, indent):
    records = [{"rows": ["*_", "_E"], "title": "One"}, {"rows": ["*__"], "mode": "fill"}]
    boards = list(read_boards(board_file(json.dumps(records, indent=indent)), ReadOptions()))
    assert [(one.title, one.puzzle) for one in boards] == [
        ("One", board("*_/_E")),
        ("", board("mode: fill/*__")),
    ]
    with pytest.raises(InputError, match=f"line {15 if indent else 1}: expected an object"):
        list(read_boards(board_file(json.dumps([*records, {"rows": 3}], indent=indent)), ReadOptions()))


def test_a_mode_at_the_top_is_not_dropped_for_later_boards_in_silence():
    first, second = read("mode: fill\n*__\n\n*__")
    assert (first.note, second.puzzle.mode, "this one is classic" in second.note) == ("", "classic", True)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("maze = [\n  [0, 1],  # it's the top [row]\n  [0, 0],\n]\n", "*X/_E"),
        ("int m[2][2] = {\n {0,1}, // top\n {0,0}\n};\n", "*X/_E"),
        ("[0, 1]\n[0, 0]\n", "*X/_E"),
        ('"S#",\n".E"', "*X/_E"),
        ("2 2\n0 1\n0 0", "*X/_E"),
        ("* * * * *\n* S . E *\n* * * * *", "XXXXX/X*_EX/XXXXX"),
        ("+  +--+\n|     |\n+--+  +", "X*XXX/X___X/XXXEX"),
    ],
    ids=repr,
)
def test_more_forms(text, rows):
    assert [(one.puzzle, one.title) for one in read(text)] == [(board(rows), "")]


@pytest.mark.parametrize("line", ["Start: (0, 0)", "S=(0,1)", "goal row 1", "end_x = 2", "1 1 2 2"])
def test_a_line_that_may_place_an_end_is_no_title(line):
    with pytest.raises(InputError, match=r"line 3, column 1: this line may say where"):
        read(f"..#\n#..\n{line}")


def test_the_note_says_which_gaps_are_the_ends():
    note = maze("solve", "-", typed="#####\n    #\n### #\n").stderr
    assert "the start is the gap at row 2, column 1; the exit is the gap at row 3, column 4" in note


@pytest.mark.parametrize("digits", ["100\n110\n100\n111", "000\n110\n000", "10\n00", "0\n1\n0"])
def test_short_lines_of_digits_are_not_dropped_as_sizes(digits):
    with pytest.raises(InputError, match="rows of unequal length"):
        parse_board(f"{digits}\n\n*__X\n___E\n")


@pytest.mark.parametrize("narrow", ["1 4\n2 3", "1 0\n0 2\n3 0", "2\n1\n3"])
def test_a_narrow_numbers_board_loads_beside_another(narrow):
    wide = "1 _ _\n_ 3 _\n_ _ 2"
    loaded = parse_boards(f"{narrow}\n\n{wide}\n", ReadOptions())
    assert [one.puzzle for one in loaded] == [parse_board(narrow), parse_board(wide)]
