import csv
import io
import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from maze_tui.engine.solver import solve
from maze_tui.errors import InputError
from maze_tui.notation.reader.symbols import ReadOptions
from maze_tui.notation.sources import read_boards
from maze_tui.notation.text import parse_board
from maze_tui.notation.writing import symbol_rows
from maze_tui.rules.puzzle import Mode, Puzzle
from maze_tui.rules.state import GameState
from tests.boards import SAMPLE, board, puzzles
from tests.terminal import maze

TIGHT = SAMPLE.replace(" ", "")
SHEET = "*,,X,,\n,X,,,\n,X,,,\n,,,X,\n,,X,,\n"
WALLED = "#######\n#S  # #\n# #   #\n#   #G#\n#######\n"
TITLES = [
    "My maze",
    "Maze",
    "# Maze #1",
    "Level 3",
    "Foxes and more",
    "[/bold] \x1b[31mred",
    "{mine}",
    "Лабиринт",
    "```",
]


def indented(text, margin):
    return "".join(margin + line for line in text.splitlines(keepends=True))


def puzzles_in(path, **options):
    return [board.puzzle for board in read_boards(path, ReadOptions(**options))]


def read_board(path, **options):
    return puzzles_in(path, **options)[0]


@pytest.fixture
def read(board_file):
    return lambda content, **options: read_board(board_file(content, "any [name].dat"), **options)


@pytest.mark.parametrize(
    "content",
    [
        "My maze\n\n" + SAMPLE.lower(),
        "5 5\n..#..\n.#...\n.#...\n...#.\n..#..\n",
        SHEET,
        SHEET.replace(",", "\t"),
        SHEET.replace(",", ";").replace("X", '"X"'),
        "My maze,,,,\n" + SHEET,
        SAMPLE.replace(" ", ", "),
        indented(SAMPLE.replace(" ", "\t"), "\t").replace("\n", "\t\n"),
        SAMPLE.replace("\n", "\r\n"),
        SAMPLE.replace("\n", "\r"),
        SAMPLE.replace("\n", "  \n \n"),
        SAMPLE.replace(" ", "\xa0"),
        indented(SAMPLE, "\t"),
        indented(TIGHT, "    ").lstrip(),
        *(SAMPLE.encode(encoding) for encoding in ("utf-8-sig", "utf-16")),
        ("\ufeff" + SAMPLE).encode("utf-16-be"),
        ("Café\n" + SAMPLE).encode("cp1252"),
        f"```text\n{SAMPLE}```\n5x5\n",
        f"Foxes\n{SAMPLE}",
        f"#### Maze ####\n=======\n{SAMPLE}Good luck!",
        f"$ maze --plain --board board.txt\nMoves: 0\n{SAMPLE}Type a move (l,r,u,d): \n$ ",
        *(TIGHT.replace("X", barrier) for barrier in "#W%█w"),
        *(TIGHT.replace("_", free) for free in ".Oo"),
        *(TIGHT.replace("*", start)[:-2] + exit for start, exit in ("SE", "SG", "sf", "AB")),
        TIGHT.replace("_", " ")[:-2] + "E",
        SAMPLE.replace("_", " ")[:-2] + "E",
    ],
    ids=repr,
)
def test_every_form_gives_the_clean_board(read, content):
    assert read(content) == board(SAMPLE)


@pytest.mark.parametrize(
    ("content", "clean"),
    [
        (WALLED, "XXXXXXX/X*__X_X/X_X___X/X___XEX/XXXXXXX"),
        (
            "My maze\n" + indented(WALLED, "  ").replace("\n", "  \n\n"),
            "XXXXXXX/X*__X_X/X_X___X/X___XEX/XXXXXXX",
        ),
        ("*X \n   \n\n XE", "*X_/___/_XE"),
        ("# ###\n#   #\n### #", "X*XXX/X___X/XXXEX"),
        ("####\n   #\n#\n####", "XXXX/*__X/X__E/XXXX"),
        ("#.#\n#.#\n#.#", "X*X/X_X/XEX"),
        ("*\t\t\n\t\t\n\tX\t\n\t\t\n", "*__/___/_X_/__E"),
        ("2x3\n*__\n___", "*__/__E"),
        ("*,_,\n_,_,\n", "*_/_E"),
        ("#####\n#S E#\n#  #\n#####", "XXXXX/X*_EX/X__X_/XXXXX"),
    ],
    ids=repr,
)
def test_spaces_and_gaps(read, content, clean):
    assert symbol_rows(GameState.begin(read(content))) == clean.split("/")


def test_the_walled_handout_has_par_6(read):
    assert solve(GameState.begin(read(WALLED))).par == 6


@pytest.mark.parametrize("mode", Mode)
def test_a_pasted_first_frame_keeps_its_board_and_mode(read, mode):
    options = ["--mode", mode, "--seed", "paste"]
    assert read(f"$ maze --plain {' '.join(options)}\n" + maze(*options).stdout) == read(
        maze("generate", *options).stdout
    )


def test_the_mode_comes_from_the_flag_then_the_line_then_the_gems(read):
    assert read("MODE: Fill\n*__", mode=Mode.CLASSIC).mode == Mode.CLASSIC
    assert read("MODE: Fill\n*__").mode == Mode.FILL
    assert read("*$_").mode == Mode.GEMS


@pytest.mark.parametrize(
    ("content", "line", "column", "cause"),
    [
        ("*__\n__\n___", 2, 2, "unequal length"),
        ("*,,X\n,X\n", 2, 2, "unequal length"),
        ("*__\n_?_\n___", 2, 2, "unknown symbol '?'"),
        ("* ? _\n_ _ _\n_ _ _", 1, 3, "unknown symbol"),
        ("*__\n___\n_q_", 3, 2, "unknown symbol"),
        ("*__\n___\n_q__", 3, 2, "unknown symbol"),
        ("SQE\n___\n___", 1, 2, "unknown symbol"),
        ("OXQQO\nOOOOO\nOOOOO", 1, 3, "unknown symbol"),
        ("-----\n_X___\n_____", 2, 1, "two kinds of free symbol, '-' and '_'"),
        ("* _ X _  <- start here\n_ _ _ _\n_ _ _ _", 1, 10, "unknown symbol '<-'"),
        ("*,wall,\n,,\n,X,", 1, 3, "unknown symbol 'wall'"),
        (",0,1\n1,0,1\n0,0,0", 1, 1, "an empty cell stands where a symbol is expected"),
        ("*,XX,\n,,", 1, 3, "unknown symbol 'XX'"),
        ("*_*\n___", 1, 3, "second start"),
        ("*_E\n__G", 2, 3, "second exit"),
        ("*X_\n_#_", 2, 2, "two kinds of barrier"),
        ("* _ _\n___", 2, 1, "spaced and unspaced"),
        ("X__\n___", 1, 1, "no start is marked"),
        ("*__\n__X", 2, 3, "no exit is marked"),
        ("S_B\n___", 1, 3, "B is the exit only"),
        ("S01\n011\n11E", 1, 1, "neither 0 nor 1"),
        ("S00\n110\n11E", 1, 1, "two ways"),
        ("4x4\n*__\n___", 1, 1, "size is given as 4x4"),
        ("mode: fill\n*$_", 2, 2, "a gem, but the mode is fill"),
        ("mode: full\n*__", 1, 1, "unknown mode"),
        ("*__\nmode: fill", 2, 1, "above the rows"),
        ("*,,_,\n_,_,_,\n", 1, 6, "could be free squares or a margin"),
        ("Maze,,\n,,\n*,X,\n,,", 2, 1, "gap under the title"),
        ("  X\n X \n   \n XE", 1, 2, "indent"),
        ("*X \n   \nX  ", 3, 2, "trailing spaces"),
        ("*X \n  X\n X \n   ", 3, 3, "line of spaces below"),
        (" \n\n", 1, 1, "empty"),
        ("\u3000", 1, 1, "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", 3, 1, "binary"),
    ],
    ids=repr,
)
def test_what_is_broken_or_in_doubt_is_refused_with_place_and_cause(read, content, line, column, cause):
    with pytest.raises(InputError, match=f"line {line}, column {column}: .*{re.escape(cause)}"):
        read(content)


def test_json_lines_as_saved(board_file):
    lines = '\r\n{"rows": ["*__"], "mode": "FILL"}\r\n\r\n{"rows": ["* $ E"]}\r\n'
    for encoding in ("utf-8-sig", "utf-16"):
        assert (puzzles_in(board_file(lines.encode(encoding)))) == [
            board("mode: fill/*__"),
            board("*$E"),
        ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{", "line 2, column 2: not JSON"),
        ("[]", 'line 2: expected an object whose "rows"'),
        ('{"rows": ["*_", "_"]}', "line 2, row 2, column 1: rows of unequal length"),
        ('{"rows": ["*?E"]}', "line 2, row 1, column 2: unknown symbol"),
        ('{"rows": ["*_"], "mode": 3}', "line 2: unknown mode"),
        pytest.param("[" * 100_000, "line 2: the JSON is nested too deeply", id="deep"),
    ],
)
def test_a_bad_json_line(board_file, line, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        (puzzles_in(board_file('{"rows": ["*E"]}\n' + line)))


@pytest.mark.parametrize("line", ["{oops", "[1]", "not json"])
def test_a_bad_first_json_line_is_the_one_named(board_file, line):
    with pytest.raises(InputError, match=r": line 1\b"):
        (puzzles_in(board_file(line + '\n{"rows": ["*E"]}\n')))


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([symbol.strip("_") for symbol in row] for row in rows)
    return text.getvalue()


LAYOUTS = [
    "\n".join,
    lambda rows: "\n".join(map(" ".join, rows)),
    lambda rows: "\n".join(rows).replace("_", "o").replace("*", "S").replace("X", "w"),
    as_csv,
    lambda rows: as_csv(rows, delimiter=";", quoting=csv.QUOTE_ALL),
    lambda rows: as_csv(rows, delimiter="\t"),
]
roomy = puzzles(modes=[Mode.CLASSIC]).filter(lambda puzzle: min(puzzle.height, puzzle.width) > 2)


@given(roomy, st.sampled_from(LAYOUTS), st.sampled_from(TITLES))
def test_a_title_never_changes_the_board(puzzle, layout, title):
    text = layout(symbol_rows(GameState.begin(puzzle)))
    assume(len(title) != puzzle.width)
    assert parse_board(text) == parse_board(f"{title}\n{text}\n{title}") == puzzle


@settings(max_examples=500)
@given(
    roomy, st.sampled_from(LAYOUTS), st.sampled_from([0, -1]), st.integers(0, 2), st.sampled_from("?q0-Т[m")
)
def test_a_slip_in_an_outer_row_never_passes_for_a_title(puzzle, layout, row, column, slip):
    rows = symbol_rows(GameState.begin(puzzle))
    rows[row] = rows[row][:column] + slip + rows[row][column + 1 :]
    with pytest.raises(InputError, match=r"unknown symbol|two kinds of free symbol"):
        parse_board(layout(rows))


pieces = st.sampled_from([*"*_X$E#.SoB \t,;\"'\n\n\n\r5?", "mode: fill", "Fox", '{"rows":', "\ufeff", "\x0c"])


@settings(max_examples=1000)
@given(st.binary(max_size=60) | st.lists(pieces, max_size=25).map("".join).map(str.encode))
def test_any_bytes_give_a_board_or_a_refusal_with_its_line(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "anything"
    path.write_bytes(content)
    try:
        outcome = read_board(str(path))
    except InputError as error:
        outcome = str(error)
    assert isinstance(outcome, Puzzle) or re.search(r": line \d+", outcome)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_short_file_keeps_its_accents(board_file, encoding):
    path = board_file(
        "Labyrinthe n°1\r\n+--+--+\r\n|S    |\r\n+  +  +\r\n|  |E |\r\n+--+--+\r\n".encode(encoding)
    )
    assert next(read_boards(path, ReadOptions())).title == "Labyrinthe n°1"


def test_a_lone_block_character_is_not_read_as_windows_1252(read):
    assert read("   E █S \nA little maze".encode()) == board("E_X*")


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        # Boards in different conventions, none of which may pass for the text beside another.
        ("S00$\n010G\n\nMaze\n====\n\nX_*\nE_X", ["*__$/_X_E", "X_*/E_X"]),
        ("HHHH\nHS H\nH EH\nHHHH\n\n*_\n_E", ["XXXX/X*_X/X_EX/XXXX", "*_/_E"]),
        ("001\ne0s\n\n*_\n_E", ["__X/E_*", "*_/_E"]),
        ("1 2 3\n6 5 4\n\n*_\n_E", ["1 2 3/6 5 4", "*_/_E"]),
        # A lone $ is a gem, unless it follows a command.
        ("```\n  $ \n\nS   \n\nX  E\n```", ["__$_/*___/X__E"]),
        ("$ cat board.txt\n*XX\n  E\n$ ", ["*XX/__E"]),
        # Short rows of digits look like sizes, and sizes like rows.
        ("111\n1 1\nG P\n111", ["XXX/X_X/E_*/XXX"]),
        ("1\n_\n3\n2", ["mode: numbers/1/_/3/2"]),
        ("2,3,\n*,,X\n,,\n", ["*_X/__E"]),
        ("2\n4\nS000\n110E", ["*___/XX_E"]),
        ("3,3,\n*,,\n,,\n,,", ["*__/___/__E"]),
        ("HHHH\nHS.H\nHHEH", ["XXXX/X*_X/XXEX"]),
        ("Week 3 12\n3 2 6\n1 4 5", ["3 2 6/1 4 5"]),
        # A list's strings may have escapes.
        ('["S\\u2588", " E"]', ["*X/_E"]),
        # Tabs after an empty line begin the next board.
        ("*_\n_E\n\n\t\t\n*\tX\tE", ["*_/_E", "___/*XE"]),
    ],
    ids=repr,
)
def test_no_row_and_no_board_is_lost(board_file, text, boards):
    assert puzzles_in(board_file(text)) == list(map(board, boards))


def test_a_long_file_of_boards_with_only_titles_between_them_is_not_too_tall(board_file):
    assert puzzles_in(board_file("Level\n_X_\n___\n*_E\n" * 500)) == [board("_X_/___/*_E")] * 500


def test_a_large_size_on_two_lines_is_no_pair_of_rows(read):
    rows = ["*" + "_" * 119, *["_" * 120] * 119]
    assert read("\n".join(["120", "120", *rows])) == read("\n".join(rows))


def test_a_first_row_of_numbers_that_fit_no_side_is_no_size(read):
    assert read("2,3,,\n*,,,\n,,,\n,,,\n,,,\n,,,") == board("2 3 _ _/1 _ _ _" + "/_ _ _ _" * 4)
