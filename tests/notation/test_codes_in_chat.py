from textwrap import fill

import pytest

from maze_tui.notation.codes import find_code, to_code
from maze_tui.rules.modes import Mode
from tests.boards import SAMPLE, board, empty

CODE = to_code(board(SAMPLE))


@pytest.mark.parametrize(
    "message",
    [
        "{}",
        "try {} and tell me",
        '"{}"',
        "“{}”!",
        "(`{}`),",
        "_{}_",
        "Beat it: maze --board {}.\nlol",
        "<{}>2",
    ],
)
def test_a_code_is_found_among_words_quotes_and_punctuation(message):
    assert find_code(message.format(CODE)) == CODE
    assert find_code(message.format(CODE.capitalize())) == CODE


def test_a_wrapped_code_ends_where_the_next_word_begins():
    code = to_code(empty(200, Mode.GEMS))
    assert find_code(f"{fill(code, 40, break_on_hyphens=False)} have a go") == code


def test_a_mistyped_code_is_found_so_that_it_can_be_refused_as_one():
    assert find_code(f"try {CODE[:-1]} and tell me") == CODE[:-1]


@pytest.mark.parametrize("text", ["", "a maze", "mz-notes.txt", f"x{CODE}"])
def test_other_text_has_no_code(text):
    assert find_code(text) is None
