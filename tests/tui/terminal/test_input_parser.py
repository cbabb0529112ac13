"""The parser of the terminal's bytes, on a clock of the test's own."""

from unittest.mock import patch

import pytest
from textual.events import MouseDown, Paste

from maze_tui.tui.terminal.driver import InputParser
from tests.terminal import mouse


def events(*arrivals):
    """What comes of these pieces of text. A number among them is a pause, in seconds."""
    parser, found = InputParser("utf-8"), []
    with patch("maze_tui.tui.terminal.driver.monotonic", return_value=1.0) as clock:
        for arrival in arrivals:
            if isinstance(arrival, str):
                found += parser.feed(arrival.encode())
            else:
                clock.return_value += arrival
            found += parser.tick()
    return found


@pytest.mark.parametrize(
    ("arrivals", "keys"),
    [
        (["\x1b", 0.05], []),
        (["\x1b", 0.11], ["escape"]),
        (["\x1b", "d"], ["escape", "d"]),
        (["\x1b", 0.11, "d", "[D"], ["escape", "d", "left_square_bracket", "D"]),
        (["\x1b", 0.11, "O"], ["escape", "O"]),
        (["\x1b", 0.11, 3, "["], ["escape", "left_square_bracket"]),
        (["\x1b", 0.05, "[D"], ["left"]),
        (["\x1b", 0.5, "[D"], ["escape", "left"]),
        (["\x1b", 0.5, "[", 0.5, "B"], ["escape", "down"]),
        (["\x1b", 0.5, "OB"], ["escape", "down"]),
        (["d\x1b[", 1.5, "Du"], ["d", "left", "u"]),
        (["\x1b[1;", 0.5, "2", 0.5, "D"], ["shift+left"]),
        (["\x1b[", 3, "d"], ["d"]),
    ],
)
def test_esc_is_quick_and_a_sequence_is_waited_for(arrivals, keys):
    assert [event.key for event in events(*arrivals)] == keys


def test_a_click_and_a_paste_may_come_in_parts():
    press, paste = events("\x1b[<0;3", 0.5, ";4M\x1b[200~dd\x1b[20", 0.5, "1~")
    assert (type(press), press.x, press.y) == (MouseDown, 2, 3)
    assert (type(paste), paste.text) == (Paste, "dd")


def test_only_the_first_three_buttons_press():
    assert [event.button for event in events(*(mouse(1, 1, n) for n in (0, 128, 1, 129, 2, 160)))] == [
        1,
        2,
        3,
    ]
