from tests.terminal import DOWN, RIGHT, UP, Terminal, click


def test_a_whole_game(board_file):
    with Terminal("--board", board_file()) as terminal:
        terminal.wait_for("Moves: 0").send(DOWN * 3 + RIGHT * 2 + UP + "rrdd").wait_for("You win in 10")
        assert terminal.send("q").exit_status() == 0


def test_keys_and_clicks_keep_their_order_at_full_speed(board_file):
    with Terminal("--board", board_file()) as terminal:
        x, y = terminal.wait_for("Moves: 0", "*").find("*")
        # Out of order, the click is not adjacent or the key hits a barrier.
        there_and_back = "d" + click(x, y + 8) + "d" + click(x + 9, y + 12) + "zzzz"
        terminal.send(there_and_back * 50 + "dddrrurrdd").wait_for("You win in 10")
        assert b"Illegal" not in terminal.output
        assert b"Nothing to undo" not in terminal.output
