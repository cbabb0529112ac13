import re

import pytest

from tests.boards import SAMPLE, SAMPLE_ROUTE
from tests.terminal import Terminal, maze

PROMPT = "Type a move (l,r,u,d): "
TRANSCRIPT = f"""\
Moves: 0
* _ X _ _
_ X _ _ _
_ X _ _ _
_ _ _ X _
_ _ X _ _
{PROMPT}d

Moves: 1
X _ X _ _
* X _ _ _
_ X _ _ _
_ _ _ X _
_ _ X _ _
{PROMPT}
"""


def counts(output):
    """The number of moves in each frame."""
    return [int(number) for number in re.findall(r"^Moves: (\d+)", output, re.MULTILINE)]


@pytest.fixture
def play(board_file):
    def run(*lines, rows=SAMPLE):
        result = maze("--board", board_file(rows), typed="".join(f"{line}\n" for line in lines))
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout

    return run


def test_the_transcript_through_a_pipe(play):
    assert play("d") == TRANSCRIPT


@pytest.mark.parametrize(("flags", "term"), [(["--plain"], "xterm"), ([], "dumb")])
def test_the_transcript_from_a_keyboard(board_file, flags, term):
    with Terminal(*flags, "--board", board_file(), env={"TERM": term}) as terminal:
        terminal.wait_for(PROMPT).send("d\n").wait_until(lambda: terminal.text.count(PROMPT) == 2).send(
            "\x04"
        )
        assert terminal.exit_status() == 0
    assert terminal.output == TRANSCRIPT.replace("\n", "\r\n").encode()


def test_an_illegal_move_prints_its_reason_and_no_frame(play):
    rows = "X _ X _ _\nX X _ _ _\nX X _ _ _\nX * _ X _\n_ _ X _ _\n"
    assert play("d d d r", "u").endswith(f"{rows}{PROMPT}u\nIllegal move: up is a barrier.\n{PROMPT}\n")


def test_a_line_stops_at_its_first_illegal_move_and_prints_one_frame(play):
    output = play("Down DL d")
    assert [line for line in output.splitlines() if line.startswith("Moves")] == ["Moves: 0", "Moves: 2"]
    assert "\nIllegal move: left is off the board.\n" in output


def test_a_win_ends_the_program(play):
    ending = r"_ _ X _ \*\nYou win in 10 moves, right at par 10! ★★★ in 0:\d\d\n\Z"
    assert re.search(ending, play(SAMPLE_ROUTE, "undo"))


def test_a_lesson_speaks_of_no_stars():
    assert "You win in 8 moves, right at par 8!\n" in maze("learn", "1", typed="ddrrddrr\n").stdout


def test_a_win_above_par_says_by_how_much(play):
    assert "\nYou win in 12 moves, 2 over par 10!" in play("ddddrururrdd")


def test_a_loss_can_be_undone(play):
    output = play("r", "undo", "ddd", "restart", "redo", "quit", "d")
    assert "\nYou lose: no legal move is left.\nType undo, restart or quit.\n" in output
    assert counts(output) == [0, 1, 0, 3, 0, 1]


@pytest.mark.parametrize(
    "junk",
    [
        "",
        "north",
        "dd x",
        ",",
        "red",
        "upper",
        "rules",
        "lower left",
        "2,3",
        "d.",
        "-d",
        "\x1b[2J",
        "\x00",
        "д",
    ],
)
def test_junk_gets_a_reminder_and_moves_nothing(play, junk):
    output = play(junk)
    assert output.count("Moves:") == 1
    assert "\nType l, r, u or d to move" in output
    assert output.replace("\n", "").isprintable()


@pytest.mark.parametrize("line", ["ddd r", "d,d, d,r", "Down down DOWN right", "dddright", "222 6"])
def test_a_line_of_moves_is_read_as_a_route_is(play, line):
    assert counts(play(line)) == [0, 4]


def test_undo_and_redo_take_one_move_at_a_time_and_leave_the_marks(play):
    output = play("undo", "ddd", "link 4 1 r", "undo", "undo", "cross 1 1 r", *["redo"] * 3, "marks")
    assert counts(output) == [0, 3, 2, 1, 2, 3]
    assert output.count("Nothing to undo.") == output.count("Nothing to redo.") == 1
    assert set(output.splitlines()) >= {"link 4 1 r", "cross 1 1 r"}


def test_after_a_restart_there_is_nothing_to_undo_and_redo_brings_the_moves_back_singly(play):
    output = play("ddd", "restart", "undo", "redo", "redo")
    assert counts(output) == [0, 3, 0, 1, 2]
    assert f"{PROMPT}undo\nNothing to undo.\n" in output


def test_another_move_leaves_nothing_to_redo(play):
    assert play("dddd", "undo", "r", "redo").endswith(f"{PROMPT}redo\nNothing to redo.\n{PROMPT}\n")


def test_look_and_help(play):
    output = play("d", "look", "help")
    assert "Left: the edge. Right: a barrier. Up: your trail. Down: free." in output
    assert "The exit is at row 5, column 5, and is open." in output
    assert "take back a move" in output


def test_an_exit_away_from_its_corner_is_drawn(play):
    assert play(rows="*E\n__").startswith("Moves: 0\n* E\n_ _\n")


def test_an_unwinnable_board_says_so_and_is_playable(play):
    output = play("r", rows="*__X_\n___X_")
    assert "This board cannot be won." in output
    assert "Moves: 1" in output


def test_another_mode_states_its_goal_and_draws_its_exit(play):
    assert play(rows="*$\n__").startswith("mode: gems - Take every $")
    assert "\nMoves: 0\n* _ E\n" in play(rows="mode: fill\n*__")


def test_hint_coach_and_solution(play):
    output = play("hint", "coach", "dddd", "solution")
    assert "\nHint: go down." in output
    assert "\nCoach: you can no longer win at par. Take back 1 move.\n" in output
    assert f"\nx!  _   X   _   E\nRoute: {SAMPLE_ROUTE}\n" in output


def test_digits_move_as_on_a_keypad(play):
    assert "You win in 10 moves" in play("222 66 8", "6622")


def test_the_pencil(play):
    output = play("link 2 1 u", "cross 4 1 down", "link 1 2 r", "link 1", "marks", "clear", "marks")
    assert f"{PROMPT}marks\nlink 1 1 d\ncross 4 1 d\n{PROMPT}" in output
    for words in ("would touch a barrier", "such as: link 2 3 r", "There are no marks."):
        assert words in output
    assert output.count("Moves:") == 1


def test_a_fill_hint_names_squares_by_their_place_and_leaves_marks(play):
    output = play("r", "hint", "hint", "marks", rows="mode: fill\n*__\n___\n___")
    assert "\nHint: (row 1, column 3) has only two ways" in output
    assert "\nlink 1 2 r\nlink 1 3 d\n" in output


def test_the_boards_of_a_file_are_played_in_turn(play):
    output = play("r", "next", "rr", rows="First\n\n*E\n\n*XE\n\n*_E\n")
    assert "\nTitle: First\n" in output
    assert output.count("You win") == 2
    assert output.count("Moves: 0") == 3


def test_a_whole_route_waits_for_follow_and_marks_says_what_is_wrong(play):
    ring = ["link 1 2 r", "link 1 3 d", "link 2 2 r", "link 1 2 d"]
    output = play(*ring, "marks", "link 1 2 r", "link 1 2 d", rows="mode: fill\n*___\n____")
    assert "That link is wrong: the links close a loop." in output
    assert (
        "\nWrong, since the links close a loop: link 1 2 d, link 1 2 r, link 1 3 d, link 2 2 r.\n" in output
    )
    output = play(
        "link 1 1 d",
        "link 2 1 r",
        "link 2 2 u",
        "link 1 2 r",
        "link 1 3 d",
        "d",
        "follow",
        rows="mode: fill\n*__\n___",
    )
    assert output.count("The route is whole: follow walks it.") == 1
    assert [line for line in output.splitlines() if line.startswith("Moves")] == [
        "Moves: 0",
        "Moves: 1",
        "Moves: 5",
    ]


def test_lesson_4_has_the_player_type_a_first_link():
    output = maze("learn", "4", typed="link 1 4 r\n").stdout
    assert output.index("type: link 1 4 r") < output.index("Moves: 0") < output.index("type: link 1 5 d")


def test_look_says_where_the_walls_and_the_barriers_are_and_a_step_back_stays_illegal(board_file):
    output = maze(board_file("1 _|X _\n  -\n_ _|_|2\nX _ X 3"), typed="look\nrl\n").stdout
    assert "Barriers: row 1, column 3; row 3, columns 1 and 3." in output
    assert "Walls to the right of: row 1, column 2; row 2, columns 2 and 3.\n" in output
    assert "Walls below: row 1, column 2.\n" in output
    assert "Illegal move: left is your own trail." in output
