"""What a refusal asks for, and that what the reader says is true."""

import json
import random
import re
import shlex

import pytest

from maze_tui.cli import main
from maze_tui.errors import BoardRefused
from maze_tui.notation.codes import to_code
from maze_tui.notation.reader.symbols import ReadOptions, parse_symbols
from maze_tui.notation.sources import read_boards
from maze_tui.notation.text import parse_boards
from maze_tui.rules.grid import Square
from maze_tui.rules.modes import Mode
from tests.boards import board
from tests.terminal import maze

ORDERED = "1 _ _/_ 3 _/_ _ 2"
HOOK = "XXXXX/X*__X/XXX_X/XE__X/XXXXX"


def read(rows, symbols="", **options):
    meanings = parse_symbols(symbols) if symbols else {}
    return parse_boards(rows.replace("/", "\n"), ReadOptions(symbols=meanings, **options))


def refusal_of(rows, symbols="", **options):
    with pytest.raises(BoardRefused) as raised:
        read(rows, symbols, **options)
    return raised.value


@pytest.mark.parametrize(
    ("rows", "advice", "clean"),
    [
        ("1 1 1 1 1/1 2 0 0 1/1 1 1 0 1/1 3 0 0 1/1 1 1 1 1", "--symbols 'start=2 exit=3'", HOOK),
        ("#####/#3  #/### #/#2  #/#####", "--symbols 'start=2 exit=3'", "XXXXX/XE__X/XXX_X/X*__X/XXXXX"),
        ("*******/*1*   */*   *2*/*******", "--symbols 'start=1 exit=2'", "XXXXXXX/X*X___X/X___XEX/XXXXXXX"),
        ("#######/# # # #/#o   *#/#######", "--symbols exit=o", "XXXXXXX/X_X_X_X/XE___*X/XXXXXXX"),
        ("S.#./..#X/....", "--symbols exit=X", "*_X_/__XE/____"),
        ("#####/#S.k#/###.#/#E..#/#####", "--symbols free=k", HOOK),
        ("111111/1P0C01/10N101/1000E1/111111", "--symbols barrier=N", "XXXXXX/X*_$_X/X_XX_X/X___EX/XXXXXX"),
        ("1,1,1,1/1,70,0,1/1,0,71,1/1,1,1,1", "--symbols 'start=70 exit=71'", "XXXX/X*_X/X_EX/XXXX"),
        ("#####/#*--#/###-#/#E--#/####k", "--symbols barrier=k", HOOK),
        ("S00/110/11E", "--symbols barrier=1", "*__/XX_/XXE"),
        ("exit: 3 1/start: 1 1/#####/#...#/###.#/#...#/#####", "--start 2,2 --exit 4,2", HOOK),
        (
            "5 5/1 1/1 3/#####/#...#/#.#.#/#.###/#####",
            "--start 2,2 --exit 2,4",
            "XXXXX/X*_EX/X_X_X/X_XXX/XXXXX",
        ),
        ("from 4/start 0 0/end 3 0/..#./....", "--start 1,1 --exit 1,4", "*_XE/____"),
        ("start 1 1/end 2 4/..#./....", "--start 1,1 --exit 2,4", "*_X_/___E"),
        ("2 1 0/0 1 0/0 0 3", "--symbols 'start=2 exit=3'", "*X_/_X_/__E"),
        ("1 1 1 1 1/1 S 0 0 1/1 1 1 0 1/1 7 0 0 1/1 1 1 1 1", "--symbols exit=7", HOOK),
        ("HHHHH/Hm=zH/HH==H", "--symbols 'start=m exit=z'", "XXXXX/X*_EX/XX__X"),
        ("1 # 3/_ 2 _", "--symbols 'barrier=#'", "1 X 3/_ 2 _"),
        ("1 · ·/· 3 ·/· · 2", "--symbols 'free=·'", ORDERED),
        ("1 o o/o 3 o/o o 2", "--symbols free=o", ORDERED),
        ("mode: numbers/__ __ __/ 1 __  2", "--symbols free=__", "mode: numbers/_ _ _/1 _ 2"),
        ("1 0 0/-1 3 0/0 0 2", "--symbols barrier=-1", "1 _ _/X 3 _/_ _ 2"),
        ("1,,,/wall,2,,/,,,3/,,,4", "--symbols barrier=wall", "1 _ _ _/X 2 _ _/_ _ _ 3/_ _ _ 4"),
        ("1,,,/,wall,2,wall/,wall,,/,,,3", "--symbols barrier=wall", "1 _ _ _/_ X 2 X/_ X _ _/_ _ _ 3"),
        ("1,,,,/,■,2,■,/,■,,,3", "--symbols 'barrier=■'", "1 _ _ _ _/_ X 2 X _/_ X _ _ 3"),
        ("1 _ _/__ 3 _/_ _ 2", "--symbols free=__", ORDERED),
        ("Start,,/,X,/,,E", "--symbols start=Start", "*__/_X_/__E"),
        ("My maze,,/S,,Z/,Z,/,,E", "--symbols barrier=Z", "*_X/_X_/__E"),
        ("1,,/,,/,,2", "--mode numbers", "mode: numbers/1 _ _/_ _ _/_ _ 2"),
        ("2 0 0 0/0 1 1 0/0 0 4 3", "--symbols 'barrier=4 start=2 exit=3'", "*___/_XX_/__XE"),
        ("Level 1/#######/#@    #/#### E#/#######", "--symbols start=@", "XXXXXXX/X*____X/XXXX_EX/XXXXXXX"),
        ("Puzzle,,/END,,X/,X,/,,START", "--symbols 'start=START exit=END'", "E_X/_X_/__*"),
        ("S,,,X/,X,,/,,X,/End,,,", "--symbols exit=End", "*__X/_X__/__X_/E___"),
    ],
)
def test_the_try_line_fills_nothing_in_and_has_a_blank_for_all_that_loads_the_board(
    board_file, rows, advice, clean
):
    template = refusal_of(rows).advice
    assert re.fullmatch(r"--mode numbers|(--symbols|--(start|exit) ROW,COLUMN|[a-z]+=SYMBOL|[' ])+", template)
    assert set(re.findall(r"--[a-z]+|[a-z]+=", advice)) <= set(re.findall(r"--[a-z]+|[a-z]+=", template))
    run = maze("solve", board_file(rows.replace("/", "\n")), "--json", *shlex.split(advice))
    assert json.loads(run.stdout)["code"] == to_code(board(clean))


@pytest.mark.parametrize(
    ("rows", "advice", "unknown"),
    [
        ("#####/#m.z#/#####", "--symbols 'start=SYMBOL exit=SYMBOL'", {"m": 1, "z": 1}),
        ("#####/#3.2#/#####", "--symbols 'start=SYMBOL exit=SYMBOL'", {"3": 1, "2": 1}),
        ("#####/#S.z#/#####", "--symbols exit=SYMBOL", {"z": 1}),
        ("start 1 1/end 2 4/..#./....", "--start ROW,COLUMN --exit ROW,COLUMN", {}),
        ("exit 2 4/S.#./....", "--exit ROW,COLUMN", {}),
        ("1 . ./. . ./. . 2", "--mode numbers", {}),
        # One lone symbol may be a typing error, and the exit's corner is free.
        ("S.z/.#./...", "--symbols 'barrier=SYMBOL free=SYMBOL exit=SYMBOL'", {"z": 1}),
        ("#####/#Skk#/###.#/#E..#/#####", "--symbols 'barrier=SYMBOL free=SYMBOL'", {"k": 2}),
        ("*,,zz/,X,/,,E", "--symbols 'barrier=SYMBOL free=SYMBOL'", {"zz": 1}),
        ("#k#//#S#//#.#//#E#", "--symbols 'barrier=SYMBOL free=SYMBOL'", {"k": 1}),
        ("S00/110/11E", "--symbols 'barrier=SYMBOL free=SYMBOL'", {"0": 3, "1": 4}),
        ("1 # 3/_ 2 _", "--symbols 'barrier=SYMBOL free=SYMBOL'", {"#": 1}),
    ],
)
def test_the_template_has_a_blank_for_each_thing_to_settle(rows, advice, unknown):
    refusal = refusal_of(rows)
    assert (refusal.advice, refusal.unknown) == (advice, unknown)
    assert all(f"{symbol!r} ({count})" in str(refusal) for symbol, count in unknown.items())


@pytest.mark.parametrize(
    ("rows", "advice"),
    [
        ("#####/#...#/#####", "--start ROW,COLUMN --exit ROW,COLUMN"),
        ("#####/#S..#/#####", "--exit ROW,COLUMN"),
        ("#####/#m..#/#####", "--symbols start=SYMBOL --exit ROW,COLUMN"),
    ],
)
def test_only_a_place_that_the_file_does_not_give_is_left_open(rows, advice):
    refusal = refusal_of(rows)
    assert refusal.advice == advice


def test_the_needs_are_those_of_the_board_at_fault():
    assert refusal_of("####/#S.#/#.E#/####//####/#m.#/#.z#/####").unknown == {"m": 1, "z": 1}


@pytest.mark.parametrize("line", ["start 2 2", "exit: row 1", "Goal 1.2", "1 1/2 3"])
def test_no_line_is_suspected_of_placing_an_end_if_the_rows_mark_both(line):
    assert read(f"{line}/*_X/__E")[0].puzzle == board("*_X/__E")
    assert read(f"{line}//1 _ _ _/_ _ 3 2")[0].puzzle == board("1 _ _ _/_ _ 3 2")
    assert "may say where" in str(refusal_of(f"{line}/*_X/___"))


def test_a_size_that_the_rows_do_not_have_is_refused_though_they_mark_both_ends():
    assert str(refusal_of("3 3/*_X/__E")).endswith("the size is given as 3x3, but the rows make 2x3")


@pytest.mark.parametrize(
    ("rows", "symbols", "clean"),
    [
        ("[[0. 1. 0.]/ [0. 0. 0.]/ [1. 1. 0.]]", "", "*X_/___/XXE"),
        ("0.0;1.00;0.0/0.0;0E+00;0.0e+00/1.0E+00;1.0;0.0", "", "*X_/___/XXE"),
        ("1.0 0.0 0.0/0.0 3.0|2.0", "", "1 _ _/_ 3|2"),
        ("0.0,0.0/1.0,0.0", "barrier=1.0 free=0.0", "*_/XE"),
        ("1.0/.3./..2", "", ORDERED),
        ("[[1, null, null],/[null, null, null],/[2, null, 3]]", "", "1 _ _/_ _ _/2 _ 3"),
        ("[[1, None, 0], [2, 0, 3]]", "barrier=None", "1 X _/2 _ 3"),
        ('["*_X\\n", "__E\\n"]', "", "*_X/__E"),
        ("m0011/10100/1e00E", "start=m barrier=0 exit=E free=e", "*XX__/_X_XX/__XXE"),
    ],
)
def test_cells_as_programs_write_them(rows, symbols, clean):
    assert read(rows, symbols)[0].puzzle == board(clean)


@pytest.mark.parametrize("rows", ["0.5,1.0/0.0,0.0", "#####/#R.R#/#..C#/#####", "11111/1m0e1/1m001/11111"])
def test_a_fraction_is_no_whole_number_and_a_letter_that_stands_twice_is_no_end(rows):
    assert "unknown symbol" in str(refusal_of(rows))


def test_a_title_keeps_its_point():
    assert read("v 1.0/*_/_E")[0].puzzle == board("*_/_E")
    assert read("Maze 1.0/*_E")[0].title == "Maze 1.0"


@pytest.mark.filterwarnings("error")
def test_a_backslash_in_a_quoted_row_is_a_symbol_and_no_warning():
    assert read('["*\\_", "__E"]', "barrier=\\")[0].puzzle == board("*X_/__E")


def test_a_line_longer_than_any_board_needs_is_refused():
    assert "line 2, column 10001: this line is too long" in str(refusal_of("*E/" + "\t" * 299_000))


def test_a_long_file_is_refused_for_a_fault_at_its_top_without_reading_on():
    checks = []
    assert "too many rows" in str(refusal_of("_X_//" * 200_000, checkpoint=lambda: checks.append(1)))
    assert len(checks) < 10_000


@pytest.mark.parametrize("padding", range(4))
def test_a_long_file_loads_wherever_its_top_ends(padding):
    assert len(read("/" * padding + "___/_X_/E_*//" * 520)) == 520


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("1 - -/- 3 -/- - 2", "unknown symbol '-'"),
        ("| 1 | . |/|---|---|/| 2 | 3 |", "a | must stand between two squares"),
        ("mode: numbers/1 . ./  =/. 3 ./. 4 2", "unknown symbol '='"),
        ("1,,,/,2,,/,,,3/4 (end),,,", "line 4, column 1: unknown symbol '4 (end)'"),
        ("1\t_\t_/        -/_\t3\t_/_\t_\t2", "line these dashes up with tabs"),
        ("1 . . ./. 2 . ./. . . 3/4 …", "unknown symbol '…'"),
    ],
)
def test_a_faulty_numbers_board_is_not_cut_short_or_taken_for_a_maze(rows, cause):
    refusal = refusal_of(rows)
    assert cause in str(refusal)
    assert refusal.advice == ""


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("wall,,4,/1,,,/,2,,/,,,3", "line 1, column 1: unknown symbol 'wall'"),
        ("1,,,/,2,,/,,,3/END,,,", "line 4, column 1: unknown symbol 'END'"),
    ],
)
def test_a_word_in_a_numbers_board_needs_a_meaning(rows, cause):
    refusal = refusal_of(rows)
    assert cause in str(refusal)
    assert refusal.advice == "--symbols 'barrier=SYMBOL free=SYMBOL'"


def test_numbers_saved_with_a_decimal_point_are_the_same():
    assert read("1.0,,/,3.0,/,0.0,2.0")[0].puzzle == board(ORDERED)
    assert read("1,2,/,3,/,,4.0")[0].puzzle == board("1 2 _/_ 3 _/_ _ 4")


def test_a_line_that_counts_the_columns_does_not_make_a_maze_a_numbers_board():
    assert "a square here" not in str(refusal_of("1 2 3/########/#P  #  #/# #    #/########"))


def test_a_dash_cannot_be_made_the_floor_of_a_numbers_board():
    assert "a dash is a wall" in str(refusal_of("1 - 2/- - -/4 - 3", "free=-"))


def test_a_line_that_touches_the_last_row_is_never_dropped_in_silence():
    assert read("*,,X/,X,/,,E/By Jo,,")[0].note == "Assumed: line 4 is left out."
    assert read("*,,X/,X,/,,E//By Jo")[0].note == ""
    assert "line 1 is the title" in read(",wall,/1,,/,3,/,,2")[0].note


@pytest.mark.parametrize(
    "title", ["Puzzle 4,,", "Easy,,", "12 March 2024,,", "2026-12-25,,", "Puzzle,1,", "……………"]
)
def test_the_titles_of_numbers_boards_in_a_spreadsheet_are_no_rows(title):
    boards = read(f"{title}/1,,/,3,/,,2/" * 3)
    assert [loaded.puzzle for loaded in boards] == [board(ORDERED)] * 3


@pytest.mark.parametrize("rows", ["Goal,the corner,/0,1,0/0,1,0/0,0,0", "Start,,/0,1,0/0,1,0/0,0,0/,,Finish"])
def test_a_label_that_cannot_be_a_row_is_left_out(rows):
    assert read(rows)[0].puzzle == board("*X_/_X_/__E")


def test_the_try_line_asks_only_for_what_the_options_given_leave_open():
    refusal = refusal_of("#####/#m..#/###.#/#z..#/#####", "exit=m", mode=Mode.FILL)
    assert (refusal.advice, refusal.unknown) == ("--symbols start=SYMBOL", {"z": 1})


@pytest.mark.parametrize(
    "rows",
    [
        "D5553/9153A/AC3AA/AD6AA/C556E",
        "*__/__/___",
        "* _ _/___",
        "#,#,#,#/#,S,a b,#/#,.,E,#/#,#,#,#",
        " _____/| | | |/| | | |",
        "SXX  (1)/   X/  X /X  F",
        "Dear all/see you/at noon",
        "S#E/ # / # /   ",
        "1,,/Details,,Values/,-,/,3|,/,,2",
        "1 _ 2/_ _ 4",
    ],
)
def test_there_is_no_try_line_where_no_option_would_help(rows):
    refusal = refusal_of(rows)
    assert (refusal.advice, refusal.unknown) == ("", {})
    assert "--" not in str(refusal)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("#####/#m.z#/#####", "unknown symbol 'm'; a meaning is needed for 'm' (1), 'z' (1)"),
        ("#####/#...#/#####", "holds a barrier; a place is needed for the start and the exit"),
        (
            "D5553/9153A/AC3AA/AD6AA/C556E",
            "unknown symbol 'D'",
        ),
        (
            "#######/# # # #/#o   *#/#######",
            "two kinds of free symbol, a space and 'o'; a meaning is needed for 'o' (1)",
        ),
        ("#####/#*--#/#-#-#/#####", "its usual corner holds a barrier; a place is needed for the exit"),
        (
            "S*#./**#./...E",
            "to be the start, and could be barrier or floor; a meaning is needed for '*' (3)",
        ),
        ("S00/110/11E", "two ways: '0' is free or a barrier; a meaning is needed for '1' (4), '0' (3)"),
        (
            "*___/___/___/__E",
            "1, column 4: rows of unequal length: this one has a width of 4, and another of 3",
        ),
        ("*,,X/,X/,,E", "if a spreadsheet dropped its last empty cells, put _ in the last one"),
        ("Dear all/see you/on Friday", "no board was found: this line and all after it are text"),
        ("1,,/,-,/,3|,/,,", "the number 2 is missing, of 1 to 3"),
        ("┌─────┐/│ 1 2 │/│ 4 3 │/│ 5 6 │/└─────┘", "unknown symbol '┌─────┐'"),
        ("1 _ 2/_ _ 4", "the number 3 is missing, of 1 to 4"),
        ("1 2 2/_ _ 3", "the number 2 is repeated; the first is on line 1"),
        ("1,,2/,,4", "the number 3 is missing, of 1 to 4"),
        (
            "mode: numbers/1 5 2/5 _ 6",
            "5 is repeated; the first is on line 2; the numbers 3, 4 are missing, of 1 to 6",
        ),
        ("1,,/,3,/,,2/,,/1,,/,3,/,,2", "to part two boards, put a title between them"),
        ("1 _ _/-\t-/_ 3 _/_ _ 2", "a tab has no fixed width, so line these dashes up with spaces"),
    ],
)
def test_the_cause_is_true_and_whole(rows, cause):
    assert str(refusal_of(rows)).endswith(cause)


@pytest.mark.parametrize(
    ("rows", "symbols", "clean"),
    [
        ("#####/#S.k#/###.#/#E..#/#####", "free=k", HOOK),
        ("HHHHH/HS==H/HHk=H/HE==H/HHHHH", "barrier=k", HOOK),
        ("HHHHH/HS==H/HHH=H/HE==H/HHHHH", "free==", HOOK),
        ("Home,,wall/,wall,/,,School", "barrier=wall start=Home exit=School", "*_X/_X_/__E"),
        ("[[True, False, True],/[True, True, True]]", "barrier=False free=True", "*X_/__E"),
        ("S0N/100/11E", "barrier=1,N", "*_X/X__/XXE"),
        ("S0k/100/11E", "barrier=1 free=k", "*__/X__/XXE"),
        (" 000/   0/0 00/0   ", "barrier=0 free=space", "*XXX/___X/X_XX/X__E"),
    ],
)
def test_symbols_add_to_the_meanings_that_the_file_would_have_had(rows, symbols, clean):
    assert read(rows, symbols)[0].puzzle == board(clean)


@pytest.mark.parametrize(
    ("rows", "clean", "said"),
    [
        ("#####/#S**#/###*#/#G**#/#####", HOOK, "'*' is free"),
        ("*****/S * G/*   */* * *", "XXXXX/*_X_E/X___X/X_X_X", "'*' is a barrier"),
        ("_*_/_*_/___/**_", "*X_/_X_/___/XXE", "'*' is a barrier"),
        ("*****/*S*E*/*****", "XXXXX/X*XEX/XXXXX", "'*' is a barrier"),
    ],
)
def test_a_star_that_stands_three_times_is_no_start(rows, clean, said):
    (loaded,) = read(rows)
    assert loaded.puzzle == board(clean)
    assert said in loaded.note


def test_stars_stay_walls_when_an_option_places_the_start():
    assert read("_*_/_*_/___/**_", start=Square(0, 2))[0].puzzle == board("_X*/_X_/___/XXE")


def test_symbols_can_make_a_frequent_star_the_start():
    assert "a second start" in str(refusal_of("*_*/*_E", "start=*"))


@pytest.mark.parametrize(
    "title", ["Stage", "Games", "STAGE", "Stage 2", "Boxes", "Safes", "Ending 2026-12-25"]
)
def test_a_word_above_a_whole_board_is_its_title(title):
    (loaded,) = read(f"{title}/*_X__/___XE")
    assert loaded.title == title
    assert loaded.puzzle == board("*_X__/___XE")


def test_the_note_follows_the_ends_that_options_moved():
    (swapped,) = read("S.#/..E", start=Square(1, 2), exit=Square(0, 0))
    assert swapped.note == "Assumed: '#' is a barrier, '.' is free."
    (moved,) = read("S.#/..E", start=Square(1, 0))
    assert moved.note == "Assumed: '#' is a barrier, 'S' is free, '.' is free, 'E' is the exit."


def test_boards_that_each_state_a_mode_get_no_note():
    assert [one.note for one in read("mode: fill/*_E//mode: classic/*_E")] == ["", ""]


@pytest.mark.parametrize("content", ["####\n#m.#\n#.(#\n####", '{"rows": ["####", "#m.#", "#.(#", "####"]}'])
def test_the_last_line_is_the_template(board_file, capsys, content):
    path = board_file(content)
    assert main(["solve", path]) == 2
    cause, advice = capsys.readouterr().err.splitlines()
    assert cause.startswith(f"maze: {path}: line ")
    assert advice == "Try: --symbols 'start=SYMBOL exit=SYMBOL'"
    assert main(["solve", path, "--json", "--symbols", "start=m exit=("]) == 0
    assert json.loads(capsys.readouterr().out)["par"] == 2


def test_a_refusal_cannot_drive_the_terminal(board_file, capsys):
    main(["solve", board_file("####\n#S.#\n#.\x1b#\n####")])
    assert capsys.readouterr().err.endswith("needed for '\\x1b' (1)\nTry: --symbols exit=SYMBOL\n")


def test_the_try_line_survives_the_naming_of_the_file(board_file):
    path = board_file("####\n#m.#\n#.E#\n####")
    with pytest.raises(BoardRefused) as raised:
        list(read_boards(path, ReadOptions()))
    assert (raised.value.advice, raised.value.unknown) == ("--symbols start=SYMBOL", {"m": 1})


def test_a_plain_wall_is_not_said_to_be_doubled():
    assert "doubled" not in read("####/S..E/####")[0].note


def test_numbers_up_to_nine_may_stand_side_by_side():
    assert read("1../.3./..2")[0].puzzle == board(ORDERED)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_read_in_the_encodings_that_people_save(board_file, encoding):
    path = board_file("Labyrinthe n°1,,\r\n*,é,è\r\né,é,E\r\n".encode(encoding))
    (loaded,) = read_boards(path, ReadOptions(symbols=parse_symbols("free=é barrier=è")))
    assert (loaded.title, loaded.puzzle) == ("Labyrinthe n°1", board("*_X/__E"))


def test_a_long_gap_and_a_large_file_keep_their_line_numbers():
    assert str(refusal_of("/" * 5000 + "*_/_E_")).startswith("line 500")
    assert str(refusal_of("//" + "_X/" * 50_000)).startswith("line 203, column 1: too many rows")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_no_board_of_symbols_is_called_binary(board_file, encoding):
    dice = random.Random(1)
    for _ in range(60):
        rows = ["".join(dice.choices("·×", k=7)) for _ in range(dice.randint(1, 4))]
        text = "*" + "\r\n".join(rows)[1:-1] + "E"
        (loaded,) = read_boards(
            board_file(text.encode(encoding)), ReadOptions(symbols=parse_symbols("free=· barrier=×"))
        )
        assert len(loaded.puzzle.barriers) == text.count("×")
