import json
import re

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from maze_tui.errors import InputError
from maze_tui.notation.json_lines import from_json, to_json
from maze_tui.notation.reader.symbols import ReadOptions, parse_symbols
from maze_tui.notation.text import parse_board, parse_boards
from maze_tui.notation.writing import board_text, frame, route_drawing
from maze_tui.rules.grid import Direction, Edge, Square
from maze_tui.rules.puzzle import Mode, Puzzle
from maze_tui.rules.solution import Solution, Status
from maze_tui.rules.state import GameState
from tests.boards import board, puzzles

GRID = "1 _ _/  -/_ 3|_/_ _ 2"
NUMBERS = (Square(0, 0), Square(2, 2), Square(1, 1))
WALLS = frozenset({Edge(0, 1, Direction.DOWN), Edge(1, 1, Direction.RIGHT)})
EXAMPLE = Puzzle(3, 3, NUMBERS[0], NUMBERS[-1], mode=Mode.NUMBERS, numbers=NUMBERS, walls=WALLS)
RECORD = {
    "mode": "numbers",
    "rows": ["*__", "_E_", "___"],
    "numbers": [[0, 0], [2, 2], [1, 1]],
    "walls": [[0, 1, "d"], [1, 1, "r"]],
}
TWO_DIGITS = "mode: numbers/1  2  3  4  X/--    --/_  10|7  _  X/11 9  8 |6  5"


def read(text, **options):
    return parse_boards(text.replace("/", "\n"), ReadOptions(**options))


@pytest.mark.parametrize(
    "text",
    [
        GRID,
        "* . ./  -/. 3 | ./. . 2",
        "1 0 0/  -/0 3|0/0 0 2",
        "  01  _   _/     ---/  _   03| _//  _   _   02",
        "1 _ _/  \N{EN DASH}/_ 3|_/_ _ 2",
        "1,,/,-,/,3|/,,2",
        "1,,/,--/,3|,/,,2",
        "1,,/,-,/,3,|_/,,2",
        "1,_,_/,-,/_,3,|,_/_,_,2",
        "1, _, _/   -/_, 3 |, _/_, _, 2",
        '"1";"";""/"";"-";""/"";"3|";""/"";"";"2"',
        "1\t\t/\t-\t/\t3|\t/\t\t2",
        "\t1 _ _/\t  -/\t_ 3|_/\t_ _ 2",
        ",,,,/,1,_,_,/,,-,,/,_,3|,_,/,_,_,2,",
        '["1 _ _",/ "  -",/ "_ 3|_",/ "_ _ 2"]',
        f"3 3/{GRID}",
        f"Puzzle 1, 3 x 3/{GRID}",
        f"Day 123, 2026-07-11/-----/```/{GRID}/```",
    ],
)
def test_spellings(text):
    assert board(text) == board(text, Mode.NUMBERS) == board(f"Mode: Numbers/{text}") == EXAMPLE


def test_the_note_says_what_was_inferred():
    assert read(GRID)[0].note == "Assumed: the mode is numbers, since each of 1 to 3 stands once."
    assert read(f"mode: numbers/{GRID}")[0].note == ""
    assert "a wall on its right" in read("1,|,2/,,3")[0].note
    assert "are margins" in read("mode: numbers/1,_,/2,_,")[0].note
    assert "are free squares" in read("mode: numbers/1,,/,2,")[0].note


def test_a_wall_may_begin_a_cell():
    assert board("1,,|2/,,3") == board("1 _|2/_ _ 3")


def test_dashes_need_no_commas_after_them():
    assert board(",1,2/-/,,3").walls == {Edge(0, 0, Direction.DOWN)}


def test_one_run_of_dashes_may_be_below_several_squares():
    assert board("1 _ 2/---/_ _ 3").walls == {Edge(0, 0, Direction.DOWN), Edge(0, 1, Direction.DOWN)}


@pytest.mark.parametrize("text", ["1 _/_ 2", "1 _ 2/_ _ 4", "1 2 3/* _ X/_ _ E", "1 2 3//# S #/# E #"])
def test_the_mode_is_not_inferred_from_less(text):
    with pytest.raises(InputError):
        read(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 _ 2/_ _ 4", "line 3, column 5: the number 3 is missing"),
        ("_ _ 2/_ _ 4", "the numbers 1, 3 are missing"),
        ("1 2 2/_ _ 3", "line 2, column 5: the number 2 is repeated"),
        ("1 * 2", "the number 1 is repeated"),
        ("1 _ 100", "the limit is 99"),
        ("1 _ _/_ _ _", "the number 2 is missing"),
        ("* _ E", "the number 2 is missing"),
        ("1 - 2/_ _ 3", "line 2, column 3: unknown symbol '-'"),
        ("1 _ 2/_ oops _/_ _ 3", "line 3, column 3: unknown symbol 'oops'"),
        ("1 _ 2/_ _ _/q _ ?", "line 4, column 1: unknown symbol 'q'"),
        ("1__/_3_ _/__2", "line 3, column 1: unknown symbol '_3_'"),
        ("1 _ 2/_ 3", "rows of unequal length"),
        ("1 _ 2|/_ _ 3|", "must stand between two squares"),
        ("1 _ 2/|_ _ 3", "line 3, column 1: a | must stand between two squares"),
        ("1 _ 2/ -/_ _ 3", "line 3, column 2: these dashes are below no square"),
        ("1,_,2/,,,-/_,_,3", "below no square"),
        ("1 _ 2/_ _ 3/-", "line 4, column 1: dashes must stand between two rows"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        read(f"mode: numbers/{text}")


def test_a_file_of_several_boards_and_modes():
    text = f"*_E//Week 3 12/mode: numbers/{GRID}//{GRID}//mode: fill/*_/E_//Last/mode: numbers/1 2/_ _//*$E"
    boards = read(text)
    assert [one.puzzle.mode for one in boards] == ["classic", "numbers", "numbers", "fill", "numbers", "gems"]
    assert [one.title for one in boards] == ["", "Week 3 12", "", "", "Last", ""]
    assert [one.line for one in boards] == [1, 5, 10, 16, 21, 24]
    assert boards[1].puzzle == boards[2].puzzle == EXAMPLE


def test_options_may_add_symbols_and_agree_with_the_ends():
    symbols = parse_symbols("barrier=# free=o start=S")
    (loaded,) = read("S o 2/# # 3", symbols=symbols, start=Square(0, 0), exit=Square(1, 2))
    assert loaded.puzzle == board("1 _ 2/X X 3")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"mode": Mode.FILL}, "its mode cannot be fill"),
        ({"start": Square(0, 1)}, "--start cannot move"),
        ({"exit": Square(2, 2)}, "--exit cannot move"),
        ({"symbols": parse_symbols("gem=C")}, "--symbols cannot"),
    ],
)
def test_options_that_disagree_are_refused(options, cause):
    for text in (GRID, f"mode: numbers/{GRID}"):
        with pytest.raises(InputError, match=re.escape(cause)):
            read(text, **options)
    with pytest.raises(InputError, match=re.escape(cause)):
        from_json(json.dumps(RECORD), 1, ReadOptions(**options))


@given(
    puzzles(9, [Mode.NUMBERS]), st.sampled_from(",\t"), st.sampled_from(["_", ".", "0", ""]), st.booleans()
)
def test_a_spreadsheet_reads_back(puzzle, delimiter, floor, wall_in_cell):
    symbols = {**dict.fromkeys(puzzle.barriers, "X"), **puzzle.number_at}
    wall = "|" + delimiter * wall_in_cell
    lines = []
    for row in range(puzzle.height):
        squares = [Square(row, column) for column in range(puzzle.width)]
        gaps = [wall if Edge(*at, Direction.RIGHT) in puzzle.walls else delimiter for at in squares[:-1]]
        lines.append(
            "".join(f"{symbols.get(at, floor)}{gap}" for at, gap in zip(squares, [*gaps, ""], strict=True))
        )
        dashes = ["-" * (Edge(*at, Direction.DOWN) in puzzle.walls) for at in squares]
        lines += [delimiter.join(dashes)] if any(dashes) else []
    assume(floor or all(delimiter in line and "|" not in line for line in lines[:1]))
    assert parse_board("\n".join(lines), Mode.NUMBERS) == puzzle


@given(puzzles(9, [Mode.NUMBERS]))
def test_a_first_frame_reads_back_and_needs_no_mode_from_three_numbers(puzzle):
    mode = Mode.NUMBERS if len(puzzle.numbers) < 3 else None
    assert parse_board(frame(GameState.begin(puzzle)), mode) == puzzle


@given(st.lists(st.sampled_from([*'1234_X*0|-,\t \n\n"', "mode: numbers\n", " _ ", "Title"]), max_size=25))
def test_any_text_loads_or_is_refused(pieces):
    for mode in (None, Mode.NUMBERS):
        try:
            puzzle = parse_board("".join(pieces), mode)
        except InputError:
            continue
        assert parse_board(board_text(puzzle)) == puzzle


def test_columns_are_aligned_and_the_trail_covers_numbers():
    puzzle = board(TWO_DIGITS)
    assert board_text(puzzle) == TWO_DIGITS.replace("/", "\n")
    assert frame(GameState.begin(puzzle).follow("rr")).startswith("X  X  *  4  X\n--    --\n_  10|7")


def test_a_route_is_drawn_with_numbers_and_walls():
    drawing = route_drawing(GameState.begin(EXAMPLE).follow("rrddllur"))
    assert drawing == "1 > o > o\n    -   v\no > 3 | o\n^       v\no < o < 2"
    won = GameState.begin(board("1 2 3 4 5 6/11 _ 10 9 8 7")).follow("rrrrrdlllll")
    assert route_drawing(won, marked=[Square(1, 2)]).endswith("11 <  o  <  10!<  9  <  8  <  7")


def test_a_first_row_of_one_number_between_tabs_is_no_size():
    assert board("\t3\t/1\t2\t4") == board("_ 3 _/1 2 4")


def test_numbers_in_json_without_a_mode_are_not_dropped_in_silence():
    assert '"numbers" is ignored' in from_json(json.dumps(RECORD | {"mode": None})).note


def test_json():
    assert from_json(json.dumps(RECORD)).puzzle == EXAMPLE
    assert from_json(json.dumps(RECORD | {"rows": ["___"] * 3})).puzzle == EXAMPLE
    assert not from_json(json.dumps({key: RECORD[key] for key in RECORD if key != "walls"})).puzzle.walls
    assert json.loads(to_json(EXAMPLE, Solution(Status.UNKNOWN))).items() >= RECORD.items()


def test_other_modes_have_neither_key_in_json():
    puzzle = from_json(json.dumps(RECORD | {"mode": "fill", "walls": 7})).puzzle
    assert puzzle == board("mode: fill/*__/_E_/___")
    assert json.loads(to_json(puzzle, Solution(Status.UNKNOWN))).keys().isdisjoint({"numbers", "walls"})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"numbers": None}, 'needs "numbers"'),
        ({"numbers": [[0, 0]]}, 'needs "numbers"'),
        ({"numbers": [[0, 0], [True, 2], [1, 1]]}, "the number 2 is not"),
        ({"numbers": [[0, 0], [-1, 2], [1, 1]]}, "the number 2 off the board"),
        ({"numbers": [[0, 0], [0, 0], [1, 1]]}, "both 1 and 2"),
        ({"numbers": [[0, 0], [2, 2]]}, "row 2, column 2: the exit is marked here"),
        ({"rows": ["*__", "_E_", "__X"]}, "the number 2 on a barrier"),
        ({"rows": ["*_$", "_E_", "___"]}, "row 1, column 3: unknown symbol"),
        ({"walls": 3}, '"walls" must be a list'),
        ({"walls": [[0, 1, "u"]]}, "item 1 is not"),
        ({"walls": [[0, 2, "r"]]}, "not between two squares"),
    ],
)
def test_bad_json_is_refused_by_name(change, cause):
    with pytest.raises(InputError, match=f"^line 1.*{cause}"):
        from_json(json.dumps(RECORD | change))
