import string

import pytest
from hypothesis import given

from maze_tui.errors import InputError
from maze_tui.notation.codes import from_code, to_code
from maze_tui.notation.json_lines import from_json, to_json
from maze_tui.notation.text import parse_board
from maze_tui.notation.writing import board_text
from maze_tui.rules.solution import Solution, Status
from tests.boards import SAMPLE, board, empty, puzzles

# Players hold these. They must open for ever.
PINNED = {
    "mz-1c-aucqaaaearcaqraaioer2pq": SAMPLE,
    "mz-1g-amcaaaycaaiabaqat4d2jaa": "_$_*/X__$/E___",
    "mz-1f-aubqaaaeaiiaqg75b26q": "mode: fill/*__/_X_/___/__X/__E",
    "mz-1n-amcaaaabaeeaaiaaaiaacaycajcy62b6": "mode: numbers/1 _ _ X/  -/_ 4|_ 2/_ _ 3 _",
}


@given(puzzles(max_side=9))
def test_text_json_and_code_all_read_back(puzzle):
    assert parse_board(board_text(puzzle)) == puzzle
    assert from_json(to_json(puzzle, Solution(Status.UNKNOWN))).puzzle == puzzle
    assert from_code(to_code(puzzle)) == puzzle


def test_the_largest_board_has_a_code():
    assert from_code(to_code(empty(200))) == empty(200)


@pytest.mark.parametrize(("code", "rows"), PINNED.items())
def test_pinned_codes(code, rows):
    assert from_code(code) == from_code(code.upper()) == from_code(code.title()) == board(rows)
    assert from_code(f" {code[:2]} {code[2:20]}\r\n\t{code[20:]}\n") == board(rows)
    assert to_code(board(rows)) == code


@pytest.mark.parametrize("code", PINNED)
def test_every_cut_slip_and_swap_is_refused(code):
    places = range(len(code))
    broken = {code[:at] + typed + code[at + 1 :] for at in places for typed in ["", *string.printable]}
    broken |= {code[:at] for at in places} | {code[:at] + "a" + code[at:] for at in range(len(code) + 1)}
    broken |= {code[:at] + code[at : at + 2][::-1] + code[at + 2 :] for at in places}
    for word in {word for word in broken if "".join(word.lower().split()) != code}:
        with pytest.raises(InputError):
            from_code(word)


def test_a_code_from_the_future_says_so():
    with pytest.raises(InputError, match="newer version"):
        from_code("mz-2c-aaaa")
