"""Which lines beside a board are taken for damaged rows, and which for harmless text."""

import pytest

from tests.terminal import maze

WHOLE = "*_X__\n_X___\n____E"
NO_START = "__X__\n_X___\n____E"
SHEET = "*,,X\n,X,\n,,E"


@pytest.mark.parametrize(
    ("board", "line", "may_be_a_row"),
    [
        # As wide as the rows.
        (WHOLE, "__?__", True),
        (WHOLE, "12345", True),
        (WHOLE, "qq_X_", True),
        (WHOLE, "Think", False),
        (NO_START, "*qq_z", True),
        (NO_START, "Squiz", False),
        # A spreadsheet's title is alone in the first cell.
        (SHEET, "My maze,,", False),
        (SHEET, "My maze,X,", True),
        # Nothing but symbols, unless they spell a capitalised word.
        (NO_START, "SEA", True),
        (NO_START, "Sea", False),
        # A word above a board that is whole without it.
        (WHOLE, "Stage", False),
        (WHOLE, "XXqXX", True),
        ("Sooo\noooE", "omww", True),
        # At least half walls and floor.
        (WHOLE, "__X?", True),
        (WHOLE, "_?!", False),
        # A whole row, with a remark beside it.
        (WHOLE, "__X__ the first row", True),
        (WHOLE, "_X_ the first row", False),
        # Part of a row, with an end that the board lacks.
        (NO_START, "*_ the first row", True),
        (WHOLE, "*_ the first row", False),
        (NO_START, "A little maze", False),
    ],
)
def test_a_line_above_the_rows_is_refused_or_else_named_in_the_note(board, line, may_be_a_row):
    run = maze("solve", "-", typed=f"{line}\n{board}")
    assert (run.returncode == 2) is may_be_a_row
    is_named = "line 1 is the title" in run.stderr or "line 1 is left out" in run.stderr
    assert is_named is not may_be_a_row
